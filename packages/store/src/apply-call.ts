import type { Connection } from "./connection.ts";
import { evaluate } from "./evaluate.ts";
import type { Layout } from "./layout.ts";
import { APPLY } from "./scripts.ts";
import type { Write } from "./store.ts";

/** Runs apply.lua. */
export async function callApply(
  connection: Connection,
  layout: Layout,
  isCluster: boolean,
  partition: number,
  { expectedMark, mark, epochs = "", sets, dels, filters = [] }: Write,
): Promise<boolean> {
  const args = ["", "", layout.marks[partition]!, layout.epochs[partition]!, ...filters.map((step) => step.filter)];
  for (const group of sets) for (const key of group.keys) args.push(key);
  for (const key of dels) args.push(key);
  args[1] = `${args.length - 2}`;
  args.push(expectedMark, mark, epochs, layout.channel, isCluster ? "1" : "0");
  args.push(JSON.stringify(filters), `${sets.length}`);
  for (const { keys, prefix, ttlMs, jitterMs, rows } of sets) {
    args.push(`${keys.length}`, prefix, `${ttlMs}`, `${jitterMs}`);
    for (const row of rows) args.push(`${row}`);
  }
  return (await evaluate(connection, APPLY, args)) === 1;
}
