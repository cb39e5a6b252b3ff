import { asLapsed, ignore, type Logger, retry, unlessAborted, withAbort, within } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import type { Consumer, EachBatchPayload } from "kafkajs";
import type { LogHandler } from "../log.ts";
import { parseRecord } from "../record.ts";
import { createKafka, groupOf, topicOf } from "./client.ts";

/** The brokers' lowest. It is how long a dead applier keeps its partitions, and must stay under `maxStaleness`. */
const SESSION_TIMEOUT_MS = 6000;
const GROUP_HEARTBEAT_MS = 300;
/** All of it is in memory at once. A first batch that is larger still comes whole. */
const FETCH_BYTES = 1 << 20;
const COMMIT_EVERY_MS = 5000;
/** How soon a new partition, or a leader that moved without a word, is noticed. */
const METADATA_EVERY_MS = 3000;

export interface ConsumeOptions {
  config: Config;
  logger: Logger;
  signal: AbortSignal;
  handler: LogHandler;
  /** For an applier that does not share the partitions with the service's. */
  groupId?: string;
  /** Called with the partitions that this process holds, and with undefined when it loses the group. */
  onAssigned?: (partitions: number[] | undefined) => void;
}

/** Shares the topic's partitions with the other appliers until `signal` aborts. */
export async function consumeKafka(options: ConsumeOptions): Promise<void> {
  const { logger, signal } = options;
  await retry({ what: "reading from Kafka", logger, signal }, () =>
    withAbort(signal, (scope) => joinGroup(options, scope)),
  );
}

async function joinGroup(options: ConsumeOptions, scope: AbortController): Promise<void> {
  const { config, logger, handler } = options;
  const { signal } = scope;
  const topic = topicOf(config);
  const client = await createKafka(config, logger);
  const consumer: Consumer = client.kafka.consumer({
    groupId: options.groupId ?? groupOf(config),
    allowAutoTopicCreation: false,
    sessionTimeout: SESSION_TIMEOUT_MS,
    rebalanceTimeout: SESSION_TIMEOUT_MS,
    heartbeatInterval: GROUP_HEARTBEAT_MS,
    maxWaitTimeInMs: GROUP_HEARTBEAT_MS,
    maxBytes: FETCH_BYTES,
    metadataMaxAge: METADATA_EVERY_MS,
    retry: { retries: 3, initialRetryTime: 100, maxRetryTime: 1000, restartOnFailure: async () => false },
  });
  let hasJoined = false;
  consumer.on(consumer.events.CRASH, ({ payload }) =>
    scope.abort(hasJoined ? asLapsed(payload.error) : (client.refusal() ?? payload.error)),
  );
  // kafkajs would wait for the same silent broker several times over.
  consumer.on(consumer.events.REQUEST_TIMEOUT, ({ payload }) => scope.abort(new Error(`${payload.broker} is silent`)));
  consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
    hasJoined = true;
    if (!signal.aborted) options.onAssigned?.(payload.memberAssignment[topic] ?? []);
  });

  let committedAt = performance.now();
  const eachBatch = async (payload: EachBatchPayload): Promise<void> => {
    const { partition, messages } = payload.batch;
    if (payload.isStale()) return;
    // Left over from a higher partition count. Unless it is passed over, it is fetched again at once.
    if (partition >= config.partitions) return payload.resolveOffset(messages.at(-1)!.offset);
    const deliveries = messages.map(({ offset, value }) => ({ offset: Number(offset), record: parseRecord(value) }));
    const stayInGroup = (): void => void payload.heartbeat().catch(ignore);
    let next: number | undefined;
    try {
      const retrying = { what: "applying to Redis", logger, signal, onFailure: stayInGroup };
      next = await retry(retrying, () => handler(partition, deliveries));
    } catch (error) {
      return scope.abort(error);
    }
    if (next !== undefined) return consumer.seek({ topic, partition, offset: `${next}` });
    payload.resolveOffset(messages.at(-1)!.offset);
    // The marks hold the true offsets. These are for Kafka's own lag tools, and a place to start from.
    if (performance.now() - committedAt < COMMIT_EVERY_MS) return;
    committedAt = performance.now();
    payload.commitOffsetsIfNecessary(payload.uncommittedOffsets()).catch(ignore);
  };

  const run = async (): Promise<never> => {
    await consumer.connect();
    await consumer.subscribe({ topic });
    await consumer.run({
      autoCommit: false,
      eachBatchAutoResolve: false,
      partitionsConsumedConcurrently: config.partitions,
      eachBatch,
    });
    return new Promise(ignore);
  };
  try {
    await unlessAborted(signal, run());
  } finally {
    options.onAssigned?.(undefined);
    // Leaving the group hands the partitions over at once, where vanishing would cost the session timeout.
    await within(2000, consumer.disconnect(), () => new Error("slow to leave")).catch(ignore);
    client.destroy();
  }
}
