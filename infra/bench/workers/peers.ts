import type { Redis } from "ioredis";
import type { KeyvStoreAdapter } from "keyv";
import type { Get } from "./load.ts";

export const TTL_MS = 3_600_000;

export interface PeerContext {
  redisUrl: string;
  /** Auto-pipelined for many callers and plain for one, since each is the faster there. */
  redis: Redis;
  keys: number;
}

export interface Peer {
  /** Never loads, so a miss fails the run. */
  get: Get;
  set(id: number, row: object): unknown;
}

type Open = (context: PeerContext) => Promise<Peer>;
type Keyv = import("keyv").Keyv;

export const keyOf = (id: number): string => `item:${id}`;

// Keyv's own serialiser revives buffers, which makes it several times slower than plain JSON.
async function keyvOn(store: KeyvStoreAdapter): Promise<Keyv> {
  const { Keyv } = await import("keyv");
  return new Keyv({ store, useKeyPrefix: false, serialize: JSON.stringify, deserialize: JSON.parse });
}

async function keyvOnNodeRedis({ redisUrl }: PeerContext): Promise<Keyv> {
  const { default: KeyvRedis } = await import("@keyv/redis");
  return keyvOn(new KeyvRedis(redisUrl));
}

function keyvOnIoredis({ redis }: PeerContext): Promise<Keyv> {
  const store = {
    opts: {},
    get: (key: string) => redis.get(key),
    set: (key: string, value: string) => redis.set(key, value, "PX", TTL_MS),
    delete: (key: string) => redis.del(key),
    clear: () => redis.flushdb(),
  };
  return keyvOn(store as unknown as KeyvStoreAdapter);
}

async function keyvInMemory(): Promise<Keyv> {
  const { Keyv } = await import("keyv");
  return new Keyv({ useKeyPrefix: false, serialize: undefined, deserialize: undefined });
}

function byKey(cache: { get(key: string): unknown; set(key: string, value: object): unknown }): Peer {
  return { get: (id) => cache.get(keyOf(id)), set: (id, row) => cache.set(keyOf(id), row) };
}

function cacheManager(store: (context: PeerContext) => Promise<Keyv>): Open {
  return async (context) => {
    const { createCache } = await import("cache-manager");
    return byKey(createCache({ stores: [await store(context)], ttl: TTL_MS }));
  };
}

function cacheable(store: (context: PeerContext) => Promise<Keyv>): Open {
  return async (context) => {
    const { Cacheable } = await import("cacheable");
    return byKey(new Cacheable({ primary: await store(context), ttl: TTL_MS, stats: false }));
  };
}

function bentocache(tier: "redis" | "memory"): Open {
  return async ({ redis, keys }) => {
    const { BentoCache, bentostore } = await import("bentocache");
    const { memoryDriver } = await import("bentocache/drivers/memory");
    const { redisDriver } = await import("bentocache/drivers/redis");
    const store =
      tier === "redis"
        ? bentostore().useL2Layer(redisDriver({ connection: redis }))
        : bentostore().useL1Layer(memoryDriver({ serialize: false, maxItems: 2 * keys }));
    const cache = new BentoCache({ default: "store", stores: { store }, ttl: TTL_MS }).use("store");
    return { get: (id) => cache.get({ key: keyOf(id) }), set: (id, value) => cache.set({ key: keyOf(id), value }) };
  };
}

function asyncCacheDedupe(tier: "redis" | "memory"): Open {
  return async ({ redis, keys }) => {
    const { createCache } = await import("async-cache-dedupe");
    const storage =
      tier === "redis" ? { type: tier, options: { client: redis } } : { type: tier, options: { size: 2 * keys } };
    const unread = new Map<string, object>();
    const cache = createCache({ ttl: TTL_MS / 1000, storage }).define("item", async (id: string) => unread.get(id));
    return {
      get: (id) => cache.item(`${id}`),
      async set(id, row) {
        unread.set(`${id}`, row);
        await cache.item(`${id}`);
        unread.delete(`${id}`);
      },
    };
  };
}

const ioredis: Open = async ({ redis }) => ({
  get: async (id) => JSON.parse((await redis.get(keyOf(id)))!),
  set: (id, row) => redis.set(keyOf(id), JSON.stringify(row), "PX", TTL_MS),
});

/** Each with its cheapest read. Those in memory hand every caller the same object, where Tidemark makes a copy. */
export const PEERS = {
  redis: {
    ioredis,
    bentocache: bentocache("redis"),
    "cache-manager on ioredis": cacheManager(keyvOnIoredis),
    "cache-manager on node-redis": cacheManager(keyvOnNodeRedis),
    "cacheable on ioredis": cacheable(keyvOnIoredis),
    "cacheable on node-redis": cacheable(keyvOnNodeRedis),
    "async-cache-dedupe": asyncCacheDedupe("redis"),
  },
  memory: {
    bentocache: bentocache("memory"),
    "cache-manager": cacheManager(keyvInMemory),
    cacheable: cacheable(keyvInMemory),
    "cacheable's CacheableMemory": async () => {
      const { CacheableMemory } = await import("cacheable");
      return byKey(new CacheableMemory({ ttl: TTL_MS, useClone: false, storeHashSize: 1 }));
    },
    "async-cache-dedupe": asyncCacheDedupe("memory"),
    "lru-cache": async ({ keys }) => {
      const { LRUCache } = await import("lru-cache");
      return byKey(new LRUCache<string, object>({ max: 2 * keys }));
    },
    // The least that G2 and G5 ask of a hit.
    "a Map, a clock and a copy": async () => {
      const { rowMakerOf } = await import("../../../packages/cache/src/values/row-makers.ts");
      const rows = new Map<number, object>();
      let copy: (row: object) => object;
      return {
        get: (id) => Promise.resolve(performance.now() < TTL_MS ? copy(rows.get(id)!) : undefined),
        set(id, row) {
          copy ??= rowMakerOf(Object.keys(row)).copy;
          rows.set(id, copy(row));
        },
      };
    },
  },
} satisfies Record<string, Record<string, Open>> as Record<"redis" | "memory", Record<string, Open>>;
