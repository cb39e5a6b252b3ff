import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeRecord } from "../record.ts";
import { BATCH_OVERHEAD_BYTES, putBatch, readBatches } from "./record-batch.ts";
import { produce } from "./requests.ts";
import { Cursor } from "./wire.ts";

const TOPIC = Buffer.from("topic");
const STREAM = "018f3c2a9b10.5e1d77a0.3fa9c1";
const recordOf = (key) => ({
  stream: STREAM,
  partitions: 2,
  from: 1,
  to: 2,
  timeMs: 3,
  changes: [{ family: "user.0a1b2c3d", del: [key] }],
});

/** A batch as a broker would hold it. */
function batchAt(offset, key) {
  const message = encodeRecord(recordOf(key), Infinity);
  const to = new Cursor(Buffer.alloc(BATCH_OVERHEAD_BYTES + message.bytes));
  putBatch(to, message, Date.now());
  to.bytes.writeBigInt64BE(BigInt(offset), 4);
  return to.bytes.subarray(4, to.at);
}

/** Produces to partitions 0 and 1, through a broker that answers with these partitions and error codes. */
function produceAnswered(...results) {
  const answer = new Cursor(Buffer.alloc(200)).putInt32(1).putString(TOPIC).putInt32(results.length);
  for (const [partition, code] of results) answer.putInt32(partition).putInt16(code).pass(24);
  const link = { call: async () => new Cursor(answer.bytes), throttle() {} };
  return produce(link, TOPIC, new Map([0, 1].map((partition) => [partition, encodeRecord(recordOf("1"), Infinity)])));
}

test("K5, G8: a send counts only once every one of its partitions is acknowledged", async () => {
  await expect(produceAnswered([1, 0], [0, 0])).resolves.toBeUndefined();
  await expect(produceAnswered([0, 0])).rejects.toThrow("did not acknowledge partition 1");
  await expect(produceAnswered([0, 0], [1, 6])).rejects.toMatchObject({ type: "NOT_LEADER_FOR_PARTITION" });
});

test("G8: batches of any size are read from the offset asked for, and one that is cut short is left for later", () => {
  const lengths = fc.array(fc.oneof(fc.nat(50), fc.integer({ min: 7950, max: 8100 })), { minLength: 1, maxLength: 5 });
  const property = fc.property(lengths, fc.nat(2 ** 30), fc.nat(), fc.nat(5), (sizes, high, cut, skipped) => {
    const base = high * 1000;
    const batches = sizes.map((size, i) => batchAt(base + i, "x".repeat(size)));
    const bytes = Buffer.concat(batches);
    const length = cut % (bytes.length + 1);
    const whole = sizes
      .map((size, i) => ({ offset: base + i, record: recordOf("x".repeat(size)) }))
      .filter((_, i) => Buffer.concat(batches.slice(0, i + 1)).length <= length);
    expect(readBatches(bytes.subarray(0, length), base + skipped)).toEqual({
      deliveries: whole.slice(skipped),
      next: base + Math.max(skipped, whole.length),
    });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ["gzip", 1, gzipSync, [{ offset: 7, record: recordOf("1") }]],
  ["broken gzip", 1, (body) => body, [{ offset: 7, record: undefined }]],
  ["zstd", 4, (body) => body, [{ offset: 7, record: undefined }]],
  ["a transaction's end", 32, (body) => body, []],
])("K4, G8: a batch of %s is passed, and voids if it holds what cannot be read", (_, attributes, pack, deliveries) => {
  const plain = batchAt(7, "1");
  const batch = Buffer.concat([plain.subarray(0, 61), pack(plain.subarray(61))]);
  batch.writeInt32BE(batch.length - 12, 8);
  batch.writeInt16BE(attributes, 21);
  expect(readBatches(batch, 7)).toEqual({ deliveries, next: 8 });
});
