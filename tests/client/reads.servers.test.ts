import { expect, test } from "vitest";
import { running } from "../support.ts";
import { tapRedis } from "./redis-tap.ts";
import { BY_USER, failure, loadName, range, rename, shop, USER } from "./support.ts";

test("the reads of one turn share one MGET, across families and partitions", async () => {
  const world = await shop({ user: USER, name: BY_USER }, { partitions: 4 });
  const tap = await tapRedis(world);
  const cache = await world.connect({ loaders: { name: loadName } }, tap.config);
  const readAll = () =>
    Promise.all(range(50, 1).flatMap((id) => [cache.get("user", { id }), cache.get("name", { id })]));
  await readAll();
  const before = tap.count("mget");
  await readAll();
  expect(tap.count("mget") - before).toBe(1);
  expect(cache.stats()).toMatchObject({ hits: 100, misses: 100, loads: 51 });
});

test("composite keys: a:b and c is not a and b:c, and a change drops both the old key and the new", async () => {
  const world = await running({
    schema: `CREATE TABLE pairs (a text, b text, n int, PRIMARY KEY (a, b));
      INSERT INTO pairs VALUES ('a:b', 'c', 1), ('a', 'b:c', 2), ('', '{"\\,', 3)`,
    keys: { pair: { table: "pairs", by: { b: "text", a: "text" } } },
  });
  const cache = await world.connect();
  const keys = [
    { a: "a:b", b: "c" },
    { a: "a", b: "b:c" },
    { a: "", b: '{"\\,' },
    { a: "a:b", b: "NULL" },
  ];
  const numbers = async () => (await cache.getMany("pair", keys)).map((row) => row?.n ?? null);
  for (const _ of [1, 2]) expect(await numbers()).toEqual([1, 2, 3, null]);
  await world.sql("UPDATE pairs SET b = 'NULL' WHERE n = 1");
  await world.caughtUp();
  expect(await numbers()).toEqual([null, 2, 3, 1]);
  expect(cache.stats()).toMatchObject({ hits: 6, loads: 2 });
});

test("a key that Postgres cannot read fails its own caller, and no other in the same query", async () => {
  const world = await running({
    schema: `CREATE TYPE mood AS ENUM ('up', 'down'); CREATE TABLE moods (mood mood PRIMARY KEY);
      INSERT INTO moods VALUES ('up')`,
    keys: { mood: { table: "moods", by: { mood: "text" } } },
  });
  const cache = await world.connect();
  const reads = ["up", "sideways", "down"].map((mood) => cache.get("mood", { mood }).catch(({ code }) => code));
  expect(await Promise.all(reads)).toEqual([{ mood: "up" }, "22P02", null]);
});

test("a bad call rejects with its cause, and reaches no server", async () => {
  const world = await shop({ user: USER, name: BY_USER });
  const cache = await world.connect();
  const calls = [
    [cache.get("usr", { id: 1 }), "UNKNOWN_FAMILY", /user/],
    [cache.get("constructor", {}), "UNKNOWN_FAMILY", /constructor/],
    [cache.get("user"), "BAD_PARAMS", /id: int/],
    [cache.get("user", {}), "BAD_PARAMS", /id is missing/],
    [cache.get("user", { id: 1.5 }), "BAD_PARAMS", /integer/],
    [cache.read("user", { id: "1 OR true" }), "BAD_PARAMS", /integer/],
    [cache.get("user", { id: 1, page: 1 }), "BAD_PARAMS", /no param "page"/],
    [cache.getMany("user", { id: 1 }), "BAD_PARAMS", /array/],
    [cache.getMany("user", [{ id: 1 }, null]), "BAD_PARAMS", /object/],
    [cache.getMany("user", new Array(2)), "BAD_PARAMS", /object/],
    [cache.invalidate("user", { id: null }), "BAD_PARAMS", /integer/],
    [cache.get("name", { id: 1 }), "NO_LOADER", /loaders/],
    [cache.get("name", { id: 1 }, { load: Promise.resolve(1) }), "NO_LOADER", /function/],
    [cache.get("user", { id: 1 }, { load: loadName }), "USAGE", /takes no loader/],
    [cache.get("user", { id: 1 }, { timeoutMs: "1s" }), "USAGE", /timeoutMs/],
    [cache.get("user", { id: 1 }, { token: "1.a.b.c" }), "USAGE", /token is not a read option/],
    [cache.get("name", { id: 1 }, loadName), "USAGE", /must be an object/],
    [cache.get("user", { id: 1 }, { after: cache.token() }), "USAGE", /await cache.token/],
    [cache.get("user", { id: 1 }, { after: { token: "", synced: true } }), "USAGE", /token's text/],
    [(async () => cache.scope({ token: "" }, () => 1))(), "USAGE", /token is not a scope option/],
    [cache.sync({ timeoutMs: Number.NaN }), "USAGE", /timeoutMs/],
    [world.connect({ loaders: { nam: loadName } }), "USAGE", /name/],
  ];
  await Promise.all(
    calls.map(([call, code, text]) =>
      expect(call).rejects.toMatchObject({ code, message: expect.stringMatching(text) }),
    ),
  );
  expect(await failure(cache.get("user", { id: 1 }, { signal: AbortSignal.abort(new Error("gone")) }))).toBe("gone");
  expect(await cache.getMany("user", [])).toEqual([]);
  expect(cache.stats()).toMatchObject({ misses: 0, bypasses: 0, loads: 0 });
  expect(await cache.get("user", { id: 1 }, null)).toMatchObject({ id: 1 });
});

test("stats count each read once, by family, and are a snapshot", async () => {
  const world = await shop({ user: USER, name: BY_USER });
  const cache = await world.connect({ loaders: { name: loadName } });
  const before = cache.stats();
  for (const _ of range(3)) await cache.get("user", { id: 1 });
  await cache.get("name", { id: 1 }, { bypass: true });
  const load = async () => {
    await rename(world, 2, "new");
    await world.caughtUp();
    return "old";
  };
  await cache.get("name", { id: 2 }, { load });
  expect(cache.stats()).toMatchObject({
    ...{ hits: 2, localHits: 0, misses: 2, bypasses: 1, loads: 3, fillsRefused: 1 },
    bypassReasons: { asked: 1 },
    families: { user: { hits: 2, misses: 1 }, name: { hits: 0, bypasses: 1, fillsRefused: 1 } },
  });
  expect(before).toMatchObject({ hits: 0, families: { user: { hits: 0 } } });
});
