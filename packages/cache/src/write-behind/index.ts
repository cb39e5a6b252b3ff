import type { QueueConfig, Write } from "@tidemark/key-schema";
import { WriteQueue } from "@tidemark/store";
import type { Keyspace } from "../keyspace.ts";
import type { Loads } from "../loading/loads.ts";
import { ExactRows } from "./exact-rows.ts";
import { Looks } from "./looks.ts";
import { overlayOf } from "./overlay.ts";
import { Writer } from "./writer.ts";

const isWrittenBehind = ({ family }: Keyspace): boolean => family.kind === "row" && family.writeBehind !== undefined;

/** A client's side of write-behind. It exists only if one of the client's families has that. */
export class WriteBehind {
  /** Reads that have not been answered yet. */
  pending = 0;
  readonly #queue: WriteQueue;
  readonly #writer: Writer;

  /** Gives each write-behind family among `spaces` its overlay. */
  static open(config: QueueConfig | undefined, spaces: Keyspace[], loads: Loads): WriteBehind | undefined {
    const own = spaces.filter(isWrittenBehind);
    return own.length > 0 ? new WriteBehind(config!, own, loads) : undefined;
  }

  private constructor(config: QueueConfig, spaces: Keyspace[], loads: Loads) {
    this.#queue = new WriteQueue(config, "writer");
    this.#writer = new Writer(this.#queue, config);
    const looks = new Looks(this.#queue);
    const answered = (): void => void this.pending--;
    for (const space of spaces) {
      const overlay = overlayOf(space, looks, new ExactRows(space, config.namespace, looks, loads));
      space.overlay = (texts, demand, wrap, readRow) => {
        this.pending++;
        return overlay(texts, demand, wrap, readRow).finally(answered);
      };
    }
  }

  ready(): Promise<void> {
    return this.#queue.ready();
  }

  add(write: Write): Promise<void> {
    return this.#writer.add(write);
  }

  /** Waits for the writes under way. */
  async close(): Promise<void> {
    await this.#writer.sending;
    this.#queue.close();
  }
}
