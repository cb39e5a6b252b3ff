import { LOGS } from "@tidemark/infra/kit";
import { expect, test } from "vitest";
import { SHOP } from "../support.ts";
import { tapRedis } from "./redis-tap.ts";
import { BY_USER, failure, LOCAL, loadName, range, shop, USER, warm } from "./support.ts";

test.each(LOGS)("G1: on the %s log, notices drop what changed from the tier, and nothing else", async (log) => {
  const keys = {
    user: { ...USER, ...LOCAL },
    product: { ...SHOP.keys.product, ...LOCAL },
    name: { ...BY_USER, ...LOCAL },
  };
  const world = await shop(keys, {}, { log });
  const tap = await tapRedis(world);
  const cache = await world.connect({ loaders: { name: loadName } }, tap.config);
  for (const family in keys) for (const id of [1, 2]) await warm(cache, family, { id });
  await world.sql("UPDATE users SET name = 'new' WHERE id = 1; UPDATE products SET name = 'new' WHERE id = 1");
  const after = await cache.token();
  for (const family in keys) {
    expect(JSON.stringify(await warm(cache, family, { id: 1 }, { after }))).toContain('"new"');
  }

  const before = tap.count("mget");
  for (const family in keys) {
    const { source, ageMs } = await cache.read(family, { id: 2 });
    expect([source, ageMs >= 0 && ageMs < 10_000]).toEqual(["local", true]);
  }
  expect(tap.count("mget")).toBe(before);
});

test("the tier keeps to its bound in entries or bytes, under each policy", async () => {
  const bounds = {
    tinylfu: { maxEntries: 10 },
    lru: { maxEntries: 10 },
    lfu: { maxBytes: 8192 },
    fifo: { maxBytes: 8192 },
  };
  const family = ([policy, bound]) => [policy, { ...USER, local: { policy, ...bound } }];
  const world = await shop(Object.fromEntries(Object.entries(bounds).map(family)));
  const cache = await world.connect();
  const keys = range(100, 1).map((id) => ({ id }));
  for (const policy in bounds) {
    await warm(cache, policy, { id: 1 });
    for (const _ of [1, 2]) await cache.getMany(policy, keys);
    const answers = await Promise.all(keys.map((key) => cache.read(policy, key)));
    const held = answers.filter(({ source }) => source === "local").length;
    expect(held, policy).toBeGreaterThanOrEqual(5);
    expect(held, policy).toBeLessThanOrEqual(10);
  }
});

test("G5: a plain get of a key in the tier still checks its params, heeds its scope, and gives a copy", async () => {
  const world = await shop({ user: { ...USER, ...LOCAL }, byEmail: { ...SHOP.keys.userByEmail, ...LOCAL } });
  const cache = await world.connect();
  await warm(cache, "user", { id: 1 });
  await warm(cache, "byEmail", { email: "u1@example.com" });
  const before = cache.stats().localHits;
  for (const id of [1, "1", "+01", 1n, 1]) {
    const row = await cache.get("user", { id });
    expect(row.name).toBe("user 1");
    row.name = "mine";
  }
  expect(await cache.get("byEmail", { email: "u1@example.com" })).toMatchObject({ id: 1 });
  for (const params of [{ id: 1, page: 1 }, { page: 1 }, { id: true }, { id: [1] }, [1], null, 1]) {
    expect(await failure(cache.get("user", params))).toBe("BAD_PARAMS");
  }
  await cache.scope({ bypass: true }, () => cache.get("user", { id: 1 }));
  expect(cache.stats()).toMatchObject({ localHits: before + 6, bypassReasons: { asked: 1 } });
});

test("G2: a plain get is no in-process hit once the event loop has been blocked for maxStaleness", async () => {
  const world = await shop({ user: { ...USER, ...LOCAL, maxStaleness: "1s" } });
  const cache = await world.connect();
  await warm(cache, "user", { id: 1 });
  const before = cache.stats().localHits;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  await cache.get("user", { id: 1 });
  expect(cache.stats().localHits).toBe(before);
});
