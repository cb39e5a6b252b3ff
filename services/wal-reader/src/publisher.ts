import type { Heartbeat, LogRecord, LogWriter } from "@tidemark/log";
import type { Batch, Shares } from "./batch.ts";
import type { CatalogWatch } from "./catalog-watch.ts";

/** Through a backlog with no heartbeats, every partition still gets a record this often, so that the slot moves. */
const LEVEL_EVERY_MS = 1000;
/** The catalog is repeated for appliers that start late, at about this many bytes a second in each partition. */
const CATALOG_BYTES_PER_MS = 1;
const CATALOG_AT_LEAST_EVERY_MS = 4000;

/** Writes batches to the log as one unbroken chain of records per partition. */
export class Publisher {
  readonly #log: LogWriter;
  readonly #stream: string;
  readonly #catalog: CatalogWatch;
  /** Where each partition's last record ended. */
  readonly #ends: number[];
  #follows: string[] | undefined;
  #last = { to: 0, timeMs: 0 };
  #leveledAt = performance.now();
  #catalogSent = { digest: "", at: 0 };

  constructor(log: LogWriter, catalog: CatalogWatch, partitions: number, start: { stream: string; from: number }) {
    this.#log = log;
    this.#catalog = catalog;
    this.#stream = start.stream;
    this.#follows = Object.keys(catalog.families).filter((id) => "fingerprint" in catalog.families[id]!);
    this.#ends = new Array<number>(partitions).fill(start.from);
  }

  /** The position up to which every partition holds everything. */
  get held(): number {
    return Math.min(...this.#ends);
  }

  async publish(batch: Batch, signal: AbortSignal): Promise<void> {
    const shares = batch.split(this.#ends.length);
    const heartbeat = batch.heartbeat && this.#withCatalog(batch.heartbeat);
    const voids = batch.voids.size > 0 ? [...batch.voids].map(([{ id }, cause]) => ({ family: id, cause })) : undefined;
    const now = performance.now();
    const follows = this.#follows;
    this.#follows = undefined;
    const isForAll = follows || heartbeat || voids || now - this.#leveledAt > LEVEL_EVERY_MS;
    if (isForAll) this.#leveledAt = now;

    this.#last = { to: batch.to, timeMs: batch.committedAtMs };
    const timeMs = batch.changedAtMs ?? batch.committedAtMs;
    await this.#append(
      isForAll ? this.#ends.keys() : shares.keys(),
      shares,
      { timeMs, follows, voids, heartbeat },
      signal,
    );
  }

  /** Writes a backfill's rows, which are as they stood at the end of the last batch. */
  publishRows(shares: Shares, signal: AbortSignal): Promise<void> {
    return this.#append(shares.keys(), shares, { timeMs: this.#last.timeMs }, signal);
  }

  repeatCatalog(): void {
    this.#catalogSent = { digest: "", at: 0 };
  }

  async #append(
    partitions: Iterable<number>,
    shares: Shares,
    common: Pick<LogRecord, "timeMs" | "follows" | "voids" | "heartbeat">,
    signal: AbortSignal,
  ): Promise<void> {
    const { to } = this.#last;
    const records = new Map<number, LogRecord>();
    for (const partition of partitions) {
      records.set(partition, {
        stream: this.#stream,
        partitions: this.#ends.length,
        from: this.#ends[partition]!,
        to,
        timeMs: common.timeMs,
        follows: common.follows,
        voids: common.voids,
        changes: shares.get(partition),
        heartbeat: common.heartbeat,
      });
    }
    if (records.size > 0) await this.#log.append(records, signal);
    for (const partition of records.keys()) this.#ends[partition] = to;
  }

  #withCatalog(heartbeat: NonNullable<Batch["heartbeat"]>): Heartbeat {
    const { digest, families, bytes } = this.#catalog;
    const now = performance.now();
    const everyMs = Math.min(bytes / CATALOG_BYTES_PER_MS, CATALOG_AT_LEAST_EVERY_MS);
    if (digest === this.#catalogSent.digest && now - this.#catalogSent.at < everyMs)
      return { ...heartbeat, catalog: digest };
    this.#catalogSent = { digest, at: now };
    return { ...heartbeat, catalog: digest, families };
  }
}
