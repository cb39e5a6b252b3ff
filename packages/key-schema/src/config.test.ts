import { TidemarkError } from "@tidemark/common";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileConfig, MAX_FAMILIES, ORIGIN, query, row } from "./index.ts";

const user = { table: "users", by: { id: "int" } };
const orders = { params: { userId: "int" }, invalidatedBy: [{ table: "orders", match: { userId: "user_id" } }] };
const BASE = { [ORIGIN]: "app.yaml", namespace: "shop", postgres: "postgres://db", redis: "redis://r", keys: { user } };

const compile = (changes = {}) => compileConfig({ ...BASE, ...changes }, ["postgres", "redis", "kafka", "dashboard"]);
const family = (options) => ({ keys: { it: options } });
const idOf = (options, changes = {}) => compile({ ...family(options), ...changes }).families.get("it").id;
const manyFamilies = (count) => ({
  keys: Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, user])),
});

describe("a bad config names the file, the key and the fix", () => {
  test.each([
    [{ namespace: undefined }, "namespace is missing. Add it."],
    [{ namespace: "a b" }, "namespace must be 1 to 48 letters"],
    [{ namespace: "a".repeat(49) }, "namespace must be 1 to 48 letters"],
    [{ postgres: undefined }, "postgres is missing. Add it."],
    [{ postgres: "db:5432" }, "postgres.url must be a URL that starts with postgres://"],
    [{ redis: "redis://r:port" }, "redis.url is not a valid URL. Check its port"],
    [{ redis: { url: "redis://r", cluster: ["a:1"] } }, "redis needs exactly one of url, sentinel, cluster and ring."],
    [{ kafka: { brokers: [] } }, "kafka.brokers is empty. List at least one"],
    [{ kafka: { brokers: ["a:99999"] } }, "kafka.brokers.0 must be host:port."],
    [{ kafka: { brokers: ["a:1"], retension: "1d" } }, "kafka.retension is not an option. Did you mean retention?"],
    [{ dashboard: { port: 65_536 } }, "dashboard.port must be a whole number from 0 to 65535."],
    [{ maxStaleness: 10 }, "maxStaleness must be a time from 500ms to 1d, with its unit"],
    [{ maxStaleness: "10" }, "maxStaleness must be a time from 500ms to 1d, with its unit"],
    [{ ttl: "31d" }, "ttl must be a time from 100ms to 30d"],
    [{ ttl: "1h", TTL: "2h" }, "TTL repeats ttl. Keep one"],
    [{ heartbeat: "6s" }, "keys.user.maxStaleness is under two heartbeats"],
    [{ partitions: 0 }, "partitions must be a whole number from 1 to 1024."],
    [{ partitions: 1.5 }, "partitions must be a whole number from 1 to 1024."],
    [{ verify: 2 }, "verify must be a number from 0 to 1."],
    [{ enabled: "perhaps" }, "enabled must be true or false."],
    [{ keys: {} }, "keys is empty. Declare at least one family."],
    [manyFamilies(MAX_FAMILIES + 1), "keys may hold at most 2000 families."],
    [{ keys: { "a:b": user } }, "keys.a:b must start with a letter"],
    [{ scope: { id: "uuid" } }, "keys.user.by.id must be uuid, as in scope."],
    [family({ table: "users" }), "keys.it.by is missing. Add it."],
    [family({ ...user, by: {} }), "keys.it.by is empty. Name the key's columns"],
    [family({ ...user, by: { id: "uid" } }), "keys.it.by.id is not a choice here. Did you mean uuid?"],
    [family({ ...user, by: { toString: "int" } }), "keys.it.by.toString cannot name a param."],
    [family({ ...user, table: "a.b.c" }), "keys.it.table must be table or schema.table."],
    [family({ ...user, colums: ["id"] }), "keys.it.colums is not an option. Did you mean columns?"],
    [family({ ...user, columns: ["id", "id"] }), "keys.it.columns names a column twice."],
    [family({ ...user, push: true }), "keys.it.push needs explicit columns"],
    [family({ ...user, local: {} }), "keys.it.local needs maxEntries or maxBytes."],
    [family({ ...user, where: { price: 1.5 } }), "keys.it.where.price must be text, a whole number"],
    [family({ params: { id: "int" } }), "keys.it needs table and by (a row), invalidatedBy"],
    [
      family({ ...orders, params: { userID: "int" } }),
      "keys.it.invalidatedBy.0.match.userId is not a param of it. Did",
    ],
    [family({ ...orders, codec: "json" }), "keys.it.codec must have encode and decode functions"],
  ])("%#: %s", (changes, message) => {
    expect(() => compile(changes)).toThrow(`app.yaml: ${message}`);
  });

  test("and lists several faults at once", () => {
    expect(() => compile({ ttl: "soon", partitions: -1 })).toThrow(/partitions must.*\n.*ttl must/);
  });
});

test("values at the limits are taken", () => {
  const config = compile({ ...manyFamilies(MAX_FAMILIES), namespace: "A-".repeat(24), partitions: 1024, ttl: "30d" });
  expect(config.families.size).toBe(MAX_FAMILIES);
  expect(config.slot).toMatch(/^[a-z_]{1,63}$/);
  expect(compile({ postgres: "postgres://app@/shop?host=/run/postgresql" }).postgres.url).toContain("/run/");
});

test("junk under any option is taken or refused, and never crashes", () => {
  const holders = [
    ...["namespace", "postgres", "redis", "kafka", "dashboard", "scope", "loads", "keys", "ttl", "verify"].map(
      (name) => (junk) => ({ [name]: junk }),
    ),
    ...["table", "by", "columns", "where", "local", "rls", "version", "ttl"].map(
      (name) => (junk) => family({ ...user, [name]: junk }),
    ),
    ...["params", "invalidatedBy", "sql", "codec"].map((name) => (junk) => family({ ...orders, [name]: junk })),
  ];
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    maxDepth: 2,
  });
  const isHandled = (holder, junk) => {
    try {
      return compile(holder(junk)).families.size > 0;
    } catch (error) {
      return error instanceof TidemarkError && error.message.startsWith("app.yaml: ");
    }
  };
  fc.assert(fc.property(fc.constantFrom(...holders), anything, isHandled), { seed: 1, numRuns: 1000 });
});

test("partitions default to 1, or to 16 with Kafka or Redis Cluster", () => {
  const changes = [{}, { kafka: { brokers: "a:1" } }, { redis: { cluster: "a:1" } }];
  expect(changes.map((each) => compile(each).partitions)).toEqual([1, 16, 16]);
});

test("a family takes its times from the top level unless it has its own", () => {
  const { families } = compile({ ttl: "10s", keys: { user, own: { ...user, ttl: "1 hour", max_staleness: "2s" } } });
  expect(families.get("user")).toMatchObject({ ttlMs: 10_000, absentTtlMs: 10_000, maxStalenessMs: 10_000 });
  expect(families.get("own")).toMatchObject({ ttlMs: 3_600_000, absentTtlMs: 30_000, maxStalenessMs: 2000 });
});

describe("a family's id", () => {
  test("changes with all that changes its values", () => {
    const ids = [
      idOf(user),
      idOf({ ...user, table: "other.users" }),
      idOf({ ...user, by: { id: "numeric" } }),
      idOf({ ...user, columns: ["id"] }),
      idOf({ ...user, where: { deleted_at: null } }),
      idOf({ ...user, version: 2 }),
      idOf(user, { scope: { tenant: "int" } }),
      idOf(orders),
      idOf({ ...orders, sql: "SELECT $1" }),
      idOf({ ...orders, invalidatedBy: [{ table: "orders" }] }),
    ];
    expect(new Set(ids).size).toBe(ids.length);
  });

  test("does not change with times, spelling or order", () => {
    expect(idOf({ ...user, table: 'public."users"', ttl: "5m", local: { maxEntries: 5 } })).toBe(idOf(user));
    expect(idOf({ ...user, by: { a: "int", b: "text" } })).toBe(idOf({ ...user, by: { b: "text", a: "int" } }));
    expect([idOf(row(user).returns()), idOf(query(orders))]).toEqual([idOf(user), idOf(orders)]);
  });

  test("under previousKeys is watched but not read", () => {
    const config = compile({ previousKeys: { user: { ...user, version: 1 } } });
    expect([config.families.size, config.watched.length]).toEqual([1, 2]);
  });
});
