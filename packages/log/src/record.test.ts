import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeRecord, parseRecord, withoutSets } from "./record.ts";
import { createdAtOf, newStreamId, STREAM_PATTERN, sourceOf } from "./stream.ts";

const SEEDED = { seed: 7, numRuns: 300 };
// Topics hold these for as long as their retention. Add lines, and never change one.
const linesOf = (name) =>
  readFileSync(new URL(`./fixtures/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
const FORMAT_1 = linesOf("format-1");
/** Each line is a message, as a JSON string, and the record that it holds. */
const FORMAT_2 = linesOf("format-2").map((line) => JSON.parse(line));
const FIXTURES = [...FORMAT_1, ...FORMAT_2.map(({ message }) => message)];
const { format: _, ...base } = JSON.parse(FORMAT_1[2]);
const parse = (value) => parseRecord(Buffer.from(JSON.stringify({ format: 1, ...value })));
const bytesOf = (text) => new TextEncoder().encode(text);
const withTextRows = (record) => ({
  ...record,
  changes: record.changes?.map(({ set, ...rest }) => ({
    ...rest,
    set: set && { ...set, rows: set.rows.map((row) => `${Buffer.from(row)}`) },
  })),
});

// A key holds no control character.
const text = fc.string({ unit: "binary", maxLength: 20 }).map((key) => key.replaceAll("\n", "%0a"));
const set = fc.array(fc.tuple(text, fc.string({ maxLength: 200, size: "max" })), { minLength: 1 }).map((pairs) => ({
  shape: "shape",
  ttlMs: 1000,
  keys: pairs.map(([key]) => key),
  rows: pairs.map(([, row]) => bytesOf(row)),
}));
const records = fc
  .array(fc.record({ del: fc.array(text, { maxLength: 40, size: "max" }), set }, { requiredKeys: ["del"] }), {
    maxLength: 4,
  })
  .map((all) => ({ ...base, changes: all.map((each, i) => ({ family: `f${i}.00000000`, ...each })) }));

test.each(FORMAT_1.map((line, i) => [i + 1, line]))("format 1, fixture %i, parses with nothing dropped", (_, line) => {
  expect({ format: 1, ...withTextRows(parseRecord(Buffer.from(line))) }).toEqual(JSON.parse(line));
});

test.each(FORMAT_2.map((each, i) => [i + 1, each]))("format 2, fixture %i, parses with nothing dropped", (_, each) => {
  expect(withTextRows(parseRecord(Buffer.from(each.message)))).toEqual(each.record);
});

test.each([[[1]], [[3]], [[-1]], [[1.5]], [["ab"]], [[1, 1]], [[2 ** 32 + 2]], [null]])(
  "K4: lengths of %j for one row of two bytes make it no record",
  (rows) => {
    const parseWith = (lengths) => {
      const changes = [{ family: "user.0a1b2c3d", del: "", set: { shape: "", ttlMs: 1, keys: "1\n", rows: lengths } }];
      return parseRecord(Buffer.from(`${JSON.stringify({ ...base, format: 2, changes })}\nab`));
    };
    expect([parseWith(rows), parseWith([2])]).toEqual([undefined, expect.objectContaining({ to: base.to })]);
  },
);

test("a field that a later version adds is ignored", () => {
  expect(parse({ ...base, later: true })).toEqual(base);
});

test.each([
  { format: 3 },
  { stream: "not a stream" },
  { partitions: 0 },
  { from: -1 },
  { from: 1301 },
  { to: 2 ** 53 },
  { to: "1300" },
  { heartbeat: { version: 1301, timeMs: 0, catalog: "" } },
  { changes: [{ family: "__proto__", del: [] }] },
  { changes: [{ family: "user.0a1b2c3d", del: [42] }] },
  { changes: [{ family: "user.0a1b2c3d", del: [], set: { shape: "", ttlMs: 1, keys: ["1"], rows: [] } }] },
  { changes: [{ family: "user.0a1b2c3d", del: [], set: { shape: "", ttlMs: 0, keys: [], rows: [] } }] },
])("K4: %j makes it no record", (damage) => {
  expect(parse({ ...base, ...damage })).toBeUndefined();
});

test("K4: junk, and a record that is cut short, are no record", () => {
  expect(parseRecord(null)).toBeUndefined();
  const cut = fc.tuple(fc.constantFrom(...FIXTURES), fc.nat()).map(([line, n]) => line.slice(0, n % line.length));
  const junk = fc.oneof(fc.uint8Array(), fc.json(), cut);
  fc.assert(
    fc.property(junk, (bytes) => parseRecord(Buffer.from(bytes)) === undefined),
    SEEDED,
  );
});

test("a record that fits comes back as it was", () => {
  fc.assert(
    fc.property(records, (record) => void expect(parseRecord(encodeRecord(record, Infinity))).toEqual(record)),
    SEEDED,
  );
});

test("K4, G8: a record is cut down to its limit, and every key that it changed is still dropped", () => {
  const property = fc.property(records, fc.integer({ min: 600, max: 5000 }), (record, maxBytes) => {
    const bytes = encodeRecord(record, maxBytes);
    expect(bytes.length).toBeLessThanOrEqual(maxBytes);
    const { changes, voids = [], from, to } = parseRecord(bytes);
    expect([from, to]).toEqual([record.from, record.to]);
    for (const original of record.changes) {
      const kept = changes.find(({ family }) => family === original.family);
      if (kept) expect(withoutSets(kept)).toEqual(withoutSets(original));
      else expect(voids.map(({ family }) => family)).toContain(original.family);
    }
  });
  fc.assert(property, SEEDED);
});

test("K4: SETs become DELs before anything is voided", () => {
  const set = { shape: "", ttlMs: 1, keys: ["1"], rows: [Buffer.alloc(2000)] };
  const record = { ...base, changes: [{ family: "user.0a1b2c3d", del: ["2"], set }] };
  expect(parseRecord(encodeRecord(record, 1000))).toEqual({
    ...base,
    changes: [{ family: "user.0a1b2c3d", del: ["2", "1"] }],
  });
});

test("stream ids sort by time, and give back their time and source", () => {
  const time = fc.integer({ min: 0, max: 2 ** 47 });
  const property = fc.property(time, time, (a, b) => {
    const id = newStreamId(a, "3fa9c1");
    expect([STREAM_PATTERN.test(id), createdAtOf(id), sourceOf(id)]).toEqual([true, a, "3fa9c1"]);
    if (a !== b) expect(id < newStreamId(b, "0")).toBe(a < b);
  });
  fc.assert(property, SEEDED);
});
