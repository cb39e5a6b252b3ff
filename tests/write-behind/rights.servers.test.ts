import { until } from "@tidemark/infra/kit";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { manual } from "../manual.ts";
import { owned, running, urlWith } from "../support.ts";
import { BLOG, durableRedis } from "./support.ts";

test("the queue's rights in the deployment guide are enough", async () => {
  const [, rights] = /queue's Redis.*?`(\+.*?)`/s.exec(manual("deployment.md#redis-users"));
  const server = await owned(durableRedis());
  const admin = new Redis(server.url, { protocol: 2 });
  onTestFinished(() => admin.disconnect());
  await admin.acl("SETUSER", "queue", "on", ">secret", "~tidemark:*", ...rights.split(" "));
  const redis = urlWith(server.url, { username: "queue", password: "secret" });
  const world = await running({ ...BLOG, config: { writeBehind: { redis } } });
  const cache = await world.connect();

  await cache.increment("post", { id: 1 }, { views: 2 });
  await cache.write("post", { id: 1 }, { title: "new" });
  expect(await cache.get("post", { id: 1 })).toMatchObject({ views: 2, title: "new" });
  await until(
    "it is flushed",
    async () => (await world.sql("SELECT title FROM posts WHERE id = 1"))[0].title === "new",
  );
  await world.caughtUp();
  await world.stopService();
  expect(await world.cli(["teardown"])).toMatchObject({ code: 0 });
  expect(await admin.acl("LOG")).toEqual([]);
});
