import { codeOf, ignore, type Logger, messageOf, retry, sleep, TidemarkError } from "@tidemark/common";
import { type Config, collapse, ENTRY_SIZE } from "@tidemark/key-schema";
import { countSetAside, emitHeartbeat, hangUp, LEDGER_TABLE } from "@tidemark/postgres";
import { type Taken, WriteQueue } from "@tidemark/store";
import { isRejection } from "./apply.ts";
import { type Decoded, decodeEntries, type Flushed, flushEntries, readLedger, takeTurn } from "./batch.ts";
import { inTransaction, openSession, type Session } from "./transaction.ts";

export type { Flushed };

/** G6. A transaction takes at most this many writes, so its locks are short. */
const BATCH_SIZE = 2000;
/** With no backlog, writes gather for this long. */
const GATHER_MS = 50;
/** With no writes, Postgres is asked this often whether it still holds the last ones. */
const CHECK_MS = 1000;
/** Flushed writes stay in Redis for at least this long, in case Postgres loses them. */
const KEEP_MS = 5 * 60_000;
const PRUNE_EVERY_MS = 60 * 60_000;

export interface FlusherOptions {
  config: Config;
  logger: Logger;
  signal: AbortSignal;
  onFlushed(flushed: Flushed): void;
  /** Hears what is in the way, and undefined once nothing is. */
  onHindrance(cause: string | undefined): void;
}

/** Moves queued writes to Postgres until `signal` aborts. Any number may run, and they take turns. */
export async function runFlusher(options: FlusherOptions): Promise<void> {
  const { config, logger, signal, onHindrance } = options;
  const queue = new WriteQueue(config.writeBehind!);
  const flusher = new Flusher(options, queue);
  const trying = {
    what: "flushing writes",
    logger,
    signal,
    onFailure: (error: unknown) => onHindrance(messageOf(error)),
  };
  try {
    onHindrance("it is starting");
    await queue.ready().catch(ignore);
    await retry(trying, () => Promise.all([queue.requireFit(), flusher.open()]));
    logger.info({}, "flushing");
    for (;;) {
      // Once it has started, no trouble with the queue may stop the roles that keep the cache current.
      const hasBacklog = await retry({ ...trying, outlastsAll: true }, () => flusher.step());
      onHindrance(undefined);
      if (!hasBacklog) await sleep(GATHER_MS, signal);
    }
  } finally {
    flusher.close();
    queue.close();
  }
}

/**
 * One batch goes: take → turn → claim → update and move the ledger → commit → settle. A flusher may die after any step.
 * The next one takes the same entries, skips those that the ledger holds, and settles them all.
 */
class Flusher {
  readonly #options: FlusherOptions;
  readonly #queue: WriteQueue;
  #session: Promise<Session> | undefined;
  /** A batch that ended at this id has failed, so batches are small until it has been passed. */
  #carefulThrough = 0;
  #checkedAt = -Infinity;
  #prunedAt = performance.now();
  #kept: { through: number; since: number } | undefined;

  constructor(options: FlusherOptions, queue: WriteQueue) {
    this.#options = options;
    this.#queue = queue;
  }

  open(): Promise<Session> {
    const { config } = this.#options;
    this.#session ??= openSession(config).then(async (db) => {
      db.on("end", () => this.close());
      if ((await countSetAside(db, config.namespace)) !== undefined) return db;
      hangUp(db);
      throw new TidemarkError("NOT_SET_UP", "Postgres lacks the tables for write-behind.", "Run: tidemark setup");
    });
    this.#session.catch(() => this.close());
    return this.#session;
  }

  close(): void {
    this.#session?.then((db) => hangUp(db.removeAllListeners("end")), ignore);
    this.#session = undefined;
  }

  /** Flushes one batch, and says whether more is waiting. */
  async step(): Promise<boolean> {
    const taken = await this.#queue.take(BATCH_SIZE);
    const isCheckDue = taken.settledBy !== undefined && performance.now() - this.#checkedAt > CHECK_MS;
    if (taken.entries.length === 0 && !isCheckDue) return false;
    const entries = decodeEntries(taken.entries, taken.isClaimed);
    const isCareful = taken.settled < this.#carefulThrough;
    const db = await this.open();
    try {
      return await this.#flush(db, taken, entries, isCareful ? ENTRY_SIZE : BATCH_SIZE);
    } catch (error) {
      this.#carefulThrough = entries.at(-1)?.id ?? 0;
      if (!isCareful && entries.length > 0 && isRejection(error)) return true;
      if (!/^(40|55)/.test(codeOf(error))) this.close();
      throw error;
    }
  }

  async #flush(db: Session, taken: Taken, entries: Decoded[], limit: number): Promise<boolean> {
    const { config } = this.#options;
    const queue = this.#queue;
    const outcome = await inTransaction(db, async () => {
      if (!(await takeTurn(db, config.namespace))) return "busy";
      const { settledBy } = taken;
      const { ledger, file, isEmpty } = await readLedger(db, config.namespace, [settledBy, ...entries.map(byOf)]);
      if (settledBy && !ledger.holds(settledBy)) return isEmpty && file !== taken.ledger ? "newLedger" : "lost";
      // What Postgres holds stays claimed until it is settled, however small batches are.
      const batch = entries.filter(({ id, by }, i) => i === 0 || id <= taken.settled + limit || ledger.holds(by));
      if (batch.length === 0) return "idle";
      const whole = entries.slice(0, entries.indexOf(batch.at(-1)!) + 1);
      // The claim comes before the commit, or a reader would count these writes twice:
      //   commit → reader loads the new row → reader adds what is still pending
      // It is made only if the last claim is the one seen before the turn was taken, which fences a flusher that froze:
      //   A takes the turn → A's transaction times out → B claims → A claims less → B commits more than is claimed
      const claim = await queue.claim(taken, whole.at(-1)!, collapse(whole.flatMap(({ writes }) => writes)));
      if (claim === undefined) return "busy";
      return { claim, file, through: whole.at(-1)!.id, flushed: await flushEntries(db, config, ledger, whole) };
    });
    if (outcome === "busy") return false;
    if (outcome === "lost" || outcome === "newLedger") {
      await (outcome === "lost" ? this.#replay(db, taken.settled) : this.#startOver(taken.settled));
      return true;
    }
    if (outcome !== "idle") {
      this.#report(outcome.flushed);
      // The token sends readers past a cached row from before the commit, or they would miss these writes:
      //   commit → settle → reader hits the old row, whose DEL is still on its way → nothing is pending
      const token = await emitHeartbeat(db, config.namespace);
      await queue.settle(outcome.claim, token, outcome.file);
    }
    await this.#tidy(db, taken.settled);
    return outcome !== "idle" && (limit < BATCH_SIZE || outcome.through - taken.settled > BATCH_SIZE - ENTRY_SIZE);
  }

  #report(flushed: Flushed): void {
    const { logger, onFlushed } = this.#options;
    onFlushed(flushed);
    if (flushed.setAside > 0) logger.warn({ count: flushed.setAside }, "writes were set aside; see `tidemark writes`");
  }

  /** Postgres has lost commits, as in a failover to a standby that lagged. The writes that Redis has kept go in again. */
  async #replay(db: Session, settled: number): Promise<void> {
    const { config, logger, signal } = this.#options;
    let [count, isWhole] = [0, false];
    for (let after = 0; !signal.aborted; ) {
      const page = decodeEntries(await this.#queue.range(after, settled, 100), false);
      if (page.length === 0) break;
      const entries = page.filter(({ id }, i) => i === 0 || id - page[0]!.id + page[0]!.writes.length <= ENTRY_SIZE);
      const flushed = await inTransaction(db, async () => {
        if (!(await takeTurn(db, config.namespace))) return undefined;
        const { ledger } = await readLedger(db, config.namespace, entries.map(byOf));
        isWhole ||= after === 0 && ledger.holds(entries[0]!.by);
        return flushEntries(db, config, ledger, entries);
      });
      if (!flushed) return sleep(GATHER_MS, signal);
      this.#report(flushed);
      count += flushed.applied;
      after = entries.at(-1)!.id;
    }
    if (isWhole) logger.warn({ count }, "Postgres had lost flushed writes, and they were all applied again");
    else logger.error({ count }, "Postgres had lost flushed writes; any that Redis no longer kept are gone");
  }

  /** A ledger that was dropped or emptied says nothing of what the tables hold, so nothing is applied again. */
  async #startOver(settled: number): Promise<void> {
    this.#options.logger.warn({}, `${LEDGER_TABLE} was made anew; writes flushed before that are taken to be in place`);
    await this.#queue.forget(settled);
  }

  /** Called when Postgres has just been seen to hold the entries up to `settled`. */
  async #tidy(db: Session, settled: number): Promise<void> {
    const now = performance.now();
    this.#checkedAt = now;
    this.#kept ??= { through: settled, since: now };
    if (now - this.#kept.since < KEEP_MS) return;
    await this.#queue.forget(this.#kept.through);
    this.#kept = undefined;
    if (now - this.#prunedAt < PRUNE_EVERY_MS) return;
    this.#prunedAt = now;
    const sql = `DELETE FROM ${LEDGER_TABLE} WHERE namespace = $1 AND flushed_at < now() - interval '30 days'`;
    await db.query(sql, [this.#options.config.namespace]);
  }
}

const byOf = ({ by }: Decoded): string => by;
