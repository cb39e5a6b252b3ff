import type { Connection } from "./connection.ts";
import { evaluate } from "./evaluate.ts";
import type { Layout } from "./layout.ts";
import { OWE, SETTLE, TAKE } from "./scripts.ts";

/** As in clock.lua. */
const FIRST = 2 ** 52;

/** Whole families wait apart from keys, so that a long sweep holds up no delete. */
export const LANES = ["keys", "families"] as const;
export type Lane = (typeof LANES)[number];

/** One pass over one key, or over a whole family. */
export interface Debt {
  partition: number;
  family: string;
  key: string | undefined;
  score: string;
}

/** What one batch owes, and the position that it leads to. */
export interface Owing {
  expectedMark: string;
  mark: string;
  epochs: string | undefined;
  /** Past this many keys in the partition, a key's whole family is owed in its place. */
  maxKeys: number;
  families: string[];
  keys: Map<string, string[]>;
}

/**
 * What Tidemark still owes to one thing outside its own keys. Each partition has a sorted set for each lane, and the
 * position up to which they are complete stands in the sets themselves. So if either is evicted or rolled back, the
 * position goes with it.
 */
export class Outbox {
  readonly connectionOf: (partition: number) => Connection;
  readonly #sets: Record<Lane, string>[];

  constructor(connectionOf: (partition: number) => Connection, layout: Layout, name: string) {
    this.connectionOf = connectionOf;
    this.#sets = layout.marks.map((_, partition) => {
      const prefix = layout.prefix(partition, `_owed.${name}`);
      return { keys: `${prefix}keys`, families: `${prefix}families` };
    });
  }

  async position(partition: number): Promise<{ mark: string; epochs: string }> {
    const held = (lane: Lane): Promise<string[]> =>
      this.connectionOf(partition).run((client) =>
        client.zrange(this.#sets[partition]![lane], "+inf", "+inf", "BYSCORE"),
      );
    const [[mark = ""], [epochs = ""]] = await Promise.all([held("keys"), held("families")]);
    return { mark, epochs };
  }

  /** "moved" if the outbox is not at `expectedMark`, in which case nothing was written. */
  async owe(partition: number, owing: Owing): Promise<"moved" | "noted" | "full"> {
    const { expectedMark, mark, epochs = "", maxKeys, families } = owing;
    const sets = this.#sets[partition]!;
    const args = ["", "2", sets.keys, sets.families, expectedMark, mark, epochs, `${maxKeys}`];
    args.push(`${families.length}`, ...families);
    for (const [family, keys] of owing.keys) {
      args.push(family, `${keys.length}`);
      for (const key of keys) args.push(key);
    }
    return (["moved", "noted", "full"] as const)[await evaluate<0 | 1 | 2>(this.connectionOf(partition), OWE, args)];
  }

  /** The debts that are due, and how long until the next is. There are none unless the mark starts with `holder`. */
  async take(partition: number, lane: Lane, holder: string, limit: number): Promise<{ debts: Debt[]; nextMs: number }> {
    const sets = this.#sets[partition]!;
    const args = ["", "2", sets.keys, sets[lane], holder, `${limit}`];
    const [nextMs, due] = await evaluate<[number, string[]]>(this.connectionOf(partition), TAKE, args);
    const debts = Array.from({ length: due.length / 2 }, (_, index): Debt => {
      const [name, score] = [due[2 * index]!, due[2 * index + 1]!];
      const colon = name.indexOf(":");
      if (colon < 0) return { partition, family: name, key: undefined, score };
      return { partition, family: name.slice(0, colon), key: name.slice(colon + 1), score };
    });
    return { debts, nextMs: nextMs < 0 ? Infinity : nextMs };
  }

  /** A debt that has been owed again since it was taken stays. */
  async settle(lane: Lane, debts: readonly Debt[], delayMsOf: (family: string) => number): Promise<void> {
    const calls: string[][] = [];
    for (const { partition, family, key, score } of debts) {
      calls[partition] ??= ["", "1", this.#sets[partition]![lane]];
      calls[partition].push(key === undefined ? family : `${family}:${key}`, score, `${delayMsOf(family)}`);
    }
    await Promise.all(calls.map((args, partition) => evaluate(this.connectionOf(partition), SETTLE, args)));
  }

  /** How long the oldest debt has been due, or 0. */
  async overdueMs(): Promise<number> {
    const ofPartition = (sets: Record<Lane, string>, partition: number): Promise<number[]> =>
      this.connectionOf(partition).run(async (client) => {
        const [[seconds], ...oldest] = await Promise.all([
          client.time(),
          ...LANES.map((lane) => client.zrange(sets[lane], "-inf", "(+inf", "BYSCORE", "LIMIT", 0, 1, "WITHSCORES")),
        ]);
        const scores = oldest.filter((found) => found.length > 0).map(([, score]) => Number(score));
        return scores.map((score) => Number(seconds) * 1000 - (score < 0 ? score + FIRST : score) / 1000);
      });
    return Math.max(0, ...(await Promise.all(this.#sets.map(ofPartition))).flat());
  }
}
