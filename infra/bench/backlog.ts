import { within } from "@tidemark/common";
import type { Bench } from "./bench.ts";
import { createTable, type Database, type Shape, startDatabase, USUAL_SHAPE } from "./database.ts";

/** What a change does in Redis. Each has a table of its own. */
export const TABLES = { DEL: "dropped", SET: "pushed" } as const;
export type Effect = keyof typeof TABLES;

/** Updates of the rows from 1 to `changes`, in that order. */
export interface Backlog {
  effect: Effect;
  changes: number;
  perTransaction: number;
}

/** Tidemark gives up a replication connection that has been silent for 10 s. */
const LONGEST_FREEZE_MS = 9000;
/** Postgres leaves an unchanged value of this size out of the WAL, so the backlog rewrites it. */
const TOASTED_BYTES = 2000;

let tags = 0;

/** A Postgres for one contender alone, so that none has to read past another's WAL. */
export async function startSource(bench: Bench, rows: number, shape: Shape = USUAL_SHAPE): Promise<Database> {
  const database = await startDatabase(bench);
  for (const table of Object.values(TABLES)) await createTable(database, table, rows, shape);
  const body = shape.bytes > TOASTED_BYTES ? ", body = body || ''" : "";
  for (const table of Object.values(TABLES)) {
    // The last commit flushes them all, and only flushed WAL is streamed.
    await database.pool.query(`
      CREATE PROCEDURE update_${table}(changes int, step int, new_tag text) LANGUAGE plpgsql
      AS $$ BEGIN
        FOR low IN 1..changes BY step LOOP
          IF low + step <= changes THEN SET LOCAL synchronous_commit = off; END IF;
          IF step = 1 THEN UPDATE ${table} SET tag = new_tag ${body} WHERE id = low;
          ELSE UPDATE ${table} SET tag = new_tag ${body} WHERE id = ANY(ARRAY(SELECT generate_series(low, least(changes, low + step - 1))));
          END IF;
          COMMIT;
        END LOOP;
      END $$`);
  }
  return database;
}

/** Returns the tag that the rows now hold. */
export async function writeBacklog({ pool }: Database, { effect, changes, perTransaction }: Backlog): Promise<string> {
  const tag = `tag-${`${++tags}`.padStart(6, "0")}`;
  await pool.query(`CALL update_${TABLES[effect]}(${changes}, ${perTransaction}, '${tag}')`);
  return tag;
}

export async function walsenderOf({ pool }: Database): Promise<number> {
  const { rows } = await pool.query<{ pid: number }>("SELECT pid FROM pg_stat_replication");
  if (rows.length !== 1) throw new Error(`${rows.length} walsenders are running, where one should be.`);
  return rows[0]!.pid;
}

/**
 * Runs `work` with the walsender suspended. The contender stays warm and connected, so no start-up is timed; and
 * nothing is decoded ahead into socket buffers, as it would be if the contender itself were suspended.
 */
export async function withoutStreaming<T>(database: Database, work: () => Promise<T>): Promise<T> {
  const pid = await walsenderOf(database);
  process.kill(pid, "SIGSTOP");
  try {
    const tooSlow = (): Error =>
      new Error("The backlog took too long to write. Use a quieter machine or a lower --scale.");
    return await within(LONGEST_FREEZE_MS, work(), tooSlow);
  } finally {
    process.kill(pid, "SIGCONT");
  }
}
