import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { connect } from "@tidemark/cache";
import { ignore, sleep } from "@tidemark/common";
import { Redis } from "ioredis";
import pg from "pg";
import { startRedis } from "../../stack/index.ts";
import { DIST, type Suite } from "../bench.ts";
import { startDatabase } from "../database.ts";
import { Deployment } from "../deployment.ts";
import { interleave, perSecond, resultOf, type Sample, timed } from "../measure.ts";
import { type Load, runLoad } from "../workers/load.ts";

const ROWS = 10_000;
const RUN_MS = 1000;
const DURABLE = "fsync on both sides";
const POST = { table: "posts", by: { id: "int" } } as const;

/** Calls `call` for a load's time, and returns how often. */
async function repeat(load: Omit<Load, "first">, call: (id: number) => Promise<unknown>): Promise<number> {
  return (await runLoad({ first: 1, ...load }, (id) => call(id).then(() => ({ id })))).ops;
}

/**
 * Postgres has fsync and synchronous_commit on, and the queue's Redis has `appendfsync always`, so a call of either kind
 * returns only once its write is on disk. The UPDATE is prepared, each caller has a connection, and the reader runs for both.
 */
export const writeBehind: Suite = async (bench) => {
  const ms = bench.size(RUN_MS);
  const database = await startDatabase(bench, { fsync: "on", synchronous_commit: "on", full_page_writes: "on" });
  const queue = await bench.own(startRedis({ args: ["--appendonly", "yes", "--appendfsync", "always"] }));
  await database.pool.query(`
    CREATE TABLE posts (id int PRIMARY KEY, title text, views int8 NOT NULL) WITH (fillfactor = 45);
    INSERT INTO posts SELECT n, md5(n::text), 0 FROM generate_series(1, ${ROWS}) n; ANALYZE posts`);
  const deployment = await Deployment.start(bench, "write-behind", database, {
    writeBehind: { redis: queue.url },
    keys: { post: { ...POST, writeBehind: { views: "int" } } },
  });
  const file = await bench.write("tidemark.yaml", JSON.stringify(deployment.config));
  const args = [...bench.profiling("write-behind flusher"), join(DIST, "cli.js"), "run", "flusher", "--config", file];
  const flusher = await bench.spawn(process.execPath, args, /flushing/);
  bench.defer(() => flusher.shutdown());
  const built = (await import(pathToFileURL(join(DIST, "index.js")).href)) as { connect: typeof connect };
  const cache = await built.connect(deployment.config);
  bench.defer(() => cache.close());
  const pool = new pg.Pool({ connectionString: database.url, max: 64, idleTimeoutMillis: 0 }).on("error", ignore);
  bench.defer(() => pool.end());
  const redis = new Redis(queue.url);
  bench.defer(() => redis.disconnect());
  const pids = async (): Promise<number[]> => {
    const { rows } = await pool.query<{ pid: number }>("SELECT pid FROM pg_stat_activity");
    return [process.pid, queue.pid!, flusher.pid!, ...deployment.pids, ...rows.map(({ pid }) => pid)];
  };

  const increment = (id: number): Promise<void> => cache.increment("post", { id }, { views: 1 });
  const update = (id: number): Promise<unknown> =>
    pool.query({ name: "view", text: "UPDATE posts SET views = views + 1 WHERE id = $1", values: [id] });
  let written = 0;
  const untilStored = async (): Promise<void> => {
    for (const deadline = AbortSignal.timeout(60_000); ; await sleep(10)) {
      const stored = Number((await database.pool.query("SELECT sum(views) FROM posts")).rows[0].sum);
      if (stored === written) return;
      if (stored > written || deadline.aborted) throw new Error(`Postgres holds ${stored} of ${written} increments.`);
    }
  };

  const writers = bench.wanted([
    { name: "cache.increment", side: "ours" as const, call: increment, fsync: "always" },
    { name: "the same with appendfsync everysec", side: "context" as const, call: increment, fsync: "everysec" },
    { name: "UPDATE", side: "peer" as const, call: update, fsync: "always" },
  ]);
  for (const [rows, load] of [
    ["one row", { callers: 64, keys: 1 }],
    [`${ROWS} rows by Zipf's law`, { callers: 64, keys: ROWS, skewed: true }],
    [`${ROWS} rows evenly`, { callers: 64, keys: ROWS }],
    [`${ROWS} rows evenly`, { callers: 1, keys: ROWS }],
  ] as const) {
    const { callers } = load;
    const runs = await interleave(writers, bench.rounds(), async ({ call, fsync }) => {
      await redis.config("SET", "appendfsync", fsync);
      const working = await pids();
      const startMs = performance.now();
      let [ops, acceptedMs] = [0, 0];
      const sample = await timed(0, working, async () => {
        ops = await repeat({ ...load, ms }, call);
        acceptedMs = performance.now() - startMs;
        written += ops;
        await untilStored();
      });
      return { ...sample, ops, acceptedMs };
    });
    const title = `Increments of ${rows}, ${callers} caller${callers > 1 ? "s" : ""}, ${DURABLE}`;
    // One caller waits for one fsync a write, whichever server makes it.
    const target = callers > 1 ? { ratio: 5 } : undefined;
    const rate = perSecond("writes");
    const accepted = { ...rate, of: (each: Sample & { acceptedMs: number }) => (each.ops / each.acceptedMs) * 1000 };
    bench.report(resultOf(`${title}: accepted`, accepted, runs, target));
    bench.report(resultOf(`${title}: until all are in Postgres`, rate, runs, target));
  }

  const read = (keys: number, pending: boolean): Promise<number> =>
    repeat({ callers: 64, keys, ms }, (id) => cache.get("post", { id }, { pending }));
  const whileWritten = async (): Promise<number> => {
    const [ops, writes] = await Promise.all([read(1, true), repeat({ callers: 8, keys: 1, ms }, increment)]);
    written += writes;
    return ops;
  };
  const readers = [
    { name: "nothing pending", side: "ours" as const, run: () => read(1000, true) },
    { name: "one row, which 8 callers increment", side: "ours" as const, run: whileWritten },
    { name: "pending: false", side: "context" as const, run: () => read(1000, false) },
  ];
  const runs = await interleave(readers, bench.rounds(), async ({ run }) => {
    let ops = 0;
    const sample = await timed(0, await pids(), async () => (ops = await run()));
    await untilStored();
    return { ...sample, ops };
  });
  bench.report(resultOf("Reads of a write-behind family by 64 callers", perSecond("reads"), runs));
};
