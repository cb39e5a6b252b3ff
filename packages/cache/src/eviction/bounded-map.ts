import { LfuStore } from "./lfu.ts";
import { RecencyStore } from "./recency.ts";
import type { Bounds, Entry, Key, Store } from "./store.ts";
import { TinyLfuStore } from "./tinylfu.ts";

export const POLICIES = ["tinylfu", "lru", "lfu", "fifo"] as const;
export type Policy = (typeof POLICIES)[number];

/** A map whose bounds hold after every call. */
export interface BoundedMap<V> {
  /** Counts as an access, hit or miss. */
  get(key: Key): V | undefined;
  /** Counts as an access only if it hits. */
  tryGet(key: Key): V | undefined;
  /** Reads without counting as an access. */
  peek(key: Key): V | undefined;
  /** The policy may turn the value away. The key's previous value is gone either way. */
  set(key: Key, value: V, bytes: number): void;
  delete(key: Key): void;
  clear(): void;
  readonly size: number;
  readonly bytes: number;
}

export interface BoundedMapOptions<V> {
  policy: Policy;
  maxEntries?: number | undefined;
  maxBytes?: number | undefined;
  /**
   * Called once for each `set`, when its value leaves or is turned away: evicted, replaced, deleted, cleared or too
   * large. It runs after the map has changed, so it may use the map. It must not throw.
   */
  onRemove?: (value: V) => void;
}

/** Makes a map bounded by entries, by bytes or by both. Memory follows the contents, not the bounds. */
export function boundedMap<V extends object>(options: BoundedMapOptions<V>): BoundedMap<V> {
  const { policy, maxEntries = Infinity, maxBytes = Infinity, onRemove } = options;
  if (!(maxEntries >= 1 && maxBytes > 0) || Math.min(maxEntries, maxBytes) === Infinity) {
    throw new RangeError(
      `A bounded map needs a positive maxEntries, maxBytes or both, but got ${options.maxEntries} and ${options.maxBytes}.`,
    );
  }
  return new StoreMap(policy, { maxEntries, maxBytes }, onRemove);
}

function emptyStore<V>(policy: Policy, bounds: Bounds): Store<V> {
  switch (policy) {
    case "tinylfu":
      return new TinyLfuStore(bounds);
    case "lfu":
      return new LfuStore();
    case "lru":
    case "fifo":
      return new RecencyStore(policy);
  }
}

class StoreMap<V> implements BoundedMap<V> {
  bytes = 0;
  private store: Store<V>;

  constructor(
    private readonly policy: Policy,
    private readonly bounds: Bounds,
    private readonly onRemove: ((value: V) => void) | undefined,
  ) {
    this.store = emptyStore(policy, bounds);
  }

  get size(): number {
    return this.store.size;
  }

  get(key: Key): V | undefined {
    const value = this.tryGet(key);
    if (value === undefined) this.store.miss?.(key);
    return value;
  }

  tryGet(key: Key): V | undefined {
    const entry = this.store.peek(key);
    if (entry === undefined) return undefined;
    this.store.hit(entry);
    return entry.value;
  }

  peek(key: Key): V | undefined {
    return this.store.peek(key)?.value;
  }

  set(key: Key, value: V, bytes: number): void {
    if (!Number.isSafeInteger(bytes) || bytes < 0) {
      throw new RangeError(`An entry's size must be a whole number of bytes, but got ${bytes}.`);
    }
    const previous = this.store.peek(key);
    const removed: V[] = previous ? [previous.value] : [];
    if (bytes > this.bounds.maxBytes) {
      if (previous) this.remove(previous);
      removed.push(value);
    } else {
      this.bytes += bytes - (previous?.bytes ?? 0);
      if (previous) this.store.replace(previous, value, bytes);
      else this.store.add(key, value, bytes);
      while (this.size > this.bounds.maxEntries || this.bytes > this.bounds.maxBytes) {
        const victim = this.store.victim();
        this.remove(victim);
        removed.push(victim.value);
      }
      this.store.settle?.();
    }
    for (const gone of removed) this.onRemove?.(gone);
  }

  delete(key: Key): void {
    const entry = this.store.peek(key);
    if (!entry) return;
    this.remove(entry);
    this.onRemove?.(entry.value);
  }

  clear(): void {
    const cleared = this.store;
    this.store = emptyStore(this.policy, this.bounds);
    this.bytes = 0;
    for (const entry of cleared.entries()) this.onRemove?.(entry.value);
  }

  private remove(entry: Entry<V>): void {
    this.store.remove(entry);
    this.bytes -= entry.bytes;
  }
}
