import { asLapsed, ignore, type Logger, retry, unlessAborted, withAbort, within } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import type { Consumer, EachBatchPayload } from "kafkajs";
import type { LogHandler } from "../log.ts";
import { createKafka, groupOf, topicOf } from "./client.ts";
import { DELIVERY_BYTES, Feed } from "./feed.ts";

/** The brokers' lowest. It is how long a dead applier keeps its partitions, and must stay under `maxStaleness`. */
const SESSION_TIMEOUT_MS = 6000;
const GROUP_HEARTBEAT_MS = 300;
/** A writer in this process that has missed this many of its heartbeats may no longer be the only one. */
const SILENT_HEARTBEATS = 3;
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
  /** Called with what takes the messages of a writer in this process, and with undefined when that ends. */
  onFeed?: (feed: Feed | undefined) => void;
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
    maxBytes: DELIVERY_BYTES,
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
    feed.reset();
    if (!signal.aborted) options.onAssigned?.(payload.memberAssignment[topic] ?? []);
  });

  // kafkajs offers a heartbeat, and a commit that never rejoins the group, only along with a batch.
  let group: Pick<EachBatchPayload, "heartbeat" | "commitOffsetsIfNecessary"> | undefined;
  const stayInGroup = (): void => void group?.heartbeat().catch(ignore);
  const retrying = { what: "applying to Redis", logger, signal, onFailure: stayInGroup };
  const feed = new Feed({
    apply: (partition, deliveries) => retry(retrying, () => handler(partition, deliveries)),
    onError: (error) => scope.abort(error),
    stopFetching: (partition) => consumer.pause([{ topic, partitions: [partition] }]),
    fetchFrom(partition, offset) {
      if (offset !== undefined) consumer.seek({ topic, partition, offset: `${offset}` });
      consumer.resume([{ topic, partitions: [partition] }]);
    },
    silenceMs: SILENT_HEARTBEATS * config.heartbeatMs,
  });

  const eachBatch = async (payload: EachBatchPayload): Promise<void> => {
    const { partition, messages } = payload.batch;
    if (payload.isStale()) return;
    group = payload;
    payload.resolveOffset(messages.at(-1)!.offset);
    // Left over from a higher partition count.
    if (partition >= config.partitions) return;
    await feed.fetched(
      partition,
      messages.map(({ offset, value }) => ({ offset: Number(offset), value })),
    );
  };

  // The marks hold the true offsets. These are for Kafka's own lag tools, and a place to start from.
  const committing = setInterval(() => {
    const partitions = feed.offsets.map(({ partition, offset }) => ({ partition, offset: `${offset}` }));
    if (partitions.length > 0) group?.commitOffsetsIfNecessary({ topics: [{ topic, partitions }] }).catch(ignore);
  }, COMMIT_EVERY_MS);
  options.onFeed?.(feed);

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
    clearInterval(committing);
    options.onFeed?.(undefined);
    feed.reset();
    options.onAssigned?.(undefined);
    // Leaving the group hands the partitions over at once, where vanishing would cost the session timeout.
    await within(2000, consumer.disconnect(), () => new Error("slow to leave")).catch(ignore);
    client.destroy();
  }
}
