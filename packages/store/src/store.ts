import type { Layout } from "./layout.ts";
import type { Outbox } from "./outbox.ts";

/** Keeps the key's value and only lengthens its life. */
export const KEEP = "=";
export const DELETE = "";

export interface Swap {
  key: string;
  /** The head that the key must have, or "" if it must not exist. */
  expected: string;
  /** The new value, KEEP or DELETE. */
  value: string;
  ttlMs: number;
}

export interface Swapped {
  /** For each swap: true, or the head that stood in its way. */
  results: (true | string)[];
  marks: string[];
}

export interface SetGroup {
  keys: string[];
  /** Each value is this prefix followed by its row. */
  prefix: string;
  rows: Uint8Array[];
  ttlMs: number;
  jitterMs: number;
}

/** Adds keys to a Bloom filter. With `bytes` it first makes the filter anew; with `expected` it moves its head on. */
export interface FilterStep {
  filter: string;
  add: string[];
  head?: string;
  expected?: string;
  bytes?: number;
  ttlMs?: number;
}

export interface Probe {
  filter: string;
  epoch: string;
  key: string;
}

/** "unknown" means that there is no whole filter under the probe's epoch. */
export type Presence = "absent" | "maybe" | "unknown";

/** One batch for one partition. A key that is both set and deleted ends deleted. */
export interface Write {
  expectedMark: string;
  mark: string;
  epochs: string | undefined;
  sets: SetGroup[];
  dels: string[];
  filters?: FilterStep[];
}

/** What one write did. Each notice starts from the mark at which the partition's last one ended. */
export interface Notice {
  partition: number;
  previousMark: string;
  mark: string;
  keys: string[];
}

/** The cache server. Every call fails quickly when it is down or silent, and none is ever sent twice. */
export interface Store {
  readonly layout: Layout;
  /** Partitions of one shard can be read, or swapped, in one call. On a ring the answer holds for this tick only. */
  shardOf(partition: number): number;
  /** Resolves once the first attempt to connect has ended, and rejects with its error. Later attempts follow anyway. */
  ready(): Promise<void>;
  /** On a ring: the servers whose share has moved on because they do not answer. */
  silent?(): { name: string; error: unknown }[];
  /** Reads at one instant, or else in the order given. So marks go first. */
  read(keys: string[]): Promise<(string | null)[]>;
  /** Each swap is atomic. Only on Redis are they so together. */
  swap(swaps: readonly Swap[], markKeys: readonly string[]): Promise<Swapped>;
  probe(probes: readonly Probe[], markKeys: readonly string[]): Promise<{ results: Presence[]; marks: string[] }>;
  /** False if the partition is not at `expectedMark`, in which case nothing was written. */
  apply(partition: number, write: Write): Promise<boolean>;
  /** What is owed to one thing outside. */
  outbox(name: string): Outbox;
  /** Delivers notices until the store closes. Some may be lost. */
  subscribe(onNotice: (notice: Notice) => void): Promise<void>;
  /** The namespace's keys, a page at a time. */
  scan(): AsyncIterable<string[]>;
  /** Leaves a process's figures for the dashboard, in place of its last ones. All expire once nobody reports. */
  report(process: string, figures: string, ttlMs: number): Promise<void>;
  /** Every process's last figures, after removing those of the processes in `forget`. */
  reports(forget?: string[]): Promise<Record<string, string>>;
  /** Deletes every key of the namespace, and returns their number. */
  clear(): Promise<number>;
  close(): void;
}
