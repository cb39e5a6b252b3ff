import { sleep } from "@tidemark/common";
import { TABLES } from "../backlog.ts";
import { type Bench, kafkaServer, type Suite } from "../bench.ts";
import { interleave, type Metric, perSecond, resultOf, type Sample, timed, WALL_TIME } from "../measure.ts";
import { Entries, redisClient, startTidemark } from "../pipeline.ts";
import { cpuMsOf, endedChildrenCpuMs } from "../usage.ts";

const ROWS = [5000, 50_000];
const REBUILT_ROWS = 1_000_000;
const WRITE_PAUSE_MS = 5;

type Subject = Awaited<ReturnType<typeof startSubject>>;

async function startSubject(bench: Bench, rows: number) {
  const { brokers } = await bench.shared(kafkaServer);
  const name = `${rows.toLocaleString("en-US")} rows`;
  const pipeline = await startTidemark(bench, name, { rows, settings: { kafka: { brokers } } });
  return { ...pipeline, rows, entries: new Entries(pipeline, "SET", rows) };
}

/** The CPU time is the command's and the service's together. */
async function timedCommand({ pids }: Subject, ops: number, work: () => Promise<unknown>): Promise<Sample> {
  const beforeMs = endedChildrenCpuMs();
  const sample = await timed(ops, pids(), work);
  return { ...sample, cpuMs: sample.cpuMs + endedChildrenCpuMs() - beforeMs };
}

function rebuilding(...args: string[]): (subject: Subject) => Promise<Sample> {
  return async (subject) => {
    const { deployment, entries, rows } = subject;
    await entries.clear();
    const sample = await timedCommand(subject, rows, async () => {
      await deployment.command(...args);
      await entries.untilLast(true);
    });
    await entries.expect("tag-");
    return sample;
  };
}

function audit(subject: Subject): Promise<Sample> {
  return timedCommand(subject, subject.rows, async () => {
    const { checked } = JSON.parse(await subject.deployment.command("audit", "--json"));
    if (checked !== subject.rows) throw new Error(`The audit checked ${checked} of ${subject.rows} entries.`);
  });
}

async function startUp({ deployment, pids }: Subject): Promise<Sample> {
  await deployment.shutdown();
  const sample = await timed(1, [], async () => {
    await deployment.run();
    await deployment.fresh();
  });
  return { ...sample, cpuMs: cpuMsOf(pids()) };
}

/** In this order, since each of the first three works on what the one before has left. */
const COMMANDS: [title: string, metric: Metric, run: (subject: Subject) => Promise<Sample>][] = [
  [
    "backfill with no rate limit, start-up included",
    perSecond("rows"),
    rebuilding("backfill", TABLES.SET, "--restart", "--rate=10000000"),
  ],
  ["replay, start-up included", perSecond("rows"), rebuilding("replay")],
  ["audit, start-up included", perSecond("rows"), audit],
  ["status", WALL_TIME, (subject) => timedCommand(subject, 1, () => subject.deployment.command("status"))],
  ["Start-up, until status --wait returns", WALL_TIME, startUp],
];

export const commands: Suite = async (bench) => {
  const subjects: Subject[] = [];
  for (const rows of ROWS) subjects.push(await startSubject(bench, bench.size(rows)));
  for (const [title, metric, run] of COMMANDS) {
    for (const { deployment } of subjects) await deployment.fresh();
    bench.report(resultOf(title, metric, await interleave(subjects, bench.rounds(0), run)));
  }
};

/** Replays into a flushed Redis while one connection keeps updating rows. */
async function replayBesideWrites(bench: Bench, subject: Subject): Promise<Sample> {
  const { deployment, database, entries, rows } = subject;
  await (await bench.shared(redisClient)).flushall();
  let isDone = false;
  const write = async (): Promise<void> => {
    for (let n = 0; !isDone; n++, await sleep(WRITE_PAUSE_MS)) {
      await database.pool.query(`UPDATE ${TABLES.SET} SET tag = $1 WHERE id = $2`, [
        `tag-${Date.now()}`,
        1 + ((n * 7919) % rows),
      ]);
    }
  };
  const writing = write();
  const sample = await timedCommand(subject, rows, () => deployment.command("replay"));
  isDone = true;
  await writing;
  await entries.expect("tag-");
  return sample;
}

export const rebuild: Suite = async (bench) => {
  const subject = await startSubject(bench, bench.size(REBUILT_ROWS));
  const once = { ...bench.rounds(0), rounds: 1 };
  const [title, metric, backfill] = COMMANDS[0]!;
  bench.report(resultOf(title, metric, await interleave([subject], once, backfill)));
  const replays = await interleave([subject], bench.rounds(0), () => replayBesideWrites(bench, subject));
  bench.report(resultOf("replay after FLUSHALL, beside writes", metric, replays));
  await subject.deployment.fresh();
  // The command fails if it finds a wrong entry.
  bench.report(resultOf("audit of the result", metric, await interleave([subject], once, audit)));
};
