import { type Effects, type Family, partitionOf } from "@tidemark/key-schema";
import type { FamilyChanges } from "@tidemark/log";

/** Each partition's share of some changes. */
export type Shares = Map<number, FamilyChanges[]>;

interface Changes {
  /** Each key's last change: its row, or null for a DEL. */
  keys: Map<string, Uint8Array | null>;
  shape: string | undefined;
}

/** What a record adds to each key and row: quotes or a length, and a comma. */
const OVERHEAD_BYTES = 4;

export function bytesOf(key: string, row: Uint8Array | null): number {
  return key.length + OVERHEAD_BYTES + (row === null ? 0 : row.length + OVERHEAD_BYTES);
}

/** Whole transactions, with the changes to each key collapsed to the last. */
export class Batch implements Effects {
  readonly xids: number[] = [];
  readonly voids = new Map<Family, string>();
  readonly changes = new Map<Family, Changes>();
  to = 0;
  /** When the oldest transaction with a change committed. */
  changedAtMs: number | undefined;
  committedAtMs = 0;
  heartbeat: { version: number; timeMs: number } | undefined;
  keyCount = 0;
  /** A row that a later change replaced still counts, since it shares its memory with rows that stand. */
  bytes = 0;
  #rowBytes = 0;

  del(family: Family, key: string): void {
    this.#put(this.#changesOf(family), key, null);
  }

  set(family: Family, key: string, shape: string, row: Uint8Array): void {
    const changes = this.#changesOf(family);
    if (changes.shape !== shape && changes.shape !== undefined) this.#dropRows(changes);
    changes.shape = shape;
    this.#put(changes, key, row);
    this.#rowBytes += row.length + OVERHEAD_BYTES;
    this.bytes += row.length + OVERHEAD_BYTES;
  }

  void(family: Family, cause: string): void {
    this.voids.set(family, cause);
    for (const key of this.changes.get(family)?.keys.keys() ?? []) {
      this.keyCount--;
      this.bytes -= bytesOf(key, null);
    }
    this.changes.delete(family);
  }

  /** Turns every SET into a DEL. */
  dropRows(): void {
    for (const changes of this.changes.values()) this.#dropRows(changes);
    this.bytes -= this.#rowBytes;
    this.#rowBytes = 0;
  }

  #dropRows(changes: Changes): void {
    for (const [key, row] of changes.keys) if (row !== null) changes.keys.set(key, null);
  }

  #changesOf(family: Family): Changes {
    let changes = this.changes.get(family);
    if (!changes) {
      changes = { keys: new Map(), shape: undefined };
      this.changes.set(family, changes);
    }
    return changes;
  }

  #put({ keys }: Changes, key: string, row: Uint8Array | null): void {
    const { size } = keys;
    if (keys.set(key, row).size === size) return;
    this.keyCount++;
    this.bytes += bytesOf(key, null);
  }

  /** Each partition's share of the changes. A partition with none is left out. */
  split(partitions: number): Shares {
    const shares = new Map<number, FamilyChanges[]>();
    for (const [family, { keys, shape }] of this.changes) {
      const own: FamilyChanges[] = [];
      keys.forEach((row, key) => {
        const partition = partitionOf(family, key, partitions);
        let changes = own[partition];
        if (!changes) {
          const filter = family.kind === "row" && family.filter ? {} : undefined;
          changes = own[partition] = { family: family.id, del: [], set: undefined, filter };
          if (!shares.get(partition)?.push(changes)) shares.set(partition, [changes]);
        }
        if (row === null) {
          changes.del.push(key);
          return;
        }
        changes.set ??= { shape: shape!, ttlMs: family.ttlMs, keys: [], rows: [] };
        changes.set.keys.push(key);
        changes.set.rows.push(row);
      });
    }
    return shares;
  }
}
