import { until } from "@tidemark/infra/kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { Feed } from "../../packages/log/src/kafka/feed.ts";
import { bare, SHOP } from "../support.ts";
import { epochsOf, expectHits, kafkaAdmin, positions, rename, shopClient, warm } from "./infra-support.ts";

async function shop() {
  const world = await bare({ ...SHOP, log: "kafka" });
  await world.setup();
  const service = world.run();
  const cache = await shopClient(world);
  await warm(world, cache, "old");
  return { world, service, cache };
}

test("in one process, changes reach Redis through the topic with no fetch, and the group's offsets follow", async () => {
  const { world, cache } = await shop();
  const fetched = vi.spyOn(Feed.prototype, "fetched");
  onTestFinished(() => fetched.mockRestore());
  // A stall of the machine may send it back to fetching for a moment.
  await until("a change is applied with no fetch", async () => {
    fetched.mockClear();
    await warm(world, cache, `at ${performance.now()}`);
    return fetched.mock.calls.length === 0;
  });

  const { admin, topic, groupId } = await kafkaAdmin(world);
  const marks = (await positions(world)).map(({ mark }) => mark.offset);
  const reach = (offsets) => offsets.every(({ partition, offset }) => Number(offset) >= marks[partition]);
  expect(reach(await admin.fetchTopicOffsets(topic))).toBe(true);
  const isCommitted = async () => reach((await admin.fetchOffsets({ groupId, topics: [topic] }))[0].partitions);
  await until("the group has committed them", isCommitted, 20_000);
});

test("G2, G8: two such processes share the partitions, and one carries on alone with nothing voided", async () => {
  const { world, service, cache } = await shop();
  const epochs = await epochsOf(world);
  world.run();
  const shares = () =>
    world.logs.filter(({ message, fields }) => message === "applying" && fields.partitions.length === 2);
  await until("each has half", () => shares().length >= 2, 30_000);
  await warm(world, cache, "shared");
  await service.stop();
  await rename(world, "new");
  await expectHits(cache, "new");
  expect(await epochsOf(world)).toEqual(epochs);
});
