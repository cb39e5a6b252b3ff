import { readFileSync } from "node:fs";
import { doctor } from "@tidemark/cli";
import { until } from "@tidemark/infra/kit";
import { freePort, startPgBouncer, startPostgres, startRedis } from "@tidemark/infra/stack";
import { compileConfig } from "@tidemark/key-schema";
import { loadKafka } from "@tidemark/log";
import { expect, test } from "vitest";
import { bare, owned, running, SHOP, urlWith } from "./support.ts";

/** The findings of one section, by code. Shared servers add warnings of their own. */
async function findingsOf(world, section, overrides = {}, role = undefined) {
  const { sections } = await doctor(compileConfig({ ...world.input, ...overrides }), world.logger, role);
  return sections.find(({ name }) => name === section).findings;
}

const errors = (findings) => findings.filter(({ level }) => level === "error").map(({ code }) => code);
const byCode = (findings, wanted) => findings.find(({ code }) => code === wanted);

/** Runs the SQL in each error's remedy, as an operator would. */
async function mend(world, findings) {
  for (const { remedy } of findings.filter(({ level }) => level === "error")) {
    for (const [sql] of remedy.matchAll(/\b(ALTER|GRANT|CREATE|SELECT) [^;]*;/g)) await world.sql(sql);
  }
}

test("it changes nothing, and has no error before setup, after it, or while the service runs", async () => {
  const world = await bare({ ...SHOP, log: "kafka" });
  const codes = async () => {
    const { ok, sections } = await doctor(world.config, world.logger);
    const found = sections.flatMap(({ name, findings }) => findings.map(({ code }) => `${name} ${code}`));
    return [ok, ...found.filter((each) => / NOT_/.test(each))];
  };
  const untouched = [true, "postgres NOT_SET_UP", "kafka NOT_SET_UP", "marks NOT_RUNNING"];
  expect([await codes(), await codes()]).toEqual([untouched, untouched]);
  expect(
    await world.sql("SELECT FROM pg_publication UNION ALL SELECT FROM pg_namespace WHERE nspname = 'tidemark'"),
  ).toEqual([]);
  expect(await world.redis.keys(`*${world.name}*`)).toEqual([]);

  await world.setup();
  expect(await codes()).toEqual([true, "marks NOT_RUNNING"]);
  world.run();
  await world.caughtUp();
  expect(await codes()).toEqual([true]);

  const { topicOf, withAdmin } = await loadKafka();
  const settings = { "cleanup.policy": "compact", "compression.type": "zstd", "min.insync.replicas": "2" };
  const configEntries = Object.entries(settings).map(([name, value]) => ({ name, value }));
  const resources = [{ type: 2, name: topicOf(world.config), configEntries }];
  await world.stopService();
  await withAdmin(world.config, world.logger, (admin) => admin.alterConfigs({ validateOnly: false, resources }));
  const findings = await until("the broker has the settings", async () => {
    const found = await findingsOf(world, "kafka", { partitions: 8 }, "reader");
    return byCode(found, "TOPIC_COMPACTED") && found;
  });
  expect(errors(findings)).toEqual(["TOPIC_PARTITIONS", "TOPIC_COMPACTED", "TOPIC_COMPRESSION", "TOPIC_IN_SYNC"]);
  expect(byCode(findings, "TOPIC_SETTING").remedy).toContain("--add-config retention.ms=86400000");
  expect(errors(await findingsOf(world, "kafka", { partitions: 8 }, "applier"))).toEqual(["TOPIC_PARTITIONS"]);
});

test("P2, P14, P17: its own SQL takes a stock Postgres and a role with no rights to a working cache", async () => {
  const settings = { wal_level: "replica", max_slot_wal_keep_size: -1, max_wal_senders: 0 };
  const postgres = await owned(startPostgres({ settings }));
  const world = await bare({
    databaseUrl: postgres.url,
    schema: `${SHOP.schema}; CREATE ROLE "Plain one" LOGIN; ALTER TABLE products ENABLE ROW LEVEL SECURITY;
      DO $$ BEGIN EXECUTE (SELECT format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', string_agg(oid::regprocedure::text, ', '))
        FROM pg_proc WHERE proname = 'pg_logical_emit_message'); END $$`,
    keys: { ...SHOP.keys, product: { ...SHOP.keys.product, rls: "bypass" } },
    config: (world) => ({ postgres: urlWith(world.databaseUrl, { username: "Plain one" }) }),
  });
  const seen = new Set();
  for (let round = 0; round < 4; round++) {
    const findings = await findingsOf(world, "postgres");
    if (errors(findings).length === 0) break;
    for (const code of errors(findings)) seen.add(code);
    await mend(world, findings);
    await postgres.shutdown();
    await postgres.start();
    await until("Postgres is back", () => world.sql("SELECT"));
  }
  expect([...seen].sort()).toEqual([
    "NOT_SET_UP",
    "NO_FREE_SENDER",
    "NO_HEARTBEAT",
    "NO_REPLICATION",
    "NO_SELECT",
    "ROW_SECURITY",
    "WAL_LEVEL",
    "WAL_UNBOUNDED",
  ]);
  await world.setup();
  world.run();
  await world.caughtUp();
  expect(await world.hit(await world.connect(), "product", { id: 1 })).toMatchObject({ name: "product 1" });

  await world.sql(`CREATE ROLE rds_superuser; CREATE ROLE app LOGIN BYPASSRLS; GRANT pg_read_all_data TO app`);
  const app = { postgres: urlWith(world.databaseUrl, { username: "app" }) };
  const { remedy } = byCode(await findingsOf(world, "postgres", app), "NO_REPLICATION");
  expect(remedy).toContain('On RDS, run: GRANT rds_replication TO "app";');
  expect(errors(await findingsOf(world, "postgres", app, "app"))).toEqual(["NO_HEARTBEAT"]);
  await world.sql('REVOKE SELECT ON users, products FROM "Plain one"');
  const forReader = (await findingsOf(world, "postgres", {}, "reader")).filter(({ code }) => code === "NO_SELECT");
  expect(forReader).toMatchObject([{ level: "warning", reason: expect.stringMatching(/^product:/) }]);

  await world.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
  await world.sql("SELECT pg_reload_conf()");
  await until("it is reported", async () => byCode(await findingsOf(world, "postgres"), "SYNCHRONOUS_STANDBY"));
  await world.sql("ALTER SYSTEM RESET synchronous_standby_names");
  await world.sql("SELECT pg_reload_conf()");
});

test("P4, P5, P14, P18: it finds a swapped table, a write hazard, a pooler and a URL to another database", async () => {
  const world = await running({ ...SHOP, schema: `${SHOP.schema}; CREATE TABLE events (kind int)` });
  const pooler = await owned(startPgBouncer({ url: process.env.DATABASE_URL }));
  const [url, direct] = [world.urlOn(pooler.url), world.databaseUrl];
  expect(byCode(await findingsOf(world, "postgres", { postgres: url }), "POOLER").remedy).toContain("postgres.direct");
  expect(errors(await findingsOf(world, "postgres", { postgres: { url, direct } }))).toEqual([]);
  const astray = await findingsOf(world, "postgres", { postgres: { url: pooler.url, direct, replicas: [direct] } });
  expect([errors(astray), byCode(astray, "NOT_A_REPLICA").level]).toEqual([["OTHER_DATABASE"], "warning"]);

  const keys = { ...SHOP.keys, events: { invalidatedBy: [{ table: "events" }] } };
  expect(errors(await findingsOf(world, "postgres", { keys }))).toContain("REPLICA_IDENTITY");

  await world.sql(
    "CREATE TABLE copy (LIKE products INCLUDING ALL); DROP TABLE products; ALTER TABLE copy RENAME TO products",
  );
  const swapped = await findingsOf(world, "postgres");
  expect(errors(swapped)).toEqual(["SETUP_OUTDATED"]);
  await until("the marks show it", async () => errors(await findingsOf(world, "marks")).includes("NOT_FRESH"));
  await mend(world, swapped);
  await world.caughtUp();
});

test("R2: it finds Redis's policy, memory, role and ACL, and its ACL line is enough for the cache", async () => {
  const redis = await owned(startRedis());
  const world = await bare({ ...SHOP, redisUrl: redis.url });
  const codesUnder = async (...settings) => {
    await world.redis.config("SET", ...settings);
    return (await findingsOf(world, "redis", {}, "app")).map(({ level, code }) => `${level} ${code}`);
  };
  expect(await codesUnder("maxmemory", "0")).toEqual(["warning REDIS_UNBOUNDED"]);
  expect(await codesUnder("maxmemory", "1")).toEqual(["error REDIS_FULL"]);
  expect(await codesUnder("maxmemory", "1gb", "maxmemory-policy", "allkeys-random")).toEqual(["warning REDIS_POLICY"]);
  expect(await codesUnder("maxmemory-policy", "volatile-lru")).toEqual([]);
  await world.redis.replicaof("127.0.0.1", await freePort());
  expect(errors(await findingsOf(world, "redis"))).toEqual(["REDIS_REPLICA"]);
  await world.redis.replicaof("NO", "ONE");

  await world.redis.acl("SETUSER", "bare", "on", ">hunter2");
  const limited = { redis: { url: urlWith(redis.url, { username: "bare", password: "hunter2" }), timeout: "5s" } };
  const [command, ...args] = byCode(await findingsOf(world, "redis", limited), "REDIS_ACL")
    .remedy.split(" ")
    .slice(1);
  await world.redis.call(command, ...args);
  expect(await findingsOf(world, "redis", limited)).toEqual([]);
  await world.setup();
  world.run(undefined, limited);
  await world.caughtUp();
  expect(await world.hit(await world.connect({}, limited), "user", { id: 1 })).toMatchObject({ id: 1 });
});

test("the Redis users in the deployment guide have every right that they need", async () => {
  const redis = await owned(startRedis());
  const world = await bare({ ...SHOP, redisUrl: redis.url });
  const guide = readFileSync(new URL("../docs/deployment.md", import.meta.url), "utf8");
  const users = [...guide.matchAll(/^ACL (SETUSER shop-.*)$/gm)];
  for (const [, line] of users) await world.redis.acl(...line.replaceAll(":shop:", `:${world.name}:`).split(" "));
  const errorsOf = async (username, role) =>
    errors(await findingsOf(world, "redis", { redis: urlWith(redis.url, { username, password: "PASSWORD" }) }, role));
  expect([await errorsOf("shop-app", "app"), await errorsOf("shop-service")]).toEqual([[], []]);
  expect(await errorsOf("shop-app", "reader")).toEqual(["REDIS_ACL"]);
});

test("the command checks the rest when one server is down and another's secret is unset, and shows no password", async () => {
  const world = await bare(SHOP);
  const down = `postgres://app:hunter2@127.0.0.1:${await freePort()}/shop`;
  const kafka = { brokers: ["$" + "{TIDEMARK_UNSET_BROKER}"] };
  const [broken, app] = await Promise.all([
    world.cli(["doctor"], { postgres: down, kafka }),
    world.cli(["doctor", "app", "--json"], { kafka }),
  ]);
  expect(broken.code).toBe(1);
  expect(broken.stdout).toMatch(/^postgres +not reached\n +error +UNAVAILABLE .*ECONNREFUSED/);
  expect(broken.stdout).toMatch(/^redis +(Redis|Valkey) \d/m);
  expect(broken.stdout).toMatch(/^kafka +not reached\n +error +CONFIG .*TIDEMARK_UNSET_BROKER/m);
  expect(broken.stdout + broken.stderr).not.toContain("hunter2");
  expect([app.code, JSON.parse(app.stdout).sections.map(({ name }) => name)]).toEqual([
    0,
    ["postgres", "redis", "marks"],
  ]);
});
