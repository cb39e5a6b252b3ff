import { ignore, sleep } from "@tidemark/common";
import Runner from "kafkajs/src/consumer/runner.js";
import { expect, test } from "vitest";
import { repairKafkajs } from "./kafkajs-repairs.ts";

repairKafkajs();

test("K5: a consumer that is stopped while a broker drops out does not spin", async () => {
  const logger = { namespace: () => logger, debug: ignore, info: ignore };
  const answers = new Map();
  let nodeIds = ["0", "1"];
  let turns = 0;
  const consumerGroup = {
    connect: ignore,
    joinAndSync: ignore,
    heartbeat: ignore,
    leave: ignore,
    fetch: (nodeId) => new Promise((answer) => answers.set(nodeId, () => answer([]))),
    getNodeIds() {
      if (++turns > 1000) throw new Error("spinning");
      return nodeIds;
    },
  };
  const instrumentationEmitter = { emit: ignore };
  const runner = new Runner({ logger, consumerGroup, instrumentationEmitter, onCrash: ignore, concurrency: 1 });
  await runner.start();

  nodeIds = ["0"];
  answers.get("0")();
  await sleep(0);
  const stopped = runner.stop();
  answers.get("1")();
  await stopped;
  expect(turns).toBeLessThan(20);
});
