import { asLapsed, ignore, isLasting, type Logger, messageOf, retry, unlessAborted } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import kafkajs, { type Producer } from "kafkajs";
import type { LogWriter, Records } from "../log.ts";
import { encodeRecord } from "../record.ts";
import { createKafka, type KafkaClient, topicOf } from "./client.ts";
import type { Message } from "./feed.ts";
import { ensureTopic, withAdmin } from "./topic.ts";

const MAX_RECORD_BYTES = 1_000_000;
const BATCH_OVERHEAD_BYTES = 200;
const ACK_TIMEOUT_MS = 4000;

export interface WriterEvents {
  /** Hears why a send failed, and with no cause when one succeeds. */
  onHealth?(cause?: string): void;
  /** Hears of each message once all in-sync replicas hold it. */
  onWritten?(partition: number, message: Message): void;
}

/** Writes records with acks from all in-sync replicas. A resend is harmless, so every doubt ends in one. */
export class KafkaWriter implements LogWriter {
  /** Low until the topic has been seen, so that a backlog's first batches fit whatever its limit is. */
  maxRecordBytes = 4096;
  readonly #config: Config;
  readonly #logger: Logger;
  readonly #topic: string;
  readonly #events: WriterEvents;
  #client: KafkaClient | undefined;
  #producer: Producer | undefined;
  #hasSeenTopic = false;

  constructor(config: Config, logger: Logger, events: WriterEvents = {}) {
    this.#events = events;
    this.#config = config;
    this.#logger = logger;
    this.#topic = topicOf(config);
  }

  async append(records: Records, signal: AbortSignal): Promise<void> {
    const options = { what: "writing to Kafka", logger: this.#logger, signal };
    await retry(options, async () => {
      const wasConnected = this.#producer !== undefined;
      await unlessAborted(signal, this.#send(records, signal)).catch(async (error: unknown) => {
        if (!signal.aborted) this.#events.onHealth?.(messageOf(error));
        await this.close();
        throw wasConnected ? asLapsed(error) : error;
      });
    });
    this.#events.onHealth?.();
  }

  async #send(records: Records, signal: AbortSignal): Promise<void> {
    const producer = this.#producer ?? (await this.#connect(signal));
    const messages = [...records].map(([partition, record]) => ({
      partition,
      value: encodeRecord(record, this.maxRecordBytes),
    }));
    const written = await producer.send({ topic: this.#topic, messages, acks: -1, timeout: ACK_TIMEOUT_MS });
    // G8. kafkajs can resolve with messages unwritten when a leader moves during the send.
    const offsets: number[] = [];
    for (const { errorCode, partition, baseOffset } of written)
      if (errorCode === 0) offsets[partition] = Number(baseOffset);
    const missing = messages.find(({ partition }) => offsets[partition] === undefined);
    if (missing) throw new Error(`Kafka did not acknowledge partition ${missing.partition}`);
    for (const { partition, value } of messages)
      this.#events.onWritten?.(partition, { offset: offsets[partition]!, value });
  }

  /** Like the slot, the topic is disposable: appliers notice the gap, so a missing one is simply made again. */
  async #checkTopic(): Promise<void> {
    const { settings } = await withAdmin(this.#config, this.#logger, (admin) => ensureTopic(admin, this.#config));
    this.maxRecordBytes = Math.min(MAX_RECORD_BYTES, Number(settings["max.message.bytes"]) - BATCH_OVERHEAD_BYTES);
    this.#hasSeenTopic = true;
  }

  async #connect(signal: AbortSignal): Promise<Producer> {
    await this.#checkTopic().catch((error: unknown) => {
      // kafkajs fails the check while any topic of the cluster lacks a leader, which need not stop this one.
      if (!this.#hasSeenTopic || isLasting(error)) throw error;
    });
    const client = await createKafka(this.#config, this.#logger);
    signal.throwIfAborted();
    this.#client?.destroy();
    this.#client = client;
    const producer = client.kafka.producer({
      allowAutoTopicCreation: false,
      retry: { retries: 0 },
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    this.#producer = producer;
    return producer;
  }

  async close(): Promise<void> {
    this.#client?.destroy();
    this.#producer?.disconnect().catch(ignore);
    this.#producer = undefined;
  }
}
