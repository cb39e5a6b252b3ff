import { ignore, sharedRun } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { clientConfig, emitHeartbeat, type Position, readPosition, type Signal } from "@tidemark/postgres";
import type pg from "pg";
import { Clock } from "../clock.ts";
import { Connections } from "./connections.ts";
import { select } from "./statements.ts";

export const CLIENT_NAME = "tidemark_client";
const CONTROL_TIMEOUT_MS = 5000;
const LONGEST_POLL_MS = 2500;
const SHORTEST_POLL_MS = 100;

/** The client's side of the primary: connections for loads, and the clock that says which database they reach. */
export class Primary {
  readonly clock: Clock = new Clock();
  readonly #namespace: string;
  /** Apart from the loads' pool, so that a busy one never holds up a token or the clock. */
  readonly #control: Connections;
  readonly #loads: Connections;
  readonly #sources = new WeakMap<pg.PoolClient, string>();
  readonly #timer: NodeJS.Timeout;
  #polledAt = -Infinity;

  constructor(config: Config) {
    const options = clientConfig(config.postgres, config.postgres.url, CLIENT_NAME);
    this.#namespace = config.namespace;
    this.#control = new Connections(options, 2);
    this.#loads = new Connections(options, config.loads.concurrency);
    const bounds = [...config.families.values()].map((family) => family.maxStalenessMs / 4);
    this.#timer = setInterval(() => config.enabled && this.poll(), Math.min(LONGEST_POLL_MS, ...bounds)).unref();
  }

  /** A position after every commit that finished before the call. */
  readonly position: () => Promise<Position> = sharedRun(() => this.#ask(readPosition));

  /** The same, along with a heartbeat that will carry the marks past it. */
  readonly heartbeat: () => Promise<Position> = sharedRun(() => this.signal(undefined));

  signal(signal: Signal | undefined): Promise<Position> {
    return this.#ask((client) => emitHeartbeat(client, this.#namespace, signal));
  }

  /** Looks at the clock again soon, in the background. */
  poll(): void {
    const now = performance.now();
    if (now - this.#polledAt < SHORTEST_POLL_MS) return;
    this.#polledAt = now;
    this.position().catch(ignore);
  }

  #ask(query: (client: pg.PoolClient) => Promise<Position>): Promise<Position> {
    return this.#onCurrent(this.#control, CONTROL_TIMEOUT_MS, (client) => this.#observe(client, query));
  }

  async #observe(client: pg.PoolClient, query: (client: pg.PoolClient) => Promise<Position>): Promise<Position> {
    const sentAt = performance.now();
    const position = await query(client);
    this.#sources.set(client, position.source);
    this.clock.observe(position, sentAt);
    return position;
  }

  /** Runs a load's query, and says which database answered: the URL may lead elsewhere than it did a moment ago. */
  query<Row extends pg.QueryResultRow>(query: pg.QueryConfig, timeoutMs: number): Promise<Queried<Row>> {
    return this.#onCurrent(this.#loads, timeoutMs, async (client, discard) => {
      const source = this.#sources.get(client) ?? (await this.#observe(client, readPosition)).source;
      return { result: await select<Row>(client, query, discard), source };
    });
  }

  /** Once a new connection has reached another database, those still open to the old one are dropped. */
  async #onCurrent<T>(
    pool: Connections,
    timeoutMs: number,
    work: (client: pg.PoolClient, discard: () => void) => Promise<T>,
  ): Promise<T> {
    for (;;) {
      const done = await pool.use(timeoutMs, async (client, discard) => {
        if ((this.#sources.get(client) ?? this.clock.source) === this.clock.source)
          return { value: await work(client, discard) };
        return discard();
      });
      if (done) return done.value;
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all([this.#control.end(), this.#loads.end()]);
  }
}

export interface Queried<Row extends pg.QueryResultRow> {
  result: pg.QueryResult<Row>;
  source: string;
}
