import { type Params, stampKey } from "@tidemark/key-schema";
import type { Loader, Source } from "./api.ts";
import type { BypassReason } from "./hit-test.ts";
import type { Cell, Keyspace } from "./keyspace.ts";
import type { Job } from "./loading/job.ts";
import type { Token } from "./token.ts";
import type { Trail } from "./trail.ts";

// What a hit allocates comes from constructors, never from literals. Once a literal's objects have been seen to last, as
// they do behind slow loads or in a large batch, V8 makes them in the old generation for good, and hits slow by a quarter.

/** A value in its stored form, and what is known of it. */
export class Found {
  constructor(
    readonly text: string,
    readonly bodyAt: number,
    /** It holds every commit that finished before this moment, on the monotonic clock. */
    readonly currentAt: number,
    /** The entry and all that it depends on, as they stood in Redis. Undefined if it is not cached. */
    public cells: Cell[] | undefined,
  ) {}
}

/** Receives a read's outcome. Most callers want the value alone, so a promise's own `resolve` will do. */
export type Resolve = (value: unknown, found: Found, source: Source) => void;

/** Makes a call's result, for a caller that wants more than the value. */
export type Wrap<Result> = (value: unknown, found: Found, source: Source) => Result;

/** What a call asks for, beyond its key. */
export class Demand {
  constructor(
    readonly token: Token | undefined,
    readonly load?: Loader | undefined,
    /** Set if the read must not touch the cache at all. */
    readonly bypass?: BypassReason | undefined,
    /** The read whose loader made this one, through `ctx.get`. */
    readonly parent?: Read | undefined,
    /** Set if the call has a signal or a deadline. */
    readonly caller?: Caller | undefined,
    /** Set inside `cache.trace`. */
    readonly trail?: Trail | undefined,
    /** Set if the read leaves out the writes that are still queued. */
    readonly isCommitted?: boolean,
  ) {}
}

const listOf = <Item>(...items: Item[]): Item[] => items;

/** Lays a write-behind family's pending writes over the row that `readRow` gives. */
export type Overlay = <Result>(
  texts: string[],
  demand: Demand,
  wrap: Wrap<Result> | undefined,
  readRow: <Row>(demand: Demand, wrap: Wrap<Row>) => Promise<Row>,
) => Promise<Result>;

/** A caller that may stop waiting. */
export interface Caller {
  /** A load that starts later than this is of no use to it. */
  startBy: number;
  /** The last load that it came to wait for. */
  job: Job | undefined;
}

/** One caller's read of one key, on its way through the cache. */
export class Read {
  readonly space: Keyspace;
  readonly texts: string[];
  readonly key: string;
  /** As the caller gave them. Only loaders need them. */
  readonly params: Params | undefined;
  readonly demand: Demand;
  readonly resolve: Resolve;
  readonly reject: (error: unknown) => void;
  /** The entry, then its own stamps, then whatever else it turns out to depend on. */
  cells!: Cell[];
  /** How many of the cells the last look has filled in. */
  seen = 0;
  /** Never earlier than the call. */
  calledAt = 0;
  attempts = 0;
  /** Why the last look could not be used, if it could not. */
  bypass: BypassReason | undefined = undefined;
  /** Set while its entry is taken to be missing, with no look. */
  isPresumed = false;
  /** Background reads count in no statistic. */
  isCounted = true;

  constructor(
    space: Keyspace,
    texts: string[],
    key: string,
    params: Params | undefined,
    demand: Demand,
    resolve: Resolve,
    reject: (error: unknown) => void,
  ) {
    this.space = space;
    this.texts = texts;
    this.key = key;
    this.params = demand.load && { ...params };
    this.demand = demand;
    this.resolve = resolve;
    this.reject = reject;
  }

  /** Starts over with the entry and its own stamps. */
  resetCells(): void {
    const { space } = this;
    this.cells = listOf(space.cell(this.key));
    this.seen = 0;
    for (const stamp of space.family.stamps) this.cells.push(space.cell(stampKey(space.family, stamp, this.texts)));
  }

  get ownCells(): Cell[] {
    const own = 1 + this.space.family.stamps.length;
    return this.cells.length === 1 ? this.cells : this.cells.slice(0, own);
  }

  /** A `ctx.get` is held to the bounds of the reads around it too. */
  get boundMs(): number {
    const { parent } = this.demand;
    return parent ? Math.min(this.space.family.maxStalenessMs, parent.boundMs) : this.space.family.maxStalenessMs;
  }

  /** The same read for the cache's own purposes. */
  again(demand: Partial<Demand>, resolve: Resolve, reject: (error: unknown) => void): Read {
    const read = new Read(
      this.space,
      this.texts,
      this.key,
      this.params,
      { ...this.demand, caller: undefined, ...demand },
      resolve,
      reject,
    );
    read.isCounted = false;
    return read;
  }
}
