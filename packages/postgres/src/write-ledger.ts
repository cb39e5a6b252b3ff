import { type Database, textRow } from "./connection.ts";

/** The queue's position: for each writer, the last of its calls that Postgres holds. It commits with the writes. */
export const LEDGER_TABLE = "tidemark.write_positions";
/** The writes that Postgres rejected. */
export const SET_ASIDE_TABLE = "tidemark.writes_set_aside";

export const CREATE_LEDGER_SQL = `CREATE TABLE IF NOT EXISTS ${LEDGER_TABLE} (namespace text, writer text, seq int8 NOT NULL, flushed_at timestamptz NOT NULL DEFAULT now(), PRIMARY KEY (namespace, writer))`;
export const CREATE_SET_ASIDE_SQL = `CREATE TABLE IF NOT EXISTS ${SET_ASIDE_TABLE} (id int8 GENERATED ALWAYS AS IDENTITY PRIMARY KEY, namespace text NOT NULL, format int NOT NULL, body text NOT NULL, code text NOT NULL, reason text NOT NULL, set_aside_at timestamptz NOT NULL DEFAULT now())`;

/** SQL for the positions of some writers, as the text that `Ledger` takes. */
export function ledgerSql(namespace: string, writers: string): string {
  return `(SELECT string_agg(writer || ':' || seq, ' ') FROM ${LEDGER_TABLE}
    WHERE namespace = ${namespace} AND writer = ANY (${writers}::text[]))`;
}

function partsOf(by: string): [writer: string, seq: number] {
  const [writer, seq] = by.split(":");
  return [writer!, Number(seq)];
}

/** The writers of some entries, each named as `writer:seq`. */
export function writersOf(entries: readonly (string | null | undefined)[]): string[] {
  return [...new Set(entries.flatMap((by) => (by ? partsOf(by)[0] : [])))];
}

/**
 * Which entries Postgres holds. The stream's own ids could not tell:
 *   flush up to id 100 → Redis fails over to a replica at id 90 → a new write gets id 91 → it is taken for flushed
 */
export class Ledger {
  readonly #held: Map<string, number>;
  readonly #advanced = new Map<string, number>();

  constructor(text: string | null | undefined) {
    this.#held = new Map(text?.split(" ").map(partsOf));
  }

  holds(by: string): boolean {
    const [writer, seq] = partsOf(by);
    return seq <= (this.#held.get(writer) ?? 0);
  }

  /** Counts an entry as held from now on. False if it was already. */
  advance(by: string): boolean {
    if (this.holds(by)) return false;
    this.#held.set(...partsOf(by));
    this.#advanced.set(...partsOf(by));
    return true;
  }

  async save(db: Database, namespace: string): Promise<void> {
    if (this.#advanced.size === 0) return;
    await db.query(
      `INSERT INTO ${LEDGER_TABLE} (namespace, writer, seq) SELECT $1, * FROM unnest($2::text[], $3::int8[])
       ON CONFLICT (namespace, writer) DO UPDATE SET seq = excluded.seq, flushed_at = now()`,
      [namespace, [...this.#advanced.keys()], [...this.#advanced.values()]],
    );
  }
}

/** How many writes are set aside. Undefined if `setup` has not made their table. */
export async function countSetAside(db: Database, namespace: string): Promise<number | undefined> {
  const [exists] = await textRow(db, "SELECT to_regclass($1) IS NOT NULL", [SET_ASIDE_TABLE]);
  if (exists !== "t") return undefined;
  const [count] = await textRow(db, `SELECT count(*) FROM ${SET_ASIDE_TABLE} WHERE namespace = $1`, [namespace]);
  return Number(count);
}
