import { expect, onTestFinished, test, vi } from "vitest";
import { bare, SHOP } from "../support.ts";
import { epochsOf, expectHits, kafkaAdmin, rename, shopClient, warm } from "./infra-support.ts";

test("K5, G8: a send that resolves with one partition unwritten is made again, and leaves no gap", async () => {
  const world = await bare({ ...SHOP, log: "kafka" });
  await world.setup();

  // kafkajs does this when a leader moves between two brokers of one send, which brokers cannot be made to do on cue.
  const kafkajs = Object.getPrototypeOf((await kafkaAdmin(world)).kafka);
  const { producer } = kafkajs;
  let toLose = 0;
  const spy = vi.spyOn(kafkajs, "producer").mockImplementation(function (options) {
    const real = producer.call(this, options);
    const send = ({ messages, ...rest }) => {
      const losesOne = messages.length > 1 && toLose > 0;
      if (losesOne) toLose--;
      return real.send({ ...rest, messages: messages.slice(losesOne ? 1 : 0) });
    };
    return { ...real, send };
  });
  onTestFinished(() => spy.mockRestore());

  world.run();
  const cache = await shopClient(world);
  await warm(world, cache, "old");
  const epochs = await epochsOf(world);
  toLose = 2;
  await rename(world, "new");
  await world.caughtUp();
  await expectHits(cache, "new");
  expect([toLose, await epochsOf(world)]).toEqual([0, epochs]);
});
