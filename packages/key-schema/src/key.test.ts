import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileConfig, encodeParams, entryKey, PARAM_TYPE_NAMES, partitionOf, stampKey, textsOfKey } from "./index.ts";

const familyOf = (options) => compileConfig({ namespace: "t", keys: { it: options } }).families.get("it");
const rowBy = (by) => familyOf({ table: "t", by });
const keyOf = (family, params) => entryKey(family, encodeParams(family, params));
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 1000 });

const BY_TYPE = Object.fromEntries(PARAM_TYPE_NAMES.map((type) => [type, rowBy({ v: type })]));
const keysOf = (type, values) => new Set(values.map((v) => keyOf(BY_TYPE[type], { v })));
const awkward = fc.string({ unit: fc.constantFrom(..."a:%@#3\n é😀"), maxLength: 4 });
const text = fc.oneof(
  awkward,
  awkward.map((tail) => "x".repeat(198) + tail),
);

describe("equal values have one key", () => {
  test("int", () => {
    holds(fc.maxSafeNat(), (n) => keysOf("int", [n, `${n}`, BigInt(n), `+00${n}`]).size === 1);
    expect(keysOf("int", [0, -0, "-0"]).size).toBe(1);
  });

  test("numeric", () => {
    holds(fc.integer(), (n) => keysOf("numeric", [n / 100, `${n}e-2`, (n / 100).toFixed(2), `${n}0.0E-3`]).size === 1);
  });

  test("uuid", () => {
    holds(fc.uuid(), (id) => keysOf("uuid", [id, id.toUpperCase(), id.replaceAll("-", "")]).size === 1);
  });

  test("timestamptz", () => {
    const dates = fc.date({ min: new Date("1000-01-01"), max: new Date("9000-01-01"), noInvalidDate: true });
    holds(dates, (date) => {
      const inIndia = new Date(+date + 19_800_000).toISOString().replace("Z", "+05:30");
      return (
        keysOf("timestamptz", [date, inIndia, date.toISOString().replace("T", " ").replace("Z", "000+00")]).size === 1
      );
    });
  });

  test.each([
    ["citext", ["Ann@Example.com", "ann@example.COM"]],
    ["char", ["a", "a  "]],
    ["bool", [true, "t", "true"]],
    ["date", ["2024-02-29", new Date(2024, 1, 29, 23, 59)]],
  ])("%s", (type, values) => expect(keysOf(type, values).size).toBe(1));
});

describe("different values have different keys", () => {
  const pair = rowBy({ a: "text", b: "text" });

  test("however two texts are cut or escaped, and however long they are", () => {
    const pairs = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 5000 });
    pairs.push(["a:b", "c"], ["a", "b:c"], ["a%3ab", "c"], ["é", ""], ["e\u0301", ""]);
    const keys = new Set(pairs.map(([a, b]) => keyOf(pair, { a, b })));
    expect(keys.size).toBe(new Set(pairs.map((each) => JSON.stringify(each))).size);
  });

  test("a text is never taken for the hash of a longer one", () => {
    const hashed = keyOf(BY_TYPE.text, { v: "x".repeat(1 << 20) });
    expect(hashed.length).toBeLessThan(100);
    expect(keyOf(BY_TYPE.text, { v: hashed })).not.toBe(hashed);
  });

  test("beyond the precision of a double, and of a Date", () => {
    holds(fc.bigInt(2n ** 53n, 2n ** 63n - 2n), (n) => keysOf("int", [n, `${n + 1n}`]).size === 2);
    expect(keysOf("numeric", ["0.10000000000000000001", "0.1"]).size).toBe(2);
    expect(keysOf("timestamptz", ["2024-01-01T00:00:00.000001Z", "2024-01-01T00:00:00Z"]).size).toBe(2);
  });

  test("an entry's key is never a stamp's, and gives its params back", () => {
    const list = familyOf({ params: { a: "text", b: "text" }, invalidatedBy: [{ table: "t", match: { a: "a" } }] });
    holds(awkward, awkward, (a, b) => {
      expect(textsOfKey(list, keyOf(list, { a, b }))).toEqual([a, b]);
      expect(textsOfKey(list, stampKey(list, list.stamps[0], [a, b]))).toBeUndefined();
    });
  });
});

describe("bad params", () => {
  test.each([
    [{}, "it param id is missing. Pass { id: int }."],
    [{ id: 1, page: 2 }, 'it has no param "page".'],
    [{ id: 2 ** 53 }, "it param id must be a safe integer"],
    [{ id: null }, "it param id must be a safe integer"],
    [42, "it takes an object of params."],
  ])("%j is refused", (params, message) => expect(() => keyOf(rowBy({ id: "int" }), params)).toThrow(message));

  test.each(PARAM_TYPE_NAMES)("junk for %s gets a stable key or BAD_PARAMS", (type) => {
    const junk = fc.oneof(
      fc.anything({ withBigInt: true, withDate: true, withBoxedValues: true, withNullPrototype: true, maxDepth: 1 }),
      fc.string({ unit: "binary" }),
      fc.stringMatching(/^[-+0-9.e]{1,8}$/),
      fc.stringMatching(/^\d{4}-[01]\d-[0-3]\d(T[0-2]\d:[0-6]\d(Z|[+-]\d\d))?$/),
    );
    holds(junk, (v) => {
      let texts = [];
      try {
        texts = encodeParams(BY_TYPE[type], { v });
      } catch (error) {
        return error.code === "BAD_PARAMS";
      }
      return encodeParams(BY_TYPE[type], { v: texts[0] })[0] === texts[0];
    });
  });
});

test("keys spread evenly over partitions", () => {
  const counts = new Array(16).fill(0);
  for (let id = 0; id < 16_000; id++) counts[partitionOf(BY_TYPE.int, `${id}`, 16)]++;
  expect(Math.min(...counts)).toBeGreaterThan(900);
});

test("a partition comes from the standard CRC-32 of the name and key in UTF-8, as in other languages", () => {
  const family = BY_TYPE.text;
  const agrees = (key) => partitionOf(family, key, 1021) === crc32(family.name + key) % 1021;
  fc.assert(fc.property(fc.string({ unit: "binary" }), agrees), { seed: 7 });
});
