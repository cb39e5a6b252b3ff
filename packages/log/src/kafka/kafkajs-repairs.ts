/// <reference path="./kafkajs-internals.d.ts" />
import RequestQueue from "kafkajs/src/network/requestQueue/index.js";

const TIMEOUT_CHECK_MS = 1000;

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
}
