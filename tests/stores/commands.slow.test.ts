import { until } from "@tidemark/infra/kit";
import { expect, test } from "vitest";
import { expectHits, readAll, shopClient, traffic, warm } from "../faults/infra-support.ts";
import { owned, running, SHOP } from "../support.ts";
import { opened, PLAIN_SHOP, RINGS, untilUsersHit } from "./support.ts";

const startAll = (kind) => Promise.all([0, 1, 2].map(() => owned(RINGS[kind].start())));

test.each(["ring", "memcached"])("every command works on %s", async (kind) => {
  const servers = await startAll(kind);
  const world = await running({ ...PLAIN_SHOP, log: "kafka", config: { ...RINGS[kind].of(servers), partitions: 16 } });
  const run = async (...args) => {
    const { code, stdout, stderr } = await world.cli(args);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
  expect(await run("doctor")).toMatch(/3 primaries|3 of 3 servers/);
  expect(JSON.parse(await run("warm", "user", "--sql", "SELECT id FROM users", "--json"))).toMatchObject({
    loaded: 100,
  });
  expect(JSON.parse(await run("audit", "--json"))).toMatchObject({ checked: 100 });
  expect(await run("inspect", "user", "id=1")).toMatch(/hit/i);
  await run("invalidate", "user", "id=1");
  await run("replay", "--from", "start");
  await untilUsersHit(await world.connect());

  await servers[0].kill();
  await until("status names the dead server", async () =>
    (await run("status", "--wait")).includes(`127.0.0.1:${servers[0].port} does not answer`),
  );
  const diagnosis = await world.cli(["doctor"]);
  expect([diagnosis.code, diagnosis.stdout]).toEqual([
    1,
    expect.stringContaining(`:${servers[0].port} cannot be checked`),
  ]);
  await servers[0].start();
  await world.stopService();
  await run("teardown");
  for await (const page of (await opened(world.config)).scan())
    expect(page.filter((key) => !key.includes("reports"))).toEqual([]);
});

test("G8: pushed rows, the in-process tier and external keys go on through a ring's loss of a server", async () => {
  const servers = await startAll("ring");
  const keys = {
    ...SHOP.keys,
    user: { ...SHOP.keys.user, local: { maxEntries: 100 } },
    legacy: { table: "users", external: `${servers[0].port}:legacy:{id}`, redis: process.env.REDIS_URL, delay: "10ms" },
  };
  const world = await running({ ...SHOP, keys, config: RINGS.ring.of(servers) });
  const cache = await shopClient(world);
  await warm(world, cache, "old");
  const load = traffic(world, cache);
  const appKeys = Array.from({ length: 100 }, (_, i) => `${servers[0].port}:legacy:${i + 1}`);
  for (const harm of ["kill", "start"]) {
    await world.redis.mset(appKeys.flatMap((key) => [key, "old"]));
    await servers[0][harm]();
    await world.sql("UPDATE users SET email = email || 'x'");
    await until("the app's keys are gone", async () => (await world.redis.exists(appKeys)) === 0, 30_000);
  }
  await expectHits(cache, await load.stop());
  await until(
    "the local tier is back",
    async () => (await readAll(cache)).filter(({ source }) => source === "local").length === 8,
  );
});
