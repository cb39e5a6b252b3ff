import { ignore } from "@tidemark/common";
import { TTL_JITTER } from "@tidemark/key-schema";
import {
  DELETE,
  type Dependency,
  ENTRY,
  entryPrefix,
  epochIn,
  HEAD_LENGTH,
  headOf,
  KEEP,
  LEASE,
  newHead,
  STAMP,
  stands,
} from "@tidemark/store";
import { ChurnMap } from "./churn-map.ts";
import type { Clock } from "./clock.ts";
import { type Cell, cellAs, epochOf } from "./keyspace.ts";
import type { Loaded } from "./loading/job.ts";
import type { Lookup, Swapping } from "./lookup.ts";

/** Short, and renewed while the load runs, so that a process that dies keeps nobody waiting for long. */
const LEASE_MS = 2000;
const RENEW_EVERY_MS = 500;
/** Larger values, and those that depend on more, are returned but not cached. */
const MAX_ENTRY_LENGTH = 16 << 20;
const MAX_DEPENDENCIES = 10_000;

/** The right to fill one entry. */
export interface Lease {
  id: number;
  /** The entry, with the head that the fill must find, and the stamps as they stood before the load. */
  cells: Cell[];
  /** The key that tells other processes to wait: the entry's own, or for a refresh one beside it. */
  lockKey: string;
  /** The head that stands there. */
  head: string;
  takenAt: number;
}

/** "changed" if the entry is no longer as it was found, and undefined if Redis did not play along. */
export type Taken = Lease | "changed" | undefined;

/** Whether the entry holds a lease whose load is still worth waiting for. A lease lists the stamps that it counts on. */
export function isBeingLoaded(cells: Cell[]): boolean {
  const entry = cells[0]!;
  const epoch = entry.stored === null ? undefined : epochOf(entry);
  if (epoch === undefined || !stands(entry.stored, LEASE, epoch)) return false;
  return entry.stored.slice(HEAD_LENGTH) === listOf(cells.slice(1));
}

function listOf(cells: Cell[]): string {
  return cells.map((cell) => cell.stored).join("");
}

function swapAt(partition: number, key: string, expected: string, value: string, ttlMs: number): Swapping {
  return { partition, key, expected, value, ttlMs, result: undefined, view: undefined };
}

function swapOf(cell: Cell, value: string, ttlMs: number): Swapping {
  return swapAt(cell.partition, cell.storeKey, headOf(cell.stored), value, ttlMs);
}

function lockSwap({ cells, lockKey, head }: Lease, value: string): Swapping {
  return swapAt(cells[0]!.partition, lockKey, head, value, LEASE_MS);
}

/** The head that a stamp has if this swap goes through. */
function wantedBy({ expected, value }: Swapping): string {
  return value === KEEP ? expected : value;
}

/** Takes, renews and ends leases. It answers through callbacks, since a promise for each step would be much of a miss. */
export class Leases {
  readonly #lookup: Lookup;
  readonly #clock: Clock;
  readonly #held = new ChurnMap<number, Lease>();
  #lastId = 0;
  #renewing: NodeJS.Timeout | undefined;

  constructor(lookup: Lookup, clock: Clock) {
    this.#lookup = lookup;
    this.#clock = clock;
  }

  /**
   * Takes a lease on what a look found, and makes the stamps that are missing. A refresh leaves the entry in place,
   * and its head serves as the lease: any change destroys that just the same.
   */
  take(cells: Cell[], isRefresh: boolean, done: (taken: Taken) => void): void {
    const takenAt = performance.now();
    const entry = cells[0]!;
    const head = newHead(LEASE, epochOf(entry)!);
    const lock = isRefresh
      ? swapAt(entry.partition, `${entry.storeKey}@refresh`, "", head, LEASE_MS)
      : swapOf(entry, head, LEASE_MS);
    // One for each cell.
    const swaps = [isRefresh ? swapOf(entry, KEEP, 1) : lock];
    for (let i = 1; i < cells.length; i++) {
      const stamp = cells[i]!;
      const epoch = epochOf(stamp)!;
      const value = stands(stamp.stored, STAMP, epoch) ? KEEP : newHead(STAMP, epoch);
      swaps.push(swapOf(stamp, value, entry.space.family.ttlMs));
      lock.value += wantedBy(swaps[i]!);
    }
    this.#lookup.swap(isRefresh ? [lock, ...swaps] : swaps, () => {
      if (lock.result !== true) return done(lock.result === undefined ? undefined : "changed");
      const own = swaps[0]!;
      const leased = [cellAs(entry, isRefresh ? own.expected : head, own.view)];
      const lease: Lease = { id: ++this.#lastId, cells: leased, lockKey: lock.key, head, takenAt };
      for (let i = 1; i < cells.length; i++) {
        const { result, view } = swaps[i]!;
        // A stamp that another process has just made is as good as ours: it too stands before this load begins.
        const stored = result === true ? wantedBy(swaps[i]!) : (result ?? null);
        if (stands(stored, STAMP, epochOf(cells[i]!)!)) leased.push(cellAs(cells[i]!, stored, view));
      }
      if (own.result !== true || leased.length < cells.length) return this.release(lease, () => done("changed"));
      // The lease must list the stamps that won, or other processes would take it for a dead one and load as well.
      if (!isRefresh && !swaps.every(isSwapped)) this.#lookup.swap([lockSwap(lease, listOf(leased))], ignore);
      this.#held.set(lease.id, lease);
      this.#renewing ??= setTimeout(() => this.#renew(), RENEW_EVERY_MS).unref();
      done(lease);
    });
  }

  /** Each round waits for the last, so that renewals cannot pile up on a slow Redis. */
  #renew(): void {
    const swaps = Array.from(this.#held.values(), (lease) => lockSwap(lease, KEEP));
    this.#lookup.swap(swaps, () => {
      if (this.#held.size > 0) this.#renewing!.refresh();
      else this.#renewing = undefined;
    });
  }

  release(lease: Lease, done: () => void): void {
    this.#held.delete(lease.id);
    this.#lookup.swap([lockSwap(lease, DELETE)], done);
  }

  /** Stores a load and ends its lease. `done` gets the cells that the entry stands on, unless it was not stored. */
  fill(lease: Lease, loaded: Loaded, done: (cells: Cell[] | undefined) => void): void {
    const { cells, takenAt } = lease;
    const { inner, body, loadMs } = loaded;
    const entry = cells[0]!;
    const { family, counters } = entry.space;
    // G7. The TTL counts from before the load.
    const lifeMs = (loaded.isAbsent ? family.absentTtlMs : family.ttlMs) * (1 - TTL_JITTER * Math.random());
    const ttlMs = takenAt + lifeMs - performance.now();
    const isOurDatabase = loaded.source === entry.view?.source;
    const fits = inner && body.length <= MAX_ENTRY_LENGTH && cells.length - 1 + inner.length <= MAX_DEPENDENCIES;
    if (!fits || !isOurDatabase || ttlMs < 1) {
      this.release(lease, () => done(undefined));
      return;
    }

    const dependencies: Dependency[] = [];
    for (let i = 1; i < cells.length; i++) dependencies.push(dependencyOn(cells[i]!));
    for (const cell of inner) dependencies.push(dependencyOn(cell));
    const loadedAtMs = takenAt + this.#clock.offsetMs;
    const times = { loadedAtMs, expiresAtMs: loadedAtMs + lifeMs, loadMs };
    // An entry keeps the epoch of its lease.
    const stored = entryPrefix(newHead(ENTRY, epochIn(entry.stored!)), times, dependencies) + body;
    // An entry whose stamp has gone can never be a hit, so it counts as refused too.
    const swaps = cells.map((cell) => (cell === entry ? swapOf(cell, stored, ttlMs) : swapOf(cell, KEEP, 1)));
    this.#held.delete(lease.id);
    this.#lookup.swap(entry.storeKey === lease.lockKey ? swaps : [...swaps, lockSwap(lease, DELETE)], () => {
      if (swaps.every(isSwapped)) {
        const own = cells.map((cell, i) => cellAs(cell, cell === entry ? stored : cell.stored, swaps[i]!.view));
        return done(inner.length === 0 ? own : own.concat(inner));
      }
      if (swaps.some(({ result }) => typeof result === "string")) counters.fillsRefused++;
      done(undefined);
    });
  }
}

function isSwapped({ result }: Swapping): boolean {
  return result === true;
}

function dependencyOn({ space, key, stored }: Cell): Dependency {
  return [space.family.id, key, headOf(stored)];
}
