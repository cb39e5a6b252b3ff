import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Cache, type ConnectOptions, connect } from "@tidemark/cache";
import { awaitStatus, type Role, runService, setup } from "@tidemark/cli";
import { ignore, type Logger } from "@tidemark/common";
import {
  type Config,
  type ConfigInput,
  compileConfig,
  encodeParams,
  entryKey,
  type Params,
  partitionOf,
} from "@tidemark/key-schema";
import { loadKafka } from "@tidemark/log";
import { Layout, openStore } from "@tidemark/store";
import { Redis } from "ioredis";
import pg from "pg";
import { CLI, type Exit, Process } from "./process.ts";
import { until } from "./until.ts";

export const LOGS = ["direct", "kafka"] as const;
export type Log = (typeof LOGS)[number];

export interface WorldOptions {
  log?: Log;
  /** SQL that makes the app's tables. */
  schema?: string;
  keys: ConfigInput["keys"];
  /** Laid over the world's own config. A function gets the world's addresses, to route them through proxies. */
  config?: Partial<ConfigInput> | ((world: World) => Partial<ConfigInput>);
  /** Servers to use in place of those in DATABASE_URL, REDIS_URL and KAFKA_BROKERS. */
  databaseUrl?: string;
  redisUrl?: string;
  kafkaBrokers?: string[];
  /** What follows CREATE DATABASE and its name. */
  databaseOptions?: string;
}

export interface LogLine {
  level: string;
  message: string;
  fields: object;
}

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Use ./run, which starts the servers.`);
  return value;
}

/** A database, namespace, slot and topic of its own on real servers, and everything that was started on them. */
export class World {
  readonly name: string = `t${randomBytes(6).toString("hex")}`;
  readonly databaseUrl: string;
  readonly redisUrl: string;
  /** The config as a user would write it. */
  readonly input: ConfigInput;
  readonly config: Config;
  readonly pool: pg.Pool;
  /** All that the service and the clients in this process have logged. */
  readonly logs: LogLine[] = [];
  readonly logger: Logger;
  readonly #serverUrl: string;
  readonly #undo: (() => unknown)[] = [];
  #redis: Redis | undefined;

  private constructor(options: WorldOptions) {
    this.#serverUrl = options.databaseUrl ?? required("DATABASE_URL");
    this.databaseUrl = this.urlOn(this.#serverUrl);
    this.redisUrl = options.redisUrl ?? required("REDIS_URL");
    this.pool = new pg.Pool({ connectionString: this.databaseUrl, max: 8 });
    this.pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
    const line = (level: string) => (fields: object, message: string) => {
      if (process.env.TIDEMARK_TEST_LOG) console.log(level, message, fields);
      this.logs.push({ level, message, fields });
    };
    this.logger = { debug: ignore, info: line("info"), warn: line("warn"), error: line("error") };
    const brokers = (): string[] => options.kafkaBrokers ?? required("KAFKA_BROKERS").split(",");
    this.input = {
      namespace: this.name,
      postgres: this.databaseUrl,
      // A busy machine must not turn a test's hits into bypasses.
      redis: { url: this.redisUrl, timeout: "5s" },
      dashboard: { port: 0 },
      ...(options.log === "kafka" && { kafka: { brokers: brokers() }, partitions: 4 }),
      verify: 0,
      keys: options.keys,
      ...(typeof options.config === "function" ? options.config(this) : options.config),
    };
    this.config = compileConfig(this.input);
  }

  /** Makes the database and its tables. Tidemark is not set up yet. */
  static async create(options: WorldOptions): Promise<World> {
    const world = new World(options);
    await world.#onServer(`CREATE DATABASE ${world.name} ${options.databaseOptions ?? ""}`);
    world.defer(() => world.#removeData());
    await world.#orClose(async () => options.schema && world.sql(options.schema));
    return world;
  }

  /** Makes a world with Tidemark set up, running in this process, and fresh. */
  static async start(options: WorldOptions): Promise<World> {
    const world = await World.create(options);
    await world.#orClose(async () => {
      await world.setup();
      world.run();
      await world.caughtUp();
    });
    return world;
  }

  async #orClose(work: () => Promise<unknown>): Promise<void> {
    await work().catch(async (error: unknown) => {
      await this.close();
      throw error;
    });
  }

  /** This world's database on another server or port. */
  urlOn(serverUrl: string): string {
    return Object.assign(new URL(serverUrl), { pathname: this.name }).href;
  }

  /** A raw connection to `redisUrl`. */
  get redis(): Redis {
    this.#redis ??= new Redis(this.redisUrl, { protocol: 2 }).on("error", ignore);
    return this.#redis;
  }

  /** Runs when the world closes, last first. */
  defer(undo: () => unknown): void {
    this.#undo.push(undo);
  }

  // biome-ignore lint/suspicious/noExplicitAny: rows of any query
  async sql(text: string, values?: unknown[]): Promise<any[]> {
    return (await this.pool.query(text, values)).rows;
  }

  /** A connection of its own, for transactions. */
  async session(): Promise<pg.Client> {
    const client = new pg.Client(this.databaseUrl).on("error", ignore);
    await client.connect();
    this.defer(() => client.connection.stream.destroy());
    return client;
  }

  setup(overrides?: Partial<ConfigInput>): Promise<void> {
    return setup(compileConfig({ ...this.input, ...overrides }), { logger: this.logger });
  }

  /** Runs the service in this process. */
  run(role?: Role, overrides?: Partial<ConfigInput>): { done: Promise<void>; stop(): Promise<void> } {
    const stopping = new AbortController();
    const done = runService(compileConfig({ ...this.input, ...overrides }), {
      role,
      logger: this.logger,
      signal: stopping.signal,
    });
    done.catch((error: Error) => this.logger.error({}, error.message));
    const stop = (): Promise<void> => {
      stopping.abort();
      return done.catch(ignore);
    };
    this.#services.add(stop);
    this.defer(stop);
    return { done, stop };
  }

  readonly #services = new Set<() => Promise<void>>();

  /** Stops every service that runs in this process. */
  async stopService(): Promise<void> {
    await Promise.all([...this.#services].map((stop) => stop()));
  }

  /** Writes the config to a file. JSON is YAML. */
  configFile(overrides?: Partial<ConfigInput>): string {
    const dir = mkdtempSync(join(tmpdir(), "tidemark-"));
    this.defer(() => rmSync(dir, { recursive: true, force: true }));
    writeFileSync(join(dir, "tidemark.yaml"), JSON.stringify({ ...this.input, ...overrides }));
    return join(dir, "tidemark.yaml");
  }

  /** Starts the `tidemark` command in a process of its own. */
  spawn(args: string[], overrides?: Partial<ConfigInput>, env?: Record<string, string | undefined>): Process {
    const started = new Process(CLI, [...args, "--config", this.configFile(overrides)], { env });
    this.defer(() => started.kill());
    return started;
  }

  cli(args: string[], overrides?: Partial<ConfigInput>): Promise<Exit> {
    return this.spawn(args, overrides).exited;
  }

  async connect(options?: ConnectOptions, overrides?: Partial<ConfigInput>): Promise<Cache> {
    const cache = await connect<ConfigInput>({ ...this.input, ...overrides }, { logger: this.logger, ...options });
    this.defer(() => cache.close());
    return cache;
  }

  /** Waits until every family is cached and Redis holds every commit so far. */
  async caughtUp(timeoutMs = 30_000, overrides?: Partial<ConfigInput>): Promise<void> {
    const config = compileConfig({ ...this.input, ...overrides });
    const status = await awaitStatus(config, this.logger, timeoutMs, new AbortController().signal);
    if (status.fresh) return;
    const log = this.logs.slice(-10).map(({ message, fields }) => `\n${message} ${JSON.stringify(fields)}`);
    throw new Error(`Not fresh after ${timeoutMs} ms: ${JSON.stringify(status.fault)}${log.join("")}`);
  }

  /** Reads until the cache answers, and returns that hit's value. */
  async hit(cache: Cache, family: string, params: Params, timeoutMs?: number): Promise<unknown> {
    const isHit = async (): Promise<{ value: unknown } | false> => {
      const answer = await cache.read(family, params);
      return (answer.source === "redis" || answer.source === "local") && answer;
    };
    return (await until(`${family} is a hit`, isHit, timeoutMs)).value;
  }

  /** Where an entry, and its partition's mark and epochs, stand in Redis. */
  keysOf(name: string, params: Params): { entry: string; mark: string; epochs: string; partition: number } {
    const { namespace, partitions, families } = this.config;
    const family = families.get(name)!;
    const key = entryKey(family, encodeParams(family, params));
    const partition = partitionOf(family, key, partitions);
    const layout = new Layout(namespace, partitions);
    return {
      entry: layout.prefix(partition, family.id) + key,
      mark: layout.marks[partition]!,
      epochs: layout.epochs[partition]!,
      partition,
    };
  }

  async close(): Promise<void> {
    for (const undo of this.#undo.splice(0).reverse()) await undo();
  }

  async #onServer(text: string): Promise<void> {
    const client = new pg.Client({ connectionString: this.#serverUrl, connectionTimeoutMillis: 5000 }).on(
      "error",
      ignore,
    );
    await client.connect();
    await client.query(text).finally(() => client.end());
  }

  /** A test may have stopped its own servers for good, so what cannot be reached is left. */
  async #removeData(): Promise<void> {
    const { config, logger, name } = this;
    this.#redis?.disconnect();
    this.pool.end().catch(ignore);
    const dropDatabase = (): Promise<boolean> =>
      this.#onServer(`SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity WHERE datname = '${name}'`)
        .then(() => this.#onServer(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`))
        .then(
          () => true,
          (error: { code?: string }) => error.code !== "55006",
        );
    const clearRedis = async (): Promise<void> => {
      const store = openStore(config);
      await store
        .ready()
        .then(() => store.clear())
        .finally(() => store.close());
    };
    const deleteTopic = async (): Promise<void> => {
      const kafka = await loadKafka();
      await kafka.withAdmin(config, logger, (admin) => kafka.deleteTopic(admin, config));
    };
    await Promise.allSettled([
      until("the database is dropped", dropDatabase, 10_000),
      clearRedis(),
      config.usesKafka && deleteTopic(),
    ]);
  }
}
