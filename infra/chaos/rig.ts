import { fileURLToPath } from "node:url";
import type { ConfigInput } from "@tidemark/key-schema";
import { Layout } from "@tidemark/store";
import { CLI, type Log, World } from "../kit/index.ts";
import type { Group } from "../stack/group.ts";
import {
  freePort,
  type Postgres,
  type Server,
  startKafka,
  startMemcached,
  startPostgres,
  startProxy,
  startRedis,
  startStandby,
  type TcpProxy,
} from "../stack/index.ts";
import { HOST } from "../stack/ports.ts";
import { keysOn, MAX_STALENESS_MS, RESTOCK_SQL, SCHEMA } from "./app.ts";
import type { ClientOptions } from "./client.ts";
import type { Dice } from "./dice.ts";
import { type ClientMessage, now } from "./history.ts";
import { beginSql, commit, JOURNAL_SCHEMA } from "./journal.ts";
import { Member, type MemberOptions } from "./member.ts";

import { type CacheServers, configOf, MarkWatcher, type StoreName } from "./stores.ts";

export const CLIENTS = 3;
const RING_SERVERS = 3;
const RING_PARTITIONS = 16;
const CLIENT = fileURLToPath(new URL("client.ts", import.meta.url));
const POSTGRES_SETTINGS = { wal_keep_size: "256MB", max_wal_size: "128MB", max_standby_streaming_delay: "1s" };

export interface RigOptions extends Pick<MemberOptions, "note" | "onCrash"> {
  log: Log;
  store: StoreName;
  /** Whether readers and appliers are processes of their own. Otherwise two processes each run every role. */
  apart?: boolean | undefined;
  dice: Dice;
  readsPerSecond: number;
  /** A Kafka to use, and never harm, in place of a private one. */
  kafkaBrokers?: string[] | undefined;
  onMessage(message: ClientMessage, client: number): void;
}

type Route = "servicePostgres" | "clientPostgres" | "clientReplica";

/** A whole deployment on private servers. The service, and the first client, reach them through proxies. */
export interface Rig {
  world: World;
  postgres: Postgres;
  replica: Postgres;
  /** One Redis, or the servers of a ring. */
  stores: Server[];
  kafka: { broker: Server; proxy: TcpProxy } | undefined;
  proxies: Record<Route, TcpProxy> & Record<"serviceStores" | "clientStores", TcpProxy[]>;
  marks: MarkWatcher;
  readers: Member[];
  appliers: Member[];
  clients: Member[];
  /** Commits statements that may touch every group. */
  change(sql: string, options?: { isDdl: boolean }): Promise<void>;
  /** The `tidemark` command, not yet started. */
  command(args: string[]): Member;
}

export function servicesOf({ readers, appliers }: Rig): Member[] {
  return [...new Set([...readers, ...appliers])];
}

/** Clients follow the address that a broker advertises, so this one advertises its proxy's. */
async function startProxiedKafka(group: Group): Promise<NonNullable<Rig["kafka"]>> {
  const [client, internal, controller] = [await freePort(), await freePort(), await freePort()];
  const proxy = await group.add(startProxy(client));
  const settings = {
    listeners: `CLIENT://${HOST}:${client},INTERNAL://${HOST}:${internal},CONTROLLER://${HOST}:${controller}`,
    "advertised.listeners": `CLIENT://${HOST}:${proxy.port},INTERNAL://${HOST}:${internal}`,
    "controller.quorum.voters": `0@${HOST}:${controller}`,
    "broker.heartbeat.interval.ms": 500,
    "broker.session.timeout.ms": 4000,
    "log.retention.check.interval.ms": 10_000,
  };
  return { broker: (await group.add(startKafka({ settings }))).nodes[0]!, proxy };
}

function through(proxy: TcpProxy, url: string): string {
  return url.replace(new RegExp(`${HOST}:\\d+`), `${HOST}:${proxy.port}`);
}

/** Starts the servers and sets Tidemark up. No member runs yet. Stopping `group` ends everything. */
export async function buildRig(group: Group, options: RigOptions): Promise<Rig> {
  const { log, store, dice, onMessage } = options;
  const startStore = (): Promise<Server> => group.add(store === "memcached" ? startMemcached() : startRedis());
  const [postgres, stores, kafka] = await Promise.all([
    group.add(startPostgres({ settings: POSTGRES_SETTINGS })),
    Promise.all(Array.from({ length: store === "redis" ? 1 : RING_SERVERS }, startStore)),
    log === "kafka" && !options.kafkaBrokers ? startProxiedKafka(group) : undefined,
  ]);
  const brokers = kafka ? [`${HOST}:${kafka.proxy.port}`] : options.kafkaBrokers;
  const servers = { store, addresses: stores.map(({ url }) => url) };
  const world = await World.create({
    schema: `${SCHEMA}; ${JOURNAL_SCHEMA}`,
    keys: keysOn(store),
    databaseUrl: postgres.url,
    redisUrl: stores[0]!.url,
    config: {
      ...configOf(servers, "5s"),
      maxStaleness: `${MAX_STALENESS_MS}ms`,
      partitions: store !== "redis" ? RING_PARTITIONS : log === "kafka" ? 4 : 2,
      ...(log === "kafka" && { kafka: { brokers, retention: "1m", topicConfig: { "segment.ms": 30_000 } } }),
    },
  });
  const change: Rig["change"] = async (sql, { isDdl } = { isDdl: false }) => {
    const db = await world.pool.connect();
    try {
      await db.query(`${beginSql()}; ${sql}`);
      onMessage({ receipts: await commit(db, undefined, isDdl) }, -1);
    } finally {
      db.release(true);
    }
  };
  await change(RESTOCK_SQL);
  await world.setup();
  const replica = await group.add(startStandby(postgres, { settings: POSTGRES_SETTINGS }));

  const proxyTo = ({ port }: Server): Promise<TcpProxy> => group.add(startProxy(port));
  const proxies = {
    servicePostgres: await proxyTo(postgres),
    serviceStores: await Promise.all(stores.map(proxyTo)),
    clientPostgres: await proxyTo(postgres),
    clientReplica: await proxyTo(replica),
    clientStores: await Promise.all(stores.map(proxyTo)),
  };
  const behind = (each: TcpProxy[]): CacheServers => ({
    store,
    addresses: each.map((proxy, i) => through(proxy, stores[i]!.url)),
  });
  const configFile = world.configFile({
    postgres: through(proxies.servicePostgres, world.databaseUrl),
    ...configOf(behind(proxies.serviceStores), "250ms"),
  });
  const command = (args: string[], name = args.join(" ")): Member =>
    new Member({ ...options, name, file: CLI, args: () => [...args, "--config", configFile] });
  const pair = (...role: string[]): Member[] =>
    ["a", "b"].map((name) => command(["run", ...role], `${role[0] ?? "service"} ${name}`));
  const readers = options.apart ? pair("reader") : pair();

  const markKeys = new Layout(world.name, world.config.partitions).marks;
  const marks = new MarkWatcher(servers, markKeys);
  world.defer(() => marks.close());
  const clientOf = (client: number): Member => {
    const route = (proxy: TcpProxy, url: string): string => (client === 0 ? through(proxy, url) : url);
    const config: ConfigInput = {
      ...world.input,
      ...configOf(client === 0 ? behind(proxies.clientStores) : servers, "500ms"),
      loads: { concurrency: 6 },
    };
    // A process that replaces a killed one inherits the reads that it owed.
    const readsPerSecond = options.readsPerSecond / CLIENTS;
    let since: number | undefined;
    const args = (): string[] => {
      const given: ClientOptions = {
        client,
        seed: dice.seed(),
        config,
        primaryUrl: route(proxies.clientPostgres, world.databaseUrl),
        replicaUrl: route(proxies.clientReplica, world.urlOn(replica.url)),
        databaseUrl: world.databaseUrl,
        servers,
        markKeys,
        readsPerSecond,
        since,
        syncs: client === 1,
      };
      return [JSON.stringify(given)];
    };
    const hear = (message: ClientMessage): void => {
      if ("batch" in message) since = (since ?? now()) + (1000 * message.batch.reads.length) / readsPerSecond;
      onMessage(message, client);
    };
    return new Member({ ...options, name: `client ${client}`, file: CLIENT, args, hear });
  };

  return {
    world,
    postgres,
    replica,
    stores,
    kafka,
    proxies,
    marks,
    readers,
    appliers: options.apart && log === "kafka" ? pair("applier") : readers,
    clients: Array.from({ length: CLIENTS }, (_, client) => clientOf(client)),
    change,
    command,
  };
}
