import { until } from "@tidemark/infra/kit";
import { startMemcached, startRedis, startRedisCluster, startSentinel } from "@tidemark/infra/stack";
import { type Layout, openStore } from "@tidemark/store";
import { onTestFinished } from "vitest";
import { isHit } from "../faults/infra-support.ts";
import { SHOP } from "../support.ts";

const timeout = "2s";
const addressOf = ({ port }) => `127.0.0.1:${port}`;

/** The config for independent servers of each kind. */
export const RINGS = {
  ring: { start: startRedis, of: (servers) => ({ redis: { ring: servers.map(addressOf), timeout } }) },
  memcached: {
    start: startMemcached,
    of: (servers) => ({ redis: undefined, memcached: { servers: servers.map(addressOf), timeout } }),
  },
};

async function startRing(kind) {
  const servers = await Promise.all([0, 1, 2].map(() => RINGS[kind].start()));
  return { config: RINGS[kind].of(servers), stop: () => Promise.all(servers.map((server) => server.stop())) };
}

/** Starts each kind of store, and gives the config that names it. */
export const STORES = {
  redis: async () => ({ config: {}, stop() {} }),
  async sentinel() {
    const { name, sentinels, stop } = await startSentinel();
    return { config: { redis: { sentinel: { name, nodes: sentinels.map(addressOf) }, timeout } }, stop };
  },
  async cluster() {
    const { nodes, stop } = await startRedisCluster({ replicas: 0 });
    return { config: { redis: { cluster: nodes.map(addressOf), timeout } }, stop };
  },
  ring: () => startRing("ring"),
  memcached: () => startRing("memcached"),
};

/** The shop, with only what every store can do. */
export const PLAIN_SHOP = {
  schema: SHOP.schema,
  keys: { ...SHOP.keys, product: { ...SHOP.keys.product, push: false } },
};

export async function opened(config) {
  const store = openStore(config);
  onTestFinished(() => store.close());
  await store.ready();
  return store;
}

export const keyIn = (layout: Layout, partition: number, key: string) => layout.prefix(partition, "f.00000000") + key;

export const USERS = Array.from({ length: 100 }, (_, i) => ({ id: i + 1 }));
export const readUsers = (cache, options?) => Promise.all(USERS.map((params) => cache.read("user", params, options)));

export async function untilUsersHit(cache) {
  const after = await cache.token();
  await until("every user is a hit", async () => (await readUsers(cache, { after })).every(isHit), 30_000);
}
