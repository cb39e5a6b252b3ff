import { asLapsed, isLasting, type Logger, messageOf, retry, unlessAborted } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import type { LogWriter, Records } from "../log.ts";
import { type Encoded, encodeRecord } from "../record.ts";
import { createKafka, type KafkaClient, topicOf } from "./client.ts";
import { BATCH_OVERHEAD_BYTES } from "./record-batch.ts";
import { PRODUCE, produce } from "./requests.ts";
import { ensureTopic, withAdmin } from "./topic.ts";
import { Link } from "./wire.ts";

const MAX_RECORD_BYTES = 1_000_000;

/** Writes records with acks from all in-sync replicas. A resend is harmless, so every doubt ends in one. */
export class KafkaWriter implements LogWriter {
  /** Low until the topic has been seen, so that a backlog's first batches fit whatever its limit is. */
  maxRecordBytes = 4096;
  readonly #config: Config;
  readonly #logger: Logger;
  readonly #topic: Buffer;
  /** Hears why a send failed, and with no cause when one succeeds. */
  readonly #onHealth: ((cause?: string) => void) | undefined;
  #client: KafkaClient | undefined;
  /** To each partition's leader. One that has moved fails a send, and all are then found again. */
  #links: Link[] | undefined;
  #hasSeenTopic = false;

  constructor(config: Config, logger: Logger, onHealth?: (cause?: string) => void) {
    this.#onHealth = onHealth;
    this.#config = config;
    this.#logger = logger;
    this.#topic = Buffer.from(topicOf(config));
  }

  async append(records: Records, signal: AbortSignal): Promise<void> {
    const options = { what: "writing to Kafka", logger: this.#logger, signal };
    await retry(options, async () => {
      const wasConnected = this.#links !== undefined;
      await unlessAborted(signal, this.#send(records, signal)).catch(async (error: unknown) => {
        if (!signal.aborted) this.#onHealth?.(messageOf(error));
        await this.close();
        throw wasConnected ? asLapsed(error) : error;
      });
    });
    this.#onHealth?.();
  }

  async #send(records: Records, signal: AbortSignal): Promise<void> {
    const links = this.#links ?? (await this.#connect(signal));
    const messages = new Map<Link, Map<number, Encoded>>();
    for (const [partition, record] of records) {
      const link = links[partition];
      if (!link) throw new Error(`Kafka knows of no partition ${partition}`);
      if (!messages.has(link)) messages.set(link, new Map());
      messages.get(link)!.set(partition, encodeRecord(record, this.maxRecordBytes));
    }
    const sent: Promise<void>[] = [];
    for (const [link, own] of messages) sent.push(produce(link, this.#topic, own));
    await Promise.all(sent);
  }

  /** Like the slot, the topic is disposable: appliers notice the gap, so a missing one is simply made again. */
  async #checkTopic(): Promise<void> {
    const { settings } = await withAdmin(this.#config, this.#logger, (admin) => ensureTopic(admin, this.#config));
    this.maxRecordBytes = Math.min(MAX_RECORD_BYTES, Number(settings["max.message.bytes"]) - BATCH_OVERHEAD_BYTES);
    this.#hasSeenTopic = true;
  }

  async #connect(signal: AbortSignal): Promise<Link[]> {
    await this.#checkTopic().catch((error: unknown) => {
      // kafkajs fails the check while any topic of the cluster lacks a leader, which need not stop this one.
      if (!this.#hasSeenTopic || isLasting(error)) throw error;
    });
    const client = await createKafka(this.#config, this.#logger);
    signal.throwIfAborted();
    this.#client?.destroy();
    this.#client = client;
    const cluster = await client.connect();
    const leaders = cluster.findLeaderForPartitions(`${this.#topic}`, [...Array(this.#config.partitions).keys()]);
    const links: Link[] = [];
    for (const [nodeId, partitions] of Object.entries(leaders)) {
      const link = await Link.open(cluster, nodeId, PRODUCE);
      for (const partition of partitions) links[partition] = link;
    }
    signal.throwIfAborted();
    this.#links = links;
    return links;
  }

  async close(): Promise<void> {
    this.#client?.destroy();
    this.#links = undefined;
  }
}
