import { until } from "@tidemark/infra/kit";
import { expect, test } from "vitest";
import { tapRedis } from "./redis-tap.ts";
import { range, rename, shop, USER } from "./support.ts";

/** A client whose `user` family has found so many keys missing that it has stopped looking. */
async function cold(options = {}) {
  const world = await shop({ user: USER });
  const tap = await tapRedis(world);
  const cache = await world.connect(options, tap.config);
  await cache.getMany(
    "user",
    range(300, 1000).map((id) => ({ id })),
  );
  return { world, tap, cache };
}

/** Starts a read of user 1, and holds Redis's replies back from the moment that it has its lease. */
async function withFillUnanswered({ world, tap, cache }) {
  const locker = await world.session();
  await locker.query("BEGIN; LOCK users");
  const reading = cache.get("user", { id: 1 });
  const isWaiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";
  await until("the load has begun", async () => (await world.sql(isWaiting))[0]);
  tap.hold("replies");
  await locker.query("COMMIT");
  expect(await reading).toMatchObject({ name: "user 1" });
}

test("a cold family's misses skip their look, and the read that follows each is a hit", async () => {
  const { tap, cache } = await cold();
  for (const id of [1, 2, 3]) {
    const before = tap.count("mget");
    expect(await cache.read("user", { id })).toMatchObject({ value: { id }, source: "postgres" });
    expect(tap.count("mget")).toBe(before);
    expect(await cache.read("user", { id })).toMatchObject({ value: { id }, source: "redis" });
  }
  expect(cache.stats()).toMatchObject({ hits: 3, misses: 303, fillsRefused: 0 });
});

test("a key that a cold family does have is a hit, and a run of them makes it look again", async () => {
  const { tap, cache } = await cold();
  const readHit = async () => expect((await cache.read("user", { id: 1000 })).source).toBe("redis");
  for (const _ of range(10)) await readHit();
  const before = tap.count("evalsha");
  await readHit();
  expect([tap.count("evalsha"), cache.stats().loads]).toEqual([before, 1]);
});

test("a cold read is answered before its fill is, and waitUntil and close wait for that", async () => {
  const kept = [];
  const { world, tap, cache } = await cold({ waitUntil: (work) => kept.push(work) });
  await withFillUnanswered({ world, tap, cache });
  const ended = [];
  const ends = [Promise.all(kept), cache.close()].map((each, i) => each.then(() => ended.push(i)));
  await world.hit(await world.connect(), "user", { id: 1 });
  expect(ended).toEqual([]);
  tap.release("replies");
  await Promise.all(ends);
});

test("G1: a read after a change does not get the answer of a cold load that is still filling", async () => {
  const { world, tap, cache } = await cold();
  await withFillUnanswered({ world, tap, cache });
  await rename(world, 1, "new");
  await world.caughtUp();
  const reading = cache.get("user", { id: 1 });
  tap.release("replies");
  expect(await reading).toMatchObject({ name: "new" });
});

test("G1: a cold read under an epoch that has since ended stores nothing that counts", async () => {
  const { world, cache } = await cold();
  await (await world.connect()).invalidate("user");
  expect(await cache.get("user", { id: 1 })).toMatchObject({ name: "user 1" });
  expect((await cache.read("user", { id: 1 })).source).toBe("postgres");
  expect((await cache.read("user", { id: 1 })).source).toBe("redis");
});
