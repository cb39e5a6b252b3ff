// The shortest schedule that serves a stale hit when each guard is missing. removal.slow.test.ts shows that they do.
// Guard 1's is P1, in ../faults/p01-commit-visibility.servers.test.ts.
import { Applier } from "@tidemark/applier";
import { LOGS, latch, until } from "@tidemark/infra/kit";
import { startPostgres, startProxy, startStandby } from "@tidemark/infra/stack";
import { directLog, loadKafka } from "@tidemark/log";
import { openStore } from "@tidemark/store";
import { runReader } from "@tidemark/wal-reader";
import pg from "pg";
import { describe, expect, test } from "vitest";
import { bare, owned, running, SHOP } from "../support.ts";

const ONE = { id: 1 };
const rename = (world, name) => world.sql("UPDATE users SET name = $1 WHERE id = 1", [name]);

/** A reader whose every write to the log can be made again later. */
async function readerThatResends(world) {
  const { config, logger } = world;
  const store = openStore(config);
  await store.ready();
  const log = config.usesKafka
    ? new (await loadKafka()).KafkaWriter(config, logger)
    : directLog(new Applier(store, logger).handle, logger);
  if (config.usesKafka) world.run("applier");
  const stopping = new AbortController();
  const { signal } = stopping;
  const sent = [];
  let queue = Promise.resolve();
  const append = (records) => {
    sent.push(records);
    queue = queue.then(() => log.append(records, signal));
    return queue;
  };
  const tapped = { maxRecordBytes: log.maxRecordBytes, append, close: () => log.close() };
  const done = runReader({ config, log: tapped, logger, signal }).catch(() => {});
  world.defer(async () => {
    stopping.abort();
    await done;
    await log.close();
    store.close();
  });
  return { sent, append };
}

describe.each(LOGS)("on the %s log", (log) => {
  test("guard 2, lease (G1): a row read before a change is not stored after it", async () => {
    const world = await running({ ...SHOP, log });
    const proxy = await owned(startProxy(Number(new URL(world.redisUrl).port)));
    const url = Object.assign(new URL(world.redisUrl), { host: `127.0.0.1:${proxy.port}` }).href;
    const slow = await world.connect({}, { redis: { url, timeout: "1m" } });
    const { entry } = world.keysOf("user", ONE);

    // The lock holds the load until its fill can be held instead.
    const locker = await world.session();
    await locker.query("BEGIN; LOCK users");
    const loading = slow.get("user", ONE);
    const isWaiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";
    await until(
      "the load has its lease",
      async () => (await world.redis.exists(entry)) && (await world.sql(isWaiting))[0],
    );
    proxy.blackhole();
    await locker.query("COMMIT");
    await until("the load has read the old row", () => slow.stats().loadMs > 0);

    await rename(world, "new");
    await world.caughtUp();
    await world.redis.del(entry);
    proxy.heal();
    expect(await loading).toMatchObject({ name: "user 1" });
    expect(await world.hit(await world.connect(), "user", ONE)).toMatchObject({ name: "new" });
    expect(slow.stats().fillsRefused).toBe(1);
  });

  test("stamps (G1): a list read before a change is never a hit after it, and holds nobody up", async () => {
    const world = await running({ ...SHOP, log });
    const [slow, other] = [await world.connect(), await world.connect()];
    const page = { userId: 1, page: 1 };
    const load = async (ctx) => (await ctx.query("SELECT total FROM orders WHERE user_id = 1")).rows.length;
    const [hasRead, mayReturn] = [latch(), latch()];
    const late = async (ctx) => {
      const count = await load(ctx);
      hasRead.open();
      await mayReturn.promise;
      return count;
    };
    const loading = slow.get("orders", page, { load: late });
    await hasRead.promise;
    await world.sql("INSERT INTO orders (user_id, total) VALUES (1, 5)");
    await world.caughtUp();
    expect(await other.get("orders", page, { load })).toBe(3);
    mayReturn.open();
    expect(await loading).toBe(2);
    expect(await slow.get("orders", page, { load })).toBe(3);
  });

  test("guard 3, position (G1): a delete that a failover undid is not skipped", async () => {
    const world = await running({ ...SHOP, log });
    const cache = await world.connect();
    await world.hit(cache, "user", ONE);
    const { entry, mark, epochs } = world.keysOf("user", ONE);
    const keys = [entry, mark, epochs];
    const replica = await world.redis.mget(keys);

    await rename(world, "new");
    await world.caughtUp();
    await world.redis.mset(keys.flatMap((key, i) => [key, replica[i]]));
    await world.caughtUp();
    expect(await world.hit(cache, "user", ONE)).toMatchObject({ name: "new" });
  });

  test("guard 4, version (G1): a resent SET does not undo a newer one", async () => {
    const world = await bare({ ...SHOP, log });
    await world.setup();
    const reader = await readerThatResends(world);
    await world.caughtUp();
    for (const name of ["first", "second"]) {
      await world.sql("UPDATE products SET name = $1 WHERE id = 1", [name]);
      await world.caughtUp();
    }
    const rowsOf = (records) => [...records.values()].flatMap(({ changes }) => changes?.[0].set?.rows ?? []);
    await reader.append(reader.sent.find((records) => Buffer.concat(rowsOf(records)).includes("first")));
    await world.caughtUp();
    expect(await world.hit(await world.connect(), "product", ONE)).toMatchObject({ name: "second" });
  });

  test("guard 5, epoch (G1, G8): an entry that outlives its mark does not count under the next one", async () => {
    const world = await running({ ...SHOP, log });
    const cache = await world.connect();
    await world.hit(cache, "user", ONE);
    await world.stopService();
    await rename(world, "new");
    const skip = "SELECT pg_replication_slot_advance($1, pg_current_wal_lsn())";
    await until("the log starts after the change", () => world.sql(skip, [world.config.slot]));
    await world.redis.del(world.keysOf("user", ONE).mark);
    world.run();
    await world.caughtUp();
    expect(await world.hit(cache, "user", ONE)).toMatchObject({ name: "new" });
  });

  test("guard 6, replica (G1): a replica that lacks an applied commit is not read", async () => {
    const primary = await owned(startPostgres());
    const standby = await owned(startStandby(primary));
    const world = await running({ ...SHOP, log, databaseUrl: primary.url });
    const replica = new pg.Pool({ connectionString: world.urlOn(standby.url) }).on("error", () => {});
    world.defer(() => replica.end());
    const cache = await world.connect(
      {},
      { postgres: { url: world.databaseUrl, replicas: [world.urlOn(standby.url)] } },
    );
    await until("the replica has the table", () => replica.query("SELECT FROM users"));
    await replica.query("SELECT pg_wal_replay_pause()");
    await until(
      "it is paused",
      async () => (await replica.query("SELECT pg_get_wal_replay_pause_state() s")).rows[0].s === "paused",
    );

    await rename(world, "new");
    await world.caughtUp();
    expect(await world.hit(cache, "user", ONE)).toMatchObject({ name: "new" });

    await replica.query("SELECT pg_wal_replay_resume()");
    const loadsThere =
      "SELECT FROM pg_stat_activity WHERE application_name = 'tidemark_client' AND query LIKE '%users%'";
    let id = 1;
    await until("the replica is read once it has caught up", async () => {
      await cache.get("user", { id: ++id });
      return (await replica.query(loadsThere)).rowCount;
    });
  });
});
