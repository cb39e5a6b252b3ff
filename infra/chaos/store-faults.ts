import { ignore, sleep } from "@tidemark/common";
import { openStore } from "@tidemark/store";
import { Redis } from "ioredis";
import { MemcacheClient } from "memcache-client";
import type { Server } from "../stack/index.ts";
import { between, type Fault, insist, linkFaults, type Scene, serverFaults } from "./scene.ts";
import type { StoreName } from "./stores.ts";

const server = ({ stores, target }: Scene): Server => stores[target]!;

function onRedis(what: string, work: (redis: Redis, scene: Scene) => Promise<unknown>): Fault {
  return (scene) =>
    insist(what, () => {
      const redis = new Redis(server(scene).url, { protocol: 2, retryStrategy: null }).on("error", ignore);
      return work(redis, scene).finally(() => redis.disconnect());
    });
}

function onMemcached(what: string, commands: (scene: Scene) => Promise<string[]>): Fault {
  return (scene) =>
    insist(what, async () => {
      const client = new MemcacheClient({ server: server(scene).url });
      const text = (await commands(scene)).map((command) => `${command} noreply\r\n`).join("");
      await client.send(`${text}version\r\n`).finally(() => client.shutdown());
    });
}

const redisCall = (command: string, ...args: string[]): Fault =>
  onRedis(command, (redis) => redis.call(command, ...args));

const limitMemory = (policy: string): Fault =>
  between(
    redisCall("CONFIG", "SET", "maxmemory-policy", policy, "maxmemory", "1"),
    redisCall("CONFIG", "SET", "maxmemory", "0"),
  );

const ON_REDIS: Record<string, Fault> = {
  async "redis.rollBack"(scene) {
    await redisCall("SAVE")(scene);
    // Less than maxStaleness, so that the restored marks still pass the hit test.
    await sleep(scene.dice.between(100, 1500));
    await server(scene).kill();
    await server(scene).start();
  },
  "redis.flush": redisCall("FLUSHALL"),
  "redis.flushScripts": redisCall("SCRIPT", "FLUSH"),
  "redis.dropSubscribers": redisCall("CLIENT", "KILL", "TYPE", "pubsub"),
  "redis.full": limitMemory("noeviction"),
  "redis.evictAll": limitMemory("allkeys-random"),
  "redis.evictSome": onRedis("keys are evicted", async (redis, { dice }) => {
    const doomed = (await redis.keys("*")).filter(() => dice.oneIn(4));
    if (doomed.length > 0) await redis.del(doomed);
  }),
};

const ON_MEMCACHED: Record<string, Fault> = {
  "memcached.flush": onMemcached("it is flushed", async () => ["flush_all"]),
  "memcached.evictSome": onMemcached("keys are evicted", async ({ world, dice }) => {
    const store = openStore(world.config);
    const keys: string[] = [];
    try {
      await store.ready();
      for await (const page of store.scan()) keys.push(...page);
    } finally {
      store.close();
    }
    return keys.filter(() => dice.oneIn(4)).map((key) => `delete ${key}`);
  }),
};

/** The server stays away until every client hits without it. */
function leaving(harm: Fault, heal: Fault): Fault {
  return (scene) => between(harm, heal)({ ...scene, hold: () => scene.awaitHits().then(scene.hold) });
}

const start: Fault = (scene) => insist("the server starts", () => server(scene).start());

const ON_A_RING: Record<string, Fault> = {
  "ring.leaveByCrash": leaving((scene) => server(scene).kill(), start),
  // A Redis saves its data as it stops, and comes back with them.
  "ring.leaveByShutdown": leaving((scene) => server(scene).shutdown(), start),
  "ring.leaveByFreeze": leaving(
    (scene) => server(scene).freeze(),
    (scene) => server(scene).thaw(),
  ),
  "ring.leaveTheServiceOnly": leaving(
    ({ proxies, target }) => proxies.serviceStores[target]!.blackhole(),
    ({ proxies, target }) => proxies.serviceStores[target]!.heal(),
  ),
  "ring.leaveAllButOne": leaving(
    (scene) => Promise.all(scene.stores.map((each) => each === server(scene) || each.kill())),
    (scene) => Promise.all(scene.stores.map((_, target) => start({ ...scene, target }))),
  ),
};

/** What can befall the cache's servers, and the links to them. */
export function storeFaults(store: StoreName): Record<string, Fault> {
  const name = store === "memcached" ? store : "redis";
  return {
    ...serverFaults(name, server),
    ...linkFaults(`service.${name}`, ({ proxies, target }) => [proxies.serviceStores[target]!]),
    ...linkFaults(`client.${name}`, ({ proxies, target }) => [proxies.clientStores[target]!]),
    ...(store === "memcached" ? ON_MEMCACHED : ON_REDIS),
    ...(store !== "redis" && ON_A_RING),
  };
}
