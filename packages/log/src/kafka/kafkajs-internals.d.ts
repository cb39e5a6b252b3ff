// What Tidemark uses of kafkajs 2.2.4 beyond its public API. package.json pins that exact version.

declare module "kafkajs/src/network/requestQueue/index.js" {
  export interface Request {
    entry: {
      apiKey: number;
      apiName: string;
      apiVersion: number;
      correlationId: number;
      resolve(response: { payload: Buffer }): void;
      reject(error: unknown): void;
    };
    expectResponse: true;
    sendRequest(): void;
  }

  export default class RequestQueue {
    pending: unknown[];
    inflight: Map<number, { sentAt: number; requestTimeout: number; timeoutRequest(): void }>;
    requestTimeoutIntervalId: NodeJS.Timeout;
    push(request: Request): void;
    maybeThrottle(ms: number): void;
    isConnected(): boolean;
    destroy(): void;
    scheduleCheckPendingRequests(): void;
    scheduleRequestTimeoutCheck(): void;
  }
}

declare module "kafkajs/src/cluster/index.js" {
  import type { Socket } from "node:net";
  import type { KafkaConfig, Logger, PartitionMetadata } from "kafkajs";
  import type RequestQueue from "kafkajs/src/network/requestQueue/index.js";

  export interface Connection {
    sasl: unknown;
    socket: Socket;
    requestQueue: RequestQueue;
    isAuthenticated(): boolean;
    authenticate(): Promise<void>;
    failIfNotConnected(): void;
    nextCorrelationId(): number;
  }

  export interface Broker {
    connectionPool: { getConnectionByRequest(call: { request: { apiKey: number } }): Promise<Connection> };
  }

  export interface TopicOffsets {
    topic: string;
    partitions: { partition: number; offset: string }[];
  }

  export default class Cluster {
    constructor(
      options: KafkaConfig & {
        logger: Logger;
        metadataMaxAge: number;
        allowAutoTopicCreation: false;
        isolationLevel: 0;
      },
    );
    connect(): Promise<void>;
    disconnect(): Promise<void>;
    addTargetTopic(topic: string): Promise<void>;
    refreshMetadata(): Promise<void>;
    refreshMetadataIfNecessary(): Promise<void>;
    findTopicPartitionMetadata(topic: string): PartitionMetadata[];
    /** The partitions by their leader's id. */
    findLeaderForPartitions(topic: string, partitions: number[]): Record<string, number[]>;
    findBroker(broker: { nodeId: string }): Promise<Broker>;
    /** Where each partition ends. */
    fetchTopicsOffset(topics: { topic: string; partitions: { partition: number }[] }[]): Promise<TopicOffsets[]>;
  }
}

declare module "kafkajs/src/consumer/consumerGroup.js" {
  import type { Assigner, Logger, RetryOptions } from "kafkajs";
  import type Cluster from "kafkajs/src/cluster/index.js";
  import type { TopicOffsets } from "kafkajs/src/cluster/index.js";

  export default class ConsumerGroup {
    constructor(options: {
      cluster: Cluster;
      logger: Logger;
      groupId: string;
      topics: string[];
      topicConfigurations: Record<string, object>;
      assigners: Assigner[];
      sessionTimeout: number;
      rebalanceTimeout: number;
      retry: RetryOptions;
      instrumentationEmitter: { emit(): void };
    });
    offsetManager: {
      /** Finds each held partition's committed offset, or else its end. */
      resolveOffsets(): Promise<void>;
      nextOffset(topic: string, partition: number): { toString(): string };
    };
    joinAndSync(): Promise<void>;
    assigned(): { topic: string; partitions: number[] }[];
    heartbeat(options: { interval: number }): Promise<void>;
    /** Throws if the topic has gained partitions since the last join. */
    checkForStaleAssignment(): void;
    commitOffsets(offsets: { topics: TopicOffsets[] }): Promise<void>;
    leave(): Promise<void>;
  }
}

declare module "kafkajs/src/protocol/error.js" {
  export function createErrorFromCode(code: number): Error;
}

declare module "crc-32/crc32c.js" {
  export { default } from "crc-32";
}
