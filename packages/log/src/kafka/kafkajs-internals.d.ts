declare module "kafkajs/src/network/requestQueue/index.js" {
  export default class RequestQueue {
    pending: unknown[];
    inflight: Map<number, { sentAt: number; requestTimeout: number; timeoutRequest(): void }>;
    requestTimeoutIntervalId: NodeJS.Timeout;
    isConnected(): boolean;
    destroy(): void;
    scheduleRequestTimeoutCheck(): void;
    scheduleCheckPendingRequests(): void;
  }
}

declare module "kafkajs/src/consumer/consumerGroup.js" {
  export type Partitions = { topic: string; partitions: number[] }[];
  export default class ConsumerGroup {
    maxWaitTime: number;
    subscriptionState: { paused(): Partitions; active(): Partitions };
    filterPartitionsByNode(nodeId: string, all: Partitions): Partitions;
    resume(partitions: Partitions): void;
    fetch(nodeId: string): Promise<unknown[]>;
  }
}

declare module "kafkajs/src/consumer/runner.js" {
  export default class Runner {
    running: boolean;
    fetch(nodeId: string): Promise<{ rawMessages: unknown[] }[]>;
    heartbeat(): Promise<void>;
  }
}

declare module "kafkajs/src/protocol/encoder.js" {
  export default class Encoder {
    static nextPowerOfTwo(value: number): number;
    buf: Buffer;
    offset: number;
    get buffer(): Buffer;
    size(): number;
    ensureAvailable(length: number): void;
    writeBufferInternal(bytes: Buffer): void;
    writeBuffer(bytes: Buffer): Encoder;
    writeBytes(value: unknown): Encoder;
    writeInt32(value: number): Encoder;
    writeEncoder(inner: Encoder): Encoder;
    writeEncoderArray(inner: Encoder[]): Encoder;
  }
}

declare module "crc-32/crc32c.js" {
  export { default } from "crc-32";
}
