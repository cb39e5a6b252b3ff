import { compileConfig, entryKey } from "@tidemark/key-schema";
import { ENTRY, encodeMark, entryPrefix, headOf, Layout, LEASE, newEpoch, newHead, STAMP } from "@tidemark/store";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Clock } from "./clock.ts";
import { View } from "./hit-test.ts";
import { Judge } from "./judge.ts";
import { Keyspace } from "./keyspace.ts";
import { Read } from "./read.ts";

const SEEDED = { seed: 3, numRuns: 1000 };
const EPOCH = newEpoch();
const STAMP_HEAD = newHead(STAMP, EPOCH);

const { families } = compileConfig({
  namespace: "test",
  keys: {
    row: { table: "t", by: { id: "int" } },
    list: { params: { id: "int" }, invalidatedBy: [{ table: "t" }] },
  },
});
const spaces = [...families.values()].map(
  (family) => new Keyspace(family, new Layout("test", 1), undefined, undefined),
);

const mark = { stream: "1.2.3", partitions: 1, offset: -1, applied: 1, verified: 1, verifiedAtMs: 0, revision: "r" };
const view = new View(encodeMark(mark));
view.epochs = { families: Object.fromEntries(spaces.map(({ family }) => [family.id, { epoch: EPOCH }])) };
const clock = Object.assign(new Clock(), { source: view.source, offsetMs: 0, confirmedAt: 0 });

/** The hit that a client would serve if Redis held this under the entry's key, along with a standing stamp. */
function hitOn(space, stored, store = "redis") {
  const judge = new Judge(spaces, clock, { partitions: 1, store });
  const read = new Read(space, ["1"], entryKey(space.family, ["1"]), undefined, {});
  read.resetCells();
  let verdict = "more";
  while (verdict === "more") {
    for (const cell of read.cells) Object.assign(cell, { view, stored: cell.key === "@@" ? STAMP_HEAD : null });
    read.cells[0].stored = stored;
    read.seen = read.cells.length;
    verdict = judge.verdict(read, 0);
  }
  if (typeof verdict === "string") return undefined;
  try {
    return { value: space.decode(verdict.text, verdict.bodyAt) };
  } catch {
    return undefined;
  }
}

describe.each([
  { space: spaces[0], body: "Rid\t23\tname\t25\n1\tAda\n", value: { id: 1, name: "Ada" }, dependencies: [] },
  {
    space: spaces[1],
    body: 'J[{"id":1}]',
    value: [{ id: 1 }],
    dependencies: [[spaces[1].family.id, "@@", STAMP_HEAD]],
  },
])("an entry of $space.family.name", ({ space, body, value, dependencies }) => {
  const times = { loadedAtMs: 0, expiresAtMs: 1e6, loadMs: 1 };
  const sound = entryPrefix(newHead(ENTRY, EPOCH), times, dependencies) + body;
  const junk = fc.string({ unit: "binary", size: "medium" });

  test("is a hit as it was stored, but not as a lease, under another epoch, or on a stamp that has gone", () => {
    expect(hitOn(space, sound)).toEqual({ value });
    for (const head of [newHead(LEASE, EPOCH), newHead(STAMP, EPOCH), newHead(ENTRY, newEpoch())]) {
      expect(hitOn(space, sound.replace(headOf(sound), head))).toBeUndefined();
    }
    const gone = [[space.family.id, "@@", newHead(STAMP, EPOCH)]];
    expect(hitOn(space, entryPrefix(headOf(sound), times, gone) + body)).toBeUndefined();
  });

  test("G7: is no hit on Memcached once its time has come", () => {
    const expired = entryPrefix(headOf(sound), { ...times, expiresAtMs: 0 }, dependencies) + body;
    expect([sound, expired].map((stored) => hitOn(space, stored, "memcached"))).toEqual([{ value }, undefined]);
  });

  test("is no hit if it is junk, or turns to junk before its body", () => {
    const isMiss = (kept, rest) => hitOn(space, sound.slice(0, kept) + rest) === undefined;
    fc.assert(fc.property(fc.nat(sound.length - body.length - 1), junk, isMiss), SEEDED);
  });

  test("is no hit if its dependencies are junk", () => {
    const fixed = entryPrefix(headOf(sound), times, []).trimEnd();
    const part = fc.oneof(fc.string(), fc.constantFrom(space.family.id, "@@", "", "__proto__"));
    const listed = fc.oneof(fc.jsonValue(), fc.array(fc.tuple(part, part, part))).map((each) => JSON.stringify(each));
    const isMiss = (text) => text === "[]" || hitOn(space, `${fixed}${text}\n${body}`) === undefined;
    fc.assert(fc.property(listed, isMiss), SEEDED);
  });

  test("is no hit if it is cut short within a line", () => {
    for (let length = 0; length < sound.length; length++) {
      if (sound[length - 1] !== "\n") expect(hitOn(space, sound.slice(0, length))).toBeUndefined();
    }
  });
});
