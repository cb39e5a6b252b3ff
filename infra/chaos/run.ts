import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ignore, messageOf, sleep, unlessAborted } from "@tidemark/common";
import { until } from "../kit/index.ts";
import { Group } from "../stack/group.ts";
import { MAX_STALENESS_MS, PROBES } from "./app.ts";
import { Checker } from "./checker.ts";
import { Dice } from "./dice.ts";
import { faultsOn } from "./faults.ts";
import { type Batch, type ClientMessage, now } from "./history.ts";
import { JournalReader } from "./journal.ts";
import { Recovery } from "./recovery.ts";
import { RESUME_LIMIT_MS, Report } from "./report.ts";
import { buildRig, CLIENTS, type Rig, type RigOptions, servicesOf } from "./rig.ts";
import type { Episode } from "./schedule.ts";

export interface ChaosOptions extends Pick<RigOptions, "log" | "store" | "apart" | "readsPerSecond" | "kafkaBrokers"> {
  seed: number;
  episodes: Iterable<Episode>;
  /** No episode begins after this long. */
  durationMs: number;
  /** The calm after an episode is stretched to give this pace. */
  faultEveryMs: number;
  /** Ends the run early. What was read so far is still judged. */
  signal?: AbortSignal;
  print(line: string): void;
}

const JUDGE_EVERY_MS = 500;
const LEAST_CALM_MS = 1000;
const GIVE_UP_MS = 90_000;

/** Runs the app on a private deployment through a series of faults, and judges every read. */
export function runChaos(options: ChaosOptions): Promise<Report> {
  return new Run(options).finish();
}

class Run {
  readonly #options: ChaosOptions;
  readonly #checker = new Checker({ maxStalenessMs: MAX_STALENESS_MS, probes: PROBES });
  readonly #report = new Report(this.#checker.judged);
  readonly #recovery: Recovery;
  readonly #timeline = join(mkdtempSync(join(tmpdir(), "tidemark-chaos-")), "timeline.log");
  readonly #startedAt = now();
  /** Aborts when the run cannot go on. */
  readonly #broken = new AbortController();
  #rig: Rig | undefined;
  #unjudged: Batch[] = [];
  #isOver = false;

  constructor(options: ChaosOptions) {
    this.#options = options;
    this.#recovery = new Recovery(CLIENTS, options.store);
  }

  async finish(): Promise<Report> {
    const servers = new Group();
    try {
      const rig = await buildRig(servers, {
        ...this.#options,
        dice: new Dice(this.#options.seed),
        note: (line) => this.#note(line),
        onCrash: (what) => this.#broken.abort(new Error(what)),
        onMessage: (message, client) => this.#hear(message, client),
      });
      this.#rig = rig;
      const judging = this.#keepJudging(rig).catch((error: unknown) => this.#broken.abort(error));
      await unlessAborted(this.#broken.signal, this.#play(rig));
      await Promise.all(rig.clients.map((client) => client.kill()));
      await until("every read is judged", () => this.#unjudged.length === 0, GIVE_UP_MS);
      this.#isOver = true;
      await judging;
      this.#broken.signal.throwIfAborted();
    } catch (error) {
      const { cause } = error as Error;
      this.#report.addProblem(`the run stopped: ${messageOf(error)}${cause ? ` (${messageOf(cause)})` : ""}`);
    }
    this.#isOver = true;
    await this.#tearDown(servers);
    if (this.#report.failures.length > 0) this.#report.timeline = this.#timeline;
    else rmSync(dirname(this.#timeline), { recursive: true });
    return this.#report;
  }

  async #tearDown(servers: Group): Promise<void> {
    const rig = this.#rig;
    if (rig) await Promise.all([...rig.clients, ...servicesOf(rig)].map((member) => member.retire()));
    await rig?.world.close();
    await servers.stop();
  }

  async #play(rig: Rig): Promise<void> {
    const { episodes, durationMs, faultEveryMs, signal } = this.#options;
    await Promise.all(servicesOf(rig).map((member) => member.start()));
    await rig.world.caughtUp(GIVE_UP_MS);
    await Promise.all(rig.clients.map((member) => member.start()));
    await this.#awaitHits();
    const begunAt = now();
    for (const episode of episodes) {
      if (now() - begunAt >= durationMs || signal?.aborted || this.#isOver) break;
      await this.#inflict(rig, episode);
      const dueAt = begunAt + Math.min(durationMs, this.#report.faults * faultEveryMs);
      await sleep(Math.max(LEAST_CALM_MS, dueAt - now()), signal);
    }
  }

  async #inflict(rig: Rig, { fault, during, holdMs, seed }: Episode): Promise<void> {
    const faults = faultsOn(this.#options.log, this.#options.store);
    const name = during ? `${fault} during ${during}` : fault;
    const dice = new Dice(seed);
    const awaitHits = async (): Promise<void> =>
      this.#resumed(`the loss of a server in ${name}`, await this.#awaitHits());
    const scene = { ...rig, dice, target: dice.between(0, rig.stores.length), awaitHits };
    const harm = async (): Promise<void> => void (await faults[fault]!({ ...scene, hold: () => sleep(holdMs) }));
    this.#note(`FAULT ${name}, for ${holdMs} ms`);
    await (during ? faults[during]!({ ...scene, hold: harm }) : harm());
    this.#note(`HEALED ${name}`);
    const resumedMs = await this.#awaitHits();
    for (const kind of during ? [fault, during] : [fault]) this.#report.addFault(kind, resumedMs);
    this.#resumed(name, resumedMs);
  }

  #resumed(after: string, resumedMs: number): void {
    const outcome = `hits resumed ${(resumedMs / 1000).toFixed(1)} s after ${after}`;
    if (resumedMs > RESUME_LIMIT_MS) this.#report.addProblem(`${outcome}, at ${this.#clock(now())}`);
    this.#say(`${outcome}; ${this.#report.progress}`);
  }

  /** Returns how long it took. */
  async #awaitHits(): Promise<number> {
    const [since, sinceWallMs] = [now(), Date.now()];
    const missing = (): string[] => this.#recovery.missing(since, sinceWallMs);
    const hasEnded = (): boolean => this.#isOver || this.#options.signal?.aborted === true;
    await until("hits resume", () => missing().length === 0 || hasEnded(), GIVE_UP_MS).catch(() => {
      throw new Error(`hits did not resume for ${missing().join(", ")}`);
    });
    return now() - since;
  }

  #hear(message: ClientMessage, client: number): void {
    if ("batch" in message) {
      this.#recovery.see(message.batch);
      this.#unjudged.push(message.batch);
    } else if ("receipts" in message) {
      this.#report.commits++;
      for (const receipt of message.receipts) this.#checker.receipt(receipt);
    } else this.#rig?.clients[(client + 1) % CLIENTS]?.child?.send(message.pass, ignore);
  }

  async #keepJudging({ world }: Rig): Promise<void> {
    const journal = new JournalReader(world.pool);
    while (!this.#isOver) {
      // While Postgres is down, reads wait for their turn.
      for (const commit of await journal.next().catch(() => [])) this.#checker.commit(commit);
      const isDue = ({ endedAt }: Batch): boolean => endedAt < journal.completeUntil;
      for (const batch of this.#unjudged.filter(isDue)) {
        this.#report.addBatch(batch);
        for (const violation of this.#checker.judge(batch)) {
          const description = this.#report.addViolation(violation, (at) => this.#clock(at));
          if (description) this.#say(description);
        }
      }
      this.#unjudged = this.#unjudged.filter((batch) => !isDue(batch));
      await sleep(JUDGE_EVERY_MS);
    }
  }

  #clock(at: number): string {
    return ((at - this.#startedAt) / 1000).toFixed(3);
  }

  #note(line: string): void {
    if (!this.#isOver) appendFileSync(this.#timeline, `${this.#clock(now())} ${line}\n`);
  }

  #say(line: string): void {
    this.#note(line);
    this.#options.print(`${this.#clock(now()).padStart(8)}  ${line}`);
  }
}
