import { TidemarkError } from "@tidemark/common";
import { decodeWrites, ENTRY_SIZE, encodeWrite, encodeWrites, WRITES_FORMAT, type Write } from "@tidemark/key-schema";
import { type Database, jsonRows, SET_ASIDE_TABLE } from "@tidemark/postgres";
import { applyWrites, type Rejection } from "./apply.ts";
import { inTransaction } from "./transaction.ts";

export interface SetAside extends Rejection {
  id: number;
  setAsideAt: string;
  /** Undefined if a later release wrote it. */
  write: Write | undefined;
}

/** Some of the writes that are set aside, by their ids, or all of them. */
export type Chosen = number[] | "all";

const CHOSEN_SQL = "namespace = $1 AND ($2::int8[] IS NULL OR id = ANY ($2))";
const idsOf = (chosen: Chosen): number[] | null => (chosen === "all" ? null : chosen);

/** Keeps the rejected ones among `writes`, in their order. */
export async function setAside(
  db: Database,
  namespace: string,
  writes: readonly Write[],
  rejected: Map<Write, Rejection>,
): Promise<void> {
  if (rejected.size === 0) return;
  const kept = writes.filter((write) => rejected.has(write));
  await db.query(
    `INSERT INTO ${SET_ASIDE_TABLE} (namespace, format, body, code, reason)
     SELECT $1, ${WRITES_FORMAT}, * FROM unnest($2::text[], $3::text[], $4::text[])`,
    [
      namespace,
      kept.map((write) => encodeWrites([write.target], [encodeWrite(write)])),
      kept.map((write) => rejected.get(write)!.code),
      kept.map((write) => rejected.get(write)!.reason),
    ],
  );
}

async function select(db: Database, values: unknown[], locking: "" | "FOR UPDATE"): Promise<SetAside[]> {
  const rows = await jsonRows<Omit<SetAside, "write"> & { format: number; body: string }>(
    db,
    `SELECT id, set_aside_at AS "setAsideAt", code, reason, format, body FROM ${SET_ASIDE_TABLE}
     WHERE ${CHOSEN_SQL} AND id > $3 ORDER BY id LIMIT $4 ${locking}`,
    values,
  );
  return rows.map(({ format, body, ...row }) => ({ ...row, write: decodeWrites(format, body)?.[0] }));
}

/** The oldest first. */
export function listSetAside(db: Database, namespace: string, limit: number): Promise<SetAside[]> {
  return select(db, [namespace, null, 0, limit], "");
}

async function requireAll(db: Database, namespace: string, chosen: Chosen): Promise<void> {
  if (chosen === "all") return;
  const found = await select(db, [namespace, chosen, 0, null], "");
  const unknown = chosen.find((wanted) => !found.some(({ id }) => id === wanted));
  if (unknown === undefined) return;
  throw new TidemarkError("USAGE", `No write ${unknown} is set aside.`, "`tidemark writes` lists those that are.");
}

/** Applies them now, in their order. Each leaves the table in the transaction that applies it, so never twice. */
export async function retrySetAside(
  db: Database,
  namespace: string,
  chosen: Chosen,
): Promise<{ applied: number; rejected: number }> {
  await requireAll(db, namespace, chosen);
  const counts = { applied: 0, rejected: 0 };
  const retryPage = async (after: number): Promise<number | undefined> => {
    const page = await select(db, [namespace, idsOf(chosen), after, ENTRY_SIZE], "FOR UPDATE");
    const rejected = await applyWrites(
      db,
      page.flatMap(({ write }) => write ?? []),
    );
    const applied = page.filter(({ write }) => write && !rejected.has(write)).map(({ id }) => id);
    const again = page
      .filter(({ write }) => rejected.has(write!))
      .map(({ id, write }) => ({ id, ...rejected.get(write!) }));
    await discard(db, namespace, applied);
    await db.query(
      `UPDATE ${SET_ASIDE_TABLE} t SET code = r.code, reason = r.reason
       FROM json_to_recordset($1) r (id int8, code text, reason text) WHERE t.id = r.id`,
      [JSON.stringify(again)],
    );
    counts.applied += applied.length;
    counts.rejected += page.length - applied.length;
    return page.at(-1)?.id;
  };
  for (let after: number | undefined = 0; after !== undefined; )
    after = await inTransaction(db, () => retryPage(after!));
  return counts;
}

async function discard(db: Database, namespace: string, chosen: Chosen): Promise<number> {
  return (await db.query(`DELETE FROM ${SET_ASIDE_TABLE} WHERE ${CHOSEN_SQL}`, [namespace, idsOf(chosen)])).rowCount!;
}

/** Returns how many there were. */
export async function discardSetAside(db: Database, namespace: string, chosen: Chosen): Promise<number> {
  await requireAll(db, namespace, chosen);
  return discard(db, namespace, chosen);
}
