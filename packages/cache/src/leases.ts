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
import type { Clock } from "./clock.ts";
import { type Cell, epochOf } from "./keyspace.ts";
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
  /** The entry, with the head that the fill must find, and the stamps as they stood before the load. */
  cells: Cell[];
  /** The key that tells other processes to wait: the entry's own, or for a refresh one beside it. */
  lock: Swapping;
  takenAt: number;
}

/** Whether the entry holds a lease whose load is still worth waiting for. A lease lists the stamps that it counts on. */
export function isBeingLoaded([entry, ...stamps]: Cell[]): boolean {
  const epoch = epochOf(entry!);
  if (epoch === undefined || !stands(entry!.stored, LEASE, epoch)) return false;
  return entry!.stored.slice(HEAD_LENGTH) === stamps.map((stamp) => stamp.stored).join("");
}

function swapOf(cell: Cell, value: string, ttlMs: number): Swapping {
  return { partition: cell.partition, key: cell.storeKey, expected: headOf(cell.stored), value, ttlMs };
}

export class Leases {
  readonly #lookup: Lookup;
  readonly #clock: Clock;
  readonly #held = new Set<Lease>();
  #renewing: NodeJS.Timeout | undefined;

  constructor(lookup: Lookup, clock: Clock) {
    this.#lookup = lookup;
    this.#clock = clock;
  }

  /**
   * Takes a lease on what a look found, and makes the stamps that are missing. A refresh leaves the entry in place,
   * and its head serves as the lease: any change destroys that just the same.
   * Answers "changed" if the entry is no longer as it was found, and undefined if Redis did not play along.
   */
  async take([entry, ...stamps]: Cell[], isRefresh: boolean): Promise<Lease | "changed" | undefined> {
    const takenAt = performance.now();
    const { ttlMs } = entry!.space.family;
    const stampSwaps = stamps.map((stamp) => {
      const epoch = epochOf(stamp)!;
      return swapOf(stamp, stands(stamp.stored, STAMP, epoch) ? KEEP : newHead(STAMP, epoch), ttlMs);
    });
    const wanted = stampSwaps.map((swap) => (swap.value === KEEP ? swap.expected : swap.value));
    const head = newHead(LEASE, epochOf(entry!)!);
    const lock = swapOf(entry!, head + wanted.join(""), LEASE_MS);
    if (isRefresh) Object.assign(lock, { key: `${lock.key}@refresh`, expected: "" });
    const own = isRefresh ? swapOf(entry!, KEEP, 1) : lock;
    await this.#lookup.swap(isRefresh ? [lock, own, ...stampSwaps] : [lock, ...stampSwaps]);
    if (lock.result !== true) return lock.result === undefined ? undefined : "changed";

    const lease: Lease = {
      cells: [{ ...entry!, stored: isRefresh ? own.expected : head, view: own.view }],
      lock: { ...lock, expected: head },
      takenAt,
    };
    for (const [i, { result, view }] of stampSwaps.entries()) {
      // A stamp that another process has just made is as good as ours: it too stands before this load begins.
      const stored = result === true ? wanted[i]! : (result ?? null);
      if (stands(stored, STAMP, epochOf(stamps[i]!)!)) lease.cells.push({ ...stamps[i]!, stored, view });
    }
    if (own.result !== true || lease.cells.length <= stamps.length) {
      await this.release(lease);
      return "changed";
    }
    // The lease must list the stamps that won, or other processes would take it for a dead one and load as well.
    const value = lease.cells.map((cell) => cell.stored).join("");
    if (!isRefresh && value !== lock.value) void this.#lookup.swap([{ ...lease.lock, value }]);
    this.#held.add(lease);
    this.#renewing ??= setTimeout(() => this.#renew(), RENEW_EVERY_MS).unref();
    return lease;
  }

  /** Each round waits for the last, so that renewals cannot pile up on a slow Redis. */
  async #renew(): Promise<void> {
    await this.#lookup.swap([...this.#held].map(({ lock }) => ({ ...lock, value: KEEP })));
    if (this.#held.size > 0) this.#renewing!.refresh();
    else this.#renewing = undefined;
  }

  release(lease: Lease): Promise<void> {
    this.#held.delete(lease);
    return this.#lookup.swap([{ ...lease.lock, value: DELETE }]);
  }

  /** Stores a load and ends its lease. Answers with the cells that the entry stands on, unless it was not stored. */
  async fill(lease: Lease, loaded: Loaded): Promise<Cell[] | undefined> {
    const [entry, ...stamps] = lease.cells as [Cell, ...Cell[]];
    const { family, counters } = entry.space;
    // G7. The TTL counts from before the load.
    const lifeMs = (loaded.isAbsent ? family.absentTtlMs : family.ttlMs) * (1 - TTL_JITTER * Math.random());
    const ttlMs = lease.takenAt + lifeMs - performance.now();
    const depended = loaded.inner && [...stamps, ...loaded.inner];
    const isOurDatabase = loaded.source === entry.view?.source;
    if (
      !depended ||
      !isOurDatabase ||
      ttlMs < 1 ||
      loaded.body.length > MAX_ENTRY_LENGTH ||
      depended.length > MAX_DEPENDENCIES
    ) {
      await this.release(lease);
      return undefined;
    }

    const loadedAtMs = lease.takenAt + this.#clock.offsetMs;
    const times = { loadedAtMs, expiresAtMs: loadedAtMs + lifeMs, loadMs: loaded.loadMs };
    const dependencies = depended.map((cell): Dependency => [cell.space.family.id, cell.key, headOf(cell.stored)]);
    // An entry keeps the epoch of its lease.
    const stored = entryPrefix(newHead(ENTRY, epochIn(entry.stored!)), times, dependencies) + loaded.body;
    const fill = swapOf(entry, stored, ttlMs);
    // An entry whose stamp has gone can never be a hit, so it counts as refused too.
    const swaps = [fill, ...stamps.map((stamp) => swapOf(stamp, KEEP, 1))];
    this.#held.delete(lease);
    await this.#lookup.swap(fill.key === lease.lock.key ? swaps : [...swaps, { ...lease.lock, value: DELETE }]);
    if (swaps.some(({ result }) => typeof result === "string")) counters.fillsRefused++;
    if (swaps.some(({ result }) => result !== true)) return undefined;
    const own = [{ ...entry, stored }, ...stamps].map((cell, i) => ({ ...cell, view: swaps[i]!.view }));
    return [...own, ...loaded.inner!];
  }
}
