import { startPgBouncer } from "@tidemark/infra/stack";
import { expect, test } from "vitest";
import { bare, owned } from "../support.ts";

const MOODS = {
  schema: "CREATE TABLE moods (mood text PRIMARY KEY, n int); INSERT INTO moods VALUES ('up', 1), ('down', 2)",
  keys: {
    mood: { table: "moods", by: { mood: "text" } },
    prepared: { sql: "SELECT name FROM pg_prepared_statements" },
  },
  config: { enabled: false, loads: { concurrency: 1 } },
};

/** One key, and then two: each has a statement of its own. */
const readBoth = async (cache) => [
  await cache.get("mood", { mood: "up" }),
  (await cache.getMany("mood", [{ mood: "up" }, { mood: "down" }]))[0],
];

test.each([
  ["a column is added", "ALTER TABLE moods ADD m int DEFAULT 7", { mood: "up", n: 1, m: 7 }],
  ["a column is renamed", "ALTER TABLE moods RENAME n TO m", { mood: "up", m: 1 }],
  [
    "the key's type changes",
    "CREATE TYPE feeling AS ENUM ('up', 'down'); ALTER TABLE moods ALTER mood TYPE feeling USING mood::feeling",
    { mood: "up", n: 1 },
  ],
])("row queries are prepared, and go on working when %s", async (_, change, row) => {
  const world = await bare(MOODS);
  const cache = await world.connect();
  await readBoth(cache);
  expect(await cache.get("prepared", {})).toHaveLength(2);
  await world.sql(change);
  for (const _ of [1, 2]) expect(await readBoth(cache)).toEqual([row, row]);
  expect(await cache.get("prepared", {})).toHaveLength(2);
});

test("G6: behind a pooler, nothing is prepared on the sessions that the app shares", async () => {
  const world = await bare(MOODS);
  const pooler = await owned(startPgBouncer({ url: process.env.DATABASE_URL }));
  const cache = await world.connect({}, { postgres: world.urlOn(pooler.url) });
  expect(await readBoth(cache)).toMatchObject([{ n: 1 }, { n: 1 }]);
  expect(await cache.get("prepared", {})).toEqual([]);
});

test.each([
  ["hides one row", "CREATE POLICY low ON moods USING (n > 1)"],
  ["hides them all", ""],
])("P17: row-level security that %s is an error, and never a missing row", async (_, policy) => {
  const world = await bare(MOODS);
  const cache = await world.connect({}, { postgres: `${world.databaseUrl}?options=-c%20role%3Dpg_read_all_data` });
  expect(await readBoth(cache)).toMatchObject([{ n: 1 }, { n: 1 }]);
  await world.sql(`ALTER TABLE moods ENABLE ROW LEVEL SECURITY; ${policy}`);
  for (const keys of [[{ mood: "up" }], [{ mood: "up" }, { mood: "down" }]]) {
    await expect(cache.getMany("mood", keys)).rejects.toThrow(/row-level security/);
  }
  expect(await readBoth(await world.connect())).toMatchObject([{ n: 1 }, { n: 1 }]);
});

test("G6: a short list of keys is not planned anew each time", async () => {
  const world = await bare({
    schema:
      "CREATE TABLE items AS SELECT generate_series(1, 20000) AS id; ALTER TABLE items ADD PRIMARY KEY (id); ANALYZE",
    keys: {
      item: { table: "items", by: { id: "int" } },
      plans: { sql: "SELECT custom_plans::int AS made FROM pg_prepared_statements" },
    },
    config: MOODS.config,
  });
  const cache = await world.connect();
  for (let id = 1; id <= 20; id++) await cache.getMany("item", [{ id }, { id: id + 100 }]);
  // Postgres makes five before it settles on one.
  expect(await cache.get("plans", {})).toEqual([{ made: 5 }]);
});
