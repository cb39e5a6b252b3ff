import { ignore } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { connectDirect, countSetAside, hangUp } from "@tidemark/postgres";
import { WriteQueue } from "@tidemark/store";
import { counted, formatMs } from "./format.ts";
import { Probe } from "./probe.ts";
import type { WritesStatus } from "./wire.ts";

const OVERDUE_MS = 5000;

/** Looks at the write-behind queue, and at what was set aside. */
export class WritesMonitor {
  readonly #maxPending: number;
  readonly #queue: Probe<{ pending: number; oldestMs: number }>;
  readonly #setAside: Probe<number | undefined>;

  constructor(config: Config) {
    this.#maxPending = config.writeBehind!.maxPending;
    this.#queue = new Probe(async (use) => {
      const queue = new WriteQueue(config.writeBehind!);
      await queue.ready().catch(ignore);
      return use(() => queue.backlog()).finally(() => queue.close());
    });
    this.#setAside = new Probe(async (use) => {
      const db = await connectDirect(config.postgres, "tidemark_status");
      return use(() => countSetAside(db, config.namespace)).finally(() => hangUp(db));
    });
  }

  /** `hindrance` is what this process's flusher says is in its way. */
  async look(patienceMs: number, hindrance: string | undefined): Promise<{ writes: WritesStatus; warnings: string[] }> {
    const [queue, aside] = await Promise.all([this.#queue.look(patienceMs), this.#setAside.look(patienceMs)]);
    const { pending = null, oldestMs = null } = queue.value ?? {};
    const setAside = aside.value ?? null;
    const why = hindrance ? `The flusher says: ${hindrance}` : "Check that a flusher runs, and its log.";
    const warnings = [
      queue.error && `The write-behind queue cannot be read: ${queue.error}.`,
      oldestMs! > OVERDUE_MS &&
        `The oldest of ${counted(pending!, "queued write")} has waited ${formatMs(oldestMs!)}. ${why}`,
      setAside && `${counted(setAside, "write is", "writes are")} set aside. See \`tidemark writes\`.`,
    ];
    return {
      writes: { pending, maxPending: this.#maxPending, oldestMs, setAside },
      warnings: warnings.filter((warning) => typeof warning === "string"),
    };
  }

  close(): void {
    this.#queue.close();
    this.#setAside.close();
  }
}
