import { sleep } from "@tidemark/common";
import type { Redis } from "ioredis";
import { until } from "../../kit/until.ts";
import { TABLES } from "../backlog.ts";
import type { Suite } from "../bench.ts";
import { interleave, type Metric, percentile, resultOf, type Sample, timed } from "../measure.ts";
import { Entries, type Pipeline, redisClient, startTidemark } from "../pipeline.ts";
import { pipelinesFor } from "./kafka.ts";

const PER_SECOND = 1000;
const TRANSACTIONS = 1500;
const WARM_UPS = 5;
const UPDATE = { name: "touch", text: `UPDATE ${TABLES.DEL} SET tag = tag WHERE id = $1` };

interface Delays extends Sample {
  delaysMs: number[];
}

/**
 * Commits on a fixed schedule, however slow the contender is. A delay runs from sending the UPDATE until Redis
 * announces the DEL, so every contender's includes the write itself.
 */
async function measureDelays(pipeline: Pipeline, events: Redis, transactions: number): Promise<Delays> {
  const entries = new Entries(pipeline, "DEL", transactions);
  await entries.fill();
  const sentAtMs = new Map<string, number>();
  const delaysMs: number[] = [];
  const onDeleted = (_: string, key: string): void => {
    if (sentAtMs.has(key)) delaysMs.push(performance.now() - sentAtMs.get(key)!);
  };
  events.on("message", onDeleted);
  const sample = await timed(transactions, pipeline.pids(), async () => {
    const startMs = performance.now();
    const commits: Promise<unknown>[] = [];
    for (let id = 1; id <= transactions; id++) {
      if (performance.now() < startMs + (id * 1000) / PER_SECOND) await sleep(1);
      sentAtMs.set(pipeline.locate("DEL", id).key, performance.now());
      commits.push(pipeline.database.pool.query({ ...UPDATE, values: [id] }));
    }
    await Promise.all(commits);
    await until("every change has reached Redis", () => delaysMs.length === transactions, 60_000);
  });
  events.off("message", onDeleted);
  await entries.expect(null);
  return { ...sample, delaysMs };
}

export const latency: Suite = async (bench) => {
  const transactions = bench.size(TRANSACTIONS);
  const pipelines = await pipelinesFor(bench, "latency");
  const direct = await startTidemark(bench, "Tidemark, direct", { rows: transactions });
  const [redis, events] = [await bench.shared(redisClient), await redisClient(bench)];
  await redis.config("SET", "notify-keyspace-events", "Eg");
  await events.subscribe("__keyevent@0__:del");
  // Backlogs warm none of the code that single commits take, in Node or in the JVMs.
  const runs = await interleave([...pipelines, { ...direct, side: "context" }], bench.rounds(WARM_UPS), (pipeline) =>
    measureDelays(pipeline, events, transactions),
  );
  await redis.config("SET", "notify-keyspace-events", "");
  await direct.deployment.shutdown();
  for (const share of [50, 99]) {
    const metric: Metric<Delays> = { unit: "ms", better: "lower", of: (run) => percentile(run.delaysMs, share / 100) };
    bench.report(resultOf(`Commit to Redis at 1,000 a second, p${share}`, metric, runs, { ratio: 1 / 2 }));
  }
};
