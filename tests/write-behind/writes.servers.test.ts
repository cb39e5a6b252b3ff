import { doctor, setupScript, teardown } from "@tidemark/cli";
import { readStatus } from "@tidemark/dashboard";
import { until } from "@tidemark/infra/kit";
import { startRedis } from "@tidemark/infra/stack";
import { compileConfig } from "@tidemark/key-schema";
import { openStore } from "@tidemark/store";
import { Redis } from "ioredis";
import { afterAll, expect, test } from "vitest";
import { redis as command } from "../../infra/stack/testing.ts";
import { bare, owned } from "../support.ts";
import { BLOG, blog, durableRedis } from "./support.ts";

const redis = await durableRedis();
afterAll(() => redis.stop());

test("G5: pending writes of every type read as Postgres gives them after the flush", async () => {
  const { world, cache, drained, setAside } = await blog(redis.url);
  const tag = "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11";
  await cache.increment("post", { id: 1 }, { views: 7, big: 2n ** 62n, price: "123456789012345678901234.5" });
  await cache.write("post", { id: 1 }, { views: null, title: "a\t'\"\\é\n", mood: "loud", hidden: true, tag });
  await cache.write("post", { id: 1 }, { seen: "2027-01-02T10:00:00.120+02:00", day: "2027-03-04" });
  await cache.increment("post", { id: "1" }, { views: -2, big: 1, price: -0.6 });
  await cache.write("post", { id: 2 }, { price: 3, seen: new Date(10_000), title: null });
  const ids = [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 0 }];
  const pending = await (await world.connect()).getMany("post", ids);
  expect(pending[0]).toMatchObject({ views: -2, big: "4611686018427387905", price: "123456789012345678901233.90" });
  expect(await cache.getMany("post", ids, { bypass: true })).toStrictEqual(pending);
  expect(await (await world.connect({ enabled: false })).getMany("post", ids)).toStrictEqual(pending);
  expect(await cache.get("post", { id: 1 }, { pending: false })).toMatchObject({ views: 0, title: "post 1" });

  await world.stopService();
  world.run();
  await drained();
  expect(await setAside()).toEqual([]);
  expect([...(await world.sql("SELECT * FROM posts WHERE id <= 3 ORDER BY id")), null]).toStrictEqual(pending);
  expect(await cache.getMany("post", ids)).toStrictEqual(pending);
});

test("a bad write fails at the call, with its cause, and queues nothing", async () => {
  const { cache, queue } = await blog(redis.url);
  const id = { id: 1 };
  for (const [call, code, message] of [
    [cache.increment("post", id, { view: 1 }), "BAD_VALUE", /Did you mean views/],
    [cache.increment("post", id, { views: 1.5 }), "BAD_VALUE", /Pass a safe integer/],
    [cache.increment("post", id, { views: null }), "BAD_VALUE", /views/],
    [cache.increment("post", id, { price: Number.NaN }), "BAD_VALUE", /finite decimal/],
    [cache.increment("post", id, { title: 1 }), "BAD_VALUE", /cannot add to title/],
    [cache.write("post", id, { id: 2 }), "BAD_VALUE", /keyed by id/],
    [cache.write("post", id, { title: undefined }), "BAD_VALUE", /title/],
    [cache.write("post", id, { title: "x".repeat(300_000) }), "BAD_VALUE", /at most 256 KiB/],
    [cache.write("post", id, {}), "BAD_VALUE", /nothing to write/],
    [cache.write("post", { id: "x" }, { views: 1 }), "BAD_PARAMS", /param id/],
    [cache.write("page", id, { views: 1 }), "USAGE", /not a write-behind family/],
    [cache.write("pots", id, { views: 1 }), "UNKNOWN_FAMILY", /Did you mean post/],
  ].map(([call, ...rest]) => [call.catch((error) => error), ...rest])) {
    expect(await call).toMatchObject({ code, message: expect.stringMatching(message) });
  }
  expect((await queue.backlog()).pending).toBe(0);
});

test("a full queue takes what fits, refuses the rest, and has room again after a flush", async () => {
  const { world, cache, view, stored, drained } = await blog(redis.url, { queue: { maxPending: 10 } });
  await Promise.all(Array.from({ length: 7 }, () => view()));
  const outcomes = await Promise.allSettled(Array.from({ length: 12 }, () => view()));
  expect(outcomes.map((each) => each.reason?.code)).toEqual([...Array(3), ...Array(9).fill("OVERLOADED")]);
  world.run("flusher");
  await drained();
  void view();
  await cache.close();
  await drained();
  expect(await stored()).toBe(11);
});

test("no outer entry or public response keeps pending writes, and a committed read stays cacheable", async () => {
  const { cache, view } = await blog(redis.url);
  const page = (id, options) =>
    cache.read("page", { id }, { load: async (ctx) => (await ctx.get("post", { id }, options)).views });
  const traced = (options) =>
    cache.trace(async (trace) => {
      await cache.get("post", { id: 1 }, options);
      return { digest: trace.digest(), footing: trace.footing() };
    });
  expect((await page(1)).value).toBe(0);
  const before = await traced();
  await view();
  expect((await page(1)).value).toBe(1);
  await view();
  expect((await page(1)).value).toBe(2);
  const after = await traced();
  expect([before.footing, after.footing, after.digest === before.digest]).toEqual([undefined, undefined, false]);

  await view(2);
  await page(2, { pending: false });
  expect(await page(2, { pending: false })).toMatchObject({ value: 0, source: "redis" });
  expect((await traced({ pending: false })).footing).toBeDefined();
});

test("only the writes that Postgres rejects are set aside, and the operator can list, retry and discard them", async () => {
  const { world, cache, view, stored, setAside, drained } = await blog(redis.url);
  await Promise.all([
    ...Array.from({ length: 600 }, (_, i) => view(i + 1)),
    ...Array.from({ length: 4 }, () => cache.increment("post", { id: 1 }, { stock: -1 })),
    view(5000),
    cache.write("post", { id: 2 }, { title: "far too long" }),
    cache.increment("post", { id: 2 }, { price: "0.001" }),
    view(1),
  ]);
  world.run("flusher");
  await drained();
  expect(await setAside()).toEqual(["23514", "NO_ROW", "22001", "SCALE"]);
  expect(await world.sql("SELECT sum(views)::int AS views, min(stock) FROM posts")).toEqual([{ views: 601, min: 0 }]);
  const store = openStore(world.config);
  world.defer(() => store.close());
  expect(await readStatus(world.config, store, world.logger)).toMatchObject({
    writes: { pending: 0, setAside: 4 },
    warnings: [expect.stringMatching(/4 writes are set aside/)],
  });

  const { writes } = JSON.parse((await world.cli(["writes", "--json"])).stdout);
  expect(writes[1]).toMatchObject({ family: "post", params: { id: "5000" }, increment: { views: "1" } });
  await world.sql("INSERT INTO posts (id) VALUES (5000)");
  expect(await world.cli(["writes", "retry", "--all"])).toMatchObject({
    code: 1,
    stdout: "1 applied, 3 still set aside.\n",
  });
  expect(await stored(5000)).toBe(1);
  expect((await world.cli(["writes", "discard", `${writes[0].id}`])).stdout).toBe("1 discarded.\n");
  expect(await setAside()).toEqual(["22001", "SCALE"]);
});

test("G6: the flusher gives way to a locked row, holds no other meanwhile, and sets nothing aside", async () => {
  const { world, view, stored, setAside, drained } = await blog(redis.url);
  const app = await world.session();
  await app.query("BEGIN; UPDATE posts SET views = 10 WHERE id = 2");
  await Promise.all([view(1), view(2)]);
  world.run("flusher");
  await until("it has given way", () => world.logs.some(({ fields }) => fields.code === "55P03"));
  await app.query("UPDATE posts SET views = 20 WHERE id = 1; COMMIT");
  await drained();
  expect([await stored(1), await stored(2), await setAside()]).toEqual([21, 11, []]);
});

test("a write outlives a change to its family, and is set aside if the family has left the config", async () => {
  const { world, view, stored, setAside, drained } = await blog(redis.url);
  const keys = { renamed: { ...BLOG.keys.post, columns: ["views"], version: 2 } };
  await view();
  expect(await (await world.connect({}, { keys })).get("renamed", { id: 1 })).toEqual({ views: 1 });
  const flusher = world.run("flusher", { keys });
  await drained();
  await flusher.stop();
  await view();
  world.run("flusher", { keys: { page: BLOG.keys.page } });
  await drained();
  expect([await stored(), await setAside()]).toEqual([1, ["UNDECLARED"]]);
});

test("an entry of an unknown format stays queued, along with those behind it", async () => {
  const { world, view, stored, queue } = await blog(redis.url);
  await view();
  const raw = new Redis(redis.url, { protocol: 2 });
  world.defer(() => raw.disconnect());
  const prefix = `tidemark:${world.name}:writes:{${world.name}}:`;
  await raw.xadd(`${prefix}stream`, "0-2", "format", 2, "by", "later:1", "at", Date.now(), "body", "?");
  await raw.hset(`${prefix}state`, "last", 2);
  await view();
  world.run("flusher");
  await until("it says why it waits", () => world.logs.some(({ fields }) => /has format 2/.test(fields.cause)));
  expect([await stored(), (await queue.backlog()).pending]).toEqual([1, 2]);
});

test("clearing the cache and teardown keep queued writes, even on the cache's own Redis", async () => {
  const { world, cache, view, stored, shown, drained } = await blog(undefined, { redisUrl: redis.url });
  await view();
  await cache.invalidate("post");
  await world.stopService();
  await until("the slot is free", () =>
    teardown(world.config, world.logger).catch((error) => /kept, because 1 writes are queued/.test(error.message)),
  );
  expect(await shown()).toBe(1);
  const flusher = world.run("flusher");
  await drained();
  await flusher.stop();
  await teardown(world.config, world.logger);
  expect(await stored()).toBe(1);
  expect(await world.sql("SELECT FROM pg_namespace WHERE nspname = 'tidemark'")).toEqual([]);
  expect(await command(redis.url, `keys tidemark:${world.name}:*:st*`)).toEqual([]);
});

test("client, flusher and doctor refuse a Redis that does not persist or may evict", async () => {
  const { url } = await owned(startRedis());
  const world = await bare({ ...BLOG, config: { writeBehind: { redis: url } } });
  await world.setup();
  const expectRefused = async (setting) => {
    const refusal = { code: "CONFIG", message: expect.stringContaining(setting) };
    await expect(world.connect()).rejects.toMatchObject(refusal);
    await expect(world.run("flusher").done).rejects.toMatchObject(refusal);
    expect(JSON.stringify(await doctor(world.config, world.logger, "flusher"))).toContain(setting);
  };
  await expectRefused("appendonly yes");
  await command(url, "config set appendonly yes maxmemory 1gb maxmemory-policy volatile-lru");
  await expectRefused("maxmemory-policy noeviction");
});

test("setup checks the written columns, and gives a plain role just what the flusher needs", async () => {
  const world = await bare({ ...BLOG, config: { writeBehind: { redis: redis.url } } });
  const keys = { post: { ...BLOG.keys.post, writeBehind: { vews: "int", title: "int" } } };
  await expect(world.setup({ keys })).rejects.toThrow(/Did you mean views.*as int, but it is varchar/s);

  await world.sql(`CREATE ROLE ${world.name} LOGIN PASSWORD 'secret'`);
  world.defer(() => world.sql(`DROP OWNED BY ${world.name}; DROP ROLE ${world.name}`));
  const postgres = Object.assign(new URL(world.databaseUrl), { username: world.name, password: "secret" }).href;
  const findings = async () =>
    (await doctor(compileConfig({ ...world.input, postgres }), world.logger, "flusher")).sections.flatMap((each) =>
      each.findings.filter(({ level }) => level === "error").map(({ code }) => code),
    );
  await expect(world.run("flusher").done).rejects.toMatchObject({ code: "NOT_SET_UP" });
  expect(await findings()).toContain("NO_FLUSH");
  await world.sql(await setupScript(world.config, world.name));
  expect(await findings()).toEqual([]);
  expect(await setupScript(world.config, world.name)).not.toMatch(/GRANT|CREATE/);
  world.run("flusher", { postgres });
  await (await world.connect()).increment("post", { id: 1 }, { views: 1 });
  await until("it is flushed", async () => (await world.sql("SELECT FROM posts WHERE views = 1")).length === 1);
});

test("a Redis that is out of memory refuses writes, and can still be drained", async () => {
  const { url } = await owned(durableRedis());
  const { world, view, shown, stored, drained } = await blog(url);
  await view();
  await command(url, "config set maxmemory 1");
  await expect(view()).rejects.toMatchObject({ code: "OVERLOADED" });
  expect(await shown()).toBe(1);
  world.run("flusher");
  await drained();
  expect(await stored()).toBe(1);
});

test("a Redis user who lacks commands is told which, and those are enough", async () => {
  const user = `u${Date.now()}`;
  const url = Object.assign(new URL(redis.url), { username: user, password: "secret" }).href;
  await command(redis.url, `acl setuser ${user} on >secret ~tidemark:* +eval +evalsha +info`);
  const world = await bare({ ...BLOG, config: { writeBehind: { redis: url } } });
  const refusal = await world.connect().catch((error) => error);
  expect(refusal.code).toBe("PERMISSION");
  await command(redis.url, refusal.remedy.split(": ")[1].replace("<user>", user));
  const { view, stored, drained, world: allowed } = await blog(url);
  await view();
  allowed.run("flusher");
  await drained();
  expect(await stored()).toBe(1);
});
