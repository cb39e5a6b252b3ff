/// <reference path="./kafkajs-internals.d.ts" />
import { createRequire } from "node:module";
import crc32c from "crc-32/crc32c.js";
import kafkajs from "kafkajs";
import ConsumerGroup, { type Partitions } from "kafkajs/src/consumer/consumerGroup.js";
import Runner from "kafkajs/src/consumer/runner.js";
import RequestQueue from "kafkajs/src/network/requestQueue/index.js";
import { thinEncoder } from "./kafkajs-encoder.ts";

const TIMEOUT_CHECK_MS = 1000;

/** kafkajs loads the code of each request on first use, and that code then gets `exports` for this module. */
function replaceModule(path: string, exports: unknown): void {
  const require = createRequire(import.meta.url);
  require(path);
  require.cache[require.resolve(path)]!.exports = exports;
}

/** With all of a broker's partitions paused, kafkajs sleeps through a resume. A replay would wait that out for each one. */
function wakeOnResume(): void {
  const { fetch, resume } = ConsumerGroup.prototype;
  const sleepers = new Set<() => void>();
  ConsumerGroup.prototype.resume = function (this: ConsumerGroup, partitions: Partitions): void {
    resume.call(this, partitions);
    for (const wake of sleepers) wake();
  };
  ConsumerGroup.prototype.fetch = function (this: ConsumerGroup, nodeId: string): ReturnType<typeof fetch> {
    const { subscriptionState: state } = this;
    const hasAny = (all: Partitions): boolean =>
      this.filterPartitionsByNode(nodeId, all).some(({ partitions }) => partitions.length > 0);
    if (!hasAny(state.paused()) || hasAny(state.active())) return fetch.call(this, nodeId);
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        sleepers.delete(wake);
        resolve([]);
      };
      const timer = setTimeout(wake, this.maxWaitTime);
      sleepers.add(wake);
    });
  };
}

/** Mends kafkajs 2.2.4, which is no longer maintained, in place: a patch file would not reach users. Call it once. */
export function repairKafkajs(): void {
  // kafkajs re-arms a 1 ms timer on every connection for ever, even with nothing queued: 3% of a core each.
  const scheduleCheck = RequestQueue.prototype.scheduleCheckPendingRequests;
  RequestQueue.prototype.scheduleCheckPendingRequests = function (this: RequestQueue): void {
    if (this.pending.length > 0) scheduleCheck.call(this);
  };

  // It also wakes each connection ten times a second to look for a request that has timed out.
  RequestQueue.prototype.scheduleRequestTimeoutCheck = function (this: RequestQueue): void {
    this.destroy();
    this.requestTimeoutIntervalId = setInterval(() => {
      for (const request of this.inflight.values()) {
        if (Date.now() - request.sentAt > request.requestTimeout) request.timeoutRequest();
      }
      if (!this.isConnected()) this.destroy();
    }, TIMEOUT_CHECK_MS);
  };

  // Its checksum takes a byte at a time.
  replaceModule("kafkajs/src/protocol/recordBatch/crc32C/index.js", (bytes: Buffer) => crc32c.buf(bytes) >>> 0);

  thinEncoder();
  wakeOnResume();

  // Once stopped, a consumer's fetch answers at once with nothing. A fetcher that outlives the stop then loops on
  // promises alone, and the process never runs another timer or reads another socket:
  //   a broker drops out → the fetchers wind down → the consumer stops → new fetchers start
  const fetch = Runner.prototype.fetch;
  Runner.prototype.fetch = async function (this: Runner, nodeId: string): ReturnType<Runner["fetch"]> {
    if (!this.running) throw new Error("the consumer has stopped");
    // Each partition that had nothing would go through a worker, only to ask whether a heartbeat is due.
    const batches = (await fetch.call(this, nodeId)).filter((batch) => batch.rawMessages.length > 0);
    if (batches.length === 0) await this.heartbeat();
    return batches;
  };

  // A batch in a compression that kafkajs lacks would stop the consumer at that offset for ever. Tidemark writes none, so
  // it is read as messages with no value, which void like any other that is not a record.
  const emptyMessage = Buffer.from([12, 0, 0, 0, 1, 1, 0]);
  for (const name of ["Snappy", "LZ4", "ZSTD"] as const) {
    kafkajs.CompressionCodecs[kafkajs.CompressionTypes[name]] = () => ({
      decompress: async () => Buffer.alloc(emptyMessage.length << 20, emptyMessage),
    });
  }
}
