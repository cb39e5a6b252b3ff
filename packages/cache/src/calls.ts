import { performance } from "node:perf_hooks";
import { ignore, OverloadError, TidemarkError, unlessAborted, within } from "@tidemark/common";
import { type Config, encodeParams, entryKey, isAmbiguous, type Params } from "@tidemark/key-schema";
import type { Answer, Cache, Mirrored, MirrorOptions, ReadOptions } from "./api.ts";
import { checkList, checkLoader, checkNesting, checkReadOptions, refuseFamily } from "./call-checks.ts";
import type { Freshness } from "./freshness.ts";
import type { Keyspace } from "./keyspace.ts";
import type { Outer, ReadInner } from "./loading/loader-call.ts";
import type { LocalEntry, LocalTier } from "./local-tier.ts";
import { Mirror } from "./mirror.ts";
import { type Caller, Demand, Read, type Resolve, type Wrap } from "./read.ts";
import type { Chore, ReadPath } from "./read-path.ts";
import { laterOf, parseToken } from "./token.ts";

const asAnswer: Wrap<Answer<unknown>> = (value, { currentAt }, source) => ({
  value,
  source,
  ageMs: Math.max(0, performance.now() - currentAt),
});

/** The head of a long queue is always near its deadline, so some of a caller's time is kept for the load itself. */
const QUEUE_SHARE = 0.75;

function callerOf(options: ReadOptions | undefined): Caller | undefined {
  if (!options?.signal && options?.timeoutMs === undefined) return undefined;
  return { startBy: performance.now() + QUEUE_SHARE * (options.timeoutMs ?? Infinity), job: undefined };
}

/** Turns the app's calls into reads: it checks them, tries the in-process tier, and starts the rest. */
export class Calls {
  #isClosed = false;
  #mirror: Mirror | undefined;
  readonly #spaces: Map<string, Keyspace>;
  readonly #path: ReadPath;
  readonly #local: LocalTier;
  readonly #freshness: Freshness;
  readonly #config: Config;

  constructor(spaces: Keyspace[], path: ReadPath, local: LocalTier, freshness: Freshness, config: Config) {
    this.#spaces = new Map(spaces.map((space) => [space.family.name, space]));
    this.#path = path;
    this.#local = local;
    this.#freshness = freshness;
    this.#config = config;
  }

  close(): void {
    this.#isClosed = true;
    this.#mirror?.stop();
  }

  readonly mirror = async (cold: Cache, options?: MirrorOptions): Promise<Mirrored> => {
    if (this.#mirror || cold.get === this.get) {
      throw new TidemarkError(
        "USAGE",
        "A client mirrors to one other client at a time.",
        "Connect one to the cold cache.",
      );
    }
    this.#mirror = new Mirror(cold, options);
    const mirrored = await this.#mirror.done;
    this.#mirror = undefined;
    return mirrored;
  };

  requireOpen(): void {
    if (this.#isClosed) throw new TidemarkError("CLOSED", "This cache has been closed.", "Call connect again.");
  }

  spaceOf(name: string): Keyspace {
    return this.#spaces.get(name) ?? refuseFamily(this.#config, name);
  }

  readonly get = (name: string, params: Params, options?: ReadOptions): Promise<unknown> =>
    this.#one(name, params, options);

  readonly read = (name: string, params: Params, options?: ReadOptions): Promise<Answer<unknown>> =>
    this.#one(name, params, options, asAnswer);

  readonly getMany = async (name: string, all: readonly Params[], options?: ReadOptions): Promise<unknown[]> => {
    this.requireOpen();
    return this.#many(name, all, options);
  };

  readonly readInner: ReadInner = async (name, all, options, outer) =>
    this.#many(name, all, options, outer, (value, found) => ({ value, found }));

  #one<Result>(name: string, params: Params, options?: ReadOptions, wrap?: Wrap<Result>): Promise<Result> {
    try {
      this.requireOpen();
      const space = this.spaceOf(name);
      if (space.local !== undefined && options === undefined && wrap === undefined) {
        const entry = this.#plainHit(space, params);
        if (entry !== undefined) return Promise.resolve(entry.copy(entry.value) as Result);
      }
      const demand = this.#demandOf(space, options, undefined);
      const work = this.#start(space, params, encodeParams(space.family, params), demand, wrap);
      return this.#bounded(work, demand, options);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** An in-process hit for a call that asks for nothing special, found with no key, `Demand` or `Read` made. */
  #plainHit(space: Keyspace, params: Params): LocalEntry | undefined {
    const { scope, floor } = this.#freshness;
    if (scope !== undefined || this.#mirror !== undefined || space.overlay !== undefined) return undefined;
    if (space.family.kind === "query") checkLoader(space.family, space.loader);
    const entry = this.#local.find(space, params);
    if (entry === undefined) return undefined;
    const now = performance.now();
    if (!this.#local.serves(entry, floor, now)) return undefined;
    const chore = this.#path.localHit(space, entry, now);
    if (chore) this.#runChore(chore, space, params, entry);
    return entry;
  }

  #runChore(chore: Chore, space: Keyspace, params: Params, entry: LocalEntry): void {
    const demand = this.#demandOf(space, undefined, undefined);
    chore(new Read(space, encodeParams(space.family, params), entry.key, params, demand, ignore, ignore), entry);
  }

  #many<Result>(
    name: string,
    all: readonly Params[],
    options?: ReadOptions,
    outer?: Outer,
    wrap?: Wrap<Result>,
  ): Promise<Result[]> {
    const space = this.spaceOf(name);
    checkList(all);
    const demand = this.#demandOf(space, options, outer);
    const texts = Array.from(all, (params) => encodeParams(space.family, params));
    if (outer) for (const each of texts) checkNesting(space, entryKey(space.family, each), outer.read);
    const work = Promise.all(all.map((params, i) => this.#start(space, params, texts[i]!, demand, wrap)));
    return this.#bounded(work, demand, options);
  }

  #demandOf({ family, loader }: Keyspace, options: ReadOptions | undefined, outer: Outer | undefined): Demand {
    if (options) checkReadOptions(options);
    const load = options?.load ?? loader;
    checkLoader(family, load);
    const { scope, floor } = this.#freshness;
    const isAsked = (options?.bypass ?? scope?.bypass) || outer?.read.demand.bypass === "asked";
    const token = laterOf(laterOf(outer?.token ?? floor, scope?.after), parseToken(options?.after));
    const bypass = isAsked ? "asked" : this.#config.enabled ? undefined : "disabled";
    return new Demand(token, load, bypass, outer?.read, callerOf(options), scope?.trail, options?.pending === false);
  }

  /** Frees one caller at its signal or deadline. The read goes on for the others. */
  #bounded<T>(work: Promise<T>, { caller, trail }: Demand, options: ReadOptions | undefined): Promise<T> {
    if (caller === undefined) return work;
    const { signal, timeoutMs } = options!;
    const late = (): Error =>
      caller.job?.ticket?.size
        ? new OverloadError(`The read's load had to wait for its turn, and missed the deadline of ${timeoutMs} ms.`)
        : new TidemarkError("TIMEOUT", `The read took over ${timeoutMs} ms.`, "Try again, or allow it more time.");
    const timed = timeoutMs === undefined ? work : within(timeoutMs, work, late);
    return (signal ? unlessAborted(signal, timed) : timed).catch((error: unknown) => {
      caller.startBy = -Infinity;
      trail?.abandon();
      this.#path.background(work);
      throw error;
    });
  }

  #start<Result>(
    space: Keyspace,
    params: Params,
    texts: string[],
    demand: Demand,
    wrap: Wrap<Result> | undefined,
  ): Promise<Result> {
    const { family, overlay } = space;
    if (overlay !== undefined && !demand.isCommitted) {
      return overlay(texts, demand, wrap, (inner, parts) => this.#start(space, params, texts, inner, parts));
    }
    if (this.#mirror && !demand.parent && !demand.bypass) this.#mirror.offer(family.name, params, demand.load);
    if (family.mayBeAmbiguous && isAmbiguous(family, params)) {
      // Postgres alone can say what this value equals, so it gets the text as it was given.
      texts = texts.map((text, i) =>
        family.params[i]!.type.isAmbiguous ? (params[family.paramNames[i]!] as string) : text,
      );
      demand = { ...demand, bypass: demand.bypass === "asked" ? "asked" : "ambiguousKey" };
    }
    const key = entryKey(family, texts);
    if (demand.trail !== undefined) wrap = demand.trail.follow(family, key, wrap);

    if (family.local !== undefined && demand.bypass === undefined && demand.parent === undefined) {
      const now = performance.now();
      const entry = this.#local.get(space, key, texts, demand.token, now);
      if (entry !== undefined) {
        const chore = this.#path.localHit(space, entry, now);
        if (chore) chore(new Read(space, texts, key, params, demand, ignore, ignore), entry);
        const value = entry.copy(entry.value);
        return Promise.resolve(wrap ? wrap(value, this.#local.found(entry), "local") : (value as Result));
      }
    }
    return new Promise((resolve, reject) => {
      const settle: Resolve = wrap ? (...answer) => resolve(wrap(...answer)) : (resolve as Resolve);
      this.#path.start(new Read(space, texts, key, params, demand, settle, reject));
    });
  }
}
