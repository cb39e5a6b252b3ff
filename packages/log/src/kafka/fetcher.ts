import { retry, unlessAborted } from "@tidemark/common";
import type Cluster from "kafkajs/src/cluster/index.js";
import { topicOf } from "./client.ts";
import type { ConsumeOptions } from "./consumer.ts";
import type { Fetched } from "./record-batch.ts";
import { FETCH, fetch } from "./requests.ts";
import { Link } from "./wire.ts";

/** Hands the handler what one broker holds of some partitions. It fetches no more until all of that is handled. */
export class Fetcher {
  /** Each partition's next offset. The one that was served last is last, so that a full fetch starves none. */
  readonly offsets: Map<number, number>;
  readonly #options: ConsumeOptions;
  readonly #cluster: Cluster;
  readonly #nodeId: string;
  readonly #topic: string;

  constructor(options: ConsumeOptions, cluster: Cluster, nodeId: string, offsets: Map<number, number>) {
    this.offsets = offsets;
    this.#options = options;
    this.#cluster = cluster;
    this.#nodeId = nodeId;
    this.#topic = topicOf(options.config);
  }

  /** Throws if the latest metadata names another leader. A broker that is cut off would not say so itself. */
  requireLeader(): void {
    for (const { partitionId, leader } of this.#cluster.findTopicPartitionMetadata(this.#topic)) {
      if (this.offsets.has(partitionId) && `${leader}` !== this.#nodeId) {
        throw new Error(`partition ${partitionId} has a new leader`);
      }
    }
  }

  /** Ends only by throwing, and never while the handler runs, which must see one call at a time for each partition. */
  async run(signal: AbortSignal): Promise<never> {
    const link = await unlessAborted(signal, Link.open(this.#cluster, this.#nodeId, FETCH));
    const topic = Buffer.from(this.#topic);
    for (;;) {
      const handled: Promise<void>[] = [];
      for (const [partition, fetched] of await unlessAborted(signal, fetch(link, topic, this.offsets))) {
        handled.push(fetched ? this.#handle(partition, fetched, signal) : unlessAborted(signal, this.#skip(partition)));
      }
      for (const result of await Promise.allSettled(handled)) if (result.status === "rejected") throw result.reason;
    }
  }

  async #handle(partition: number, { deliveries, next }: Fetched, signal: AbortSignal): Promise<void> {
    if (next === this.offsets.get(partition)) return;
    const { handler, logger } = this.#options;
    const sought =
      deliveries.length > 0
        ? await retry({ what: "applying to Redis", logger, signal }, () => handler(partition, deliveries))
        : undefined;
    this.offsets.delete(partition);
    this.offsets.set(partition, sought ?? next);
  }

  /** G8. Goes on from the partition's end. The next record's `from` tells the applier whether anything was missed. */
  async #skip(partition: number): Promise<void> {
    const [ends] = await this.#cluster.fetchTopicsOffset([{ topic: this.#topic, partitions: [{ partition }] }]);
    this.offsets.set(partition, Number(ends!.partitions[0]!.offset));
  }
}
