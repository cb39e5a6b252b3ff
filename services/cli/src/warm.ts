import { connect } from "@tidemark/cache";
import { type Logger, sleep, TidemarkError, unlessAborted } from "@tidemark/common";
import { bypassCause, observe } from "@tidemark/dashboard/trust";
import {
  type Config,
  type ConfigInput,
  encodeParams,
  type Family,
  isAmbiguous,
  type Params,
  sectionFor,
} from "@tidemark/key-schema";
import type { Store } from "@tidemark/store";
import type { KeySource } from "./warm-keys.ts";

/** The rows of a batch share one SELECT. Each key of a `sql` family is a query of its own. */
const ROWS_PER_BATCH = 1000;
const QUERIES_PER_BATCH = 20;
const BATCHES_AT_ONCE = 2;
/** A key that changes while it is loaded is not stored, and is tried this often in all. */
const TRIES = 3;
const POLL_MS = 200;

export interface WarmOptions {
  input: ConfigInput;
  logger: Logger;
  signal: AbortSignal;
  open(family: Family): Promise<KeySource>;
  /** How long to wait, each time that the cache is not fresh. */
  waitMs: number;
  onProgress?: (done: number, total: number | undefined) => void;
}

export interface WarmResult {
  family: string;
  keys: number;
  /** Those that were hits already. */
  present: number;
  /** Those that were loaded, and then seen to be hits. */
  loaded: number;
  /** Those that were no hit even after loading. */
  cold: number;
}

async function* batchesOf<T>(items: AsyncIterable<T>, size: number): AsyncIterable<T[]> {
  const batch: T[] = [];
  for await (const item of items) if (batch.push(item) === size) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

/** Loads keys through a client, and so under its leases and load cap, and checks that each has become a hit. */
export function warm(config: Config, store: Store, familyName: string, options: WarmOptions): Promise<WarmResult> {
  const { input, logger, signal, waitMs, onProgress } = options;
  return observe(config, store, async (observer) => {
    const space = observer.spaceOf(familyName);
    const { family } = space;
    if (!observer.canLoad(space)) {
      throw new TidemarkError(
        "NO_LOADER",
        `${family.name} is loaded by the app's own loader, which this command does not have.`,
        `Call cache.getMany("${family.name}", keys) in the app as it starts, or give the family sql.`,
      );
    }
    const result: WarmResult = { family: family.name, keys: 0, present: 0, loaded: 0, cold: 0 };

    /** While reads bypass the cache nothing would be stored, so loading would only burden Postgres. */
    const missesOf = async (keys: Params[]): Promise<Params[]> => {
      const texts = keys.map((params) => encodeParams(family, params));
      for (const deadline = performance.now() + waitMs; ; await sleep(POLL_MS, signal)) {
        signal.throwIfAborted();
        const sightings = await observer.look(space, texts);
        const bypassed = sightings.find(({ verdict }) => verdict === "bypass");
        if (!bypassed) return keys.filter((_, index) => sightings[index]!.verdict === "miss");
        if (performance.now() < deadline) continue;
        const reason = `Warming stopped after ${result.keys} keys: ${bypassCause(observer, bypassed)}.`;
        throw new TidemarkError("UNAVAILABLE", reason, "Run it again when the cache is fresh, or raise --wait.");
      }
    };

    await observer.open();
    // Nobody waits for these loads, so they queue for as long as the cap needs, and Redis may take its time.
    const patient = { ...input.loads, queue: 1_000_000, queueTimeout: "1h" };
    const section = sectionFor("redis", config.store);
    const store = { [section]: { ...config[section], timeout: "5s" } };
    const cache = await connect<ConfigInput>(
      { ...input, ...store, loads: patient, verify: 0 },
      { logger, enabled: true },
    );
    let source: KeySource | undefined;
    try {
      source = await options.open(family);
      const { keys, total } = source;
      onProgress?.(0, total);
      const batches = batchesOf(keys, family.kind === "row" ? ROWS_PER_BATCH : QUERIES_PER_BATCH);
      const work = async (): Promise<void> => {
        for await (const batch of batches) {
          const cacheable = batch.filter((params) => !isAmbiguous(family, params));
          let misses = await missesOf(cacheable);
          const wanted = misses.length;
          for (let tries = 0; tries < TRIES && misses.length > 0; tries++) {
            await unlessAborted(signal, cache.getMany(family.name, misses));
            misses = await missesOf(misses);
          }
          result.keys += batch.length;
          result.present += cacheable.length - wanted;
          result.loaded += wanted - misses.length;
          result.cold += misses.length + batch.length - cacheable.length;
          onProgress?.(result.keys, total);
        }
      };
      await Promise.all(Array.from({ length: BATCHES_AT_ONCE }, work));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      source?.close();
      // This lets the loads under way fill their entries, so no lease is left for the app to wait on.
      await cache.close();
    }
    return result;
  });
}
