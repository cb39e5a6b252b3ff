import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, until } from "@tidemark/infra/kit";
import { LANGUAGES, prepareExample, startProxy } from "@tidemark/infra/stack";
import { bodyAt } from "@tidemark/store";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { describeConfig } from "../services/cli/src/description.ts";
import { bare, owned, running, SHOP, urlWith } from "./support.ts";

const SWAP = join(ROOT, "packages/store/src/lua/swap.lua");
const ONE = { id: 1 };
const USER = { family: "user", params: ONE };
const rename = (world, name) => world.sql("UPDATE users SET name = $1 WHERE id = 1", [name]);

const dir = mkdtempSync(join(tmpdir(), "tidemark-languages-"));
afterAll(() => rmSync(dir, { recursive: true }));

function write(name, text) {
  writeFileSync(join(dir, name), text);
  return join(dir, name);
}

async function proxyTo(url) {
  const proxy = await owned(startProxy(Number(new URL(url).port)));
  return { ...proxy, url: urlWith(url, { host: `127.0.0.1:${proxy.port}` }) };
}

const outcome = (client, wanted, read = USER) =>
  until(`a read ends in ${wanted}`, async () => {
    const reply = await client.ask(read);
    return reply.outcome === wanted && reply;
  });

/** A key of every type, and values that Postgres would print otherwise under this database's own settings. */
const TYPED = {
  schema: `
    CREATE EXTENSION citext;
    CREATE TABLE things (i int8, t text, c char(5), ci citext, u uuid, n numeric, b bool, d date, ts timestamptz,
      name text, nothing text, f float8, span interval, bytes bytea, doc jsonb, list int[],
      PRIMARY KEY (i, t, c, ci, u, n, b, d, ts));
    DO $$ DECLARE s text; BEGIN
      FOREACH s IN ARRAY ARRAY['TimeZone = ''Asia/Kolkata''', 'IntervalStyle = iso_8601', 'bytea_output = escape',
        'extra_float_digits = 0', 'DateStyle = German'] LOOP
        EXECUTE format('ALTER DATABASE %I SET %s', current_database(), s);
      END LOOP;
    END $$`,
  by: {
    i: "int",
    t: "text",
    c: "char",
    ci: "citext",
    u: "uuid",
    n: "numeric",
    b: "bool",
    d: "date",
    ts: "timestamptz",
  },
  params: {
    i: "9007199254740993",
    t: `a:"b\\',{é😀}$1%s`,
    c: "ab ",
    ci: "Ada@Example.com",
    u: "A0EEBC999C0B4EF8BB6D6BB9BD380A11",
    n: "1.50",
    b: true,
    d: "2024-02-29",
    ts: "2024-03-10 01:02:03.123456+05:30",
  },
  rest: { name: "a\tb\n\\N", nothing: null, f: 0.1 + 0.2, span: "1 day 2s", bytes: "\\x00ff", doc: "{}", list: "{1}" },
};

describe.each(LANGUAGES)("the %s example", (language) => {
  let example: Awaited<ReturnType<typeof prepareExample>>;
  beforeAll(async () => {
    example = await prepareExample(language, dir);
  }, 900_000);

  /** A client that has reached both servers. */
  async function start(world, options) {
    const client = example.start({
      descriptionFile: write(`${world.name}.json`, JSON.stringify(describeConfig(world.config))),
      swapFile: SWAP,
      databaseUrl: world.databaseUrl,
      redisUrl: world.redisUrl,
      redisTimeoutMs: 60_000,
      ...options,
    });
    world.defer(client.stop);
    await client.ask({});
    return client;
  }

  test("passes the vectors", async () => {
    expect(await example.test()).toMatch(/test_reads .* ok|PASS: TestReads/);
  });

  test("G5, P16: shares entries and deletes with the TypeScript client, for keys of every type", async () => {
    const { schema, by, params, rest } = TYPED;
    const row = { ...params, ...rest };
    const thing = { table: "things", by, columns: Object.keys(row), push: true };
    const world = await running({ schema, keys: { thing }, config: { partitions: 16 } });
    const [client, cache] = await Promise.all([start(world), world.connect()]);
    const read = { family: "thing", params };
    const { entry } = world.keysOf("thing", params);
    const body = async () => {
      const stored = await world.redis.get(entry);
      return stored.slice(bodyAt(stored));
    };

    expect(await client.ask(read)).toMatchObject({ outcome: "miss", value: null });
    expect(await cache.read("thing", params)).toMatchObject({ source: "redis", value: null });

    await world.sql(`INSERT INTO things VALUES (${thing.columns.map((_, i) => `$${i + 1}`)})`, Object.values(row));
    await world.caughtUp();
    const pushed = await client.ask(read);
    const pushedBody = await body();
    expect(pushed).toMatchObject({ outcome: "hit", value: { name: rest.name, nothing: null, f: rest.f, b: true } });

    await world.redis.del(entry);
    const loaded = await cache.read("thing", params);
    expect(loaded.source).toBe("postgres");
    expect(await client.ask(read)).toEqual(pushed);

    await world.redis.del(entry);
    expect(await client.ask(read)).toMatchObject({ outcome: "miss", value: pushed.value });
    expect(await body()).toBe(pushedBody);
    expect(await cache.read("thing", params)).toMatchObject({ source: "redis", value: loaded.value });

    await world.sql("DELETE FROM things");
    await world.caughtUp();
    expect(await client.ask(read)).toMatchObject({ outcome: "miss", value: null });
    expect(await client.ask({ ...read, params: { ...params, ci: "É" } })).toMatchObject({ outcome: "ambiguousKey" });
  });

  test.each([
    ["is not stored after it", (lua) => lua, "new"],
    [
      "is served if swap.lua lacks its guard",
      (lua) => lua.replace("if head ~= expected then", "if false then"),
      "user 1",
    ],
  ])("guard 2, lease (G1): a row read before a change %s", async (_, edit, name) => {
    const world = await running(SHOP);
    const redis = await proxyTo(world.redisUrl);
    const swapFile = write("swap.lua", edit(readFileSync(SWAP, "utf8")));
    const client = await start(world, { redisUrl: redis.url, swapFile });
    const { entry } = world.keysOf("user", ONE);

    // The lock holds the load until its fill can be held instead. Only the change may end the lease.
    const locker = await world.session();
    await locker.query("BEGIN; LOCK users");
    const loading = client.ask(USER);
    await until("the load has its lease", () => world.redis.persist(entry));
    const activity = (where) =>
      world.sql(`SELECT pid FROM pg_stat_activity WHERE datname = '${world.name}' AND ${where}`);
    const { pid } = await until("the load waits", async () => (await activity("query ^@ 'WITH typing'"))[0]);
    await redis.blackhole();
    await locker.query("COMMIT");
    await until("the load has read the old row", async () => (await activity(`pid = ${pid} AND state = 'idle'`))[0]);

    await rename(world, "new");
    await world.caughtUp();
    await redis.heal();
    expect(await loading).toMatchObject({ outcome: "miss", value: { name: "user 1" } });
    expect((await outcome(client, "hit")).value.name).toBe(name);
  });

  test("G2, G3: with the service down, tokens of either client bypass at once, and all reads by the bound", async () => {
    const users = { table: "users", by: { id: "int" } };
    const keys = { user: { ...users, maxStaleness: "1h" }, strict: { ...users, maxStaleness: "1s" } };
    const world = await running({ ...SHOP, keys });
    const [client, cache] = await Promise.all([start(world), world.connect()]);
    const strict = { family: "strict", params: ONE };
    await outcome(client, "hit");
    await outcome(client, "hit", strict);

    await world.stopService();
    await rename(world, "new");
    const committedAt = performance.now();
    const { token } = await client.ask({});
    expect(await client.ask(USER)).toMatchObject({ outcome: "hit", value: { name: "user 1" } });
    for (const after of [token, await cache.token(), "junk"]) {
      expect(await client.ask({ ...USER, after })).toMatchObject({ outcome: "token", value: { name: "new" } });
    }
    expect(await cache.get("user", ONE, { after: token })).toMatchObject({ name: "new" });
    await until("the bound has passed", () => performance.now() - committedAt > 1000);
    expect((await client.ask(strict)).value.name).toBe("new");
    await outcome(client, "stale", strict);

    world.run();
    expect((await outcome(client, "hit", { ...USER, after: token })).value.name).toBe("new");
    await until(
      "the token is passed",
      async () => (await cache.read("user", ONE, { after: token })).source === "redis",
    );
  });

  test("G2, R4: reads Postgres while Redis is down or silent, and hits again after", async () => {
    const world = await running(SHOP);
    const redis = await proxyTo(world.redisUrl);
    const client = await start(world, { redisUrl: redis.url, redisTimeoutMs: 250 });
    for (const fault of ["cut", "blackhole"]) {
      await outcome(client, "hit");
      await redis[fault]();
      await rename(world, fault);
      expect(await client.ask(USER)).toMatchObject({ outcome: "redisDown", value: { name: fault } });
      await redis.heal();
    }
    await world.caughtUp();
    expect((await outcome(client, "hit")).value.name).toBe("blackhole");
  });

  test("G1, G7, R6, P18: entries expire and are voided, and errors and other databases fill nothing", async () => {
    const world = await running({ ...SHOP, config: { ttl: "10m", absentTtl: "1m" } });
    const client = await start(world);
    for (const [id, ttlMs] of [
      [1, 600_000],
      [0, 60_000],
    ]) {
      await outcome(client, "hit", { family: "user", params: { id } });
      const leftMs = await world.redis.pttl(world.keysOf("user", { id }).entry);
      expect(leftMs).toBeGreaterThan(ttlMs / 2);
      expect(leftMs).toBeLessThanOrEqual(ttlMs);
    }

    await world.sql("ALTER TABLE users ALTER name TYPE text USING upper(name)");
    await world.caughtUp();
    expect(await client.ask(USER)).toMatchObject({ outcome: "miss", value: { name: "USER 1" } });

    const product = { family: "product", params: ONE };
    const clone = await bare(SHOP);
    const stray = await start(world, { databaseUrl: clone.databaseUrl });
    expect(await stray.ask(product)).toMatchObject({ outcome: "otherDatabase" });
    await world.stopService();
    await world.sql("ALTER TABLE products RENAME TO gone");
    await expect(client.ask(product)).rejects.toThrow(/does not exist/);
    expect(await world.redis.exists(world.keysOf("product", ONE).entry)).toBe(0);

    await expect(client.ask({ family: "orders", params: {} })).rejects.toThrow(/no row family orders/);
    for (const params of [{}, { id: "x" }, { id: 1, other: 1 }]) {
      await expect(client.ask({ family: "user", params })).rejects.toThrow(/ill-typed param.*id:? int/);
    }
  });
});
