import type { Keyspace, Observer } from "@tidemark/cache";
import { explain, ignore, type Logger, messageOf, sleep, throttle, withAbort } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import type { Store } from "@tidemark/store";
import { Auditor, type AuditorOptions, type AuditTally, type WrongEntry } from "./auditor.ts";
import { observe } from "./observe.ts";

/** The rows of a batch share one MGET and one SELECT. Each key of a `sql` family is a query of its own. */
const ROWS_PER_BATCH = 1000;
const QUERIES_PER_BATCH = 50;
/** Enough to keep Redis, Postgres and this process busy at once. */
const BATCHES_AT_ONCE = 3;
/** An audit that takes longer than this counts the keys on the side, to tell the time left. */
const COUNT_AFTER_MS = 1000;
/** A paced audit waits at least this long per page, so that a Redis full of others' keys is not scanned flat out. */
const PAGE_PAUSE_MS = 50;
const PASS_PAUSE_MS = 1000;

export interface AuditOptions extends AuditorOptions {
  signal: AbortSignal;
  /** By default, all. */
  families?: readonly string[] | undefined;
  /** The share of entries to pick at random. By default, all. */
  sample?: number | undefined;
  /** The most keys to look at each second. */
  perSecond?: number | undefined;
  onProgress?: ((done: number, total: number | undefined) => void) | undefined;
}

export interface AuditResult extends AuditTally {
  /** The families whose loader is the app's, which only the client's own `verify` can check. */
  uncheckedFamilies: string[];
}

/** Each page of Redis's keys, reduced to the entries that this config's clients would read. */
async function* entryPages(store: Store, spaces: Keyspace[]): AsyncIterable<Map<Keyspace, string[]>> {
  const byId = new Map(spaces.map((space) => [space.family.id, space]));
  for await (const page of store.scan()) {
    const entries = new Map<Keyspace, string[]>();
    for (const storeKey of page) {
      const idAt = storeKey.indexOf("}:") + 2;
      const keyAt = storeKey.indexOf(":", idAt) + 1;
      const space = byId.get(storeKey.slice(idAt, keyAt - 1));
      const key = storeKey.slice(keyAt);
      // Stamps and refresh locks hold an @. Keys left from another partition count stand in the wrong place.
      if (!space || key.includes("@") || !key.startsWith(space.family.keyPrefix)) continue;
      if (space.cell(key).storeKey === storeKey) (entries.get(space) ?? entries.set(space, []).get(space)!).push(key);
    }
    yield entries;
  }
}

async function countEntries(store: Store, spaces: Keyspace[], signal: AbortSignal): Promise<number> {
  let count = 0;
  await sleep(COUNT_AFTER_MS, signal);
  for await (const page of signal.aborted ? [] : entryPages(store, spaces)) {
    signal.throwIfAborted();
    for (const keys of page.values()) count += keys.length;
  }
  return count;
}

/** Passes over the keys in Redis. */
class Audit {
  done = 0;
  readonly spaces: Keyspace[];
  readonly #store: Store;
  readonly #observer: Observer;
  readonly #auditor: Auditor;
  readonly #options: AuditOptions;

  constructor(store: Store, observer: Observer, options: AuditOptions) {
    const { families } = options;
    this.spaces = families?.length ? [...new Set(families)].map((name) => observer.spaceOf(name)) : observer.spaces;
    this.#store = store;
    this.#observer = observer;
    this.#auditor = new Auditor(observer, options);
    this.#options = options;
  }

  get result(): AuditResult {
    const unchecked = this.spaces.filter((space) => !this.#observer.canLoad(space));
    return { ...this.#auditor.tally, uncheckedFamilies: unchecked.map(({ family }) => family.name) };
  }

  async *#batches(): AsyncIterable<[Keyspace, string[]]> {
    const { signal, sample = 1, perSecond } = this.#options;
    for await (const page of entryPages(this.#store, this.spaces)) {
      for (const [space, all] of page) {
        const keys = sample === 1 ? all : all.filter(() => Math.random() < sample);
        const size = Math.min(perSecond ?? Infinity, space.family.kind === "row" ? ROWS_PER_BATCH : QUERIES_PER_BATCH);
        for (let at = 0; at < keys.length && !signal.aborted; at += size) {
          const batch = keys.slice(at, at + size);
          yield [space, batch];
          if (perSecond) await sleep((batch.length / perSecond) * 1000, signal);
        }
      }
      if (perSecond) await sleep(PAGE_PAUSE_MS, signal);
      if (signal.aborted) return;
    }
  }

  /** On abort it finishes the batches under way, so that what they found wrong is dropped. */
  async pass(onBatch: () => void): Promise<void> {
    await this.#observer.open();
    const batches = this.#batches();
    const work = async (): Promise<void> => {
      for await (const [space, keys] of batches) {
        await this.#auditor.check(space, keys);
        this.done += keys.length;
        onBatch();
      }
    };
    const workers = await Promise.allSettled(Array.from({ length: BATCHES_AT_ONCE }, work));
    for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
  }
}

/** Compares the entries in Redis with Postgres once, and drops those that are wrong. */
export function audit(config: Config, store: Store, options: AuditOptions): Promise<AuditResult> {
  const { signal, sample = 1, onProgress } = options;
  return observe(config, store, (observer) =>
    withAbort(signal, async (scope) => {
      const run = new Audit(store, observer, options);
      let total: number | undefined;
      if (onProgress) {
        countEntries(store, run.spaces, scope.signal).then((count) => {
          total = Math.round(count * sample);
        }, ignore);
      }
      await run.pass(() => onProgress?.(run.done, total));
      return run.result;
    }),
  );
}

/** Goes round the entries at `perSecond` until `signal` aborts, through any outage. It logs no keys. */
export function runAudit(
  options: AuditOptions & { config: Config; store: Store; logger: Logger },
): Promise<AuditResult> {
  const { config, store, signal, logger, onProgress, perSecond = 100 } = options;
  const isDue = throttle(60_000);
  const onWrong = (wrong: WrongEntry): void => {
    const { family, difference } = wrong;
    if (isDue(`wrong ${family}`)) logger.error({ family, difference }, "the audit found a wrong entry");
    options.onWrong?.(wrong);
  };
  return observe(config, store, async (observer) => {
    const run = new Audit(store, observer, { ...options, perSecond, onWrong });
    for (; !signal.aborted; await sleep(PASS_PAUSE_MS, signal)) {
      await run
        .pass(() => onProgress?.(run.done, undefined))
        .catch((error: unknown) => {
          if (isDue("failed")) logger.warn({ cause: messageOf(explain(error)) }, "the audit failed; trying again");
        });
    }
    return run.result;
  });
}
