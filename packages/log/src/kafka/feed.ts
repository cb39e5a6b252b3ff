import type { LogHandler } from "../log.ts";
import { parseRecord } from "../record.ts";

/** The most that the applier is given in one call. A first message that is larger still goes whole. */
export const DELIVERY_BYTES: number = 1 << 20;
/** With more than this waiting for Redis, the rest stays in the topic. */
export const MAX_WAITING_BYTES: number = 8 << 20;

/** A message as the topic holds it. */
export interface Message {
  offset: number;
  value: Buffer | null;
}

export interface FeedOptions {
  /** It does its own retrying: after a rejection the partition gets nothing more. */
  apply: LogHandler;
  onError(error: unknown): void;
  stopFetching(partition: number): void;
  /** With no offset, from wherever the group says. */
  fetchFrom(partition: number, offset: number | undefined): void;
  /** The longest silence of a writer that is still at work. */
  silenceMs: number;
}

/** One partition's messages on their way to the applier. */
interface Queue {
  readonly partition: number;
  readonly waiting: Message[];
  /** The offset after the last message queued. Only a fetch can make it known. */
  next: number | undefined;
  /** The offset after the last message applied. */
  applied: number | undefined;
  isFetched: boolean;
  working: Promise<void> | undefined;
}

/** A small message keeps its share of one of Node's pooled buffers alive. */
const OVERHEAD_BYTES = 2048;

const sizeOf = ({ value }: Message): number => (value?.length ?? 0) + OVERHEAD_BYTES;

/**
 * Gives the applier each partition's messages in the topic's order. While the writer is in the same process and the
 * applier keeps up with it, they come from the writer as Kafka acknowledges them, and are never fetched.
 */
export class Feed {
  readonly #options: FeedOptions;
  readonly #queues: Queue[] = [];
  #waitingBytes = 0;
  #silence: NodeJS.Timeout | undefined;

  constructor(options: FeedOptions) {
    this.#options = options;
  }

  /** Where each partition that has been applied to stands. */
  get offsets(): { partition: number; offset: number }[] {
    return this.#queues.flatMap(({ partition, applied }) => (applied ? [{ partition, offset: applied }] : []));
  }

  /** Resolves once the messages are applied, or the partition is to be fetched from elsewhere. */
  async fetched(partition: number, messages: Message[]): Promise<void> {
    this.#queues[partition] ??= {
      partition,
      waiting: [],
      next: undefined,
      applied: undefined,
      isFetched: true,
      working: undefined,
    };
    const queue = this.#queues[partition];
    if (queue.isFetched) await this.#push(queue, messages);
  }

  /** Takes a message that Kafka has just acknowledged to this process. It never keeps the writer waiting. */
  written(partition: number, message: Message): void {
    const queue = this.#queues[partition];
    if (queue?.next === undefined) return;
    // G8. Only the very next offset will do, or what another writer put in between would be skipped:
    //   we write 7 → a deposed reader writes 8 → we write 9
    const isNext = message.offset === queue.next;
    const wasJustFetched = queue.isFetched && message.offset === queue.next - 1;
    if (!(isNext || wasJustFetched) || this.#waitingBytes > MAX_WAITING_BYTES) {
      this.#fetchAgain(queue);
      return;
    }
    if (queue.isFetched) this.#options.stopFetching(partition);
    queue.isFetched = false;
    // Another process may take the slot, and then only a fetch would show its records.
    this.#silence ??= setTimeout(() => this.#queues.forEach(this.#fetchAgain), this.#options.silenceMs).unref();
    this.#silence.refresh();
    if (isNext) void this.#push(queue, [message]);
  }

  /** For when the group has shared the partitions out anew, or the consumer ends. */
  reset(): void {
    clearTimeout(this.#silence);
    this.#silence = undefined;
    this.#queues.forEach((queue) => {
      this.#startOver(queue, undefined);
    });
  }

  readonly #fetchAgain = (queue: Queue): void => {
    if (!queue.isFetched) this.#options.fetchFrom(queue.partition, queue.next);
    queue.isFetched = true;
  };

  #startOver(queue: Queue, offset: number | undefined): void {
    this.#take(queue, Infinity);
    queue.next = queue.applied = undefined;
    queue.isFetched = true;
    this.#options.fetchFrom(queue.partition, offset);
  }

  #push(queue: Queue, messages: Message[]): Promise<void> {
    for (const message of messages) {
      queue.waiting.push(message);
      queue.next = message.offset + 1;
      this.#waitingBytes += sizeOf(message);
    }
    queue.working ??= this.#work(queue).catch(this.#options.onError);
    return queue.working;
  }

  #take({ waiting }: Queue, mostBytes: number): Message[] {
    let [count, bytes] = [0, 0];
    while (count < waiting.length && bytes < mostBytes) bytes += sizeOf(waiting[count++]!);
    this.#waitingBytes -= bytes;
    return waiting.splice(0, count);
  }

  async #work(queue: Queue): Promise<void> {
    while (queue.waiting.length > 0) {
      const messages = this.#take(queue, DELIVERY_BYTES);
      const deliveries = messages.map(({ offset, value }) => ({ offset, record: parseRecord(value) }));
      const wanted = await this.#options.apply(queue.partition, deliveries);
      if (wanted !== undefined) this.#startOver(queue, wanted);
      else if (queue.next !== undefined) queue.applied = messages.at(-1)!.offset + 1;
    }
    queue.working = undefined;
  }
}
