import { randomText } from "@tidemark/common";
import {
  afterEffect,
  collapse,
  compileConfig,
  decodeWrites,
  encodeWrite,
  encodeWrites,
  writeOf,
} from "@tidemark/key-schema";
import { WriteQueue } from "@tidemark/store";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { durableRedis } from "./support.ts";

const redis = await durableRedis();
afterAll(() => redis.stop());

const keys = { post: { table: "posts", by: { id: "int" }, writeBehind: { a: "numeric", b: "numeric" } } };
const decimal = fc.oneof(
  fc.integer({ min: -9, max: 9 }),
  fc.tuple(fc.bigInt(-(10n ** 25n), 10n ** 25n), fc.nat(30)).map(([digits, scale]) => `${digits}e-${scale}`),
);
const write = fc.tuple(fc.nat(1), fc.constantFrom("add", "add", "set"), fc.constantFrom("a", "b"), decimal);
/** A call's writes, or how many to flush. */
const step = fc.oneof(fc.array(write, { minLength: 1, maxLength: 3 }), fc.integer({ min: 1, max: 6 }));

/** What effects do to a value, whatever scale their sums have come to. */
const outcome = (effects) =>
  Object.fromEntries(
    [...effects].map(([name, each]) => [
      name,
      afterEffect(`7.${"0".repeat(30)}`, each)
        .replace(/(\.\d*?)0*$/, "$1")
        .replace(/\.$/, ""),
    ]),
  );

test("what Redis holds for each row is what its unsettled writes come to, exactly", async () => {
  const property = fc.asyncProperty(fc.array(step, { maxLength: 25, size: "max" }), async (steps) => {
    const config = compileConfig({ namespace: `n${randomText(12).replace(/\W/g, "")}`, redis: redis.url, keys });
    const family = config.families.get("post");
    const queue = new WriteQueue(config.writeBehind);
    const rows = [0, 1].map((id) => writeOf(family, { id }, "add", { a: 1 }).key);
    const unsettled = [];
    const expectSights = async (part) => {
      const { sights } = await queue.look(rows);
      const shown = sights.map((sight) => outcome(Object.entries(sight[part]?.columns ?? {})));
      expect(shown).toEqual(rows.map((key) => outcome(collapse(unsettled).get(key)?.effects ?? [])));
    };
    const flush = async (limit) => {
      const taken = await queue.take(limit);
      const writes = taken.entries.flatMap(({ format, body }) => decodeWrites(format, body));
      expect(writes).toEqual(unsettled.splice(0, writes.length));
      const claim = await queue.claim(taken, taken.entries.at(-1), collapse(writes));
      await expectSights("unclaimed");
      await queue.settle(claim, { source: "", lsn: 1, timeMs: 1 }, "");
    };
    try {
      await queue.ready();
      for (const [i, each] of steps.entries()) {
        if (typeof each !== "number") {
          const writes = each.map(([id, op, name, value]) => writeOf(family, { id }, op, { [name]: value }));
          await queue.append("writer", i + 1, writes.length, encodeWrites([writes[0].target], writes.map(encodeWrite)));
          unsettled.push(...writes);
        } else if (unsettled.length > 0) await flush(each);
        await expectSights("pending");
      }
    } finally {
      queue.close();
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 60 });
});
