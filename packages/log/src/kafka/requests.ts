import type { Encoded } from "../record.ts";
import { BATCH_OVERHEAD_BYTES, type Fetched, putBatch, readBatches } from "./record-batch.ts";
import { type Api, type Cursor, type Link, refuseError } from "./wire.ts";

// Both versions date from Kafka 2.1, which is the oldest that Kafka 4 promises to understand.
export const PRODUCE: Api = { apiKey: 0, apiName: "Produce", apiVersion: 7 };
export const FETCH: Api = { apiKey: 1, apiName: "Fetch", apiVersion: 10 };

const NONE = -1;
const ALL_REPLICAS = -1;
const ACK_TIMEOUT_MS = 4000;
const FETCH_WAIT_MS = 300;
/** A first batch that is larger still comes whole. */
const FETCH_BYTES = 1 << 20;
const FETCHED_PARTITION_BYTES = 28;
const OFFSET_OUT_OF_RANGE = 1;

/** Calls `read` with each partition in an answer. */
function forEachPartition(answer: Cursor, read: (partition: number) => void): void {
  for (let topics = answer.int32(); topics > 0; topics--) {
    answer.pass(answer.int16());
    for (let partitions = answer.int32(); partitions > 0; partitions--) read(answer.int32());
  }
}

/** Resolves once every in-sync replica holds each partition's message. */
export async function produce(link: Link, topic: Buffer, messages: ReadonlyMap<number, Encoded>): Promise<void> {
  let bytes = 0;
  for (const message of messages.values()) bytes += BATCH_OVERHEAD_BYTES + message.bytes;
  const answer = await link.call(bytes, (request) => {
    request.putInt16(NONE).putInt16(ALL_REPLICAS).putInt32(ACK_TIMEOUT_MS);
    request.putInt32(1).putString(topic).putInt32(messages.size);
    const now = Date.now();
    for (const [partition, message] of messages) putBatch(request.putInt32(partition), message, now);
  });
  // G8. A broker answers for each partition by itself, and may take some while it refuses others.
  const owed = new Set(messages.keys());
  forEachPartition(answer, (partition) => {
    refuseError(answer.int16());
    // Two offsets and a time.
    answer.pass(24);
    owed.delete(partition);
  });
  if (owed.size > 0) throw new Error(`Kafka did not acknowledge partition ${[...owed].join(", ")}`);
  link.throttle(answer.int32());
}

/**
 * Waits a moment for messages at these offsets, and gives the partitions that have any. The first ones are served first.
 * One that no longer has its offset is given as undefined.
 */
export async function fetch(
  link: Link,
  topic: Buffer,
  offsets: ReadonlyMap<number, number>,
): Promise<Map<number, Fetched | undefined>> {
  const answer = await link.call(offsets.size * FETCHED_PARTITION_BYTES, (request) => {
    // Not a replica; at least one byte; no transactions to wait for; no fetch session.
    request
      .putInt32(NONE)
      .putInt32(FETCH_WAIT_MS)
      .putInt32(1)
      .putInt32(FETCH_BYTES)
      .putInt8(0)
      .putInt32(0)
      .putInt32(NONE);
    request.putInt32(1).putString(topic).putInt32(offsets.size);
    for (const [partition, offset] of offsets) {
      request.putInt32(partition).putInt32(NONE).putInt64(offset).putInt64(NONE).putInt32(FETCH_BYTES);
    }
    request.putInt32(0);
  });
  link.throttle(answer.int32());
  refuseError(answer.int16());
  answer.pass(4);
  const fetched = new Map<number, Fetched | undefined>();
  forEachPartition(answer, (partition) => {
    const code = answer.int16();
    if (code === OFFSET_OUT_OF_RANGE) fetched.set(partition, undefined);
    else refuseError(code);
    // Three offsets, and the aborted transactions.
    answer.pass(24);
    answer.pass(16 * Math.max(0, answer.int32()));
    const bytes = answer.int32();
    if (bytes > 0) fetched.set(partition, readBatches(answer.slice(bytes), offsets.get(partition)!));
  });
  return fetched;
}
