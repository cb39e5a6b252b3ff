import { gunzipSync } from "node:zlib";
import crc32c from "crc-32/crc32c.js";
import type { Delivery } from "../log.ts";
import { type Encoded, parseRecord } from "../record.ts";
import { Cursor } from "./wire.ts";

// Kafka's record batch, version 2. Tidemark writes one message to a batch, and reads whatever others may have written.

const MAGIC = 2;
/** A batch's offset and length. */
const PREFIX_BYTES = 12;
/** More than a batch adds to its one message. */
export const BATCH_OVERHEAD_BYTES = 200;
const COMPRESSION = 0b111;
const GZIP = 1;
const CONTROL = 0b10_0000;
const MAX_UNZIPPED_BYTES = 64 << 20;

/** Puts a batch of one message, after its length. */
export function putBatch(to: Cursor, { head, rows, bytes }: Encoded, timeMs: number): void {
  const start = to.pass(4) + 4;
  to.putInt64(0).putInt32(0).putInt32(0).putInt8(MAGIC);
  const checked = to.pass(4) + 4;
  // No attributes, the last offset's delta, the first and last time, no producer, epoch or sequence, and one message.
  to.putInt16(0).putInt32(0).putInt64(timeMs).putInt64(timeMs).putInt64(-1).putInt16(-1).putInt32(-1).putInt32(1);
  const varintBytes = Math.ceil((33 - Math.clz32(bytes)) / 7);
  // Its length; no attributes, no delta of time or offset, and a null key; the value; no headers.
  to.putVarint(4 + varintBytes + bytes + 1).putInt32(1);
  to.putVarint(bytes);
  to.pass(to.bytes.write(head, to.at));
  for (const row of rows) to.putBytes(row);
  to.putInt8(0);
  to.putInt32(to.at - start, start - 4).putInt32(to.at - start - PREFIX_BYTES, start + 8);
  to.putInt32(crc32c.buf(to.bytes.subarray(checked, to.at)), checked - 4);
}

/** What one partition's part of a fetch holds. */
export interface Fetched {
  deliveries: Delivery[];
  /** The offset to fetch next. */
  next: number;
}

/** Reads the messages from `offset` on. The last batch may be cut short, and is then left for the next fetch. */
export function readBatches(bytes: Buffer, offset: number): Fetched {
  const from = new Cursor(bytes);
  const fetched: Fetched = { deliveries: [], next: offset };
  while (from.at + PREFIX_BYTES <= bytes.length) {
    const base = from.int64();
    const end = from.int32() + from.at;
    if (end > bytes.length) break;
    from.pass(4);
    const isKnown = from.int8() === MAGIC;
    from.pass(4);
    const attributes = from.int16();
    const last = isKnown ? base + from.int32() : base;
    if (!(isKnown && attributes & CONTROL)) {
      // G8. A batch that cannot be read is delivered as messages that are no records, which void.
      const read = (isKnown && readMessages(from, end, base, attributes)) || unreadable(base, last);
      for (const delivery of read) if (delivery.offset >= offset) fetched.deliveries.push(delivery);
    }
    fetched.next = Math.max(fetched.next, last + 1);
    from.pass(end - from.at);
  }
  return fetched;
}

function unreadable(base: number, last: number): Delivery[] {
  return Array.from({ length: last - base + 1 }, (_, i) => ({ offset: base + i, record: undefined }));
}

function readMessages(batch: Cursor, end: number, base: number, attributes: number): Delivery[] | undefined {
  const compression = attributes & COMPRESSION;
  if (compression > GZIP) return undefined;
  // Two times, and the producer's id, epoch and sequence.
  batch.pass(30);
  const count = batch.int32();
  const body = batch.slice(end - batch.at);
  try {
    const from = new Cursor(compression === GZIP ? gunzipSync(body, { maxOutputLength: MAX_UNZIPPED_BYTES }) : body);
    const deliveries: Delivery[] = [];
    while (deliveries.length < count) {
      const next = from.varint() + from.at;
      // Attributes, and the time's delta.
      from.pass(1);
      from.varint();
      const offset = base + from.varint();
      from.pass(Math.max(0, from.varint()));
      deliveries.push({ offset, record: parseRecord(from.slice(Math.max(0, from.varint()))) });
      from.pass(next - from.at);
    }
    return deliveries;
  } catch {
    return undefined;
  }
}
