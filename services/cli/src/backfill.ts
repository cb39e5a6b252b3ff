import { randomText, sleep, TidemarkError } from "@tidemark/common";
import { type Config, type RowFamily, suggest } from "@tidemark/key-schema";
import { type Database, emitHeartbeat, readBackfills, saveBackfill } from "@tidemark/postgres";
import { withDatabase } from "./ddl.ts";

const POLL_MS = 100;
/** The reader is given this long to take a request up, or to come back after a fault. */
const STALL_MS = 60_000;

export interface BackfillOptions {
  rowsPerSecond?: number | undefined;
  /** Start from the first row even if an earlier backfill was interrupted. */
  restart?: boolean | undefined;
  signal: AbortSignal;
  onProgress?: (rows: number, total: number) => void;
}

export interface Backfilled {
  family: string;
  rows: number;
  finished: boolean;
}

/** The named families, or with no names all that can be backfilled. */
export function backfillable(config: Config, names: readonly string[]): RowFamily[] {
  const all = [...config.families.values()].filter(
    (each): each is RowFamily => each.kind === "row" && (each.push || each.filter),
  );
  const remedy = "To preload other families, use `tidemark warm`.";
  if (all.length === 0) throw new TidemarkError("USAGE", "No family has push or filter.", remedy);
  const known = all.map(({ name }) => name);
  const unfit = names.find((name) => !known.includes(name));
  if (unfit === undefined) return all.filter(({ name }) => names.length === 0 || names.includes(name));
  const reason = `${unfit} is not a family with push or filter.`;
  throw new TidemarkError("USAGE", reason, `${suggest(unfit, known)} ${remedy}`);
}

/** Asks the reader for a backfill and follows it. On abort the reader stops too, and keeps its place. */
export function backfill(config: Config, family: RowFamily, options: BackfillOptions): Promise<Backfilled> {
  const { namespace } = config;
  const { signal, onProgress } = options;
  const request = { id: randomText(10), rowsPerSecond: options.rowsPerSecond ?? config.backfill.rowsPerSecond };
  const ask = async (db: Database, restart: boolean): Promise<void> => {
    if (!(await saveBackfill(db, namespace, family.id, { request, ...(restart && { run: null }) }))) {
      const reason = "No reader has started, and the reader does the backfill.";
      throw new TidemarkError("UNAVAILABLE", reason, "Start `tidemark run`.");
    }
    await emitHeartbeat(db, namespace, { type: "backfill" });
  };

  return withDatabase(config, async (db) => {
    await ask(db, options.restart ?? false);
    let rows = 0;
    for (let movedAt = performance.now(); !signal.aborted; await sleep(POLL_MS, signal)) {
      const state = (await readBackfills(db, namespace))[family.id] ?? {};
      const { ended, run } = state;
      if (ended?.request === request.id) {
        if (ended.error) throw new TidemarkError("UNAVAILABLE", `The backfill of ${family.name} failed.`, ended.error);
        return { family: family.name, rows: ended.rows, finished: true };
      }
      // A new stream erases every request.
      if (!state.request) await ask(db, false);
      else if (state.request.id !== request.id) {
        throw new TidemarkError(
          "USAGE",
          `Another backfill of ${family.name} has taken over from this one.`,
          "Follow that one.",
        );
      }
      if (run?.request === request.id) {
        if (run.rows !== rows) movedAt = performance.now();
        rows = run.rows;
        onProgress?.(rows, run.totalRows);
      }
      if (performance.now() - movedAt > STALL_MS) {
        const remedy = "See `tidemark status`, and check that the reader has this config. The request stays queued.";
        throw new TidemarkError("TIMEOUT", `The reader has made no progress on ${family.name} for a minute.`, remedy);
      }
    }
    await saveBackfill(db, namespace, family.id, { request: null });
    return { family: family.name, rows, finished: false };
  });
}
