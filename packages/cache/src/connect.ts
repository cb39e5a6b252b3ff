import {
  explain,
  ignore,
  isLasting,
  type Logger,
  messageOf,
  sleep,
  TidemarkError,
  throttle,
  within,
} from "@tidemark/common";
import {
  type Config,
  type ConfigInput,
  compileConfig,
  encodeParams,
  entryKey,
  type Params,
  suggest,
  type Write,
  writablesOf,
  writeOf,
} from "@tidemark/key-schema";
import { type Figure, Reporter, toPrometheus } from "@tidemark/metrics";
import { Layout, openStore, type Store } from "@tidemark/store";
import type { Cache, ConnectOptions, Synced } from "./api.ts";
import { Calls } from "./calls.ts";
import { clientFigures } from "./client-figures.ts";
import { Freshness } from "./freshness.ts";
import { BYPASS_REASONS } from "./hit-test.ts";
import { Keyspace } from "./keyspace.ts";
import { Loads } from "./loading/loads.ts";
import { Primary } from "./loading/primary.ts";
import { QueryLoader, type ReadInner } from "./loading/query-loader.ts";
import { Replicas } from "./loading/replicas.ts";
import { RowLoader } from "./loading/row-loader.ts";
import { LocalTier } from "./local-tier.ts";
import { Lookup } from "./lookup.ts";
import type { Read } from "./read.ts";
import { ReadPath } from "./read-path.ts";
import { Sampler } from "./sampler.ts";
import { type Stats, totalOf } from "./stats.ts";
import { WriteBehind } from "./write-behind/index.ts";

const WARN_EVERY_MS = 60_000;
/** `connect` waits this long for its first connections, and goes on without those that are not there. */
const CONNECT_WAIT_MS = 2500;

/** Connects a client. It rejects on a bad config or wrong credentials, but not because a server is down. */
export async function connect<const Input extends ConfigInput>(
  input: Input,
  options: ConnectOptions<Input> = {},
): Promise<Cache<Input>> {
  checkArguments(input, options);
  const config = compileConfig(options.enabled === undefined ? input : { ...input, enabled: options.enabled }, [
    "postgres",
    "redis",
  ]);
  // Reading it throws if one of its variables is not set, which must come before any connection is open.
  if (writablesOf([...config.families.values()]).length > 0) config.writeBehind!.redis();
  const logger = options.logger ?? (await defaultLogger());
  const client = new Client(config, options as ConnectOptions, logger);
  await client.open();
  return client.api as unknown as Cache<Input>;
}

function checkArguments(input: unknown, options: object): void {
  if (typeof input !== "object" || input === null || input instanceof Promise) {
    const remedy = "Pass await loadConfig(), or what tidemark.config.ts exports.";
    throw new TidemarkError("USAGE", "connect takes a config.", remedy);
  }
  const known = ["loaders", "codecs", "enabled", "logger", "waitUntil"] satisfies (keyof ConnectOptions)[];
  for (const name of Object.keys(options).filter((each) => !(known as string[]).includes(each))) {
    throw new TidemarkError("USAGE", `${name} is not an option of connect.`, suggest(name, known));
  }
}

async function defaultLogger(): Promise<Logger> {
  const { pino } = await import("pino");
  return pino({ name: "tidemark", level: "warn" }, process.stderr) as Logger;
}

function spacesOf(config: Config, { loaders = {}, codecs = {} }: ConnectOptions): Keyspace[] {
  const own = [...config.families.values()]
    .filter((each) => each.kind === "query" && !each.sql)
    .map(({ name }) => name);
  for (const name of [...Object.keys(loaders), ...Object.keys(codecs)].filter((each) => !own.includes(each))) {
    throw new TidemarkError("USAGE", `${name} is not a family that takes a loader or a codec.`, suggest(name, own));
  }
  const layout = new Layout(config.namespace, config.partitions);
  const given = <T>(all: Record<string, T>, name: string): T | undefined =>
    Object.hasOwn(all, name) ? all[name] : undefined;
  return [...config.families].map(
    ([name, family]) => new Keyspace(family, layout, given(loaders, name), given(codecs, name) as never),
  );
}

/** Wires the client's parts together, and owns their lifetime. */
class Client {
  readonly api: Record<keyof Cache, unknown>;
  readonly #config: Config;
  readonly #logger: Logger;
  readonly #waitUntil: ConnectOptions["waitUntil"];
  readonly #spaces: Keyspace[];
  readonly #store: Store | undefined;
  readonly #primary: Primary;
  readonly #replicas: Replicas;
  readonly #local: LocalTier;
  readonly #freshness: Freshness;
  readonly #path: ReadPath;
  readonly #calls: Calls;
  readonly #behind: WriteBehind | undefined;
  readonly #reporter: Reporter | undefined;
  readonly #background = new Set<Promise<unknown>>();
  readonly #bypassReasons: Stats["bypassReasons"] = {};
  readonly #isDue = throttle(WARN_EVERY_MS);
  #closing: Promise<void> | undefined;

  constructor(config: Config, options: ConnectOptions, logger: Logger) {
    this.#config = config;
    this.#logger = logger;
    this.#waitUntil = options.waitUntil;
    const spaces = spacesOf(config, options);
    this.#spaces = spaces;
    const primary = new Primary(config);
    this.#primary = primary;
    const { clock } = primary;
    this.#replicas = new Replicas(config, primary);
    this.#store = config.enabled ? openStore(config, "client") : undefined;
    // A disabled client sends every read past Redis, so its lookup is never used.
    const lookup = new Lookup(this.#store!, (error) =>
      this.#warn("redis", {}, `Redis failed: ${messageOf(explain(error))}`),
    );
    const local = new LocalTier(spaces, clock, config.partitions);
    this.#local = local;
    const freshness = new Freshness(config, primary, lookup);
    this.#freshness = freshness;

    const loads = new Loads(config, this.#replicas);
    const readInner: ReadInner = (...args) => calls.readInner(...args);
    const loaders = new Map(
      spaces.map((space) => {
        const { family } = space;
        return [
          space,
          family.kind === "row"
            ? new RowLoader(space, family, loads)
            : new QueryLoader(space, family, loads, clock, readInner),
        ];
      }),
    );
    const sampler = new Sampler(config.verify, {
      reread: (read, demand) => path.reread(read, demand),
      sync: () => freshness.sync(),
      drop: (read) => this.#onMismatch(read),
    });
    const path: ReadPath = new ReadPath({
      config,
      spaces,
      clock,
      lookup,
      local,
      sampler,
      admission: loads.admission,
      load: (job) => loaders.get(job.read.space)!.load(job),
      onBypass: (read) => this.#onBypass(read),
      onMissingFilter: ({ family }) => this.#keep(primary.signal({ type: "backfill", family: family.id })),
      background: (work) => this.#keep(work),
    });
    this.#path = path;
    const calls: Calls = new Calls(spaces, path, local, freshness, config);
    this.#calls = calls;
    this.#behind = WriteBehind.open(config.writeBehind, spaces, loads);

    const figures = (): Figure[] => clientFigures(spaces, this.#bypassReasons);
    this.#reporter = this.#store && new Reporter(this.#store, "app", figures);

    const ifOpen =
      <Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>) =>
      async (...args: Args): Promise<Result> => {
        calls.requireOpen();
        return call(...args);
      };
    const writing = (op: Write["op"]) =>
      ifOpen((name: string, params: Params, values: unknown) => {
        const write = writeOf(calls.spaceOf(name).family, params, op, values);
        return this.#behind!.add(write);
      });
    this.api = {
      get: calls.get,
      getMany: calls.getMany,
      read: calls.read,
      increment: writing("add"),
      write: writing("set"),
      token: ifOpen(() => freshness.token()),
      sync: ifOpen((wait?: { timeoutMs?: number }) => freshness.sync(undefined, wait?.timeoutMs)),
      invalidate: ifOpen((name: string, params?: Params) => this.#invalidate(calls.spaceOf(name), params)),
      scope: freshness.run.bind(freshness),
      trace: freshness.trace.bind(freshness),
      maxAgeMs: freshness.boundMs,
      mirror: ifOpen(calls.mirror),
      stats: () => this.#stats(),
      metrics: () => toPrometheus(config.namespace, figures()),
      close: () => (this.#closing ??= this.#close()),
    };
  }

  async open(): Promise<void> {
    const store = this.#store;
    if (!store && !this.#behind) return;
    const hasLocal = this.#spaces.some((space) => space.family.local);
    const attempts = [
      this.#primary.position(),
      store?.ready(),
      this.#behind?.ready(),
      hasLocal && store?.subscribe((notice) => this.#local.hear(notice)),
    ];
    const outcomes = await Promise.allSettled(
      attempts.map((each) => within(CONNECT_WAIT_MS, Promise.resolve<unknown>(each), () => new Error("no answer"))),
    );
    for (const [i, outcome] of outcomes.entries()) {
      if (outcome.status === "fulfilled") continue;
      if (isLasting(outcome.reason)) {
        await this.#close();
        throw explain(outcome.reason);
      }
      const server = i === 0 ? "Postgres" : "Redis";
      this.#warn(
        server,
        { cause: messageOf(outcome.reason) },
        `${server} cannot be reached; trying again in the background`,
      );
    }
  }

  #invalidate({ family }: Keyspace, params: Params | undefined): Promise<Synced> {
    const keys = params === undefined ? undefined : [entryKey(family, encodeParams(family, params))];
    return this.#freshness.sync({ type: "invalidate", family: family.id, keys });
  }

  #onMismatch({ space, params, key }: Read): Promise<unknown> {
    const { name, id } = space.family;
    space.counters.mismatches++;
    const message = `a cached ${name} differed from a reload and was dropped; its loader reads something that invalidatedBy does not name`;
    this.#warn(`mismatch ${name}`, { family: name, params: params && Object.keys(params) }, message);
    return this.#freshness.sync({ type: "invalidate", family: id, keys: [key] });
  }

  #onBypass({ bypass, space, cells }: Read): void {
    const reason = bypass!;
    this.#bypassReasons[reason] = (this.#bypassReasons[reason] ?? 0) + 1;
    if (reason === "asked" || reason === "disabled" || reason === "token" || reason === "ambiguousKey") return;
    if (reason === "postgresUnseen" || reason === "otherDatabase" || reason === "stale") this.#primary.poll();
    const { name, id } = space.family;
    const problem = reason === "untracked" ? cells[0]!.view?.epochs?.families[id]?.problem : undefined;
    const topic = reason === "untracked" ? `${id} ${problem}` : reason;
    this.#warn(topic, { family: name, reason }, `reading Postgres: ${problem ?? BYPASS_REASONS[reason]}`);
  }

  #warn(topic: string, fields: object, message: string): void {
    if (this.#isDue(topic)) this.#logger.warn(fields, message);
  }

  #keep(work: Promise<unknown>): void {
    const kept: Promise<unknown> = work.catch(ignore).finally(() => this.#background.delete(kept));
    this.#background.add(kept);
    this.#waitUntil?.(kept);
  }

  #stats(): Stats {
    return {
      ...totalOf(this.#spaces.map((space) => space.counters)),
      bypassReasons: { ...this.#bypassReasons },
      families: Object.fromEntries(this.#spaces.map(({ family, counters }) => [family.name, { ...counters }])),
    };
  }

  async #close(): Promise<void> {
    this.#calls.close();
    const deadline = performance.now() + this.#config.loads.timeout;
    const isBusy = (): boolean => this.#path.pending + this.#background.size + (this.#behind?.pending ?? 0) > 0;
    while (isBusy() && performance.now() < deadline) await sleep(5);
    await this.#behind?.close();
    await this.#reporter?.close();
    this.#store?.close();
    await Promise.all([this.#primary.close(), this.#replicas.close()]);
  }
}
