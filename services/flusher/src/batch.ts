import { TidemarkError } from "@tidemark/common";
import { type Config, decodeWrites, quoteName, type Write } from "@tidemark/key-schema";
import { type Database, LEDGER_TABLE, Ledger, ledgerSql, textRow, writersOf } from "@tidemark/postgres";
import type { QueueEntry } from "@tidemark/store";
import { applyWrites, type Rejection } from "./apply.ts";
import { setAside } from "./set-aside.ts";

export interface Decoded extends QueueEntry {
  writes: Write[];
}

/** What one transaction did. */
export interface Flushed {
  applied: number;
  setAside: number;
}

/** The entries up to the first that this release cannot read. The queue waits at that one, so that none is dropped. */
export function decodeEntries(entries: readonly QueueEntry[], needsAll: boolean): Decoded[] {
  const decoded: Decoded[] = [];
  for (const entry of entries) {
    const writes = decodeWrites(entry.format, entry.body);
    if (writes) decoded.push({ ...entry, writes });
    else if (decoded.length > 0 && !needsAll) break;
    else {
      const reason = `The queue's next entry, 0-${entry.id}, has format ${entry.format} and cannot be read. It stays queued.`;
      throw new TidemarkError("UNAVAILABLE", reason, "Run a flusher of the release that the apps use.");
    }
  }
  return decoded;
}

/** Takes the namespace's turn to flush, until the transaction ends. False if another flusher has it. */
export async function takeTurn(db: Database, namespace: string): Promise<boolean> {
  const sql = "SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0))";
  return (await textRow(db, sql, [`tidemark:${namespace}:writes`]))[0] === "t";
}

/** The ledger for these entries, and what tells its table from one that was made anew or emptied. */
export async function readLedger(
  db: Database,
  namespace: string,
  entries: readonly (string | undefined)[],
): Promise<{ ledger: Ledger; file: string; isEmpty: boolean }> {
  const [text, file, isEmpty] = await textRow(
    db,
    `SELECT ${ledgerSql("$1", "$2")}, pg_relation_filenode('${LEDGER_TABLE}'),
       NOT EXISTS (SELECT FROM ${LEDGER_TABLE} WHERE namespace = $1)`,
    [namespace, writersOf(entries)],
  );
  return { ledger: new Ledger(text), file: file!, isEmpty: isEmpty === "t" };
}

/** Whoever can write to Redis must not get to update any table that the flusher's role may. */
function undeclared(config: Config, writes: readonly Write[]): Map<Write, Rejection> {
  const declared = config.writeBehind!.writables;
  const rowsOf = ({ table, by, where }: Write["target"]): string =>
    JSON.stringify([table.schema, table.name, by, where]);
  const allowed = new Map<Write["target"], string[]>();
  for (const target of new Set(writes.map((write) => write.target))) {
    const alike = declared.filter((each) => rowsOf(each.target) === rowsOf(target));
    allowed.set(
      target,
      alike.flatMap(({ columns }) => [...columns.keys()]),
    );
  }
  const rejected = new Map<Write, Rejection>();
  for (const write of writes) {
    for (const column in write.values) {
      if (allowed.get(write.target)!.includes(column)) continue;
      const reason = `the flusher's config has no such family with ${quoteName(column)} under writeBehind`;
      rejected.set(write, { code: "UNDECLARED", reason });
    }
  }
  return rejected;
}

/** Applies or sets aside the entries that the ledger lacks, and moves it past them, all in the caller's transaction. */
export async function flushEntries(db: Database, config: Config, ledger: Ledger, entries: Decoded[]): Promise<Flushed> {
  const writes = entries.filter(({ by }) => ledger.advance(by)).flatMap((entry) => entry.writes);
  const refused = undeclared(config, writes);
  const allowed = writes.filter((write) => !refused.has(write));
  const rejected = new Map([...refused, ...(await applyWrites(db, allowed))]);
  await setAside(db, config.namespace, writes, rejected);
  await ledger.save(db, config.namespace);
  return { applied: writes.length - rejected.size, setAside: rejected.size };
}
