import { ignore, sleep, within } from "@tidemark/common";
import { epochIn, headOf } from "@tidemark/store";
import { ChurnMap } from "./churn-map.ts";
import type { Clock } from "./clock.ts";
import { currentAt } from "./hit-test.ts";
import { type Cell, epochOf, type Keyspace } from "./keyspace.ts";
import { isBeingLoaded, type Lease, type Leases, type Taken } from "./leases.ts";
import type { Admission, Ticket } from "./loading/admission.ts";
import type { Job, Loaded } from "./loading/job.ts";
import type { Found, Read } from "./read.ts";
import { covers, laterOf, type Token } from "./token.ts";

/** A read that has been sent round this often loads for itself, so that a key written without pause starves nobody. */
const MAX_ATTEMPTS = 2;
/** How long, at least, a flight waits for the key's last one to land. */
const PATIENCE_MS = 100;
const LONGEST_POLL_MS = 50;
const REFRESH_PAUSE_MS = 100;

/** One load of one key, and the reads that wait for it. */
class Flight implements Job {
  readonly read: Read;
  reads: Read[] = [];
  token: Token | undefined;
  needed = 0;
  /** For a load that may run on a replica: what its answer is known to hold. */
  replicaCurrentAt = -Infinity;
  startedAt: number | undefined;
  ticket: Ticket | undefined;
  lease: Lease | undefined;
  /** Wakes whoever waits for it to end: the key's next flight, or the caller of a refresh. */
  onEnd: (() => void) | undefined;

  constructor(read: Read) {
    this.read = read;
  }

  get waiters(): number {
    return this.reads.length;
  }

  get isOwed(): boolean {
    return this.reads.some((each) => each.attempts >= MAX_ATTEMPTS);
  }

  /** A refresh has no reads, and is never abandoned. */
  get isAbandoned(): boolean {
    const now = performance.now();
    return this.reads.length > 0 && this.reads.every(({ demand }) => now > (demand.caller?.startBy ?? Infinity));
  }

  /** A replica must hold all that these cells' marks stand for. */
  require(cells: Cell[]): void {
    for (const { view } of cells) this.needed = Math.max(this.needed, view?.mark?.applied ?? Infinity);
  }
}

export interface FlightHost {
  readonly leases: Leases;
  readonly admission: Admission;
  readonly clock: Clock;
  readonly usesReplicas: boolean;
  load(job: Job): Promise<Loaded>;
  /** Reads these cells again, in this turn's MGET. */
  look(cells: Cell[]): Promise<void>;
  /** Sends the swaps that wait for the end of the turn now, and settles once they are answered. */
  flush(): Promise<void>;
  /** Sends a read round from the start. */
  restart(read: Read): void;
  /** Called once for a load, before its reads are answered. */
  landed(read: Read, found: Found): void;
  answer(read: Read, found: Found): void;
  fail(read: Read, error: unknown): void;
  /** Answers a read with an old copy if its family allows that, and says whether it did. */
  answerStale(read: Read): boolean;
  /** Takes work that goes on after its read has returned. */
  background(work: Promise<unknown>): void;
}

/** Single-flight in this process, and the lease across processes. */
export class Flights {
  readonly #host: FlightHost;
  /** Each key's newest flight. */
  readonly #flights = new Map<Keyspace, ChurnMap<string, Flight>>();
  readonly #refreshing = new Set<string>();
  readonly #owedFills: (() => void)[] = [];

  constructor(host: FlightHost) {
    this.#host = host;
  }

  #flightsOf(space: Keyspace): ChurnMap<string, Flight> {
    return this.#flights.get(space) ?? this.#flights.set(space, new ChurnMap()).get(space)!;
  }

  has({ space, key }: Read): boolean {
    return this.#flightsOf(space).get(key) !== undefined;
  }

  /** Takes a read that missed or must bypass. */
  board(read: Read): void {
    const isAlone = read.demand.bypass === "asked" || read.demand.bypass === "ambiguousKey";
    const flights = isAlone ? undefined : this.#flightsOf(read.space);
    const last = flights?.get(read.key);
    if (last && this.#host.answerStale(read)) return;
    const flight = last && this.#mayJoin(read, last) ? last : new Flight(read);
    flight.reads.push(read);
    if (read.demand.caller) read.demand.caller.job = flight;
    if (flight.startedAt === undefined) {
      flight.token = laterOf(flight.token, read.demand.token);
      if (flight.ticket) this.#host.admission.addWaiters(flight.ticket, 1);
      this.#holdTo(flight, read);
    }
    if (flight === last) return;
    flights?.set(read.key, flight);
    if (last) void this.#follow(flight, last);
    else this.#claim(flight);
  }

  #holdTo(flight: Flight, read: Read): void {
    if (read.bypass || !this.#host.usesReplicas) flight.needed = Infinity;
    if (flight.needed === Infinity) return;
    const cells = read.ownCells;
    flight.require(cells);
    const oldest = Math.min(...cells.map(({ view }) => currentAt(view!.mark!, this.#host.clock)));
    flight.replicaCurrentAt = Math.max(flight.replicaCurrentAt, oldest);
  }

  // A load that is under way may already have read the row:
  //   load reads → commit → DEL → second caller misses → joins that load → gets the old row
  #mayJoin(read: Read, flight: Flight): boolean {
    if (flight.startedAt === undefined) return true;
    if (read.demand.bypass) return false;
    const hasToken = covers(flight.token, read.demand.token);
    if (read.bypass) return hasToken && read.calledAt - flight.startedAt < read.boundMs / 2;
    // The read's marks have passed its token, but the lease says nothing of what a loader read through `ctx.get`.
    if (!hasToken && read.demand.load) return false;
    const stands = ({ stored }: Cell, i: number): boolean =>
      headOf(read.cells[i]!.stored) === stored && epochIn(stored!) === epochOf(read.cells[i]!);
    return flight.lease?.cells.every(stands) ?? false;
  }

  /** Callers gather meanwhile, so a key that changes all the time still has one load running and one waiting. */
  async #follow(flight: Flight, last: Flight): Promise<void> {
    const ended = new Promise<void>((resolve) => (last.onEnd = resolve));
    await within(Math.max(PATIENCE_MS, 2 * flight.read.space.loadMs), ended, () => new Error()).catch(ignore);
    this.#claim(flight);
  }

  #claim(flight: Flight): void {
    const { read } = flight;
    const cells = read.ownCells;
    if (read.bypass) this.#load(flight);
    else if (isBeingLoaded(cells)) void this.#giveWay(flight, cells);
    else this.#host.leases.take(cells, false, (taken) => this.#onLease(flight, taken));
  }

  #onLease(flight: Flight, taken: Taken): void {
    const { read } = flight;
    read.space.coldness.observe(typeof taken === "object" && read.cells[0]!.stored === null);
    if (taken !== "changed") {
      flight.lease = taken;
      this.#load(flight);
    } else if (read.isPresumed) this.#land(flight, undefined);
    else void this.#giveWay(flight, undefined);
  }

  /** Someone else has the key, as `cells` show if they are given. The reads look again once that has ended. */
  async #giveWay(flight: Flight, cells: Cell[] | undefined): Promise<void> {
    if (!flight.isOwed) cells ??= await this.#lookAgain(flight.read.ownCells);
    if (flight.isOwed || !(await this.#outwait(flight, cells!))) this.#load(flight);
    else this.#land(flight, undefined);
  }

  /** Waits for another flight's lease to end. False if it has lasted longer than a load may. */
  async #outwait(flight: Flight, cells: Cell[]): Promise<boolean> {
    const { loadTimeoutMs, staleForMs } = flight.read.space.family;
    const deadline = performance.now() + loadTimeoutMs;
    const lease = cells[0]!.stored;
    for (let waitMs = 1; cells[0]!.stored === lease && isBeingLoaded(cells); waitMs *= 2) {
      if (staleForMs > 0) flight.reads = flight.reads.filter((each) => !this.#host.answerStale(each));
      if (flight.reads.length === 0) break;
      if (performance.now() > deadline) return false;
      await sleep(Math.min(waitMs, LONGEST_POLL_MS));
      cells = await this.#lookAgain(cells);
    }
    return true;
  }

  async #lookAgain(cells: Cell[]): Promise<Cell[]> {
    const fresh = cells.map((cell) => cell.space.cell(cell.key));
    await this.#host.look(fresh);
    return fresh;
  }

  #load(flight: Flight): void {
    const { lease } = flight;
    if (lease) flight.require(lease.cells);
    this.#host.load(flight).then(
      (loaded) => this.#fill(flight, loaded),
      (error: unknown) => {
        if (lease) this.#host.leases.release(lease, () => this.#fail(flight, error));
        else this.#fail(flight, error);
      },
    );
  }

  #fill(flight: Flight, loaded: Loaded): void {
    const host = this.#host;
    const { read, lease } = flight;
    const ownCurrentAt = flight.needed === Infinity ? flight.startedAt! : flight.replicaCurrentAt;
    const currentAt = Math.min(ownCurrentAt, loaded.innerCurrentAt);
    const found: Found = { text: loaded.body, bodyAt: 0, currentAt, cells: undefined };
    const isEarly = lease !== undefined && read.isPresumed && flight.reads.length === 1 && flight.reads[0] === read;
    const land = (cells?: Cell[]): void => {
      found.cells = cells;
      host.landed(read, found);
      // Those who came after an early answer look again, and hit.
      this.#land(flight, isEarly ? undefined : found);
    };
    if (lease === undefined) land();
    else if (!isEarly) host.leases.fill(lease, loaded, land);
    else {
      if (this.#owedFills.push(() => host.leases.fill(lease, loaded, land)) === 1) host.background(this.#fillBehind());
      this.#deliver(flight.reads.pop()!, found);
    }
  }

  /** Fills after the callers that have just been answered have sent their next leases, so Redis stores while Postgres reads. */
  async #fillBehind(): Promise<void> {
    await new Promise((resolve) => process.nextTick(setImmediate, resolve));
    for (const fill of this.#owedFills.splice(0)) fill();
    await this.#host.flush();
  }

  /** Without an answer, the reads look again. */
  #land(flight: Flight, found: Found | undefined): void {
    this.#end(flight);
    for (const each of flight.reads) this.#deliver(each, found);
  }

  #deliver(read: Read, found: Found | undefined): void {
    // G2. A caller that joined late is owed an answer as fresh as its own call asks for.
    if (found && read.calledAt - found.currentAt < read.boundMs) this.#host.answer(read, found);
    else this.#host.restart(read);
  }

  #fail(flight: Flight, error: unknown): void {
    this.#end(flight);
    for (const each of flight.reads) this.#host.fail(each, error);
  }

  #end(flight: Flight): void {
    const { space, key } = flight.read;
    const flights = this.#flightsOf(space);
    if (flights.get(key) === flight) flights.delete(key);
    flight.onEnd?.();
  }

  /** Reloads an entry that a read has just hit, while it goes on being served. One process does it. */
  refresh(read: Read): Promise<void> | undefined {
    const { storeKey } = read.cells[0]!;
    if (this.#refreshing.has(storeKey)) return undefined;
    this.#refreshing.add(storeKey);
    return this.#refresh(read).finally(() => {
      setTimeout(
        () => this.#refreshing.delete(storeKey),
        Math.min(REFRESH_PAUSE_MS, read.space.family.ttlMs / 10),
      ).unref();
    });
  }

  async #refresh(read: Read): Promise<void> {
    const flight = new Flight(read);
    this.#holdTo(flight, read);
    const lease = await new Promise<Taken>((done) => this.#host.leases.take(read.ownCells, true, done));
    if (typeof lease !== "object") return;
    flight.lease = lease;
    read.space.counters.refreshes++;
    this.#load(flight);
    await new Promise<void>((resolve) => (flight.onEnd = resolve));
  }
}
