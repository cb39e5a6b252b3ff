import { Applier, rewind } from "@tidemark/applier";
import { ignore, type Logger, randomText, sleep, TidemarkError, withAbort } from "@tidemark/common";
import { type Config, type ConfigInput, compileConfig } from "@tidemark/key-schema";
import { loadKafka } from "@tidemark/log";
import { type Database, emitHeartbeat, readPosition } from "@tidemark/postgres";
import { openStore, parseEpochs, parseMark, type Store, type Void } from "@tidemark/store";
import { withDatabase } from "./ddl.ts";
import { type Completeness, planReplay, type ReplayFrom, type ReplayPlan } from "./replay-plan.ts";

const POLL_MS = 15;
const STALL_MS = 30_000;

export interface ReplayOptions {
  from: ReplayFrom;
  /** How many partitions are out of service at once. */
  parallel: number;
  logger: Logger;
  signal: AbortSignal;
  onProgress?: (records: number, total: number) => void;
}

export interface Replayed {
  finished: boolean;
  partitions: number;
  records: number;
  families: Completeness[];
}

function requireKafka(config: Config): void {
  if (config.usesKafka) return;
  throw new TidemarkError(
    "USAGE",
    "There is no topic to replay in direct mode.",
    "Use `tidemark backfill` for pushed families, and `tidemark warm` for the rest.",
  );
}

/** Rewinds partitions a few at a time, and waits for whichever applier holds each to bring it back to the present. */
async function replayPartitions(
  config: Config,
  db: Database,
  store: Store,
  plan: ReplayPlan,
  options: ReplayOptions,
): Promise<Replayed> {
  const { marks, epochs } = store.layout;
  const waiting = [...marks.keys()];
  const active = new Set<number>();
  const offsets = [...plan.offsets];
  const voids: Void[] = [];
  let [records, movedAt] = [0, performance.now()];
  while (active.size + waiting.length > 0 && !options.signal.aborted) {
    for (const partition of waiting.splice(0, options.parallel - active.size)) {
      await rewind(store, partition, plan.offsets[partition]!, (await readPosition(db)).timeMs);
      active.add(partition);
    }
    // An applier looks at its mark only when a record comes, and a partition serves again only after a heartbeat.
    await emitHeartbeat(db, config.namespace);
    await sleep(POLL_MS);
    for (const partition of active) {
      const [markText, epochsText] = await store.read([marks[partition]!, epochs[partition]!]);
      const mark = parseMark(markText);
      if (mark && mark.offset > offsets[partition]!) {
        records += mark.offset - offsets[partition]!;
        offsets[partition] = mark.offset;
        movedAt = performance.now();
      }
      if (!mark?.verifiedAtMs) continue;
      active.delete(partition);
      const latest = parseEpochs(epochsText, mark);
      for (const voided of latest?.voids ?? []) {
        // The rewind itself, and all that came before it.
        if (voided.atMs === latest!.replaysUntilMs) break;
        voids.push(voided);
      }
    }
    options.onProgress?.(records, plan.records);
    if (performance.now() - movedAt > STALL_MS) {
      const remedy =
        "See `tidemark status`. The partitions that were rewound finish by themselves once the service runs.";
      throw new TidemarkError("TIMEOUT", "The replay has made no progress for 30 s.", remedy);
    }
  }
  const finished = active.size + waiting.length === 0;
  return {
    finished,
    partitions: marks.length - waiting.length,
    records,
    families: finished ? plan.completeness(voids) : [],
  };
}

async function replayOn(config: Config, store: Store, options: ReplayOptions): Promise<Replayed> {
  await store.ready();
  return withDatabase(config, async (db) => {
    const plan = await planReplay(config, db, options.from, options.logger);
    return replayPartitions(config, db, store, plan, options);
  });
}

/** Rebuilds the service's Redis in place. A partition that has been rewound finishes even if this is interrupted. */
export async function replay(config: Config, options: ReplayOptions): Promise<Replayed> {
  requireKafka(config);
  const store = openStore(config);
  return replayOn(config, store, options).finally(() => store.close());
}

export type ReplayTarget = Pick<ConfigInput, "redis" | "memcached">;

/** Fills another Redis, with an applier of its own. That goes on keeping it current for as long as `onFilled` takes. */
export async function replayInto(
  input: ConfigInput,
  { redis, memcached }: ReplayTarget,
  options: ReplayOptions,
  onFilled: (replayed: Replayed) => unknown,
): Promise<void> {
  // The topic's partition count holds, whatever the default for the other store is.
  const { partitions } = compileConfig(input);
  const config = compileConfig({ ...input, redis, memcached, partitions }, ["postgres", "redis", "kafka"]);
  requireKafka(config);
  const { consumeKafka, groupOf } = await loadKafka();
  const { logger } = options;
  const store = openStore(config);
  await withAbort(options.signal, async (scope) => {
    const { signal } = scope;
    const { handle: handler } = new Applier(store, logger);
    await store.ready();
    const applying = consumeKafka({
      config,
      logger,
      signal,
      handler,
      groupId: `${groupOf(config)}.replay.${randomText(8)}`,
    });
    const filling = replayOn(config, store, { ...options, parallel: config.partitions, signal }).then(onFilled);
    await Promise.race([
      filling,
      applying.catch((error: unknown) => (signal.aborted ? filling : Promise.reject(error))),
    ]);
    scope.abort();
    await applying.catch(ignore);
  }).finally(() => store.close());
}
