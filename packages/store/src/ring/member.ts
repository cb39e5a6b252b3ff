import { headOf } from "../entry.ts";
import { type Mark, parseMark } from "../mark.ts";
import { DELETE, type Store } from "../store.ts";

/** A server that restarts or drops a connection keeps its share, unless it stays away this long. */
const DEAD_AFTER_MS = 1000;
/** One that has come back takes its share again after answering for this long. */
const STEADY_AFTER_MS = 1000;

/** One server of a ring, and what was last seen of it. */
export class Member {
  readonly name: string;
  readonly store: Store;
  /** Each partition's mark on this server. */
  marks: (Mark | undefined)[] = [];
  isDead = false;
  isSteady = true;
  /** Why it did not answer the last time. */
  error: unknown;
  #answeredAt = -Infinity;
  #deadAt = -Infinity;

  constructor(name: string, store: Store) {
    this.name = name;
    this.store = store;
  }

  async look(): Promise<void> {
    try {
      this.marks = (await this.store.read(this.store.layout.marks)).map(parseMark);
      this.#answeredAt = performance.now();
      this.error = undefined;
    } catch (error) {
      // One failure alone may only show that this process was held up.
      const isAgain = this.error !== undefined || this.#answeredAt === -Infinity;
      this.error = error;
      if (!isAgain || performance.now() - this.#answeredAt < DEAD_AFTER_MS) return;
      this.#deadAt = performance.now();
    }
    this.isDead = this.error !== undefined;
    this.isSteady = performance.now() - this.#deadAt > STEADY_AFTER_MS;
  }

  /** Without its mark, nothing that the server holds of a partition counts again. */
  async unmark(partition: number): Promise<void> {
    const key = this.store.layout.marks[partition]!;
    const [mark = null] = await this.store.read([key]);
    if (mark !== null) await this.store.swap([{ key, expected: headOf(mark), value: DELETE, ttlMs: 1 }], []);
    this.marks[partition] = undefined;
  }
}
