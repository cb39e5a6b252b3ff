import { newStreamId } from "@tidemark/log";
import { bodyAt, epochIn, Layout } from "@tidemark/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PendingChanges } from "./pending-changes.ts";
import { Plan } from "./plan.ts";

const [A, B] = ["a.00000000", "b.00000000"];
const layout = new Layout("test", 1);
const [OLDER, STREAM, NEWER] = [1000, 2000, 3000].map((timeMs) => newStreamId(timeMs, "1"));
const tracked = { fingerprint: "f", since: 0 };

const record = (from, to, rest = {}) => ({
  stream: STREAM,
  partitions: 1,
  from,
  to,
  timeMs: 2000 + to,
  ...rest,
});
const beat = (version, families = { [A]: tracked, [B]: tracked }) => ({
  heartbeat: { version, timeMs: 2000 + version, catalog: JSON.stringify(families), families },
});
const sets = (key, row) => ({
  changes: [{ family: A, del: [], set: { shape: "", ttlMs: 1000, keys: [key], rows: [Buffer.from(row)] } }],
});
const dels = (key) => ({ changes: [{ family: A, del: [key] }] });
const keyOf = (key) => layout.prefix(0, A) + key;

function run(position, ...records) {
  const changes = new PendingChanges(layout, 0);
  const plan = new Plan(position, changes, (heartbeat) => heartbeat.families);
  for (const each of records) plan.add(each);
  return {
    ...plan.position,
    position: plan.position,
    causes: plan.voids.map(({ cause }) => cause),
    ...changes.toWrite(),
  };
}

const START = run(undefined, record(0, 10, beat(10))).position;
const epochOf = ({ epochs }, family = A) => epochs.families[family]?.epoch;

test("guard 4: only the very next record may SET", () => {
  expect(run(START, record(10, 20, sets("k", "v")))).toMatchObject({
    sets: [{ keys: [keyOf("k")] }],
    dels: [],
    causes: [],
  });
  for (const [from, to] of [
    [0, 5],
    [5, 10],
    [5, 20],
  ]) {
    expect(run(START, record(from, to, sets("k", "v")))).toMatchObject({
      mark: { applied: Math.max(10, to) },
      sets: [],
      dels: [keyOf("k")],
      causes: [],
    });
  }
});

test.each([
  ["the log has a gap", START, record(11, 20, beat(20))],
  ["a new stream began", START, record(0, 5, { stream: NEWER, ...beat(5) })],
  ["Redis had no mark", undefined, record(10, 20, beat(20))],
])("guard 5, G8: every family gets a new epoch when %s", (cause, position, next) => {
  const after = run(position, next);
  expect(after).toMatchObject({ causes: [cause], mark: { applied: next.to, verified: next.to, stream: next.stream } });
  for (const family of [A, B]) expect([undefined, epochOf(START, family)]).not.toContain(epochOf(after, family));
  expect(after.mark.revision).toBe(after.epochs.revision);
  expect(after.mark.revision).not.toBe(START.mark.revision);
});

test("a void, and a reader that does not follow a family, spare the other families", () => {
  for (const rest of [{ voids: [{ family: A, cause: "truncated" }] }, { follows: [B] }]) {
    const after = run(START, record(10, 20, rest));
    expect(epochOf(after)).not.toBe(epochOf(START));
    expect(epochOf(after, B)).toBe(epochOf(START, B));
  }
});

test("K3: an older stream's record only deletes, until the newer stream has fallen silent", () => {
  expect(run(START, record(10, 20, { stream: OLDER, ...sets("k", "v"), ...beat(20) }))).toMatchObject({
    position: START,
    sets: [],
    dels: [keyOf("k")],
  });
  expect(run(START, record(10, 9000, { stream: OLDER, ...beat(9000) }))).toMatchObject({
    mark: { stream: OLDER },
    causes: ["a new stream began"],
  });
});

test("P4: a changed table is untracked until the stream passes the change", () => {
  const families = { [A]: { fingerprint: "changed", since: 35 }, [B]: tracked };
  const waiting = run(START, record(10, 20, beat(20, families)), record(20, 30, sets("k", "old")));
  expect([epochOf(waiting), waiting.sets]).toEqual([undefined, []]);
  const after = run(waiting.position, record(30, 40, beat(40, families)));
  expect([undefined, epochOf(START)]).not.toContain(epochOf(after));
  expect(epochOf(after, B)).toBe(epochOf(START, B));
});

test("G2: a heartbeat that is resent, or whose catalog is unknown, verifies nothing", () => {
  const unknown = { heartbeat: { version: 20, timeMs: 2020, catalog: "unknown" } };
  for (const next of [record(0, 5, beat(5)), record(10, 20, unknown)]) {
    expect(run(START, next).mark).toMatchObject({ verified: 10, verifiedAtMs: 2010 });
  }
});

test("G1, G8: however records are lost, resent, reordered and batched, what counts holds every change up to the mark", () => {
  const history = fc.array(fc.record({ key: fc.constantFrom("x", "y"), isSet: fc.boolean() }), {
    minLength: 30,
    maxLength: 30,
  });
  const delivery = fc.record({
    skip: fc.oneof({ arbitrary: fc.constant(0), weight: 4 }, fc.integer({ min: -5, max: 2 })),
    length: fc.integer({ min: 1, max: 3 }),
    beats: fc.boolean(),
  });
  const batches = fc.array(fc.array(delivery, { minLength: 1, maxLength: 3 }), { maxLength: 12, size: "max" });
  let checked = 0;
  const property = fc.property(history, batches, (commits, schedule) => {
    // Commit n has version n + 1, which is also the value that it writes.
    const versionOf = (key, at) => commits.slice(0, at).findLastIndex((commit) => commit.key === key) + 1;
    const recordOf = (from, to, beats) => {
      const last = new Map(commits.slice(from, to).map(({ key, isSet }) => [key, isSet]));
      const changes = [...last].flatMap(
        ([key, isSet]) => (isSet ? sets(key, `${versionOf(key, to)}`) : dels(key)).changes,
      );
      return record(from, to, { changes, ...(beats && beat(to)) });
    };
    const redis = new Map();
    let position = run(undefined, record(0, 0), record(0, 1, beat(1))).position;
    let at = 1;
    for (const batch of schedule) {
      const records = batch.map(({ skip, length, beats }) => {
        const from = Math.min(29, Math.max(0, at + skip));
        at = Math.min(30, from + length);
        return recordOf(from, at, beats);
      });
      const before = structuredClone(position);
      const after = run(position, ...records);
      expect(position).toEqual(before);
      for (const { keys, rows, prefix } of after.sets)
        for (const [i, key] of keys.entries()) redis.set(key, prefix + rows[i]);
      for (const key of after.dels) redis.delete(key);
      position = after.position;
      expect(position.mark.applied).toBeGreaterThanOrEqual(Math.max(before.mark.applied, position.mark.verified));
      for (const key of ["x", "y"]) {
        const stored = redis.get(keyOf(key));
        if (!stored || epochIn(stored) !== epochOf(position)) continue;
        checked++;
        expect(Number(stored.slice(bodyAt(stored) + 1))).toBe(versionOf(key, position.mark.applied));
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
  expect(checked).toBeGreaterThan(200);
});
