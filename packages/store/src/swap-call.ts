import type { Connection } from "./connection.ts";
import { evaluate } from "./evaluate.ts";
import { SWAP } from "./scripts.ts";
import type { Swap, Swapped } from "./store.ts";

/** Runs swap.lua. */
export async function callSwap(
  connection: Connection,
  swaps: readonly Swap[],
  markKeys: readonly string[],
): Promise<Swapped> {
  const args = ["", `${swaps.length + markKeys.length}`, ...swaps.map((swap) => swap.key), ...markKeys];
  for (const { expected, value, ttlMs } of swaps) args.push(expected, value, `${Math.max(1, Math.floor(ttlMs))}`);
  const reply = await evaluate<(1 | string)[]>(connection, SWAP, args);
  return {
    results: reply.slice(0, swaps.length).map((result) => result === 1 || result),
    marks: reply.slice(swaps.length) as string[],
  };
}
