import type { Cache } from "@tidemark/cache";
import { codeOf, sleep } from "@tidemark/common";
import { PROBES, pickGroup, QUIET_GROUP } from "./app.ts";
import type { Dice } from "./dice.ts";
import { type Batch, now } from "./history.ts";
import { type CacheServers, MarkWatcher } from "./stores.ts";

const BATCH_SIZE = 250;
const BATCHES_IN_FLIGHT = 2;
/** How much faster than its pace a client reads while it makes up for a stall. */
const CATCH_UP = 2;
const PAUSE_AFTER_ERRORS_MS = 300;

const WATCH_EVERY_MS = 250;

const WEIGHTED = PROBES.flatMap(({ weight }, probe) => Array<number>(weight).fill(probe));

type Key = [group: number, probe: number];

const keysOf = (group: number): Key[] => PROBES.map((_, probe) => [group, probe]);

export interface ReaderOptions {
  client: number;
  cache: Cache;
  /** The servers themselves, never a proxy. */
  servers: CacheServers;
  markKeys: string[];
  onBatch(batch: Batch): void;
}

/** Reads through the cache in batches, and records what it saw. */
export class Reader {
  readonly #options: ReaderOptions;
  readonly #marks: MarkWatcher;

  constructor(options: ReaderOptions) {
    this.#options = options;
    this.#marks = new MarkWatcher(options.servers, options.markKeys);
  }

  /** Reads for ever, so that `perSecond` reads have been answered for each second since `since`. */
  async keepReading(dice: Dice, perSecond: number, since: number): Promise<never> {
    let [answered, inFlight] = [0, 0];
    for (;;) {
      await sleep((1000 * BATCH_SIZE) / perSecond / CATCH_UP);
      const owed = ((now() - since) / 1000) * perSecond - answered - inFlight * BATCH_SIZE;
      if (owed <= 0 || inFlight === BATCHES_IN_FLIGHT) continue;
      inFlight++;
      const keys = Array.from({ length: BATCH_SIZE }, (): Key => [pickGroup(dice), dice.pick(WEIGHTED)]);
      void this.#read(keys).then(async ({ reads, errors }) => {
        answered += reads.length;
        if (errors.length > 0) await sleep(PAUSE_AFTER_ERRORS_MS);
        inFlight--;
      });
    }
  }

  /** Reads every key of a group, which must hold the commits from before `tokenAt`. */
  async readGroup(group: number, tokenAt: number, token?: string): Promise<void> {
    await this.#read(keysOf(group), tokenAt, token);
  }

  /** Reads the same few keys for ever, so that the return of hits is seen at once and not by chance. */
  async keepWatching(): Promise<never> {
    for (;;) {
      await this.#read(keysOf(QUIET_GROUP));
      await sleep(WATCH_EVERY_MS);
    }
  }

  async #read(keys: Key[], tokenAt?: number, after?: string): Promise<Batch> {
    const { client, cache, onBatch } = this.#options;
    const before = await this.#marks.sight();
    const batch: Batch = { client, startedAt: now(), endedAt: 0, tokenAt, before, reads: [], errors: [] };
    await Promise.all(
      keys.map(([group, probe]) => {
        const { family, params, views } = PROBES[probe]!;
        return cache.read(family, params(group), { after }).then(
          ({ value, source, ageMs }) => {
            const parts: unknown[] = views.length > 1 ? value : [value];
            batch.reads.push([group, probe, source, Math.ceil(ageMs), ...parts.map((part) => JSON.stringify(part))]);
          },
          (error: Error) => batch.errors.push(codeOf(error) ?? error.message),
        );
      }),
    );
    batch.endedAt = now();
    batch.after = before && (await this.#marks.sight());
    onBatch(batch);
    return batch;
  }
}
