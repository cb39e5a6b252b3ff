import { ignore, sleep } from "@tidemark/common";
import ConsumerGroup from "kafkajs/src/consumer/consumerGroup.js";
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

test("a fetcher whose partitions are all paused wakes when one is resumed", async () => {
  const logger = { namespace: () => logger, info: ignore };
  const cluster = { findTopicPartitionMetadata: () => [{ partitionId: 0, leader: "0" }] };
  const group = new ConsumerGroup({ cluster, logger, maxWaitTimeInMs: 3_600_000 });
  const all = [{ topic: "t", partitions: [0] }];
  group.subscriptionState.assign(all);
  group.pause(all);
  const fetching = group.fetch("0");
  expect(await Promise.race([fetching, sleep(10)])).toBeUndefined();
  group.resume(all);
  expect(await fetching).toEqual([]);
});
