import type { Effects, Family } from "@tidemark/key-schema";
import { Batch, bytesOf } from "./batch.ts";

/** A batch is closed at this many keys, which keeps one Lua call to a few milliseconds. */
const BATCH_KEYS = 8192;
/** The stream pauses while full batches that take this much memory wait. */
const MAX_WAITING_BYTES = 512 << 10;
/** A transaction with more changes than this gets a batch of its own. */
const SMALL_TRANSACTION = 1024;
/** Past these, a transaction voids its largest family, or gives up its SETs, so that memory stays bounded. */
export const MAX_TRANSACTION_KEYS = 100_000;
const MAX_TRANSACTION_BYTES = 16 << 20;

/** A small transaction's change: a void has no key, and only a SET has a row. */
interface Change {
  family: Family;
  key: string | undefined;
  shapeOrCause: string;
  row: Uint8Array | null;
}

/**
 * Gathers committed transactions into batches. A batch is whatever has arrived by the time that it is taken, so it is one
 * transaction when idle and grows under load.
 */
export class Batcher implements Effects {
  readonly #maxBytes: () => number;
  readonly #closed: Batch[] = [];
  #waitingBytes = 0;
  #open: Batch | undefined;
  // The transaction being received.
  #xid = 0;
  #hasHeartbeat = false;
  #small: Change[] = [];
  #smallBytes = 0;
  #large: Batch | undefined;
  #keepsRows = true;
  readonly #overflowed = new Set<Family>();

  constructor(maxBytes: () => number) {
    this.#maxBytes = maxBytes;
  }

  /** Whether the stream should pause until a batch is taken. */
  get isFull(): boolean {
    return this.#waitingBytes >= MAX_WAITING_BYTES;
  }

  get hasFullBatch(): boolean {
    return this.#closed.length > 0;
  }

  take(): Batch | undefined {
    if (this.#closed.length === 0) this.#close();
    const batch = this.#closed.shift();
    if (batch) this.#waitingBytes -= memoryOf(batch);
    return batch;
  }

  begin(xid: number): void {
    this.#xid = xid;
  }

  heartbeat(): void {
    this.#hasHeartbeat = true;
  }

  del(family: Family, key: string): void {
    this.#add({ family, key, shapeOrCause: "", row: null });
  }

  set(family: Family, key: string, shape: string, row: Uint8Array): void {
    this.#add({ family, key, shapeOrCause: shape, row: this.#keepsRows ? row : null });
  }

  void(family: Family, cause: string): void {
    this.#add({ family, key: undefined, shapeOrCause: cause, row: null });
  }

  #add(change: Change): void {
    if (!this.#large) {
      this.#smallBytes += bytesOf(change.key ?? "", change.row);
      if (this.#small.push(change) <= SMALL_TRANSACTION && this.#smallBytes <= MAX_TRANSACTION_BYTES) return;
      this.#large = new Batch();
      this.#moveSmallTo(this.#large);
    } else if (this.#overflowed.has(change.family)) return;
    else applyChange(change, this.#large);
    this.#bound(this.#large);
  }

  #bound(large: Batch): void {
    if (large.bytes > MAX_TRANSACTION_BYTES && this.#keepsRows) {
      this.#keepsRows = false;
      large.dropRows();
    }
    if (large.keyCount <= MAX_TRANSACTION_KEYS && large.bytes <= MAX_TRANSACTION_BYTES) return;
    const [largest] = [...large.changes].reduce((a, b) => (b[1].keys.size > a[1].keys.size ? b : a));
    this.#overflowed.add(largest);
    large.void(largest, "one transaction changed too many keys to list");
  }

  #moveSmallTo(batch: Batch): void {
    for (const change of this.#small) applyChange(change, batch);
    this.#small = [];
    this.#smallBytes = 0;
  }

  /** G4. Nothing of a transaction joins a batch before its commit, so no batch ends halfway through one. */
  commit(endLsn: number, timeMs: number): void {
    const large = this.#large;
    if (large || (this.#open && this.#open.bytes + this.#smallBytes > this.#maxBytes())) this.#close();
    const batch = large ?? this.#open ?? new Batch();
    if (large || this.#small.length > 0) batch.changedAtMs ??= timeMs;
    this.#moveSmallTo(batch);
    batch.xids.push(this.#xid);
    batch.to = endLsn;
    batch.committedAtMs = timeMs;
    // A commit's time is taken before its record is written, so every commit that had finished by then is before it.
    if (this.#hasHeartbeat) batch.heartbeat = { version: endLsn, timeMs };
    this.#hasHeartbeat = false;
    this.#open = batch;
    if (large || batch.keyCount >= BATCH_KEYS || batch.xids.length >= 4 * BATCH_KEYS) this.#close();
    if (!large) return;
    this.#large = undefined;
    this.#keepsRows = true;
    this.#overflowed.clear();
  }

  #close(): void {
    if (!this.#open) return;
    this.#closed.push(this.#open);
    this.#waitingBytes += memoryOf(this.#open);
    this.#open = undefined;
  }
}

/** Roughly, with what the heap needs for each key and transaction. */
function memoryOf({ bytes, keyCount, xids }: Batch): number {
  return bytes + 64 * keyCount + 16 * xids.length;
}

function applyChange({ family, key, shapeOrCause, row }: Change, batch: Batch): void {
  if (key === undefined) batch.void(family, shapeOrCause);
  else if (row === null) batch.del(family, key);
  else batch.set(family, key, shapeOrCause, row);
}
