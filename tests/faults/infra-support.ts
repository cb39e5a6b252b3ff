import { ignore, sleep } from "@tidemark/common";
import { latch, until, type World } from "@tidemark/infra/kit";
import { loadKafka } from "@tidemark/log";
import { openStore, parseEpochs, parseMark } from "@tidemark/store";
import { runReader } from "@tidemark/wal-reader";
import { expect } from "vitest";
import { kafkaClient } from "../../infra/stack/testing.ts";

const { KafkaWriter } = await loadKafka();

/** After a fault heals, hits must resume within this long. */
const RESUME_MS = 15_000;
export const IDS = [1, 2, 3, 4, 5, 6, 7, 8];

/** One key of each kind for every id: a row, a pushed row, and a list that stands on a stamp. */
const READS = IDS.flatMap((id) => [
  ["user", { id }],
  ["product", { id }],
  ["orders", { userId: id, page: 1 }],
]);

const orders = async (ctx) =>
  (await ctx.query("SELECT note AS name FROM orders WHERE user_id = $1 ORDER BY id DESC LIMIT 1", [ctx.params.userId]))
    .rows[0] ?? null;

export const shopClient = (world: World, overrides?) => world.connect({ loaders: { orders } }, overrides);

/** In one transaction, gives every key that `readAll` reads a value with this name. */
export async function rename(world: World, name: string): Promise<void> {
  await world.sql(
    `WITH u AS (UPDATE users SET name = $1 WHERE id = ANY($2)), p AS (UPDATE products SET name = $1 WHERE id = ANY($2))
     INSERT INTO orders (user_id, note) SELECT unnest($2::int[]), $1`,
    [name, IDS],
  );
}

export const readAll = (cache, options?) =>
  Promise.all(READS.map(([family, params]) => cache.read(family, params, options)));
export const namesOf = (answers) => [...new Set(answers.map(({ value }) => value?.name))];
export const isHit = ({ source }) => source === "redis" || source === "local";

/** Waits until every key is a hit that holds all commits so far. No read on the way may give another name. */
export async function expectHits(cache, name: string, timeoutMs = RESUME_MS): Promise<void> {
  const after = await cache.token();
  const seen = new Set();
  const allHit = async () => {
    const answers = await readAll(cache, { after });
    for (const each of namesOf(answers)) seen.add(each);
    return answers.every(isHit);
  };
  await until(`every key is a hit named ${name}`, allHit, timeoutMs).catch((error) => {
    throw new Error(`${error.message}: ${JSON.stringify(cache.stats().bypassReasons)}`, { cause: error.cause });
  });
  expect([...seen]).toEqual([name]);
}

/** Writes a name, and waits until it is cached everywhere. */
export async function warm(world: World, cache, name: string, timeoutMs = 40_000): Promise<void> {
  await rename(world, name);
  await expectHits(cache, name, timeoutMs);
}

/** Every partition's mark and epochs, as Redis holds them now. */
export async function positions(world: World) {
  const store = openStore(world.config);
  try {
    await store.ready();
    return await Promise.all(
      store.layout.marks.map(async (key, partition) => {
        const [markText, epochsText] = await store.read([key, store.layout.epochs[partition]]);
        const mark = parseMark(markText);
        return { mark, epochs: parseEpochs(epochsText, mark) };
      }),
    );
  } finally {
    store.close();
  }
}

/** Unchanged for as long as nothing is voided. */
export const epochsOf = async (world: World) => (await positions(world)).map(({ epochs }) => epochs.families);
export const voidCauses = async (world: World) =>
  (await positions(world)).map(({ epochs }) => epochs.voids.map(({ cause }) => cause));

/**
 * Writes and reads until stopped. G2 and G3 are checked on every read: one with a token must see the last write, and one
 * without must see every write older than the default maxStaleness. `stop` gives the last name written.
 */
export function traffic(world: World, cache, { withTokens = true } = {}) {
  const writtenAt: number[] = [];
  let isRunning = true;
  const step = async () => {
    const name = `w${writtenAt.length}`;
    await rename(world, name);
    writtenAt.push(performance.now());
    if (withTokens) expect(namesOf(await readAll(cache, { after: await cache.token() }))).toEqual([name]);
    const due = writtenAt.findLastIndex((at) => at < performance.now() - 10_000);
    for (const seen of namesOf(await readAll(cache))) {
      expect(/^w\d+$/.test(seen) ? Number(seen.slice(1)) : -1).toBeGreaterThanOrEqual(due);
    }
  };
  const done = (async () => {
    do await step().then(() => sleep(100));
    while (isRunning);
  })();
  done.catch(ignore);
  const stop = async () => {
    isRunning = false;
    await done;
    return `w${writtenAt.length - 1}`;
  };
  world.defer(() => stop().catch(ignore));
  return { stop };
}

/** Kafka's own view of a world's topic, for harming it. */
export async function kafkaAdmin(world: World, brokers = world.config.kafka.brokers) {
  const kafka = kafkaClient({ brokers });
  const admin = kafka.admin();
  await admin.connect();
  world.defer(() => admin.disconnect());
  return { kafka, admin, topic: `tidemark.${world.name}`, groupId: `tidemark.${world.name}.appliers` };
}

/** A reader that stops dead at the first batch after `arm` that holds a change: before its send, or just after. */
export function stallingReader(world: World, when: "before the send" | "after the send") {
  const { config, logger } = world;
  const writer = new KafkaWriter(config, logger);
  const stopping = new AbortController();
  const stalled = latch();
  let isArmed = false;
  const log = {
    maxRecordBytes: writer.maxRecordBytes,
    close: () => writer.close(),
    async append(records, signal) {
      const stalls = isArmed && [...records.values()].some(({ changes }) => changes);
      if (!stalls || when === "after the send") await writer.append(records, signal);
      if (!stalls) return;
      stalled.open(records);
      await new Promise(ignore);
    },
  };
  const done = runReader({ config, log, logger, signal: stopping.signal }).catch(ignore);
  const kill = async () => {
    stopping.abort();
    await done;
  };
  world.defer(() => kill().then(() => writer.close()));
  const arm = () => {
    isArmed = true;
    return stalled.promise;
  };
  return { arm, kill, writer };
}

/** What a spawned `tidemark run` answers on one of its probes. */
export async function probe(service, path: "/healthz" | "/readyz") {
  const [, url] = await service.logged(/"url":"(http:[^"]+)"/, 60_000);
  const response = await fetch(new URL(path, url));
  return { status: response.status, body: await response.text() };
}

export const untilReadyz = (service, status: number) =>
  until(`/readyz answers ${status}`, async () => (await probe(service, "/readyz")).status === status, 60_000);

const COMMON = "+info +mget +hset +pexpire";
/** The least rights of each kind of user, as docs/deployment.md lists them. */
export const REDIS_RIGHTS = {
  client: `${COMMON} +eval +evalsha +get +getrange +set +del +subscribe`,
  applier: `${COMMON} +eval +evalsha +exists +set +del +persist +publish +pubsub|numsub`,
  operator: `${COMMON} +hgetall +hdel +scan +unlink`,
};
