import type { Effects, Family } from "@tidemark/key-schema";
import { Batch, bytesOf, type Shares } from "../batch.ts";

/**
 * Rows selected beside the stream. It opens before its SELECT, and hears of every batch that passes the gate from then
 * until it is published, so that it never overwrites a newer change:
 *   SELECT reads v1 → UPDATE to v2 → SET v2 → the chunk SETs v1
 */
export class Chunk implements Effects {
  bytes = 0;
  readonly #family: Family;
  readonly #rows: [key: string, row: Uint8Array | null][] = [];
  readonly #changed = new Set<string>();
  #shape = "";

  constructor(family: Family) {
    this.#family = family;
  }

  del(_family: Family, key: string): void {
    this.#add(key, null);
  }

  set(_family: Family, key: string, shape: string, row: Uint8Array): void {
    this.#shape = shape;
    this.#add(key, row);
  }

  void(_family: Family, cause: string): void {
    throw new Error(cause);
  }

  #add(key: string, row: Uint8Array | null): void {
    this.#rows.push([key, row]);
    this.bytes += bytesOf(key, row);
  }

  hear(batch: Batch): void {
    for (const key of batch.changes.get(this.#family)?.keys.keys() ?? []) this.#changed.add(key);
  }

  /** The rows that have not changed, in parts of at most `maxBytes`. A key with no row only joins the filter. */
  *parts(partitions: number, maxBytes: number): Generator<Shares> {
    const sharesOf = (batch: Batch): Shares => {
      const shares = batch.split(partitions);
      for (const [changes] of shares.values()) {
        if (changes!.filter) changes!.filter = { add: changes!.del };
        changes!.del = [];
      }
      return shares;
    };
    let batch = new Batch();
    for (const [key, row] of this.#rows) {
      if (this.#changed.has(key)) continue;
      if (batch.keyCount > 0 && batch.bytes + bytesOf(key, row) > maxBytes) {
        yield sharesOf(batch);
        batch = new Batch();
      }
      if (row === null) batch.del(this.#family, key);
      else batch.set(this.#family, key, this.#shape, row);
    }
    yield sharesOf(batch);
  }
}
