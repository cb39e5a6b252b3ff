import { codeOf, digest, TidemarkError } from "@tidemark/common";
import { textRow } from "@tidemark/postgres";
import type pg from "pg";

/** Whether each connection is a session of its own in Postgres. */
const ownSessions = new WeakMap<pg.PoolClient, boolean>();

/** What a prepared statement can fail with once DDL has changed its columns, or the types of its params. */
const MAY_BE_OUTDATED = /^(0A|22|26|42|XX)/;

/** A statement that `select` prepares where it can. */
export function preparable(text: string): { name: string; text: string } {
  return { name: `tidemark_${digest(text, 24)}`, text };
}

/** A pooler that shares its sessions cannot tell a client the id of its process in Postgres, and makes one up. */
async function probe(client: pg.PoolClient): Promise<boolean> {
  const [pid] = await textRow(client, "SELECT pg_backend_pid()");
  const isOwn = Number(pid) === (client as pg.PoolClient & { processID: number }).processID;
  ownSessions.set(client, isOwn);
  return isOwn;
}

/** Runs one statement. One that is no read, such as BEGIN or SET, would leave its mark on later loads. */
export async function select<Row extends pg.QueryResultRow>(
  client: pg.PoolClient,
  query: pg.QueryConfig,
  discard: () => void,
): Promise<pg.QueryResult<Row>> {
  const mayPrepare = query.name !== undefined && (ownSessions.get(client) ?? (await probe(client)));
  if (mayPrepare) {
    try {
      return await client.query<Row>(query);
    } catch (error) {
      if (!MAY_BE_OUTDATED.test(codeOf(error))) throw error;
    }
  }
  const result = await client.query<Row>({ ...query, name: undefined, queryMode: "extended" } as pg.QueryConfig);
  // It was the prepared statement that was at fault, and that goes with its connection.
  if (mayPrepare) discard();
  if (result.command === "SELECT") return result;
  discard();
  throw new TidemarkError("BAD_QUERY", `A loader ran ${result.command} through ctx.query.`, "Give it only a SELECT.");
}
