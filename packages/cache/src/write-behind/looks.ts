import { explain, isLasting, messageOf, perTurn, TidemarkError } from "@tidemark/common";
import type { Landmarks, Sight, WriteQueue } from "@tidemark/store";

const KEYS_PER_CALL = 1000;
/** A Cluster can fail over with no new connection, so a confirmation also lapses. */
const CONFIRMED_FOR_MS = 1000;

interface Wanted {
  key: string;
  resolve(sight: Sight): void;
  reject(error: unknown): void;
}

function unavailable(error: unknown): unknown {
  if (isLasting(error)) return explain(error);
  const reason = `Pending writes cannot be read, because the queue's Redis failed: ${messageOf(error)}.`;
  return new TidemarkError("UNAVAILABLE", reason, "Try again, or read with pending: false for the committed row.");
}

/** The client's looks at the queue. */
export class Looks {
  readonly #queue: WriteQueue;
  #confirmed = { connections: -1, at: -Infinity };

  constructor(queue: WriteQueue) {
    this.#queue = queue;
  }

  /**
   * Whether Postgres has lately been seen to lack all that is pending and not claimed. A Redis that went back breaks that:
   *   claim → commit → settle → failover to a replica that saw none of it → the writes are pending again
   */
  get isConfirmed(): boolean {
    const { connections, at } = this.#confirmed;
    return connections === this.#queue.connections && performance.now() - at < CONFIRMED_FOR_MS;
  }

  /** The rows asked for in one event-loop turn share a call. */
  row(key: string): Promise<Sight> {
    return new Promise((resolve, reject) => this.#add({ key, resolve, reject }));
  }

  readonly #add = perTurn<Wanted>((all) => {
    for (let at = 0; at < all.length; at += KEYS_PER_CALL) void this.#send(all.slice(at, at + KEYS_PER_CALL));
  });

  async #send(wanted: Wanted[]): Promise<void> {
    const places = new Map<string, number>();
    for (const { key } of wanted) if (!places.has(key)) places.set(key, places.size);
    try {
      const { sights } = await this.#queue.look([...places.keys()]);
      for (const { key, resolve } of wanted) resolve(sights[places.get(key)!]!);
    } catch (cause) {
      const error = unavailable(cause);
      for (const { reject } of wanted) reject(error);
    }
  }

  /** A look at once, with the landmarks. Call `confirm` if Postgres then lacks the first of them. */
  async now(keys: string[]): Promise<{ sights: Sight[]; landmarks: Landmarks; confirm(): void }> {
    const seen = { connections: this.#queue.connections, at: performance.now() };
    const look = await this.#queue.look(keys, true).catch((cause: unknown) => Promise.reject(unavailable(cause)));
    return { ...look, confirm: () => (this.#confirmed = seen) };
  }
}
