import { ignore } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { connectDirect, type Database } from "@tidemark/postgres";

export type Session = Awaited<ReturnType<typeof connectDirect>>;

const BEGIN = [
  "BEGIN ISOLATION LEVEL READ COMMITTED",
  // G6. It gives way long before Postgres would look for a deadlock, and a frozen flusher's locks are taken from it.
  "SET LOCAL lock_timeout = '100ms'",
  "SET LOCAL statement_timeout = '10s'",
  "SET LOCAL idle_in_transaction_session_timeout = '2s'",
  "SET LOCAL jit = off",
  // A policy that would hide a row is an error, rather than a row that seems to be missing.
  "SET LOCAL row_security = off",
  // A violation must show at the statement that caused it.
  "SET CONSTRAINTS ALL IMMEDIATE",
  // The queue lets go of a batch once it is committed, so the commit must be on disk.
  "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'",
].join("; ");

export function openSession(config: Config): Promise<Session> {
  return connectDirect(config.postgres, "tidemark_flusher");
}

/** Commits `work`, or rolls it back if it throws. */
export async function inTransaction<T>(db: Database, work: () => Promise<T>): Promise<T> {
  await db.query(BEGIN);
  try {
    const result = await work();
    await db.query("COMMIT");
    return result;
  } catch (error) {
    await db.query("ROLLBACK").catch(ignore);
    throw error;
  }
}
