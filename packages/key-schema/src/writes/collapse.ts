import { addDecimals } from "./decimal.ts";
import type { Write } from "./format.ts";

/** What a run of writes does to one column: it may replace the value, and then may add to it. */
export interface Effect {
  set?: string | null;
  add?: string;
}

/** All the writes to one row, in order, and what they come to. */
export interface RowWrites {
  writes: Write[];
  effects: Map<string, Effect>;
}

/** By key. */
export function collapse(writes: Iterable<Write>): Map<string, RowWrites> {
  const rows = new Map<string, RowWrites>();
  for (const write of writes) {
    let row = rows.get(write.key);
    if (!row) {
      row = { writes: [], effects: new Map() };
      rows.set(write.key, row);
    }
    row.writes.push(write);
    for (const column in write.values) {
      const value = write.values[column] as string;
      const effect = row.effects.get(column);
      if (write.op === "set" || !effect) row.effects.set(column, write.op === "set" ? { set: value } : { add: value });
      else effect.add = addDecimals(effect.add ?? "0", value);
    }
  }
  return rows;
}

/** A column's text after an effect. Adding to NULL counts from zero, where SQL would lose the increment. */
export function afterEffect(before: string | null, { set = before, add }: Effect): string | null {
  // NaN and the infinities stay as they are.
  return add === undefined || /[NI]/.test(set ?? "") ? set : addDecimals(set ?? "0", add);
}
