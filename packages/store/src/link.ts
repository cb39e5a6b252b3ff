import { asLapsed, ignore, isLasting, sleep, TidemarkError } from "@tidemark/common";
import { Deadlines } from "./deadlines.ts";

/** A connection that owes an answer for this long is given up. */
export const SILENCE_MS = 2000;
/** The timeout of the service and the commands, which would rather wait than bypass. */
const PATIENT_MS = 5000;

/** How one kind of server is reached. */
export interface Dialer<Client> {
  server: string;
  create(): Client | Promise<Client>;
  /** Connects. It calls `onEnd` once the connection has gone, and `onError` with what the client only emits. */
  open(client: Client, onEnd: () => void, onError: (error: unknown) => void): Promise<unknown>;
  destroy(client: Client): void;
  /** Whether the connection is of no more use after this error. */
  isSpent?(error: unknown): boolean;
}

/** Keeps one client connected. Each attempt makes a new client, and so asks for fresh credentials. */
export class Link<Client> {
  /** Settles with the first attempt. */
  readonly first: Promise<void>;
  readonly #dialer: Dialer<Client>;
  readonly #closing = new AbortController();
  readonly #deadlines: Deadlines;
  #ready: Client | undefined;
  #latest: Client | undefined;
  #giveUp: () => void = ignore;
  #failure: unknown;

  constructor(dialer: Dialer<Client>, timeoutMs: number = PATIENT_MS) {
    const { server } = dialer;
    this.#dialer = dialer;
    this.#failure = new Error(`${server} is not connected yet`);
    const reason = `${server} did not answer within ${timeoutMs} ms.`;
    this.#deadlines = new Deadlines(
      timeoutMs,
      () => new TidemarkError("TIMEOUT", reason, `Check ${server} and the network.`),
    );
    const first = this.#attempt();
    this.first = first.then(ignore);
    this.first.catch(ignore);
    void this.#keep(first);
  }

  #closed(): Error {
    return new Error(`the connection to ${this.#dialer.server} closed`);
  }

  async #attempt(): Promise<{ ended: Promise<void> }> {
    const client = await this.#dialer.create();
    this.#closing.signal.throwIfAborted();
    this.#latest = client;
    let cause: unknown;
    const note = (error: unknown): void => {
      if (!isLasting(cause)) cause = error;
      this.#consider(client, error);
    };
    const ended = new Promise<void>((resolve) => {
      this.#giveUp = resolve;
    });
    const early = ended.then(() => Promise.reject(this.#closed()));
    // ioredis rejects with "Connection is closed" and emits the real cause.
    await Promise.race([this.#dialer.open(client, this.#giveUp, note), early]).catch((error: unknown) => {
      throw isLasting(error) ? error : (cause ?? error);
    });
    this.#ready = client;
    return { ended };
  }

  async #keep(first: Promise<{ ended: Promise<void> }>): Promise<void> {
    const { signal } = this.#closing;
    for (let current = first, waitMs = 0; ; current = this.#attempt()) {
      try {
        await (await current).ended;
        this.#failure = this.#closed();
        waitMs = 20;
      } catch (error) {
        this.#failure = error;
        waitMs = Math.min(waitMs * 2 + 50, 1000);
      }
      this.#ready = undefined;
      if (this.#latest) this.#dialer.destroy(this.#latest);
      await sleep(waitMs, signal);
      if (signal.aborted) return;
    }
  }

  /** Runs a command on the connected client, within the timeout, or rejects at once with why there is none. */
  run<T>(command: (client: Client) => Promise<T>): Promise<T> {
    const client = this.#ready;
    if (!client) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#deadlines.start(reject);
      command(client).then(
        (reply) => {
          this.#deadlines.end(reject);
          resolve(reply);
        },
        (error: unknown) => {
          this.#deadlines.end(reject);
          this.#consider(client, error);
          reject(asLapsed(error));
        },
      );
    });
  }

  #consider(client: Client, error: unknown): void {
    if (client === this.#ready && this.#dialer.isSpent?.(error)) this.reconnect();
  }

  reconnect(): void {
    this.#giveUp();
  }

  close(): void {
    this.#closing.abort();
    this.#giveUp();
  }
}

export function addressOf(text: string): { host: string; port: number } {
  const colon = text.lastIndexOf(":");
  return { host: text.slice(0, colon).replace(/^\[|\]$/g, ""), port: Number(text.slice(colon + 1)) };
}
