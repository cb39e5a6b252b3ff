import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileConfig } from "../config.ts";
import { addDecimals, afterEffect, collapse, decodeWrites, encodeWrite, encodeWrites, writeOf } from "./index.ts";

const post = { table: "blog.posts", by: { id: "int", lang: "text" }, where: { deleted: null } };
const writeBehind = { views: "int", price: "numeric", title: "text" };
const compile = (more) => compileConfig({ namespace: "shop", keys: { post: { ...post, writeBehind } }, ...more });
const family = compile().families.get("post");
const key = { id: 7, lang: "a:b" };
const writes = [
  writeOf(family, key, "add", { views: 2n ** 62n, price: "-0.10" }),
  writeOf(family, key, "set", { title: 'é"\n', price: null }),
  writeOf(family, key, "add", { views: 1, price: 2.5 }),
];

test("a stored entry of format 1 opens whole, and is what this release writes", () => {
  const stored = readFileSync(new URL("./fixtures/format-1.jsonl", import.meta.url), "utf8").trim();
  expect(decodeWrites(1, stored)).toEqual(writes);
  expect(encodeWrites([writes[0].target], writes.map(encodeWrite))).toBe(stored);
  expect([decodeWrites(2, stored), decodeWrites(1, stored.slice(1))]).toEqual([undefined, undefined]);
});

test("a row's writes collapse in their order", () => {
  const [{ effects }] = collapse(writes).values();
  const after = [...effects].map(([column, effect]) => [column, afterEffect("5", effect)]);
  expect(Object.fromEntries(after)).toEqual({ views: `${2n ** 62n + 6n}`, price: "2.5", title: 'é"\n' });
});

test.each([
  ["0.1", "0.2", "0.3"],
  ["-0.05", "0.050", "0.000"],
  ["1.50", "-2", "-0.50"],
  ["9007199254740992", "1", "9007199254740993"],
])("%s + %s is %s", (a, b, sum) => expect(addDecimals(a, b)).toBe(sum));

test("write-behind leaves a family's cached entries where they are", () => {
  expect(compile({ keys: { post } }).families.get("post").id).toBe(family.id);
  expect(compile({ keys: { post } }).writeBehind).toBeUndefined();
});

test.each([
  [{ keys: { post: { ...post, writeBehind: { id: "int" } } } }, /writeBehind.id picks the row/],
  [{ keys: { post: { ...post, writeBehind: { deleted: "bool" } } } }, /writeBehind.deleted picks the row/],
  [{ keys: { post: { ...post, writeBehind: true } } }, /as in \{ views: int \}/],
  [{ keys: { post: { ...post, by: { id: "citext" }, writeBehind } } }, /under a citext key/],
  [{ redis: { ring: ["a:1"] } }, /writeBehind.redis cannot be a ring/],
  [{ redis: "redis://a", writeBehind: { redis: { ring: ["a:1"] } } }, /writeBehind.redis cannot be a ring/],
  [{ memcached: ["a:1"] }, /writeBehind.redis is needed, because Memcached/],
])("the config %j is refused", (more, message) => expect(() => compile(more)).toThrow(message));

test("beside Memcached, the queue has a Redis of its own", () => {
  expect(compile({ memcached: ["a:1"], writeBehind: { redis: "redis://q" } }).writeBehind.redis().url).toBe(
    "redis://q",
  );
});
