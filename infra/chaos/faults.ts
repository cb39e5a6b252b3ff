import { ignore, sleep, within } from "@tidemark/common";
import { loadKafka } from "@tidemark/log";
import { readBackfills } from "@tidemark/postgres";
import pg from "pg";
import { type Log, until } from "../kit/index.ts";
import type { Server } from "../stack/index.ts";
import { RESTOCK_SQL, TABLES } from "./app.ts";
import { marksOf } from "./marks.ts";
import type { Member } from "./member.ts";
import { between, type Fault, insist, linkFaults, type Scene, STEP_TIMEOUT_MS, serverFaults } from "./scene.ts";
import { storeFaults } from "./store-faults.ts";
import type { StoreName } from "./stores.ts";

/** Long enough for Postgres to give the slot, and Kafka the partitions, to another process. */
const REPLACED_MS = 7000;
/** Slow enough to take several chunks, with writes between them. */
const BACKFILL = ["backfill", "--rate", "400"];

function killing(of: (scene: Scene) => Member[]): Fault {
  return async (scene) => {
    const members = of(scene);
    await Promise.all(members.map((member) => member.kill()));
    await scene.hold();
    await Promise.all(members.map((member) => member.start()));
  };
}

function freezing(of: (scene: Scene) => Member[], leastMs = 0): Fault {
  return async (scene) => {
    const members = of(scene);
    for (const member of members) member.child?.kill("SIGSTOP");
    await Promise.all([scene.hold(), sleep(leastMs)]);
    for (const member of members) member.child?.kill("SIGCONT");
  };
}

function roleFaults(name: string, all: (scene: Scene) => Member[]): Record<string, Fault> {
  const busiest = (scene: Scene): Member[] =>
    scene.dice
      .shuffled(all(scene))
      .sort((a, b) => b.streamingAt - a.streamingAt)
      .slice(0, 1);
  return {
    [`${name}.kill`]: killing(busiest),
    [`${name}.killAll`]: killing(all),
    [`${name}.freeze`]: freezing(busiest),
    [`${name}.freezeUntilReplaced`]: freezing(busiest, REPLACED_MS),
  };
}

function onServer(of: (scene: Scene) => Server, ...statements: string[]): Fault {
  return (scene) =>
    insist(statements[0]!, async () => {
      const db = new pg.Client(scene.world.urlOn(of(scene).url)).on("error", ignore);
      await db.connect();
      try {
        for (const sql of statements) await db.query(sql);
      } finally {
        await db.end();
      }
    });
}

function setting(of: (scene: Scene) => Server, name: string, value: string): Fault {
  const alter = (how: string): Fault => onServer(of, `ALTER SYSTEM ${how}`, "SELECT pg_reload_conf()");
  return between(alter(`SET ${name} = '${value}'`), alter(`RESET ${name}`));
}

function changing(sql: string | ((scene: Scene) => string), isDdl: boolean): Fault {
  return (scene) => {
    const text = typeof sql === "string" ? sql : sql(scene);
    return insist(text, () => scene.change(text, { isDdl }));
  };
}

/** Runs a command to its end. */
function running(...args: string[]): Fault {
  return ({ command }) => {
    const member = command(args);
    const late = (): Error => new Error(`tidemark ${args.join(" ")} did not end`);
    return within(STEP_TIMEOUT_MS, member.run(), late).finally(() => member.kill());
  };
}

/** Kills a command soon after it has left a trace of its work. */
function interrupting(traceOf: (scene: Scene) => Promise<unknown>, ...args: string[]): Fault {
  return async (scene) => {
    const trace = async (): Promise<string> => JSON.stringify((await traceOf(scene)) ?? null);
    const before = await until("the servers answer", trace);
    const member = scene.command(args);
    member.run().catch(ignore);
    await until(`tidemark ${args[0]} begins`, async () => (await trace()) !== before, STEP_TIMEOUT_MS)
      .then(() => sleep(scene.dice.between(0, 100)))
      .finally(() => member.kill());
  };
}

async function erasOf({ marks }: Scene): Promise<unknown> {
  return marksOf(await marks.sight())?.map(({ era }) => era);
}

async function requestsOf({ world }: Scene): Promise<unknown> {
  return (await readBackfills(world.pool, world.name))[world.config.families.get("product")!.id]?.request;
}

const primary = ({ postgres }: Scene): Server => postgres;
const standby = ({ replica }: Scene): Server => replica;
const anyClient = ({ dice, clients }: Scene): Member[] => [dice.pick(clients)];
const ddl = (sql: Parameters<typeof changing>[0]): Fault => changing(sql, true);
const restock = changing(RESTOCK_SQL, false);
const setUp: Fault = ({ world }) => insist("setup succeeds", () => world.setup());
const pauseReplica = between(
  onServer(standby, "SELECT pg_wal_replay_pause()"),
  onServer(standby, "SELECT pg_wal_replay_resume()"),
);
const awaitAbsentStandby = setting(primary, "synchronous_standby_names", "absent");

const ON_EITHER_LOG: Record<string, Fault> = {
  ...serverFaults("postgres", primary),
  "postgres.restart": between(
    ({ postgres }) => postgres.shutdown(),
    ({ postgres }) => postgres.start(),
  ),
  "postgres.dropConnections": onServer(
    primary,
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename IS NOT NULL AND pid <> pg_backend_pid()",
  ),
  // The replica would show those commits, so it is held back and loads go to the primary.
  "postgres.hideCommits": (scene) => pauseReplica({ ...scene, hold: () => awaitAbsentStandby(scene) }),
  "postgres.dropSlot": onServer(
    primary,
    `SELECT pg_terminate_backend(active_pid, 2000) FROM pg_replication_slots WHERE slot_type = 'logical';
     SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_type = 'logical'`,
  ),

  ...serverFaults("replica", standby),
  "replica.pause": pauseReplica,
  "replica.lag": setting(standby, "recovery_min_apply_delay", "400ms"),

  ...roleFaults("reader", ({ readers }) => readers),
  ...linkFaults("service.postgres", ({ proxies }) => [proxies.servicePostgres]),

  "client.kill": killing(anyClient),
  "client.freeze": freezing(anyClient),
  ...linkFaults("client.postgres", ({ proxies }) => [proxies.clientPostgres, proxies.clientReplica]),
  ...linkFaults("client.replica", ({ proxies }) => [proxies.clientReplica]),

  "data.truncate": between(
    changing(({ dice }) => `TRUNCATE ${dice.pick(TABLES)}`, false),
    restock,
  ),
  "data.largeTransaction": changing(
    `UPDATE products SET price = -price;
     INSERT INTO products SELECT n, 1 FROM generate_series(1000000, 1020000) n;
     DELETE FROM products WHERE id >= 1000000;
     UPDATE products SET price = 1 - price`,
    false,
  ),
  "ddl.rewriteColumn": ddl(({ dice }) =>
    dice.pick([
      "ALTER TABLE accounts ALTER balance TYPE int USING balance + 1",
      "ALTER TABLE products ALTER price TYPE int USING price + 1",
      "ALTER TABLE orders ALTER total TYPE int USING total + 1",
    ]),
  ),
  "ddl.addColumn": between(
    ddl(({ dice }) => `ALTER TABLE accounts ADD IF NOT EXISTS extra int DEFAULT ${dice.seed()}`),
    ddl("ALTER TABLE accounts DROP IF EXISTS extra"),
  ),
  "ddl.renameEnumLabel": ddl(
    ({ dice }) => `DO $$ BEGIN
      EXECUTE format('ALTER TYPE grade RENAME VALUE %L TO %L', enum_first(NULL::grade), 'plain ${dice.seed()}');
    END $$`,
  ),
  "ddl.truncatePartition": between(ddl("TRUNCATE orders_early"), restock),
  "ddl.detachPartition": between(
    ddl("ALTER TABLE orders DETACH PARTITION orders_early"),
    ddl("ALTER TABLE orders ATTACH PARTITION orders_early FOR VALUES FROM (0) TO (24)"),
  ),
  "ddl.swapTable": between(
    ddl(`CREATE TABLE copy (LIKE products INCLUDING ALL);
      INSERT INTO copy SELECT id, price + 1, grade FROM products;
      DROP TABLE products;
      ALTER TABLE copy RENAME TO products`),
    setUp,
  ),
  "ddl.unpublish": between(
    ddl(({ world, dice }) => `ALTER PUBLICATION ${world.config.slot} DROP TABLE ${dice.pick(TABLES)}`),
    setUp,
  ),

  "command.backfill": running(...BACKFILL),
  "command.backfillKilled": interrupting(requestsOf, ...BACKFILL),
};

const ON_KAFKA: Record<string, Fault> = {
  ...roleFaults("applier", ({ appliers }) => appliers),
  ...serverFaults("kafka", ({ kafka }) => kafka!.broker),
  ...linkFaults("kafka", ({ kafka }) => [kafka!.proxy]),
  "kafka.deleteTopic": between(async ({ world: { config, logger } }) => {
    const kafka = await loadKafka();
    await insist("the topic is deleted", () =>
      kafka.withAdmin(config, logger, (admin) => kafka.deleteTopic(admin, config)),
    );
  }, setUp),
  "command.replay": async (scene) => {
    // The topic keeps a minute or so, which may no longer hold a backfill to start from.
    await running("backfill")(scene);
    await running("replay")(scene);
  },
  "command.replayFromStart": running("replay", "--from", "start"),
  "command.replayKilled": interrupting(erasOf, "replay", "--from", "start"),
};

/** These need a replica that takes loads, or a pushed family. */
const NEEDS_REDIS = /^(replica\.|client\.replica|command\.(backfill|replay$))/;

export function faultsOn(log: Log, store: StoreName): Record<string, Fault> {
  const all = Object.entries({ ...ON_EITHER_LOG, ...storeFaults(store), ...(log === "kafka" && ON_KAFKA) });
  return Object.fromEntries(all.filter(([name]) => store !== "memcached" || !NEEDS_REDIS.test(name)));
}
