import { encodeRow } from "@tidemark/key-schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Pgoutput } from "./pgoutput.ts";
import { chunkOf } from "./wal-tuple.ts";

const SEEDED = { seed: 1, numRuns: 500 };
const WATCHED = 0xf000_0001;
const COLUMNS = [0, 1, 2];

const int = (bytes, value) =>
  Buffer.from(
    BigInt(value)
      .toString(16)
      .padStart(2 * bytes, "0"),
    "hex",
  );
const join = (...parts) => Buffer.concat(parts.flat().map((part) => Buffer.from(part)));
const counted = (text) => join(int(4, Buffer.byteLength(text)), text);
const field = (value) => (value === null ? "n" : value === undefined ? "u" : join("t", counted(value)));
const tuple = (marker, values) => (values ? join(marker, int(2, values.length), values.map(field)) : "");
const encode = ({ kind, old, isWhole, row }, oid = WATCHED) =>
  join(kind, int(4, oid), tuple(isWhole ? "O" : "K", old), tuple("N", row));

/** Everything that the decoder hands on, and what it throws. */
function decode(...messages) {
  return decodeWith((row) => row && COLUMNS.map((column) => row.text(column)), messages);
}

function decodeWith(textsOf, messages) {
  const events = [];
  const note = (...event) => events.push(event);
  const table = {
    columnCount: COLUMNS.length,
    insert: (row) => note("I", textsOf(row)),
    update: (old, isWhole, row) => note("U", textsOf(old), isWhole, textsOf(row)),
    delete: (old) => note("D", textsOf(old)),
    truncate: () => note("T"),
  };
  const decoder = new Pgoutput({
    begin: (xid) => note("B", xid),
    commit: (lsn, timeMs) => note("C", lsn, timeMs),
    relation: (relation) => note("R", relation),
    message: (prefix, content) => note("M", prefix, content()),
    table: (oid) => (oid === WATCHED ? table : undefined),
  });
  try {
    // Each lies between bytes that would pass for more of it.
    for (const message of messages) decoder.decode(chunkOf(join("N", message, "Nnnn\0\0\0\0")), 1, 1 + message.length);
    return { events };
  } catch (error) {
    return { events, error };
  }
}

const value = fc.option(
  fc.string({ unit: fc.constantFrom(..."ab5\\\t\n\r\x01\x0b[]Né€😀"), maxLength: 24, size: "max" }),
);
const old = fc.tuple(value, value, value);
const sent = fc.option(value, { nil: undefined });
const row = fc.tuple(sent, sent, sent);
const change = fc.oneof(
  fc.record({ kind: fc.constant("I"), row }),
  fc.record({ kind: fc.constant("U"), row }),
  fc.record({ kind: fc.constant("U"), old, isWhole: fc.boolean(), row }),
  fc.record({ kind: fc.constant("D"), old, isWhole: fc.boolean() }),
);

function eventOf({ kind, old, isWhole = false, row }) {
  const whole = row?.map((each, i) => (each === undefined ? (old?.[i] ?? undefined) : each));
  return kind === "U" ? [kind, old, isWhole, whole] : [kind, kind === "I" ? whole : old];
}

test("rows come out as they went in, with unchanged TOAST values taken from the old row, and never as NULL", () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 5 }), (changes) => {
      expect(decode(...changes.map((each) => encode(each)))).toStrictEqual({ events: changes.map(eventOf) });
    }),
    SEEDED,
  );
});

test("G5: a streamed row's line is the one that a load stores, and outlasts later rows", () => {
  const lineOf = (texts) => (texts.includes(undefined) ? undefined : encodeRow([texts[2], texts[0], texts[1]]));
  // The long value needs more than a slab.
  const rows = fc.array(fc.oneof({ arbitrary: row, weight: 50 }, fc.constant(["\t".repeat(40_000), null, "x"])));
  fc.assert(
    fc.property(rows, (all) => {
      const { events } = decodeWith(
        (each) => each.line([2, 0, 1]),
        all.map((each) => encode({ kind: "I", row: each })),
      );
      expect(events.map(([, line]) => line && `${Buffer.from(line)}`)).toEqual(all.map(lineOf));
    }),
    SEEDED,
  );
});

test("a change to a table that is not watched yields nothing", () => {
  fc.assert(
    fc.property(change, (each) => void expect(decode(encode(each, 7))).toEqual({ events: [] })),
    SEEDED,
  );
});

test("a change that is cut short, padded, or of the wrong form is refused, and yields nothing", () => {
  const refused = { events: [], error: expect.any(RangeError) };
  fc.assert(
    fc.property(change, fc.nat(), fc.uint8Array({ minLength: 1, maxLength: 4 }), (each, at, padding) => {
      const bytes = encode(each);
      expect(decode(bytes.subarray(0, at % bytes.length))).toEqual(refused);
      expect(decode(join(bytes, padding))).toEqual(refused);
      expect(decode(encode({ ...each, kind: each.row ? "D" : "I" }))).toEqual(refused);
      expect(decode(encode({ ...each, row: ["too", "few"] }))).toEqual(refused);
    }),
    SEEDED,
  );
});

test("junk throws only a RangeError, and yields a row only if it is a sound message that holds that row", () => {
  const damaged = fc.tuple(change, fc.nat(), fc.nat(255)).map(([each, at, byte]) => {
    const bytes = encode(each);
    bytes[at % bytes.length] = byte;
    return bytes;
  });
  const random = fc
    .tuple(fc.constantFrom(..."BCRIUDTMYO?"), fc.constantFrom("", int(4, WATCHED)), fc.uint8Array({ maxLength: 40 }))
    .map((parts) => join(...parts));
  fc.assert(
    fc.property(fc.oneof(damaged, random), (bytes) => {
      const { events, error } = decode(bytes);
      const rows = events.filter(([kind]) => "IUD".includes(kind));
      if (error) expect([error, rows]).toEqual([expect.any(RangeError), []]);
      for (const [kind, ...parts] of rows) {
        expect(bytes.subarray(0, 5)).toEqual(join(kind, int(4, WATCHED)));
        const texts = parts.flat().filter((each) => typeof each === "string" && !each.includes("\ufffd"));
        for (const text of texts) expect(bytes.includes(field(text))).toBe(true);
      }
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});

test("xids and OIDs are unsigned, a commit gives its end, and only transactional messages count", () => {
  const message = (flag) => join("M", int(1, flag), int(8, 1), "tidemark:é\0", counted("hello"));
  const commit = (end) => join("C", int(1, 0), int(8, 5), int(8, end), int(8, 1_500_999));
  expect(
    decode(
      join("B", int(8, 5), int(8, 0), int(4, 0xffff_fff0)),
      join("R", int(4, WATCHED), "s\0", 'T"\0', "d", int(2, 1), int(1, 1), "id\0", int(4, 0x8000_0000), int(4, 0)),
      message(0),
      message(1),
      join("T", int(4, 2), int(1, 0), int(4, 7), int(4, WATCHED)),
      commit(2 ** 53 - 1),
    ),
  ).toEqual({
    events: [
      ["B", 0xffff_fff0],
      [
        "R",
        { oid: WATCHED, schema: "s", name: 'T"', columns: [{ name: "id", typeOid: 0x8000_0000, isIdentity: true }] },
      ],
      ["M", "tidemark:é", "hello"],
      ["T"],
      ["C", 2 ** 53 - 1, Date.UTC(2000, 0, 1) + 1500],
    ],
  });
  expect(decode(commit(2 ** 53))).toEqual({ events: [], error: expect.any(RangeError) });
});
