import { sleep } from "@tidemark/common";
import { TABLES } from "../backlog.ts";
import { kafkaServer, type Suite } from "../bench.ts";
import { interleave, type Metric, resultOf } from "../measure.ts";
import { startTidemark } from "../pipeline.ts";
import { fineCpuMsOf } from "../usage.ts";

const WINDOW_MS = 1000;
const WARMING_COMMITS = 5000;
const UPDATE = `UPDATE ${TABLES.DEL} SET tag = tag`;
const SHARE_OF_CORE: Metric = { unit: "% of a core", better: "lower", of: (run) => (run.cpuMs / run.wallMs) * 100 };

export const idle: Suite = async (bench) => {
  const { brokers } = await bench.shared(kafkaServer);
  const pipelines = [
    await startTidemark(bench, "Idle, with Kafka", { rows: 1, settings: { kafka: { brokers } } }),
    await startTidemark(bench, "Idle, in direct mode", { rows: 1 }),
  ];
  const measure = async (state: string): Promise<void> => {
    const runs = await interleave(pipelines, bench.rounds(2), async ({ pids }) => {
      const [cpuMs, startMs] = [fineCpuMsOf(pids()), performance.now()];
      await sleep(Math.max(WINDOW_MS, bench.size(WINDOW_MS)));
      return { ops: 1, wallMs: performance.now() - startMs, cpuMs: fineCpuMsOf(pids()) - cpuMs };
    });
    for (const run of runs) {
      bench.report(resultOf(`${run.name}, ${state}`, SHARE_OF_CORE, [{ ...run, name: "Tidemark" }], { figure: 2 }));
    }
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
