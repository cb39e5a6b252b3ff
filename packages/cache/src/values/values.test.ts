import { encodeRow } from "@tidemark/key-schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { copierOf } from "./copy.ts";
import { decodeData, encodeData } from "./data.ts";
import { RowDecoder, rowsHeader } from "./rows.ts";

const SEEDED = { seed: 7, numRuns: 400 };
const TEXT_OID = 25;

const LIKE_CODE = ['": process.exit(), "', "\\", "\u2028", "*/", "from"];
const name = fc.oneof(fc.string(), fc.constantFrom("__proto__", "toJSON", "length", "0", ...LIKE_CODE));
const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom("\\", "N", "t", "\t", "\n") }));
const data = fc.anything({
  key: name,
  values: [
    text,
    fc.constantFrom(null, undefined, true, "\ud800"),
    fc.double(),
    fc.bigInt(),
    fc.date({ noInvalidDate: true }),
    fc.uint8Array(),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  ],
  withMap: true,
  withSet: true,
});

/** Every object in a value. */
const objectsIn = (value) =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

test("G5: a loader's value comes back as it went in, by way of UTF-8", () => {
  const survives = (value) => {
    const stored = Buffer.from(`prefix${encodeData("family", value)}`).toString();
    expect(decodeData(stored, 6)).toStrictEqual(value);
  };
  fc.assert(fc.property(data, survives), SEEDED);
});

test("G5: a copy equals its value, and shares no object with it", () => {
  const isApart = (value) => {
    const copier = copierOf(value);
    fc.pre(copier !== undefined);
    const [copy, originals] = [copier(value), new Set(objectsIn(value))];
    expect(copy).toStrictEqual(value);
    expect(objectsIn(copy).filter((each) => originals.has(each))).toEqual([]);
  };
  fc.assert(fc.property(data, isApart), SEEDED);
});

test("R7: what would not come back is refused, with its place", () => {
  const cycle = [];
  cycle.push(cycle);
  for (const part of [() => 1, Symbol("s"), /x/, new URL("http://localhost"), new (class Money {})(), cycle]) {
    expect(() => encodeData("cart", { lines: [part] })).toThrow(/cart holds .* at lines\.0.*codec/);
  }
});

test("a stored patch cannot reach a prototype", () => {
  for (const patch of ['["undefined","__proto__","toString"]', '["constructor"]']) {
    expect(() => decodeData(`P[{},[${patch}]]`, 0)).toThrow(RangeError);
  }
});

test("G5: rows come back as they went in, whatever their columns are named", () => {
  const table = fc.uniqueArray(fc.oneof(name, text), { minLength: 1, maxLength: 4 }).chain((names) => {
    const row = fc.array(fc.option(text), { minLength: names.length, maxLength: names.length });
    return fc.tuple(fc.constant(names), fc.array(row, { maxLength: 3 }));
  });
  const survives = ([names, rows]) => {
    const header = rowsHeader(names.map((each) => ({ name: each, dataTypeID: TEXT_OID })));
    const stored = `\\${header}${rows.map(encodeRow).join("")}`;
    const expected = rows.map((row) => Object.fromEntries(names.map((each, i) => [each, row[i]])));
    const decoded = new RowDecoder(stored, 1).decode(stored, 1);
    expect(decoded).toStrictEqual(expected);
    const copies = copierOf(decoded)(decoded);
    expect(copies).toStrictEqual(expected);
    expect(copies.filter((row) => decoded.includes(row))).toEqual([]);
  };
  fc.assert(fc.property(table, survives), SEEDED);
});
