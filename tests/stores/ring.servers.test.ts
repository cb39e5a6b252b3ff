import { until } from "@tidemark/infra/kit";
import { compileConfig } from "@tidemark/key-schema";
import { describe, expect, test } from "vitest";
import { isHit, namesOf } from "../faults/infra-support.ts";
import { owned, running } from "../support.ts";
import { opened, PLAIN_SHOP, RINGS, readUsers, USERS, untilUsersHit } from "./support.ts";

describe.each([
  ["ring", "direct"],
  ["memcached", "kafka"],
])("%s, %s log", (kind, log) => {
  const { start, of } = RINGS[kind];

  async function warmRing(count = 3, spare = 0) {
    const servers = await Promise.all(Array.from({ length: count + spare }, () => owned(start())));
    const config = { ...of(servers.slice(0, count)), partitions: 32, maxStaleness: "1m" };
    const world = await running({ ...PLAIN_SHOP, log, config });
    await world.sql("UPDATE users SET name = 'old'");
    const cache = await world.connect();
    await untilUsersHit(cache);
    const store = await opened(world.config);
    const homes = () => USERS.map((params) => store.shardOf(world.keysOf("user", params).partition));
    return { servers, world, cache, store, homes };
  }

  test("a dead server's share moves on by itself, the rest keeps hitting, and the share comes back", async () => {
    const { servers, world, cache, store, homes } = await warmRing();
    const before = homes();
    await servers[1].kill();
    await until("its share has moved", () => !homes().includes(1));
    await world.caughtUp();
    await until("the client has followed", async () => (await cache.sync()).synced);
    expect((await readUsers(cache)).map(isHit)).toEqual(before.map((home) => home !== 1));
    await untilUsersHit(cache);
    expect(store.silent().map(({ name }) => name)).toEqual([`127.0.0.1:${servers[1].port}`]);

    await servers[1].start();
    await until("its share is back", () => `${homes()}` === `${before}`);
    await until("the client has followed", async () => (await cache.sync()).synced);
    expect((await readUsers(cache)).map(isHit)).toEqual(before.map((home) => home !== 1));
  });

  test("G1: a server that comes back with old data serves none of it, though its marks are young enough", async () => {
    const { servers, world, cache, homes } = await warmRing();
    const [before, idle] = [homes(), await world.connect()];
    await servers[0].freeze();
    // Any sooner, the deletes would wait in its socket and run as it thaws.
    await until("its share has moved", () => !homes().includes(0));
    await world.caughtUp();
    await world.sql("UPDATE users SET name = 'new'");
    await untilUsersHit(cache);
    await until("the idle client has followed", async () => (await readUsers(idle)).every(isHit));
    // With the service away, the old marks stay where they are.
    await world.stopService();
    await servers[0].thaw();
    const clients = [cache, idle, await world.connect()];
    const seen = new Set();
    const readByAll = async () => {
      for (const client of clients) for (const name of namesOf(await readUsers(client))) seen.add(name);
    };
    await readByAll();
    world.run();
    await until("its share is back", () => readByAll().then(() => `${homes()}` === `${before}`), 30_000);
    await untilUsersHit(cache);
    await readByAll();
    expect([...seen]).toEqual(["new"]);
  });

  test("G1, G3: a client with an outdated list reads Postgres for what it cannot reach, and hits the rest", async () => {
    const { servers, world, cache } = await warmRing(2, 1);
    const grown = of(servers);
    await world.stopService();
    world.run(undefined, grown);
    await world.caughtUp(30_000, grown);
    const informed = await world.connect({}, grown);
    await world.sql("UPDATE users SET name = 'new'");
    await untilUsersHit(informed);

    const answers = await readUsers(cache);
    expect(namesOf(answers)).toEqual(["new"]);
    const store = await opened(compileConfig({ ...world.input, ...grown }));
    const isReachable = USERS.map((params) => store.shardOf(world.keysOf("user", params).partition) !== 2);
    expect(answers.map(isHit)).toEqual(isReachable);
  });

  test("a server that missed the change of list has its old marks deleted once it answers", async () => {
    const { servers, world, cache } = await warmRing(1, 1);
    const grown = of(servers);
    await world.stopService();
    await servers[0].freeze();
    world.run(undefined, grown);
    await world.sql("UPDATE users SET name = 'new'");
    await world.caughtUp(30_000, grown);
    await servers[0].thaw();
    await until(
      "it holds a share again",
      async () => (await readUsers(cache)).some((each) => isHit(each) && each.value.name === "new"),
      20_000,
    );
    expect(namesOf(await readUsers(cache))).toEqual(["new"]);
  });
});
