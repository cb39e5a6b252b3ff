/** The limits of a map. A limit that was not given is `Infinity`. */
export interface Bounds {
  readonly maxEntries: number;
  readonly maxBytes: number;
}

export type Key = string | number;

export interface Entry<V> {
  readonly key: Key;
  value: V;
  bytes: number;
}

/**
 * What a policy implements: it holds entries and names the next to go. Keeping the bounds and reporting removals
 * are the map's job. `E` is the policy's own entry, and it is only ever handed entries that it holds.
 */
export interface Store<V, E extends Entry<V> = Entry<V>> {
  readonly size: number;
  peek(key: Key): E | undefined;
  hit(entry: E): void;
  miss?(key: Key): void;
  /** Adds a key that is absent. */
  add(key: Key, value: V, bytes: number): void;
  /** Gives an entry a new value, without losing what its key has earned. */
  replace(entry: E, value: V, bytes: number): void;
  remove(entry: E): void;
  /** The entry to remove next. Asked only after a write has broken a bound, so there are two entries or more. */
  victim(): E;
  /** Ends a write, once the bounds hold again. */
  settle?(): void;
  entries(): Iterable<E>;
}
