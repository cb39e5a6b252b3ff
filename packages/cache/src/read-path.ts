import { OverloadError, perTurn } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { headOf } from "@tidemark/store";
import type { Source } from "./api.ts";
import type { Clock } from "./clock.ts";
import { isRefreshDue } from "./early-refresh.ts";
import { Filters } from "./filters.ts";
import { type FlightHost, Flights } from "./flights.ts";
import { currentAt } from "./hit-test.ts";
import { Judge, type Verdict } from "./judge.ts";
import type { Cell, Keyspace } from "./keyspace.ts";
import { Leases } from "./leases.ts";
import type { Admission } from "./loading/admission.ts";
import type { Job, Loaded } from "./loading/job.ts";
import type { LocalEntry, LocalTier } from "./local-tier.ts";
import type { Lookup } from "./lookup.ts";
import type { Demand, Found, Read } from "./read.ts";
import type { Sampler } from "./sampler.ts";
import { StaleCopies } from "./stale-copies.ts";

/** How long an in-process entry that has asked for a refresh waits before it asks again. */
const ASK_AGAIN_MS = 100;
/** With fewer reads than this, a second MGET costs more than it overlaps. */
const STAGGER_FROM = 48;
/** The age of one in-process hit in this many is measured. */
const LOCAL_AGE_SAMPLE = 64;

export interface ReadPathParts {
  config: Config;
  spaces: Keyspace[];
  clock: Clock;
  lookup: Lookup;
  admission: Admission;
  local: LocalTier;
  sampler: Sampler;
  load(job: Job): Promise<Loaded>;
  onBypass(read: Read): void;
  onMissingFilter(space: Keyspace): void;
  /** Takes work that goes on after its read has returned. */
  background(work: Promise<unknown>): void;
}

/** A flight's own look at some cells, which shares the turn's MGET with the reads. */
interface Glance {
  cells: Cell[];
  seen: number;
  done(): void;
}

/** Work that an in-process hit starts in the background. */
export type Chore = (read: Read, entry: LocalEntry) => void;

/** Takes each read from Redis to an answer: a hit, a load, or an old copy. */
export class ReadPath implements FlightHost {
  readonly leases: Leases;
  readonly admission: Admission;
  readonly clock: Clock;
  readonly usesReplicas: boolean;
  readonly load: (job: Job) => Promise<Loaded>;
  /** Reads that have not been answered yet. */
  pending = 0;
  #looking = 0;
  readonly #parts: ReadPathParts;
  readonly #judge: Judge;
  readonly #filters: Filters;
  readonly #flights: Flights = new Flights(this);
  readonly #stale: StaleCopies;

  constructor(parts: ReadPathParts) {
    this.#parts = parts;
    this.admission = parts.admission;
    this.clock = parts.clock;
    this.load = parts.load;
    this.usesReplicas = parts.config.postgres.replicas !== undefined;
    this.leases = new Leases(parts.lookup, parts.clock);
    this.#stale = new StaleCopies(parts.clock);
    this.#filters = new Filters(parts.lookup, {
      absent: (read) => this.#absent(read),
      unsure: (read) => this.#flights.board(read),
      missing: parts.onMissingFilter,
    });
    this.#judge = new Judge(parts.spaces, parts.clock, parts.config);
  }

  start(read: Read): void {
    this.pending++;
    this.#begin(read, read.space.coldness.isCold);
  }

  restart(read: Read): void {
    if (!read.isPresumed) read.attempts++;
    this.#begin(read, false);
  }

  #begin(read: Read, isCold: boolean): void {
    read.resetCells();
    read.bypass = read.demand.bypass;
    read.isPresumed = isCold && read.bypass === undefined && this.#mayPresume(read);
    if (read.bypass === undefined && !read.isPresumed) {
      this.#queue(read);
      return;
    }
    read.calledAt ||= performance.now();
    this.#flights.board(read);
  }

  /**
   * A cold family's read may skip its look, and take the entry to be missing under the last mark that was seen. Its lease
   * is refused if that is wrong, and nothing is served on that guess. Such a read is answered before its fill is, so
   * it must be one that has no use for the stored entry.
   */
  #mayPresume(read: Read): boolean {
    const { space, demand, cells } = read;
    const entry = cells[0]!;
    if (space.family.kind !== "row" || space.family.staleForMs > 0 || space.hasFilter || this.#flights.has(read))
      return false;
    if (!read.isCounted || demand.parent !== undefined || demand.trail !== undefined) return false;
    entry.view = this.#parts.lookup.lastView(entry.partition);
    read.calledAt = performance.now();
    if (this.#judge.verdict(read, read.calledAt) === "miss") return true;
    read.resetCells();
    read.bypass = undefined;
    return false;
  }

  /** The same read again, for the cache's own purposes. */
  reread(read: Read, demand: Partial<Demand>): Promise<Found> {
    return new Promise((resolve, reject) => this.start(read.again(demand, (_, found) => resolve(found), reject)));
  }

  look(cells: Cell[]): Promise<void> {
    return new Promise((done) => this.#queue({ cells, seen: 0, done }));
  }

  flush(): Promise<void> {
    return this.#parts.lookup.flush();
  }

  readonly #queue = perTurn<Read | Glance>(async (items) => {
    const cells: Cell[] = [];
    for (const item of items) while (item.seen < item.cells.length) cells.push(item.cells[item.seen++]!);
    this.#looking++;
    await this.#parts.lookup.look(cells);
    const now = performance.now();
    // Callers that all wait for one reply would leave Redis idle while they work, and then idle while it does.
    // Answering half of the hits a turn later puts the two halves out of step.
    let answerNow = --this.#looking === 0 && items.length >= STAGGER_FROM ? items.length >> 1 : items.length;
    const [later, found]: [Read[], Found[]] = [[], []];
    for (const item of items) {
      if ("done" in item) {
        item.done();
        continue;
      }
      item.calledAt ||= now;
      const verdict = this.#judge.verdict(item, now);
      if (typeof verdict === "string" || answerNow-- > 0) this.#route(item, verdict, now);
      else {
        later.push(item);
        found.push(verdict);
      }
    }
    if (later.length > 0)
      process.nextTick(setImmediate, () => later.map((read, i) => this.#route(read, found[i]!, now)));
  });

  #route(read: Read, verdict: Verdict, now: number): void {
    if (verdict === "more") this.#queue(read);
    else if (verdict === "miss" && read.space.hasFilter) this.#filters.check(read);
    else if (typeof verdict === "string" || !this.#hit(read, verdict, now)) this.#flights.board(read);
  }

  /** The filter's word counts only under a mark that passes the hit test. No entry is made, so a flood fills nothing. */
  #absent(read: Read): void {
    if (this.#judge.verdict(read, performance.now()) === "bypass") {
      this.#flights.board(read);
      return;
    }
    const found = {
      text: "",
      bodyAt: 0,
      currentAt: currentAt(read.cells[0]!.view!.mark!, this.clock),
      cells: undefined,
    };
    this.#settle(read, null, found, "redis");
  }

  /** False if the entry cannot be decoded, which makes it a miss. */
  #hit(read: Read, found: Found, now: number): boolean {
    const { space } = read;
    const { sampler } = this.#parts;
    let value: unknown;
    try {
      value = space.decode(found.text, found.bodyAt);
    } catch {
      return false;
    }
    this.landed(read, found);
    this.#settle(read, value, found, "redis");
    if (!read.isCounted) return true;
    space.coldness.observe(false);
    space.ages.observe(now - found.currentAt);
    if (isRefreshDue(found.text, now + this.clock.offsetMs, space.family.keepWarm)) this.#refresh(read);
    else if (sampler.picks(space)) this.background(sampler.check(read, found));
    return true;
  }

  /** Takes work that goes on after its read has returned. */
  background(work: Promise<unknown>): void {
    try {
      this.#parts.background(work);
    } catch {
      // Some hosts' `waitUntil` throws outside a request. The work goes on, and so must the turn's other reads.
    }
  }

  #refresh(read: Read): void {
    const work = this.#flights.refresh(read);
    if (work) this.background(work);
  }

  /** Records an in-process hit. It seldom leads to a chore, and only then must the caller make a `Read`. */
  localHit(space: Keyspace, entry: LocalEntry, now: number): Chore | undefined {
    const { sampler, local } = this.#parts;
    const { family } = space;
    if (++space.counters.localHits % LOCAL_AGE_SAMPLE === 0)
      space.ages.observe(now - local.found(entry).currentAt, LOCAL_AGE_SAMPLE);
    if (family.staleForMs > 0) this.#stale.keep(space, entry.key, local.found(entry));
    if (now >= entry.refreshPossibleAt && isRefreshDue(entry.stored, now + this.clock.offsetMs, family.keepWarm)) {
      entry.refreshPossibleAt = Math.floor(now + ASK_AGAIN_MS);
      return this.#refreshLocal;
    }
    return sampler.picks(space) ? this.#checkLocal : undefined;
  }

  /** If another process has refreshed the entry already, the look at Redis brings the new one into the tier. */
  readonly #refreshLocal: Chore = (read, { stored }) => {
    const refreshIfSame = ({ text, cells }: Found): void => {
      if (!cells || headOf(text) !== headOf(stored)) return;
      read.cells = cells;
      this.#refresh(read);
    };
    this.background(this.reread(read, {}).then(refreshIfSame));
  };

  readonly #checkLocal: Chore = (read, entry) =>
    this.background(this.#parts.sampler.check(read, this.#parts.local.found(entry)));

  landed(read: Read, found: Found): void {
    const { space, key, demand } = read;
    const { family } = space;
    if (family.staleForMs > 0 && demand.bypass !== "ambiguousKey") this.#stale.keep(space, key, found);
    if (family.local === undefined) return;
    try {
      this.#parts.local.offer(read, found);
    } catch {
      // A value that cannot be decoded fails its readers with the cause.
    }
  }

  answer(read: Read, found: Found, source: Source = "postgres"): void {
    let value: unknown;
    try {
      value = read.space.decode(found.text, found.bodyAt);
    } catch (error) {
      this.#reject(read, error);
      return;
    }
    this.#settle(read, value, found, source);
  }

  answerStale(read: Read): boolean {
    const found = this.#stale.find(read);
    if (!found) return false;
    read.space.ages.observe(performance.now() - found.currentAt);
    this.answer(read, found, "stale");
    return true;
  }

  fail(read: Read, error: unknown): void {
    if (this.answerStale(read)) return;
    if (error instanceof OverloadError) read.space.counters.overloads++;
    this.#reject(read, error);
  }

  #settle(read: Read, value: unknown, found: Found, source: Source): void {
    this.#count(read, source);
    read.resolve(value, found, source);
  }

  #reject(read: Read, error: unknown): void {
    this.#count(read, "postgres");
    read.reject(error);
  }

  #count(read: Read, source: Source): void {
    const { counters } = read.space;
    this.pending--;
    if (!read.isCounted) return;
    if (source === "redis") counters.hits++;
    else if (source === "stale") counters.staleHits++;
    else if (read.bypass === undefined) counters.misses++;
    else counters.bypasses++;
    if (read.bypass !== undefined) this.#parts.onBypass(read);
  }
}
