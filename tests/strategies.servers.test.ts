import type { Cache } from "@tidemark/cache";
import { until, World } from "@tidemark/infra/kit";
import type { Server } from "@tidemark/infra/stack";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { blocksOf, manual } from "./manual.ts";
import { SHOP } from "./support.ts";
import { BLOG, durableRedis } from "./write-behind/support.ts";

const AsyncFunction = (async () => {}).constructor;
const keys = parse(blocksOf("yaml", manual("strategies.md")).join(""));

let queue: Server;
let world: World;
let cache: Cache;
beforeAll(async () => {
  queue = await durableRedis();
  world = await World.start({ schema: SHOP.schema + BLOG.schema, keys, config: { writeBehind: { redis: queue.url } } });
  cache = await world.connect();
});
afterAll(async () => {
  await world?.close();
  await queue?.stop();
});

/** Runs a section's code as the page has it, and gives the named variables. */
function follow(section, names = "", client = cache) {
  const code = blocksOf("js", manual(`strategies.md#${section}`)).join("");
  // A busy machine may need more than the second that `sync` allows by default.
  const patient = new Proxy(client, {
    get: (_, name) => (name === "sync" ? () => client.sync({ timeoutMs: 20_000 }) : client[name]),
  });
  return new AsyncFunction("cache", "db", `${code}; return { ${names} };`)(patient, world.pool);
}

const commit = (sql) => world.sql(sql).then(() => cache.sync({ timeoutMs: 20_000 }));
const isStored = async (family, params) => (await world.redis.exists(world.keysOf(family, params).entry)) === 1;

test("read-through gives rows and lists", async () => {
  const { user, orders } = await follow("read-through", "user, orders");
  expect([user.email, orders.map(({ total }) => total)]).toEqual(["u1@example.com", [10, 20]]);
});

test("G1: cache-aside stores the app's own value until a commit changes it", async () => {
  expect(await follow("cache-aside", "spent")).toEqual({ spent: 30 });
  expect(await cache.get("spent", { userId: 1 }, { load: () => -1 })).toBe(30);
  await commit("INSERT INTO orders (user_id, total) VALUES (1, 5)");
  expect(await follow("cache-aside", "spent")).toEqual({ spent: 35 });
});

test("push makes a hit of a row that nobody has loaded", async () => {
  expect(await follow("push", "source")).toEqual({ source: "redis" });
});

test("G3: write-through shows a write to another client that has no token", async () => {
  const other = await world.connect();
  await world.hit(other, "user", { id: 1 });
  expect(await follow("write-through", "synced")).toEqual({ synced: true });
  expect(await other.get("user", { id: 1 })).toMatchObject({ name: "Ada" });
});

test("write-around drops the entry, and no cache stores none", async () => {
  await world.hit(cache, "user", { id: 1 });
  await follow("write-around");
  await world.caughtUp();
  expect(await isStored("user", { id: 1 })).toBe(false);
  expect(await follow("no-cache", "user")).toMatchObject({ user: { id: 1 } });
  expect(await isStored("user", { id: 1 })).toBe(false);
});

test("write-behind shows a write at once, and Postgres gets it", async () => {
  expect(await follow("write-behind", "post")).toMatchObject({ post: { views: 1 } });
  await until("it is flushed", async () => (await world.sql("SELECT views FROM posts WHERE id = 7"))[0].views === 1);
});

test("G7: TTL only outlives a commit and is not sampled, but expires and can be dropped", async () => {
  const sampling = await world.connect({}, { verify: 1 });
  const { count } = await follow("ttl-only", "count", sampling);
  await commit("INSERT INTO orders (user_id, total) VALUES (2, 5)");
  expect(await follow("ttl-only", "count", sampling)).toEqual({ count });
  await sampling.close();
  expect(sampling.stats()).toMatchObject({ loads: 1, mismatches: 0 });
  const leftMs = await world.redis.pttl(world.keysOf("orderCount", {}).entry);
  expect(leftMs > 0 && leftMs <= 30_000).toBe(true);

  await cache.invalidate("orderCount");
  expect(await follow("ttl-only", "count")).toEqual({ count: count + 1 });
});
