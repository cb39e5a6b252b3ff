import { setImmediate as nextTurn } from "node:timers/promises";
import { explain, isLasting, messageOf, randomText, sleep, TidemarkError } from "@tidemark/common";
import {
  ENTRY_SIZE,
  encodeWrite,
  encodeWrites,
  type QueueConfig,
  sizeOf,
  type Target,
  type Write,
} from "@tidemark/key-schema";
import type { WriteQueue } from "@tidemark/store";

/** In KiB. */
const LARGEST_WRITE = 256;
const LONGEST_PAUSE_MS = 200;

interface Waiting {
  target: Target;
  encoded: string;
  size: number;
  calledAt: number;
  resolve(): void;
  reject(error: unknown): void;
}

/**
 * Sends one client's writes to the queue, in the order of their calls. One call to Redis is out at a time, and carries
 * all that has gathered meanwhile. Its number lets it be sent again without being queued twice.
 */
export class Writer {
  readonly #queue: WriteQueue;
  readonly #config: QueueConfig;
  readonly #name = randomText(16);
  #seq = 0;
  readonly #waiting: Waiting[] = [];
  #waitingSize = 0;
  /** Settles once every write so far has. */
  sending: Promise<void> | undefined;

  constructor(queue: WriteQueue, config: QueueConfig) {
    this.#queue = queue;
    this.#config = config;
  }

  add(write: Write): Promise<void> {
    const encoded = encodeWrite(write);
    const size = sizeOf(encoded);
    if (size > LARGEST_WRITE) {
      throw new TidemarkError("BAD_VALUE", `A write behind may take at most ${LARGEST_WRITE} KiB.`, "Use UPDATE.");
    }
    if (this.#waitingSize + size > this.#config.maxPending) throw this.#full();
    this.#waitingSize += size;
    this.sending ??= this.#sendAll();
    return new Promise((resolve, reject) => {
      this.#waiting.push({ target: write.target, encoded, size, calledAt: performance.now(), resolve, reject });
    });
  }

  async #sendAll(): Promise<void> {
    for (await nextTurn(); this.#waiting.length > 0; await nextTurn()) {
      const batch = this.#waiting.splice(0, countWithin(this.#waiting, ENTRY_SIZE));
      this.#waitingSize -= totalOf(batch);
      try {
        await this.#send(batch);
        for (const { resolve } of batch) resolve();
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.sending = undefined;
  }

  /** Takes the writes that do not fit out of `batch`, and rejects them. */
  async #send(batch: Waiting[]): Promise<void> {
    const seq = ++this.#seq;
    const deadline = batch[0]!.calledAt + this.#config.timeoutMs;
    // A try that got no answer may have been queued, or may yet be. From then on only "queued" settles the matter.
    let isInDoubt = false;
    for (let pauseMs = 10; batch.length > 0; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      let isSent = false;
      try {
        await this.#queue.requireConnected();
        isSent = true;
        const targets = new Set(batch.map(({ target }) => target));
        const body = encodeWrites(
          targets,
          batch.map(({ encoded }) => encoded),
        );
        const room = await this.#queue.append(this.#name, seq, totalOf(batch), body);
        if (room === "queued") return;
        if (isInDoubt) throw this.#full();
        const full = this.#full();
        for (const { reject } of batch.splice(countWithin(batch, room))) reject(full);
      } catch (error) {
        isInDoubt ||= isSent && (error as Error).name !== "ReplyError";
        if (!isInDoubt && isLasting(error)) throw explain(error);
        if (!isInDoubt && messageOf(error).startsWith("OOM")) throw this.#full("its Redis is out of memory");
        if (performance.now() + pauseMs > deadline) throw isInDoubt ? unknown(error) : notQueued(error);
        await sleep(pauseMs);
      }
    }
  }

  #full(cause = `${this.#config.maxPending} writes are waiting`): TidemarkError {
    const remedy = "Check the flusher with `tidemark status`, or give the queue more room, and try again.";
    return new TidemarkError("OVERLOADED", `The write was not queued, because the queue is full: ${cause}.`, remedy);
  }
}

function totalOf(writes: Waiting[]): number {
  return writes.reduce((sum, { size }) => sum + size, 0);
}

/** How many of the first writes fit. */
function countWithin(writes: Waiting[], room: number): number {
  let count = 0;
  for (let left = room; count < writes.length && writes[count]!.size <= left; count++) left -= writes[count]!.size;
  return count;
}

function notQueued(error: unknown): TidemarkError {
  const reason = `The write was not queued, because the queue's Redis failed: ${messageOf(error)}.`;
  return new TidemarkError("UNAVAILABLE", reason, "It is safe to try again.");
}

function unknown(error: unknown): TidemarkError {
  const reason = `It is unknown whether the write was queued, because the queue's Redis did not confirm it: ${messageOf(error)}.`;
  return new TidemarkError(
    "TIMEOUT",
    reason,
    "Repeating an increment may count it twice. Raise writeBehind.timeout to wait longer.",
  );
}
