import { compileConfig } from "@tidemark/key-schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Batcher, MAX_TRANSACTION_KEYS } from "./batcher.ts";

const family = { table: "t", by: { id: "int" } };
const [A, B] = compileConfig({ namespace: "test", keys: { a: family, b: family } }).watched;

const ROW = Buffer.from("row");

function commit(batcher, lsn, work) {
  batcher.begin(lsn);
  work();
  batcher.commit(lsn, lsn * 10);
}

function drain(batcher) {
  const batches = [];
  for (let batch = batcher.take(); batch; batch = batcher.take()) batches.push(batch);
  return batches;
}

const step = fc.record({
  kind: fc.constantFrom("set", "set", "set", "del", "del", "void", "take", "commit", "commit", "bulk"),
  family: fc.constantFrom(A, B),
  key: fc.constantFrom("1", "2", "3", "4"),
  shape: fc.constantFrom("x", "x", "x", "y"),
});

test("G1, G4: after each batch, a full cache holds nothing but the rows as of the batch's last commit", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), fc.constantFrom(20, 1e6), (steps, maxBytes) => {
      const batcher = new Batcher(() => maxBytes);
      const ids = [A, B].flatMap(({ id }) => ["1", "2", "3", "4"].map((key) => `${id} ${key}`));
      const rows = new Map(ids.map((id) => [id, "first"]));
      const history = [new Map(rows)];
      let held = 0;

      const check = (batch) => {
        expect(batch.xids).toEqual(Array.from({ length: batch.to - held }, (_, i) => held + i + 1));
        const cache = new Map(history[held]);
        for (const { id } of batch.voids.keys()) for (const each of ids) if (each.startsWith(id)) cache.delete(each);
        for (const { family, del, set } of [...batch.split(3).values()].flat()) {
          for (const key of del) cache.delete(`${family} ${key}`);
          for (const [i, key] of (set?.keys ?? []).entries()) cache.set(`${family} ${key}`, set.shape + set.rows[i]);
        }
        held = batch.to;
        for (const [id, row] of cache) expect(row).toBe(history[held].get(id));
        expect(batch.keyCount).toBe([...batch.changes.values()].reduce((sum, { keys }) => sum + keys.size, 0));
      };

      batcher.begin(1);
      for (const [n, { kind, family, key, shape }] of steps.entries()) {
        if (kind === "set") batcher.set(family, key, shape, Buffer.from(`${n}`));
        if (kind === "del") batcher.del(family, key);
        if (kind === "bulk") for (let i = 0; i < 600; i++) batcher.del(family, key);
        if (["set", "del", "bulk"].includes(kind)) rows.set(`${family.id} ${key}`, shape + n);
        if (kind === "void") {
          batcher.void(family, "truncated");
          for (const id of ids) if (id.startsWith(family.id)) rows.set(id, `voided ${n}`);
        }
        if (kind === "take") drain(batcher).forEach(check);
        if (kind === "commit") {
          batcher.commit(history.length, 0);
          batcher.begin(history.push(new Map(rows)));
        }
      }
      drain(batcher).forEach(check);
      expect(held).toBe(history.length - 1);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a batch is one transaction when idle, and all that arrived meanwhile under load", () => {
  const batcher = new Batcher(() => 1e6);
  commit(batcher, 1, () => batcher.set(A, "1", "x", Buffer.from("one")));
  expect(drain(batcher)).toMatchObject([{ xids: [1], changedAtMs: 10, heartbeat: undefined }]);

  commit(batcher, 2, () => batcher.heartbeat());
  commit(batcher, 3, () => batcher.set(A, "1", "x", Buffer.from("two")));
  commit(batcher, 4, () => batcher.set(A, "1", "x", Buffer.from("three")));
  const [batch] = drain(batcher);
  expect(batch).toMatchObject({ xids: [2, 3, 4], to: 4, changedAtMs: 30, heartbeat: { version: 2, timeMs: 20 } });
  expect(batch.split(1).get(0)).toMatchObject([{ del: [], set: { keys: ["1"], rows: [Buffer.from("three")] } }]);
});

test("K1: the batcher asks for a pause once batches pile up, even of heartbeats alone", () => {
  for (const work of [(batcher, n) => batcher.del(A, `${n}`), (batcher) => batcher.heartbeat()]) {
    const batcher = new Batcher(() => 1e6);
    for (let n = 1; n < 100_000 && !batcher.isFull; n++) commit(batcher, n, () => work(batcher, n));
    expect(batcher.isFull).toBe(true);
    batcher.take();
    expect(batcher.isFull).toBe(false);
  }
});

test("P11: a transaction with too many keys voids only its largest family, and the next one is listed again", () => {
  const batcher = new Batcher(() => 1e6);
  commit(batcher, 1, () => {
    batcher.del(B, "1");
    for (let n = 0; n < 2 * MAX_TRANSACTION_KEYS; n++) batcher.set(A, `${n}`, "x", ROW);
  });
  commit(batcher, 2, () => batcher.set(A, "1", "x", ROW));
  const [large, next] = drain(batcher);
  expect([[...large.voids.keys()], [...large.changes.keys()], large.keyCount]).toEqual([[A], [B], 1]);
  expect(next.changes.get(A).keys.get("1")).toBe(ROW);
});

test("P11: a transaction with too many bytes keeps its keys and gives up its rows", () => {
  const batcher = new Batcher(() => 1e6);
  const row = Buffer.alloc(1 << 20);
  commit(batcher, 1, () => {
    for (let n = 0; n < 40; n++) batcher.set(A, `${n}`, "x", row);
  });
  const [batch] = drain(batcher);
  expect([batch.keyCount, batch.voids.size]).toEqual([40, 0]);
  expect(batch.bytes).toBeLessThan(1000);
});

test("P11: rows that were replaced count against a transaction's bytes, since those that stand keep their memory", () => {
  const batcher = new Batcher(() => 1e6);
  const row = Buffer.alloc(10_000);
  commit(batcher, 1, () => {
    for (let n = 0; n < 4000; n++) batcher.set(A, n % 100 === 0 ? `${n}` : "hot", "x", row);
  });
  const [batch] = drain(batcher);
  expect([batch.keyCount, new Set(batch.changes.get(A).keys.values())]).toEqual([41, new Set([null])]);
});
