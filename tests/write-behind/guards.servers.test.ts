import { until } from "@tidemark/infra/kit";
import { WriteQueue } from "@tidemark/store";
import { Redis } from "ioredis";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { redis as command } from "../../infra/stack/testing.ts";
import { owned } from "../support.ts";
import { blog, durableRedis, holdNext } from "./support.ts";

const redis = await durableRedis();
afterAll(() => redis.stop());

/** Notes the queue's keys as they are, and returns what takes them back to that, as a failover to a replica would. */
async function snapshot(world) {
  const raw = new Redis(redis.url, { protocol: 2 });
  world.defer(() => raw.disconnect());
  const keys = () => raw.keys(`tidemark:${world.name}:writes:*`);
  const dumps = await Promise.all((await keys()).map(async (key) => [key, await raw.dumpBuffer(key)]));
  return async () => {
    const steps = [
      ...(await keys()).map((key) => ["del", key]),
      ...dumps.map(([key, dump]) => ["restore", key, 0, dump]),
    ];
    await raw.multi(steps).exec();
  };
}

/** Reads until the row comes from the cache, with its pending writes on top. */
const cached = (world, cache) => world.hit(cache, "post", { id: 1 });

test("a write counts once while its flush is claimed, committed and settled", async () => {
  const { world, cache, view, shown, stored, drained } = await blog(redis.url);
  await cache.increment("post", { id: 1 }, { views: 1, price: "0.75", big: 2n ** 60n });
  await cached(world, cache);
  const [claimed, settling] = [holdNext("claim", "after"), holdNext("settle")];
  world.run("flusher");
  await claimed.reached;
  await cache.increment("post", { id: 1 }, { views: 1, price: -1, big: 1 });
  const both = { views: 2, price: "-0.25", big: `${2n ** 60n + 1n}` };
  expect(await cache.get("post", { id: 1 })).toMatchObject(both);
  claimed.release();
  await settling.reached;
  await world.caughtUp();
  expect(await stored()).toBe(1);
  expect(await cache.get("post", { id: 1 })).toMatchObject(both);
  await view();
  expect(await shown()).toBe(3);
  const next = holdNext("claim");
  settling.release();
  await next.reached;
  expect(await cached(world, cache)).toMatchObject({ ...both, views: 3 });
  next.release();
  await drained();
  expect([await stored(), await shown()]).toEqual([3, 3]);
});

test("a settled write is not missed while the cache still holds the old row", async () => {
  const { world, reader, cache, view, shown, drained } = await blog(redis.url);
  await cached(world, cache);
  await reader.stop();
  await view();
  world.run("flusher");
  await drained();
  expect([await shown(1, { pending: false }), await shown()]).toEqual([0, 1]);
});

test.each(["committed", "settled"])(
  "a write is not added again to a row whose flush was %s after the look",
  async (end) => {
    const { world, view, shown, drained } = await blog(redis.url);
    await view();
    await shown();
    const looked = holdNext("look", "after");
    const reading = shown(1, { bypass: true });
    await looked.reached;
    const settling = holdNext("settle");
    const flusher = world.run("flusher");
    await settling.reached;
    if (end === "settled") {
      settling.release();
      await drained();
      await flusher.stop();
      await view(1, 0);
    }
    looked.release();
    expect(await reading).toBe(1);
  },
);

test("a flusher that stops between commit and settle is followed by one that applies nothing twice", async () => {
  const { world, view, stored, drained } = await blog(redis.url);
  await view();
  const settling = holdNext("settle");
  world.run("flusher");
  await settling.reached;
  await view();
  world.run("flusher");
  await drained();
  settling.release();
  await view();
  await drained();
  expect(await stored()).toBe(3);
});

test("a flusher that another has overtaken can neither claim nor settle", async () => {
  const { view, queue } = await blog(redis.url);
  await view();
  await view();
  const taken = await queue.take(10);
  const first = await queue.claim(taken, taken.entries[1], new Map());
  expect(await queue.claim(taken, taken.entries[0], new Map())).toBeUndefined();
  expect(await queue.claim(await queue.take(10), taken.entries[1], new Map())).toBeDefined();
  await queue.settle(first, { source: "", lsn: 1, timeMs: 1 }, "");
  expect((await queue.backlog()).pending).toBe(2);
});

test("a queue that goes back in time repeats no write, and skips none that takes an old id", async () => {
  const { world, view, stored, drained } = await blog(redis.url);
  const lose = await snapshot(world);
  await view(1, 1);
  const goBack = await snapshot(world);
  await view(1, 10);
  const flusher = world.run("flusher");
  await drained();
  await flusher.stop();
  await goBack();
  expect((await (await world.connect()).get("post", { id: 1 })).views).toBe(11);
  await view(1, 100);
  const second = world.run("flusher");
  await drained();
  await second.stop();
  expect(await stored()).toBe(111);
  await lose();
  await view(1, 1000);
  world.run("flusher");
  await drained();
  expect(await stored()).toBe(1111);
});

test("writes that Postgres loses after their flush are applied again, unless its position was made anew", async () => {
  const { world, view, stored, drained } = await blog(redis.url);
  const flusher = world.run("flusher");
  await view(1, 1);
  await drained();
  await view(1, 10);
  await drained();
  await world.sql("UPDATE posts SET views = 1 WHERE id = 1; UPDATE tidemark.write_positions SET seq = 1");
  await until("it says so", () => world.logs.some(({ message }) => /all applied again/.test(message)));
  expect(await stored()).toBe(11);

  await flusher.stop();
  await world.sql("TRUNCATE tidemark.write_positions");
  await view(1, 100);
  world.run("flusher");
  await drained();
  expect(await stored()).toBe(111);
});

test("a write whose answer is lost is sent again, and queued once", async () => {
  const { view, shown, queue } = await blog(redis.url);
  const real = WriteQueue.prototype.append;
  const spy = vi.spyOn(WriteQueue.prototype, "append").mockImplementationOnce(async function (...args) {
    await real.apply(this, args);
    throw new Error("Connection is closed.");
  });
  onTestFinished(() => spy.mockRestore());
  await view();
  expect([spy.mock.calls.length, (await queue.backlog()).pending, await shown()]).toEqual([2, 1, 1]);
});

test("with the queue's Redis gone, a write says what became of it, and only committed reads answer", async () => {
  const server = await owned(durableRedis());
  const { view, shown } = await blog(server.url, { queue: { timeout: "1s" } });
  await view();
  await command(server.url, "client pause 10000 write");
  await expect(view()).rejects.toMatchObject({ code: "TIMEOUT", message: expect.stringContaining("unknown whether") });
  await server.kill();
  await until("a read fails", () =>
    shown().then(
      () => false,
      ({ code }) => code === "UNAVAILABLE",
    ),
  );
  await expect(view()).rejects.toMatchObject({
    code: "UNAVAILABLE",
    message: expect.stringContaining("was not queued"),
  });
  expect(await shown(1, { pending: false })).toBe(0);
});

test("under two flushers, every read lies between the writes done and those begun", async () => {
  const { world, view, stored, drained } = await blog(redis.url);
  const other = await world.connect();
  world.run("flusher");
  world.run("flusher");
  let [begun, done] = [0, 0];
  const write = async () => {
    while (begun < 20_000) {
      begun++;
      await view();
      done++;
    }
  };
  const read = async (options) => {
    while (done < 20_000) {
      const least = done;
      const { views } = await other.get("post", { id: 1 }, options);
      expect(views).toBeGreaterThanOrEqual(least);
      expect(views).toBeLessThanOrEqual(begun);
    }
  };
  await Promise.all([read(), read({ bypass: true }), ...Array.from({ length: 16 }, write)]);
  await drained();
  expect(await stored()).toBe(20_000);
});
