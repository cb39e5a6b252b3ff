import { expect, test } from "vitest";
import { runChaos } from "./run.ts";

const EPISODES = {
  direct: [
    { fault: "replica.pause" },
    { fault: "redis.rollBack" },
    { fault: "ddl.rewriteColumn", during: "reader.freeze", holdMs: 0 },
    { fault: "service.redis.cut", holdMs: 3500 },
    { fault: "postgres.kill", holdMs: 0 },
  ],
  kafka: [
    { fault: "postgres.hideCommits" },
    { fault: "redis.rollBack" },
    { fault: "data.truncate", holdMs: 200 },
    { fault: "reader.kill", holdMs: 0 },
    { fault: "postgres.dropSlot" },
  ],
};

test.each([
  ["direct", "together"],
  ["kafka", "together"],
  ["kafka", "apart"],
])(
  "G1-G4 hold through a short chaos run on the %s log, with the roles %s",
  { timeout: 300_000 },
  async (log, roles) => {
    const report = await runChaos({
      log,
      store: "redis",
      apart: roles === "apart",
      seed: 1,
      episodes: EPISODES[log].map((episode, seed) => ({ holdMs: 1000, seed, ...episode })),
      durationMs: Infinity,
      readsPerSecond: 3000,
      faultEveryMs: 3500,
      kafkaBrokers: process.env.KAFKA_BROKERS?.split(","),
      print: () => {},
    });
    expect(report.failures, `${report}`).toEqual([]);
    expect(report.faults).toBeGreaterThanOrEqual(EPISODES[log].length);
    expect(report.judged.all).toBeGreaterThan(5000);
  },
);
