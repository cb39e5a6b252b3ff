import { ignore } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { AS_TEXT, clientConfig, lsnSql, textRow } from "@tidemark/postgres";
import type pg from "pg";
import { Breaker } from "../breaker.ts";
import { Connections, isOutage } from "./connections.ts";
import { CLIENT_NAME, type Primary, type Queried } from "./primary.ts";
import { select } from "./statements.ts";

/** An LSN means the same on two servers only within one cluster, database and timeline. */
const historySql = (timeline: string): string =>
  `concat_ws(' ', (SELECT system_identifier FROM pg_control_system()), current_database(), ${timeline})`;

const PRIMARY_SQL = `SELECT ${historySql("('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::int")}`;
const REPLICA_SQL = `SELECT pg_is_in_recovery(), ${lsnSql("pg_last_wal_replay_lsn()")},
  ${historySql("(SELECT timeline_id FROM pg_control_checkpoint())")}`;

const FAILURES_TO_OPEN = 2;

/** Sends a load to a read replica that is known to be far enough along, and otherwise to the primary. */
export class Replicas {
  readonly #primary: Primary;
  readonly #replicas: { connections: Connections; breaker: Breaker }[];
  #turn = 0;
  #history: { source: string; text: string } | undefined;

  constructor(config: Config, primary: Primary) {
    this.#primary = primary;
    this.#replicas = (config.postgres.replicas ?? []).map((url) => ({
      connections: new Connections(clientConfig(config.postgres, url, CLIENT_NAME), config.loads.concurrency),
      breaker: new Breaker(FAILURES_TO_OPEN),
    }));
  }

  /** `needed` is the version that a replica must have replayed, or Infinity for the primary. */
  async query<Row extends pg.QueryResultRow>(
    query: pg.QueryConfig,
    needed: number,
    timeoutMs: number,
  ): Promise<Queried<Row>> {
    for (let left = needed === Infinity ? 0 : this.#replicas.length; left > 0; left--) {
      const { connections, breaker } = this.#replicas[this.#turn++ % this.#replicas.length]!;
      if (!breaker.allows()) continue;
      // The primary has the last word on any error: a replica also cancels queries that conflict with its replay.
      const queried = await this.#onReplica<Row>(connections, query, needed, timeoutMs / 2).then(
        (answer) => {
          breaker.succeeded();
          return answer;
        },
        (error: unknown) => (isOutage(error) ? breaker.failed() : ignore()),
      );
      if (queried) return queried;
    }
    return this.#primary.query(query, timeoutMs);
  }

  async #onReplica<Row extends pg.QueryResultRow>(
    connections: Connections,
    query: pg.QueryConfig,
    needed: number,
    timeoutMs: number,
  ): Promise<Queried<Row> | undefined> {
    if (this.#history?.source !== this.#primary.clock.source) {
      const asked = { text: PRIMARY_SQL, rowMode: "array", types: AS_TEXT };
      const { result, source } = await this.#primary.query<[string]>(asked, timeoutMs);
      this.#history = { source, text: result.rows[0]![0] };
    }
    const { source, text } = this.#history;
    return connections.use(timeoutMs, async (client, discard) => {
      const [isStandby, replayed, history] = await textRow(client, REPLICA_SQL);
      if (isStandby !== "t" || history !== text) return undefined;
      // Guard 6, replica. The check is a statement of its own, so that the load's snapshot is taken after it:
      //   commit → DEL → miss → load reads a replica that lacks the commit → fill
      if (Number(replayed) < needed) return undefined;
      return { result: await select<Row>(client, query, discard), source };
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#replicas.map(({ connections }) => connections.end()));
  }
}
