import {
  asLapsed,
  ignore,
  isLasting,
  type Logger,
  retry,
  sleep,
  TidemarkError,
  unlessAborted,
  withAbort,
  within,
} from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import kafkajs from "kafkajs";
import type Cluster from "kafkajs/src/cluster/index.js";
import ConsumerGroup from "kafkajs/src/consumer/consumerGroup.js";
import type { LogHandler } from "../log.ts";
import { createKafka, groupOf, topicOf } from "./client.ts";
import { Fetcher } from "./fetcher.ts";

/** The brokers' lowest. It is how long a dead applier keeps its partitions, and must stay under `maxStaleness`. */
const SESSION_TIMEOUT_MS = 6000;
const GROUP_HEARTBEAT_MS = 500;
const COMMIT_EVERY_MS = 5000;
/** After this many failures in quick succession, the client is given up for a new one. */
const MOST_FAILURES = 3;
const REJOIN_MS = 100;
const GROUP_CHANGES = ["REBALANCE_IN_PROGRESS", "ILLEGAL_GENERATION", "UNKNOWN_MEMBER_ID"];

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
  await retry({ what: "reading from Kafka", logger, signal }, async () => {
    const client = await createKafka(options.config, logger);
    let member: Member | undefined;
    try {
      member = new Member(options, await unlessAborted(signal, client.connect()), client.kafka.logger());
      await member.run();
    } catch (error) {
      // The handler's errors come explained, and are not about Kafka's credentials.
      if (error instanceof TidemarkError) throw error;
      throw member?.hasJoined ? asLapsed(error) : (client.refusal() ?? error);
    } finally {
      options.onAssigned?.(undefined);
      // Leaving the group hands the partitions over at once, where vanishing would cost the session timeout.
      if (member) await within(2000, member.leave(), () => new Error("slow to leave")).catch(ignore);
      client.destroy();
    }
  });
}

/** One applier's place in the consumer group. */
class Member {
  hasJoined = false;
  readonly #options: ConsumeOptions;
  readonly #topic: string;
  readonly #cluster: Cluster;
  readonly #group: ConsumerGroup;

  constructor(options: ConsumeOptions, cluster: Cluster, logger: kafkajs.Logger) {
    const groupId = options.groupId ?? groupOf(options.config);
    this.#options = options;
    this.#topic = topicOf(options.config);
    this.#cluster = cluster;
    this.#group = new ConsumerGroup({
      cluster,
      logger,
      groupId,
      topics: [this.#topic],
      topicConfigurations: { [this.#topic]: {} },
      assigners: [kafkajs.PartitionAssigners.roundRobin({ cluster: cluster as never, groupId, logger })],
      sessionTimeout: SESSION_TIMEOUT_MS,
      rebalanceTimeout: SESSION_TIMEOUT_MS,
      retry: { retries: 3, initialRetryTime: 100, maxRetryTime: 1000 },
      instrumentationEmitter: { emit: ignore },
    });
  }

  /** Joins again whenever the group or a leader changes. It ends only by throwing. */
  async run(): Promise<never> {
    const { signal } = this.#options;
    for (let failures = 0; ; ) {
      const fetchers = await unlessAborted(signal, this.#join());
      const startedAt = performance.now();
      const error = await withAbort(signal, (scope) => this.#consume(fetchers, scope));
      signal.throwIfAborted();
      const { name, type = "" } = error as Error & { type?: string };
      if (GROUP_CHANGES.includes(type)) continue;
      failures = performance.now() - startedAt > SESSION_TIMEOUT_MS ? 1 : failures + 1;
      // This client would wait for the same silent broker again.
      if (failures > MOST_FAILURES || isLasting(error) || name === "KafkaJSRequestTimeoutError") throw error;
      await sleep(REJOIN_MS * failures, signal);
      await unlessAborted(signal, this.#cluster.refreshMetadata());
    }
  }

  leave(): Promise<void> {
    return this.#group.leave();
  }

  /** Gives a fetcher for each broker that leads some of this member's partitions. */
  async #join(): Promise<Fetcher[]> {
    const { config, signal, onAssigned } = this.#options;
    const group = this.#group;
    await group.joinAndSync();
    signal.throwIfAborted();
    this.hasJoined = true;
    const held = group.assigned()[0]?.partitions ?? [];
    onAssigned?.(held);
    await group.offsetManager.resolveOffsets();
    // Any others are left over from a higher partition count.
    const used = held.filter((partition) => partition < config.partitions);
    return Object.entries(this.#cluster.findLeaderForPartitions(this.#topic, used)).map(([nodeId, partitions]) => {
      const offsets = partitions.map((p): [number, number] => [
        p,
        Number(`${group.offsetManager.nextOffset(this.#topic, p)}`),
      ]);
      return new Fetcher(this.#options, this.#cluster, nodeId, new Map(offsets));
    });
  }

  /** Resolves with the first failure, once no record is being handled any more. */
  async #consume(fetchers: Fetcher[], scope: AbortController): Promise<unknown> {
    const { signal } = scope;
    const work = [unlessAborted(signal, this.#stay(fetchers, signal)), ...fetchers.map((each) => each.run(signal))];
    await Promise.all(work.map((each) => each.catch((error: unknown) => scope.abort(error))));
    return signal.reason;
  }

  async #stay(fetchers: Fetcher[], signal: AbortSignal): Promise<void> {
    const group = this.#group;
    for (let committedAt = performance.now(); ; ) {
      await sleep(GROUP_HEARTBEAT_MS, signal);
      signal.throwIfAborted();
      await group.heartbeat({ interval: 0 });
      await this.#cluster.refreshMetadataIfNecessary();
      group.checkForStaleAssignment();
      for (const fetcher of fetchers) fetcher.requireLeader();
      if (fetchers.length === 0 || performance.now() - committedAt < COMMIT_EVERY_MS) continue;
      committedAt = performance.now();
      // The marks hold the true offsets. These are for Kafka's own lag tools, and a place to start from.
      const partitions = fetchers.flatMap(({ offsets }) =>
        [...offsets].map(([partition, offset]) => ({ partition, offset: `${offset}` })),
      );
      group.commitOffsets({ topics: [{ topic: this.#topic, partitions }] }).catch(ignore);
    }
  }
}
