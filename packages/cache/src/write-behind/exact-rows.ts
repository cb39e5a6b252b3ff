import { codeOf, perTurn, sleep, TidemarkError } from "@tidemark/common";
import { encodeRow, type RowFamily, type RowText, writeKey } from "@tidemark/key-schema";
import { AS_TEXT, Ledger, ledgerSql, writersOf } from "@tidemark/postgres";
import type { Landmarks, Pending, Sight } from "@tidemark/store";
import type { Keyspace } from "../keyspace.ts";
import { Ticket } from "../loading/admission.ts";
import type { Loads } from "../loading/loads.ts";
import { rowSql } from "../loading/row-sql.ts";
import { rowsHeader } from "../values/rows.ts";
import type { Looks } from "./looks.ts";
import { withPending } from "./pending-row.ts";

const KEYS_PER_QUERY = 1000;
const LONGEST_PAUSE_MS = 100;

interface Wanted {
  texts: string[];
  resolve(body: string): void;
  reject(error: unknown): void;
}

/** The writes in `sight` that Postgres lacks, as its ledger shows. "moved" if it holds a part that cannot be told apart. */
function lacking({ pending, unclaimed }: Sight, landmarks: Landmarks, ledger: Ledger): Pending | undefined | "moved" {
  if (!pending || ledger.holds(pending.by)) return undefined;
  const [hasHead, hasClaim, hasNext] = landmarks.map((by) => Boolean(by && ledger.holds(by)));
  if (!hasHead) return pending;
  return hasClaim && !hasNext ? unclaimed : "moved";
}

/**
 * Reads rows that are being flushed. One statement reads them and the ledger, so it shows which writes they hold,
 * whether or not the flush has committed. The rows asked for in one event-loop turn share it.
 */
export class ExactRows {
  readonly #space: Keyspace;
  readonly #family: RowFamily;
  readonly #namespace: string;
  readonly #looks: Looks;
  readonly #loads: Loads;
  readonly #sql: string;

  constructor(space: Keyspace, namespace: string, looks: Looks, loads: Loads) {
    const family = space.family as RowFamily;
    this.#space = space;
    this.#family = family;
    this.#namespace = namespace;
    this.#looks = looks;
    this.#loads = loads;
    const ledger = ledgerSql(`$${family.params.length + 1}`, `$${family.params.length + 2}`);
    this.#sql = `SELECT * FROM ${ledger} ledger LEFT JOIN (${rowSql(family)}) found ON true`;
  }

  /** The stored form of the row, with its pending writes. */
  async read(texts: string[]): Promise<string> {
    const deadline = performance.now() + this.#family.loadTimeoutMs;
    for (let pauseMs = 0; performance.now() < deadline; pauseMs = Math.min(2 * pauseMs + 1, LONGEST_PAUSE_MS)) {
      if (pauseMs > 1) await sleep(pauseMs);
      const body = await new Promise<string>((resolve, reject) => this.#add({ texts, resolve, reject }));
      if (body !== "") return body;
    }
    const reason = `It cannot be told which pending writes of ${this.#family.name} Postgres holds already.`;
    throw new TidemarkError("UNAVAILABLE", reason, "Check that a flusher runs, or read with pending: false.");
  }

  readonly #add = perTurn<Wanted>((all) => {
    for (let at = 0; at < all.length; at += KEYS_PER_QUERY) void this.#run(all.slice(at, at + KEYS_PER_QUERY));
  });

  async #run(wanted: Wanted[]): Promise<void> {
    const ticket = new Ticket();
    this.#loads.admission.addWaiters(ticket, wanted.length);
    try {
      const failure = await this.#loads.run(this.#space, ticket, wanted.length, () => this.#select(wanted));
      if (failure) throw failure;
    } catch (error) {
      // A key that Postgres cannot read must fail its own caller and no other.
      if (wanted.length === 1 || !codeOf(error).startsWith("22")) for (const { reject } of wanted) reject(error);
      else for (const half of [wanted.splice(wanted.length >> 1), wanted]) void this.#run(half);
    }
  }

  /** Resolves each with its body, or "" to try again. The queue's failure is returned, as it is not Postgres's. */
  async #select(wanted: Wanted[]): Promise<Error | undefined> {
    const family = this.#family;
    const look = await this.#looks
      .now(wanted.map(({ texts }) => writeKey(family, texts)))
      .catch((error: Error) => error);
    if (look instanceof Error) return look;
    const { sights, landmarks } = look;
    const writers = writersOf([...landmarks, ...sights.map(({ pending }) => pending?.by)]);
    const values = [...family.params.map((_, i) => wanted.map(({ texts }) => texts[i])), this.#namespace, writers];
    const query = { text: this.#sql, values, rowMode: "array", types: AS_TEXT };
    const { result } = await this.#loads.db.query<(string | null)[]>(query, Infinity, family.loadTimeoutMs);
    const ledger = new Ledger(result.rows[0]![0]);
    if (!landmarks[0] || !ledger.holds(landmarks[0])) look.confirm();
    const header = rowsHeader(result.fields.slice(2));
    const rows = new Map<number, RowText>(result.rows.map(([, place, ...row]) => [Number(place) - 1, row]));
    for (const [i, { resolve }] of wanted.entries()) {
      const pending = lacking(sights[i]!, landmarks, ledger);
      const body = rows.has(i) ? header + encodeRow(rows.get(i)!) : header;
      resolve(pending === "moved" ? "" : pending ? withPending(body, pending) : body);
    }
    return undefined;
  }
}
