const DELETES_PER_TABLE = 512;

/**
 * A map of short-lived values. V8 links each table that a Map outgrows to the next, with its entries still in it. So once
 * one table is in the old generation, every later value survives into it too. Copying the map breaks that chain.
 */
export class ChurnMap<Key, Value> {
  #map = new Map<Key, Value>();
  #deletes = 0;

  get size(): number {
    return this.#map.size;
  }

  get(key: Key): Value | undefined {
    return this.#map.get(key);
  }

  set(key: Key, value: Value): void {
    this.#map.set(key, value);
  }

  delete(key: Key): void {
    this.#map.delete(key);
    if (++this.#deletes < DELETES_PER_TABLE + this.#map.size) return;
    this.#map = new Map(this.#map);
    this.#deletes = 0;
  }

  values(): Iterable<Value> {
    return this.#map.values();
  }
}
