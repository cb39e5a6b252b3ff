import { ignore } from "@tidemark/common";
import { type Config, entryKey } from "@tidemark/key-schema";
import type { Signal } from "@tidemark/postgres";
import type { Store } from "@tidemark/store";
import type { Synced } from "./api.ts";
import { refuseFamily } from "./call-checks.ts";
import type { Clock } from "./clock.ts";
import { Filters } from "./filters.ts";
import { Freshness } from "./freshness.ts";
import { Judge, type Verdict } from "./judge.ts";
import { type Cell, epochOf, Keyspace } from "./keyspace.ts";
import { isBeingLoaded } from "./leases.ts";
import type { Job, Loaded } from "./loading/job.ts";
import { Loads } from "./loading/loads.ts";
import { Primary } from "./loading/primary.ts";
import { QueryLoader } from "./loading/query-loader.ts";
import { Replicas } from "./loading/replicas.ts";
import { RowLoader } from "./loading/row-loader.ts";
import { Lookup } from "./lookup.ts";
import { Demand, Read } from "./read.ts";
import { parseToken } from "./token.ts";

export type { Cell, Keyspace, Loaded };
export { epochOf, isBeingLoaded };

/** What a client would make of one key. On "bypass", `read.bypass` says why. "absent" is the Bloom filter's word. */
export interface Sighting {
  read: Read;
  verdict: Exclude<Verdict, "more"> | "absent";
}

/** A command's loads wait for their turn, however low the cap is. */
const PATIENT_LOADS = { queue: Infinity, queueTimeout: 2 ** 31 - 1 };

/** For the operator's tools: the client's own hit test and loads, with no lease, fill or statistic. */
export class Observer {
  readonly spaces: Keyspace[];
  readonly clock: Clock;
  /** Why Redis last failed to answer. */
  redisError: unknown;
  readonly #config: Config;
  readonly #primary: Primary;
  readonly #replicas: Replicas;
  readonly #lookup: Lookup;
  readonly #judge: Judge;
  readonly #freshness: Freshness;
  readonly #loaders = new Map<Keyspace, { load(job: Job): Promise<Loaded> }>();

  /** The store stays the caller's to close. */
  constructor(given: Config, store: Store) {
    // Other processes may be using the cache that this config switches off.
    const config: Config = Object.create(given, {
      enabled: { value: true },
      loads: { value: { ...given.loads, ...PATIENT_LOADS } },
    });
    this.#config = config;
    this.spaces = [...config.families.values()].map((each) => new Keyspace(each, store.layout, undefined, undefined));
    this.#primary = new Primary(config);
    this.clock = this.#primary.clock;
    this.#replicas = new Replicas(config, this.#primary);
    this.#lookup = new Lookup(store, (error) => {
      this.redisError = error;
    });
    this.#judge = new Judge(this.spaces, this.clock, config);
    this.#freshness = new Freshness(config, this.#primary, this.#lookup);
    const loads = new Loads(config, this.#replicas);
    for (const space of this.spaces) {
      const { family } = space;
      if (family.kind === "row") this.#loaders.set(space, new RowLoader(space, family, loads));
      else if (family.sql) this.#loaders.set(space, new QueryLoader(space, family, loads, this.clock, async () => []));
    }
  }

  /** Sets the clock from Postgres. Until that has worked once, no mark passes the hit test. */
  async open(): Promise<void> {
    await this.#primary.position();
  }

  spaceOf(name: string): Keyspace {
    return this.spaces.find(({ family }) => family.name === name) ?? refuseFamily(this.#config, name);
  }

  /** False for a family whose loader is the app's. */
  canLoad(space: Keyspace): boolean {
    return this.#loaders.has(space);
  }

  /** Judges each key, given as its params' canonical texts, as a read with the token `after` would. */
  async look(space: Keyspace, keys: string[][], after?: string): Promise<Sighting[]> {
    const demand = new Demand(parseToken(after));
    const sightings = keys.map((texts): Sighting => {
      const read = new Read(space, texts, entryKey(space.family, texts), undefined, demand, ignore, ignore);
      read.resetCells();
      return { read, verdict: "miss" };
    });
    for (let open = sightings; open.length > 0; ) {
      const cells: Cell[] = [];
      for (const { read } of open) while (read.seen < read.cells.length) cells.push(read.cells[read.seen++]!);
      await this.#lookup.look(cells);
      const now = performance.now();
      open = open.filter((sighting) => {
        const verdict = this.#judge.verdict(sighting.read, now);
        if (verdict !== "more") sighting.verdict = verdict;
        return verdict === "more";
      });
    }
    if (space.hasFilter) await this.#askFilter(sightings.filter(({ verdict }) => verdict === "miss"));
    return sightings;
  }

  async #askFilter(misses: Sighting[]): Promise<void> {
    const waiting = new Map<Read, (isAbsent: boolean) => void>();
    const filters = new Filters(this.#lookup, {
      absent: (read) => waiting.get(read)!(true),
      unsure: (read) => waiting.get(read)!(false),
      missing: ignore,
    });
    const ask = async (sighting: Sighting): Promise<void> => {
      const { read } = sighting;
      const answer = new Promise<boolean>((resolve) => waiting.set(read, resolve));
      filters.check(read);
      if (await answer)
        sighting.verdict = this.#judge.verdict(read, performance.now()) === "bypass" ? "bypass" : "absent";
    };
    await Promise.all(misses.map(ask));
  }

  async fetch(cells: Cell[]): Promise<void> {
    await this.#lookup.look(cells);
  }

  /** Reads the primary, under the load cap. The rows asked for in one event-loop turn share a query. */
  load({ read }: Sighting): Promise<Loaded> {
    const job = {
      read,
      waiters: 1,
      isAbandoned: false,
      token: undefined,
      needed: Infinity,
      startedAt: undefined,
      ticket: undefined,
    };
    return this.#loaders.get(read.space)!.load(job);
  }

  /** Commits a heartbeat, with a signal if given, and waits for every mark to pass it. */
  sync(signal: Signal | undefined, timeoutMs: number): Promise<Synced> {
    return this.#freshness.sync(signal, timeoutMs);
  }

  async close(): Promise<void> {
    await Promise.all([this.#primary.close(), this.#replicas.close()]);
  }
}
