import { expect, test } from "vitest";
import { compileConfig } from "./config.ts";
import { ringNameOf } from "./ring.ts";
import { UnsetVariable } from "./schema-parts.ts";

const user = { table: "users", by: { id: "int" } };
const compile = (rest, needs = ["redis"]) => compileConfig({ namespace: "shop", keys: { user }, ...rest }, needs);
const memcached = ["a:11211", "b:11211"];

test.each([[memcached], ["a:11211, b:11211"], [{ Servers: memcached }]])(
  "memcached: %j lists two servers",
  (written) => {
    const config = compile({ memcached: written, redis: null });
    expect([config.store, config.partitions, config.memcached.servers]).toEqual(["memcached", 64, memcached]);
  },
);

test("a ring takes URLs and addresses, and a server's place does not depend on how it is written", () => {
  const config = compile({ redis: { RING: "a:6379, rediss://me:secret@B/2" } });
  expect([config.store, config.partitions]).toEqual(["ring", 64]);
  expect(config.redis.ring.map(ringNameOf)).toEqual(["a:6379", "b:6379/2"]);
  expect(ringNameOf("redis://:other@A/0")).toBe("a:6379");
});

test("a role without the servers' variables agrees on the partition count", () => {
  const unset = new UnsetVariable("SERVERS");
  expect(compile({ memcached: unset }, []).partitions).toBe(64);
  expect(compile({ redis: { ring: unset } }, []).partitions).toBe(64);
  expect(() => compile({ memcached: unset })).toThrow(/memcached needs the environment variable SERVERS/);
});

test.each([
  [{ memcached, keys: { user: { ...user, push: true } } }, /keys.user.push needs Redis: .*no scripts/],
  [{ memcached, previousKeys: { user: { ...user, filter: true } } }, /previousKeys.user.filter needs Redis: .*Bloom/],
  [{ memcached, keys: { user: { ...user, local: { maxEntries: 9 } } } }, /keys.user.local needs Redis: .*pub\/sub/],
  [{ memcached, keys: { old: { table: "users", external: "u:{id}" } } }, /keys.old.external needs Redis/],
  [{ memcached, postgres: { url: "postgres://a/b", Replicas: ["postgres://c/b"] } }, /postgres.replicas needs Redis/],
  [{ memcached, purge: "http://cdn/purge" }, /purge needs Redis/],
  [{ memcached, redis: "redis://a" }, /memcached stands beside redis/],
  [{ redis: ["a:6379", "b:6379"] }, /redis is a list. Put the servers under redis.ring/],
  [{ memcached: ["a"] }, /memcached.servers.0 must be host:port/],
  [{ memcached: ["a:99999"] }, /must be host:port/],
  [{ memcached: [] }, /is empty/],
  [{ memcached: ["a:1", "A:1"] }, /lists one server twice/],
  [{ redis: { ring: ["a:6379", "redis://a"] } }, /redis.ring lists one server twice/],
  [{ redis: { ring: ["a b"] } }, /redis.ring.0 must be a URL/],
  [{ redis: { ring: Array.from({ length: 257 }, (_, i) => `a:${i + 1}`) } }, /at most 256/],
  [{ redis: { ring: ["a:1"], url: "redis://a" } }, /exactly one of url, sentinel, cluster and ring/],
  [
    { redis: { ring: ["a:1"] }, keys: { old: { table: "users", external: "u:{id}" } } },
    /keys.old.redis cannot be a ring/,
  ],
])("%j is refused with the reason", (written, reason) => {
  expect(() => compile(written)).toThrow(reason);
});
