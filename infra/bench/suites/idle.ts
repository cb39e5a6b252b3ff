import { sleep } from "@tidemark/common";
import { TABLES } from "../backlog.ts";
import type { Suite } from "../bench.ts";
import { interleave, type Metric, resultOf } from "../measure.ts";
import { startTidemark } from "../pipeline.ts";
import { fineCpuMsOf } from "../usage.ts";
import { startOnKafka } from "./kafka.ts";

const TARGET = { figure: 2 };
const WINDOW_MS = 1000;
const WARMING_COMMITS = 5000;
const UPDATE = `UPDATE ${TABLES.DEL} SET tag = tag`;
const SHARE_OF_CORE: Metric = { unit: "% of a core", better: "lower", of: (run) => (run.cpuMs / run.wallMs) * 100 };

export const idle: Suite = async (bench) => {
  const onKafka = await startOnKafka(bench, 1);
  const pipelines = [...onKafka, await startTidemark(bench, "Tidemark, direct", { rows: 1 })];
  const measure = async (state: string): Promise<void> => {
    const runs = await interleave(pipelines, bench.rounds(2), async ({ pids }) => {
      const [cpuMs, startMs] = [fineCpuMsOf(pids()), performance.now()];
      await sleep(Math.max(WINDOW_MS, bench.size(WINDOW_MS)));
      return { ops: 1, wallMs: performance.now() - startMs, cpuMs: fineCpuMsOf(pids()) - cpuMs };
    });
    bench.report(resultOf(`Idle with Kafka, ${state}`, SHARE_OF_CORE, runs.slice(0, onKafka.length), TARGET));
    bench.report(resultOf(`Idle in direct mode, ${state}`, SHARE_OF_CORE, runs.slice(onKafka.length), TARGET));
  };
  // On heartbeats alone, V8 goes on compiling for minutes.
  await measure("just started");
  for (let commit = 0; commit < bench.size(WARMING_COMMITS); commit++) {
    await Promise.all([sleep(1), ...pipelines.map(({ database }) => database.pool.query(UPDATE))]);
  }
  await measure("after traffic");
  for (const { deployment } of pipelines) {
    // Without --wait it fails unless the heartbeats have kept the cache fresh.
    await deployment.command("status");
    await deployment.shutdown();
  }
};
