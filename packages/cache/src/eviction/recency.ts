import { LRUCache } from "lru-cache";
import type { Entry, Key, Store } from "./store.ts";

/** LRU and FIFO. Both evict the oldest entry and count a write as new; under LRU a read does too. */
export class RecencyStore<V> implements Store<V> {
  // lru-cache allocates `max` slots up front. Under a `maxSize` that is never reached it grows with its contents.
  private readonly cache = new LRUCache<Key, Entry<V>>({
    maxSize: Number.MAX_SAFE_INTEGER,
    sizeCalculation: (): number => 1,
  });

  constructor(private readonly policy: "lru" | "fifo") {}

  get size(): number {
    return this.cache.size;
  }

  hit({ key }: Entry<V>): void {
    if (this.policy === "lru") this.cache.get(key);
  }

  peek(key: Key): Entry<V> | undefined {
    return this.cache.peek(key);
  }

  add(key: Key, value: V, bytes: number): void {
    this.cache.set(key, { key, value, bytes });
  }

  replace(entry: Entry<V>, value: V, bytes: number): void {
    this.add(entry.key, value, bytes);
  }

  remove(entry: Entry<V>): void {
    this.cache.delete(entry.key);
  }

  victim(): Entry<V> {
    return this.cache.rvalues().next().value!;
  }

  entries(): Iterable<Entry<V>> {
    return this.cache.values();
  }
}
