import { codeOf, messageOf } from "@tidemark/common";
import { ENTRY_SIZE, quoteName, quoteTable, scaleOf, type Target, type Write } from "@tidemark/key-schema";
import type { Database } from "@tidemark/postgres";
import { type ColumnTypes, readColumnTypes, update } from "./update.ts";

/** Why a write was not applied. The code is Postgres's SQLSTATE, or a word of Tidemark's. */
export interface Rejection {
  code: string;
  reason: string;
}

/** The classes of SQLSTATE that speak of the server, the connection or other transactions, and not of the write. */
const TRANSIENT = /^(08|25|28|40|53|55|57|58|72|F0|XX)/;

export function isRejection(error: unknown): boolean {
  return error instanceof Error && "severity" in error && !TRANSIENT.test(codeOf(error));
}

/** Postgres would round such a value without a word, and the total would depend on how writes fell into batches. */
function tooPrecise({ target, values }: Write, types: ColumnTypes): Rejection | undefined {
  for (const column in values) {
    if (!values[column]?.includes(".")) continue;
    const { scale, cast } = types.get(quoteTable(target.table))!.get(column) ?? {};
    const limit = /^(smallint|integer|bigint)$/.test(cast ?? "") ? 0 : (scale ?? Infinity);
    if (scaleOf(values[column]) <= limit) continue;
    return { code: "SCALE", reason: `${quoteName(column)} keeps only ${limit} digits after the point` };
  }
  return undefined;
}

function noRow({ table }: Target): Rejection {
  return { code: "NO_ROW", reason: `${quoteTable(table)} has no such row` };
}

/**
 * Applies writes inside the caller's transaction, and returns those that it could not. G6: finding the guilty ones takes
 * many statements with rows locked, so for more writes than one entry holds it throws Postgres's rejection instead.
 */
export async function applyWrites(db: Database, writes: readonly Write[]): Promise<Map<Write, Rejection>> {
  const rejected = new Map<Write, Rejection>();
  if (writes.length === 0) return rejected;
  const types = await readColumnTypes(db, writes);
  const narrow = async (some: Write[]): Promise<void> => {
    await db.query("SAVEPOINT writes");
    try {
      for (const write of await update(db, some, types)) rejected.set(write, noRow(write.target));
      await db.query("RELEASE writes");
    } catch (error) {
      if (!isRejection(error) || writes.length > ENTRY_SIZE) throw error;
      await db.query("ROLLBACK TO writes; RELEASE writes");
      if (some.length === 1) rejected.set(some[0]!, { code: codeOf(error), reason: messageOf(error) });
      else for (const half of [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]) await narrow(half);
    }
  };
  for (const write of writes) {
    const rejection = tooPrecise(write, types);
    if (rejection) rejected.set(write, rejection);
  }
  await narrow(writes.filter((write) => !rejected.has(write)));
  return rejected;
}
