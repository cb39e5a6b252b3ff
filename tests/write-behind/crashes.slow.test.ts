import { sleep } from "@tidemark/common";
import { until } from "@tidemark/infra/kit";
import { startPostgres, startRedisCluster, startSentinel, startStandby } from "@tidemark/infra/stack";
import { expect, test } from "vitest";
import { redis as command, sql } from "../../infra/stack/testing.ts";
import { owned } from "../support.ts";
import { blog, durableRedis } from "./support.ts";

const KILLS = 20;
const PER_KILL = 5000;

test("100,000 increments come to exact totals, with the flusher killed twenty times and Redis twice", async () => {
  const redis = await owned(durableRedis("always"));
  const { world, queue, view, shown, setAside, drained } = await blog(redis.url, { queue: { timeout: "1m" } });
  // Each batch lasts long enough for a kill to land inside it.
  await world.sql(`CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.02); RETURN NULL; END';
    CREATE TRIGGER dawdle AFTER UPDATE ON posts EXECUTE FUNCTION dawdle()`);
  const expected = new Array(1000).fill(0);
  let sent = 0;
  const send = async (upTo) => {
    while (sent < upTo) {
      const id = sent++ % 3 === 0 ? 1 : 1 + ((sent * 7919) % 1000);
      await view(id);
      expected[id - 1]++;
    }
  };
  for (let kill = 1; kill <= KILLS; kill++) {
    const sending = Promise.all(Array.from({ length: 64 }, () => send(kill * PER_KILL)));
    if (kill % 7 === 0) {
      await until("writes are on their way", () => sent > (kill - 1) * PER_KILL + 200);
      await redis.kill();
      await redis.start();
    }
    await sending;
    const { claim } = await until("the queue answers", () => queue.take(1));
    const flusher = world.spawn(["run", "flusher"]);
    for (const deadline = AbortSignal.timeout(30_000); (await queue.take(1)).claim === claim; await sleep(2)) {
      deadline.throwIfAborted();
    }
    await sleep(kill * 2.5);
    await flusher.kill();
    expect((await queue.backlog()).pending).toBeGreaterThan(0);
    expect(await shown(1)).toBe(expected[0]);
  }
  world.spawn(["run", "flusher"]);
  await drained();
  expect(sent).toBe(100_000);
  expect((await world.sql("SELECT views FROM posts ORDER BY id")).map(({ views }) => views)).toEqual(expected);
  expect(await setAside()).toEqual([]);
}, 240_000);

test("writes that a promoted standby lacks are applied to it, once", async () => {
  const [redis, primary] = await Promise.all([owned(durableRedis()), owned(startPostgres())]);
  const { world, view, drained } = await blog(redis.url, { databaseUrl: primary.url });
  world.run("flusher");
  await view(1, 1);
  await drained();
  const standby = await owned(startStandby(primary));
  await standby.shutdown();
  await view(1, 10);
  await drained();
  await primary.kill();
  await world.stopService();
  await view(1, 100);
  await standby.start();
  await standby.promote();
  const postgres = world.urlOn(standby.url);
  expect(await sql(postgres, "SELECT sum(views) FROM posts")).toBe("1");
  world.run("flusher", { postgres });
  await drained();
  expect(await sql(postgres, "SELECT sum(views) FROM posts")).toBe("111");
});

const hostPort = ({ host, port }) => `${host}:${port}`;
const persist = (servers) => Promise.all(servers.map(({ url }) => command(url, "config set appendonly yes")));

test("the queue works on a Cluster", async () => {
  const { addresses, nodes } = await owned(startRedisCluster());
  await persist(nodes);
  const { world, view, shown, stored, drained } = await blog({ cluster: addresses.map(hostPort) });
  await Promise.all([view(1), view(2), view(1)]);
  expect(await shown()).toBe(2);
  world.run("flusher");
  await drained();
  expect([await stored(1), await stored(2), await shown()]).toEqual([2, 1, 2]);
});

test("the queue follows a Sentinel failover, with the writes that the replica holds", async () => {
  const { name, addresses, primary, replica } = await owned(startSentinel());
  await persist([primary, replica]);
  const sentinel = { name, nodes: addresses.map(hostPort) };
  const { world, view, stored, drained } = await blog({ sentinel }, { queue: { timeout: "1m" } });
  world.run("flusher");
  await view();
  await drained();
  await primary.kill();
  await view();
  await drained();
  expect(await stored()).toBe(2);
});
