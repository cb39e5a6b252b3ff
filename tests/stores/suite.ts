import { randomText, sleep } from "@tidemark/common";
import { LOGS, latch, until } from "@tidemark/infra/kit";
import { compileConfig } from "@tidemark/key-schema";
import { DELETE, headOf, KEEP, LEASE, newEpoch, newHead } from "@tidemark/store";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expectHits, isHit, namesOf, readAll, rename, shopClient, warm } from "../faults/infra-support.ts";
import { owned, running } from "../support.ts";
import { durableRedis } from "../write-behind/support.ts";
import { keyIn, opened, PLAIN_SHOP, STORES } from "./support.ts";

const head = () => newHead(LEASE, newEpoch());

/** What every store must do, first call by call, and then under the whole product. */
export function describeStore(kind: keyof typeof STORES): void {
  describe(kind, () => {
    let servers: { config: object; stop(): unknown };
    beforeAll(async () => {
      servers = await STORES[kind]();
    });
    afterAll(() => servers?.stop());

    const configOf = (namespace = `s${randomText(8).replace(/\W/g, "")}`) =>
      compileConfig({
        namespace,
        redis: process.env.REDIS_URL,
        partitions: 8,
        keys: PLAIN_SHOP.keys,
        ...servers.config,
      });
    const swapOne = async (store, key, expected, value, ttlMs = 60_000) =>
      (await store.swap([{ key, expected, value, ttlMs }], [])).results[0];
    const write = (expectedMark, mark, rest = {}) => ({ expectedMark, mark, epochs: "e", sets: [], dels: [], ...rest });
    const shop = (options = {}, config = {}) =>
      running({ ...PLAIN_SHOP, ...options, config: { partitions: 8, ...servers.config, ...config } });

    test("a swap needs the head that it expects, and else tells the one that it found", async () => {
      const store = await opened(configOf());
      const [key, first, second] = [keyIn(store.layout, 3, "1"), head(), head()];
      expect(await swapOne(store, key, first, second)).toBe("");
      expect(await swapOne(store, key, "", `${first} and a body`)).toBe(true);
      expect(await swapOne(store, key, "", second)).toBe(first);
      expect(await swapOne(store, key, second, DELETE)).toBe(first);
      expect(await swapOne(store, key, first, KEEP)).toBe(true);
      expect(await store.read([key])).toEqual([`${first} and a body`]);
      expect(await swapOne(store, key, first, second)).toBe(true);
      expect(await swapOne(store, key, second, DELETE)).toBe(true);
      expect(await store.read([key])).toEqual([null]);
    });

    test("of many who ask for one lease at once, one gets it and the rest learn who", async () => {
      const config = configOf();
      const stores = await Promise.all([0, 1, 2].map(() => opened(config)));
      const key = keyIn(stores[0].layout, 5, "1");
      const swaps = stores.map(() =>
        Array.from({ length: 10 }, () => ({ key, expected: "", value: head(), ttlMs: 9000 })),
      );
      const results = (await Promise.all(stores.map((store, i) => store.swap(swaps[i], [])))).flatMap(
        (each) => each.results,
      );
      const winner = swaps.flat()[results.indexOf(true)].value;
      expect(results.filter((result) => result !== true)).toEqual(Array(29).fill(winner));
    });

    test("G1: a write lands only on the mark that it was planned against", async () => {
      const store = await opened(configOf());
      const { marks, epochs } = store.layout;
      const [key, lease] = [keyIn(store.layout, 1, "1"), head()];
      expect(await store.apply(1, write("", "first"))).toBe(true);
      await swapOne(store, key, "", lease);
      expect(await store.apply(1, write("", "other", { dels: [key], epochs: "other" }))).toBe(false);
      expect(await store.read([marks[1], epochs[1], key])).toEqual(["first", "e", lease]);
      expect(await store.apply(1, write("first", "second", { dels: [key], epochs: undefined }))).toBe(true);
      expect(await store.swap([{ key, expected: lease, value: head(), ttlMs: 9000 }], [marks[1]])).toEqual({
        results: [""],
        marks: ["second"],
      });
      await swapOne(store, epochs[1], "e", DELETE);
      expect(await store.apply(1, write("second", "third", { epochs: undefined }))).toBe(false);
    });

    test("any text is a key or a value, and stays apart from its neighbours", async () => {
      const store = await opened(configOf());
      const long = "k".repeat(400);
      const names = ["a b", "a  b", "é", "e\u0301", "😀", "a\x7fb", "END", `${long}1`, `${long}2`, "{1.0}", "*"];
      const keys = names.map((name) => keyIn(store.layout, 2, name));
      const values = names.map((name) => `${head()}${name}\r\nEND\r\nVALUE x 0 1\r\n`);
      await store.swap(
        keys.map((key, i) => ({ key, expected: "", value: values[i], ttlMs: 9000 })),
        [],
      );
      expect(await store.read(keys)).toEqual(values);
      await store.apply(2, write("", "mark", { dels: keys.slice(1) }));
      expect(await store.read(keys)).toEqual([values[0], ...keys.slice(1).map(() => null)]);
    });

    test("scan and clear cover the namespace, and no other", async () => {
      const config = configOf();
      const [store, neighbour] = [await opened(config), await opened(configOf(`${config.namespace}x`))];
      const keysOf = ({ layout }) => layout.marks.map((_, partition) => keyIn(layout, partition, "1%3a2"));
      for (const each of [store, neighbour]) for (const key of keysOf(each)) await swapOne(each, key, "", head());
      const scanned = async (each) => {
        const keys = [];
        for await (const page of each.scan()) keys.push(...page);
        return keys.sort();
      };
      expect(await scanned(store)).toEqual(keysOf(store).sort());
      const odd = keyIn(store.layout, 0, "a b");
      await swapOne(store, odd, "", head());
      expect(await store.clear()).toBe(9);
      expect([await scanned(store), await store.read([odd])]).toEqual([[], [null]]);
      expect(headOf((await neighbour.read([keysOf(neighbour)[0]]))[0])).toHaveLength(19);
      await neighbour.clear();
    });

    test("each process's last report is kept until it is forgotten", async () => {
      const store = await opened(configOf());
      for (const [process, figures] of ["a1", "b2", "a3"]) await store.report(`app ${process}`, figures, 9000);
      expect(await store.reports()).toEqual({ "app a": "3", "app b": "2" });
      expect(await store.reports(["app a"])).toEqual({ "app b": "2" });
    });

    test.each(LOGS)("G3, G5, G8: rows and lists follow every change, on the %s log", async (log) => {
      const world = await shop({ log });
      const cache = await shopClient(world);
      await warm(world, cache, "old");
      const loaded = await readAll(cache, { bypass: true });
      expect((await readAll(cache)).map(({ value }) => value)).toEqual(loaded.map(({ value }) => value));
      await warm(world, cache, "new");
      await world.sql("TRUNCATE users, products, orders");
      await expectHits(cache, undefined);
    });

    test("guard 2, G1: a fill that a change has overtaken is refused", async () => {
      const world = await shop();
      const cache = await shopClient(world);
      await rename(world, "old");
      await cache.sync({ timeoutMs: 20_000 });
      const [hasRead, mayReturn] = [latch(), latch()];
      const params = { userId: 1, page: 1 };
      const load = async () => {
        hasRead.open();
        await mayReturn.promise;
        return { name: "old" };
      };
      const late = cache.get("orders", params, { load });
      await hasRead.promise;
      await cache.invalidate("orders", params);
      await cache.sync({ timeoutMs: 20_000 });
      mayReturn.open();
      await late;
      const fresh = await cache.read("orders", params, { load: async () => ({ name: "new" }) });
      expect(fresh.value).toMatchObject({ name: "new" });
      await until("the refusal is counted", () => cache.stats().fillsRefused === 1);
    });

    test("G1: a scan of cold rows fills them all, and each fill gives way to a change", async () => {
      const world = await shop();
      await world.sql("INSERT INTO users SELECT n, n, 'old' FROM generate_series(101, 1100) n");
      const cache = await world.connect();
      await cache.sync({ timeoutMs: 20_000 });
      const sources = async (name) => {
        const seen = new Set();
        for (let first = 101; first <= 1100; first += 100) {
          const ids = Array.from({ length: 100 }, (_, i) => first + i);
          for (const { value, source } of await Promise.all(ids.map((id) => cache.read("user", { id })))) {
            expect(value.name).toBe(name);
            seen.add(source);
          }
        }
        return [...seen];
      };
      expect([await sources("old"), await sources("old")]).toEqual([["postgres"], ["redis"]]);
      await world.sql("UPDATE users SET name = 'new'");
      await cache.sync({ timeoutMs: 20_000 });
      expect([await sources("new"), await sources("new")]).toEqual([["postgres"], ["redis"]]);
    });

    test("writes behind show at once, and reach Postgres once each", async () => {
      const keys = { order: { table: "orders", by: { id: "int" }, writeBehind: { total: "int" } } };
      const world = await shop({ keys, log: "kafka" }, { writeBehind: { redis: (await owned(durableRedis())).url } });
      const cache = await world.connect();
      await world.hit(cache, "order", { id: 1 });
      for (let total = 11; total <= 110; total++) {
        await cache.increment("order", { id: 1 }, { total: 1 });
        expect(await cache.get("order", { id: 1 })).toMatchObject({ total });
      }
      await until("Postgres has them", async () => (await world.sql("SELECT FROM orders WHERE total = 110")).length);
      expect(await world.hit(cache, "order", { id: 1 })).toMatchObject({ total: 110 });
    });

    test("G2: hits end once the service has been away for maxStaleness", async () => {
      const world = await shop({}, { maxStaleness: "2s" });
      const cache = await shopClient(world);
      await warm(world, cache, "old");
      await world.stopService();
      await rename(world, "new");
      await sleep(2000);
      const answers = await readAll(cache);
      expect([namesOf(answers), answers.some(isHit)]).toEqual([["new"], false]);
    });

    test("G7: an entry ends with its TTL, even one of less than a second", async () => {
      const keys = { count: { params: {}, ttl: "600ms", invalidatedBy: [{ table: "users" }] } };
      const world = await shop({ keys });
      const cache = await world.connect({ loaders: { count: async () => performance.now() } });
      await world.hit(cache, "count", {});
      await sleep(100);
      const loadedAt = await cache.get("count", {});
      await sleep(700);
      expect(await cache.get("count", {})).toBeGreaterThan(loadedAt);
    });

    test("long keys are cached, and a value of 3 MB is at least answered", async () => {
      const world = await shop();
      const email = `${"é ".repeat(60)}@example.com`;
      await world.sql("UPDATE users SET email = $1, name = 'old' WHERE id = 1", [email]);
      await world.sql("UPDATE users SET name = repeat('x', 3000000) WHERE id = 2");
      const cache = await world.connect();
      await cache.sync({ timeoutMs: 20_000 });
      expect(await world.hit(cache, "userByEmail", { email })).toMatchObject({ name: "old" });
      await world.sql("UPDATE users SET name = 'new' WHERE id = 1");
      await cache.sync({ timeoutMs: 20_000 });
      expect(await world.hit(cache, "userByEmail", { email })).toMatchObject({ name: "new" });
      for (let i = 0; i < 2; i++) {
        const [large, small] = await cache.getMany("user", [{ id: 2 }, { id: 3 }]);
        expect([large.name.length, small.name]).toEqual([3_000_000, "user 3"]);
      }
      expect(await cache.read("user", { id: 3 })).toMatchObject({ source: "redis" });
      expect(world.logs.filter(({ message }) => message.includes("failed"))).toEqual([]);
    });
  });
}
