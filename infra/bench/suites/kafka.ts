import type { Backlog } from "../backlog.ts";
import { type Bench, kafkaServer, type Suite } from "../bench.ts";
import { type Debezium, type Goal, startDebezium } from "../debezium.ts";
import { APART } from "../deployment.ts";
import { CPU_PER_OP, interleave, type Metric, perSecond, type Runs, resultOf } from "../measure.ts";
import { type Drained, drain, type Pipeline, startTidemark, type Tidemark } from "../pipeline.ts";

const ROWS = 60_000;

const PEAK_MEMORY: Metric<Drained> = { unit: "MB", better: "lower", of: (sample) => sample.peakMegabytes };

/** One walsender has one core, so this bounds the drain. It varies a little with how the stream is read. */
const WALSENDER_LIMIT: Metric<Drained> = {
  unit: "changes/s",
  better: "higher",
  of: ({ ops, walsenderCpuMs }) => (ops / walsenderCpuMs) * 1000,
};

export function rowsOf(bench: Bench): number {
  return bench.size(ROWS);
}

/** One-row and 100-row transactions, DEL and SET. */
export function backlogsOf(bench: Bench): (Backlog & { title: string })[] {
  return [1, 100].flatMap((perTransaction) =>
    (["DEL", "SET"] as const).map((effect) => ({
      title: `${perTransaction}-row transactions, ${effect}`,
      effect,
      perTransaction,
      changes: bench.size(perTransaction === 1 ? ROWS / 2 : ROWS),
    })),
  );
}

/** `tidemark run`, which is held to the targets, and beside it the same with a process for each role. */
export async function startOnKafka(bench: Bench, rows: number): Promise<Tidemark[]> {
  const settings = { kafka: { brokers: (await bench.shared(kafkaServer)).brokers } };
  const together = await startTidemark(bench, "Tidemark", { rows, settings });
  const apart = await startTidemark(bench, "Tidemark, roles apart", { rows, settings, processes: APART });
  return [together, { ...apart, side: "context" }];
}

async function startPipelines(bench: Bench): Promise<{ ours: Pipeline[]; peers: Debezium[] }> {
  const rows = rowsOf(bench);
  const modes = bench.hasPeers ? (["defaults", "tuned"] as const) : [];
  const starting = modes.map((mode) => startDebezium(bench, mode, rows));
  const startingOurs = startOnKafka(bench, rows);
  await Promise.allSettled([startingOurs, ...starting]);
  const [ours, peers] = [await startingOurs, await Promise.all(starting)];
  // Warms the JVMs, the broker and Node on every kind of backlog.
  for (let pass = 0; pass < bench.rounds(2).warmUps; pass++) {
    for (const backlog of backlogsOf(bench)) for (const pipeline of [...peers, ...ours]) await drain(pipeline, backlog);
  }
  return { ours, peers };
}

/** Both Tidemarks and both Debeziums, warm, on one broker and one Redis. */
export async function pipelinesFor(bench: Bench, goal: Goal): Promise<Pipeline[]> {
  const { ours, peers } = await bench.shared(startPipelines);
  for (const peer of peers) await peer.tuneFor(goal);
  return [...ours, ...peers];
}

export const throughKafka: Suite = async (bench) => {
  const pipelines = await pipelinesFor(bench, "throughput");
  let runs: Runs<Drained>[] = [];
  for (const backlog of backlogsOf(bench)) {
    runs = await interleave(pipelines, bench.rounds(0), (pipeline) => drain(pipeline, backlog));
    bench.report(resultOf(`Drain through Kafka, ${backlog.title}`, perSecond("changes"), runs, { ratio: 4 }));
    bench.report(resultOf(`Per second of the walsender's CPU, ${backlog.title}`, WALSENDER_LIMIT, runs));
    bench.report(resultOf(`CPU per change, ${backlog.title}`, CPU_PER_OP, runs, { ratio: 1 / 4 }));
  }
  bench.report(resultOf("Peak memory", PEAK_MEMORY, runs, { ratio: 1 / 3 }));
};
