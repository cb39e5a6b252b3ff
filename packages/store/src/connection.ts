import { messageOf, secretOf, TidemarkError, tlsOptions } from "@tidemark/common";
import type { RedisConfig } from "@tidemark/key-schema";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { addressOf, type Dialer, Link, SILENCE_MS } from "./link.ts";

export type Client = Redis | Cluster;
/** `database` overrides the one in the URL. */
export type RedisAddress = RedisConfig & { database?: number | undefined };

async function createClient(config: RedisAddress): Promise<Client> {
  const url = config.url === undefined ? undefined : URL.parse(config.url);
  if (url === null) throw new TidemarkError("CONFIG", "The redis URL is not valid.", "Percent-encode its password.");
  const password = config.password && (await secretOf(config.password));
  const tls = tlsOptions(config.tls ?? url?.protocol === "rediss:");
  const common = {
    username: config.username ?? (decodeURIComponent(url?.username ?? "") || undefined),
    password: password ?? (decodeURIComponent(url?.password ?? "") || undefined),
    tls,
    protocol: 2,
    keepAlive: 10_000,
    connectTimeout: SILENCE_MS,
    socketTimeout: Math.max(SILENCE_MS, config.timeout),
    // A command sent again could revive a stamp that was deleted in between.
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    maxLoadingRetryTime: 250,
    disableClientInfo: true,
  } satisfies RedisOptions;
  const once = { lazyConnect: true, enableOfflineQueue: false };

  if (config.cluster) {
    return new Cluster(config.cluster.map(addressOf), {
      ...once,
      redisOptions: common,
      clusterRetryStrategy: () => null,
      slotsRefreshInterval: 1000,
      maxRedirections: 4,
      retryDelayOnFailover: 0,
      retryDelayOnClusterDown: 0,
      retryDelayOnTryAgain: 10,
    });
  }
  const single = { ...common, ...once, retryStrategy: null };
  if (url) {
    const { host } = addressOf(`${url.hostname}:`);
    const db = config.database ?? Number(url.pathname.slice(1) || 0);
    return new Redis({ ...single, host, port: Number(url.port || 6379), db });
  }
  const sentinel = config.sentinel!;
  return new Redis({
    ...single,
    db: config.database ?? 0,
    name: sentinel.name,
    sentinels: sentinel.nodes.map(addressOf),
    sentinelUsername: sentinel.username,
    sentinelPassword: sentinel.password,
    sentinelTLS: tls,
    enableTLSForSentinelMode: Boolean(tls),
    sentinelCommandTimeout: SILENCE_MS,
    sentinelRetryStrategy: () => null,
    failoverDetector: true,
  });
}

export function primariesOf(client: Client): Redis[] {
  return client instanceof Cluster ? client.nodes("master") : [client];
}

/** The fields of an answer to INFO. */
export function parseInfo(text: string): Record<string, string> {
  return Object.fromEntries([...text.matchAll(/^(\w+):(.*?)\r?$/gm)].map(([, name, value]) => [name!, value!]));
}

/** A Cluster client dials each node on first use, and fails every other command for that node until it answers. */
async function connectAll(client: Client): Promise<void> {
  await client.connect();
  if (client instanceof Cluster) await Promise.allSettled(client.nodes("master").map((node) => node.info("cluster")));
  // If its own SELECT fails, ioredis only emits the error, and would go on in database 0.
  else if (client.options.db) await client.select(client.options.db);
}

/** Keeps one ioredis client connected. */
export class Connection extends Link<Client> {
  constructor(config: RedisAddress, timeoutMs?: number, onReady?: (client: Client) => Promise<unknown>) {
    const dialer: Dialer<Client> = {
      server: "Redis",
      create: () => createClient(config),
      async open(client, onEnd, onError) {
        // A Cluster client keeps dialling nodes with the password that it was made with.
        client.on("error", onError).on("node error", onError).once("end", onEnd);
        await connectAll(client);
        await onReady?.(client);
      },
      destroy: (client) => client.disconnect(),
      // This server has been demoted, or the credentials have lapsed.
      isSpent: (error) => /^(READONLY|NOAUTH|WRONGPASS|MASTERDOWN)/.test(messageOf(error)),
    };
    super(dialer, timeoutMs);
  }
}
