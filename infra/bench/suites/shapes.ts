import { Cluster } from "ioredis";
import { type RedisCluster, startRedisCluster } from "../../stack/index.ts";
import { type Bench, kafkaServer, type Suite } from "../bench.ts";
import { ITEM, startClient } from "../clients.ts";
import { createTable, type Database, type Shape, startDatabase, USUAL_SHAPE } from "../database.ts";
import { Deployment, type Settings } from "../deployment.ts";
import { interleave, perSecond, resultOf } from "../measure.ts";
import { drain, familiesOf, startTidemark } from "../pipeline.ts";

/** Each departs from the usual in one respect. */
interface Variant {
  name: string;
  shape?: Shape;
  families?: number;
  /** Whether each family has a table of its own, with one more column than the last. */
  ownTables?: boolean;
  partitions?: number;
  cluster?: boolean;
  kafka?: boolean;
  skewed?: boolean;
}

const COMMON: Variant[] = [
  { name: "the usual: 300 bytes, 8 columns" },
  { name: "100 bytes, 5 columns", shape: { bytes: 100, columns: 5 } },
  { name: "100 KB, 5 columns", shape: { bytes: 100_000, columns: 5 } },
  { name: "1.2 KB, 80 columns", shape: { bytes: 1200, columns: 80 } },
  { name: "200 families", families: 200 },
  { name: "10 partitions", partitions: 10 },
  { name: "Cluster, 16 partitions", cluster: true },
  { name: "Cluster, 160 partitions", cluster: true, partitions: 160 },
];
const READS: Variant[] = [
  ...COMMON,
  { name: "skewed keys", skewed: true },
  { name: "8 tables, 5 to 12 columns", shape: { bytes: 300, columns: 5 }, families: 8, ownTables: true },
];
const DRAINS: Variant[] = [
  ...COMMON,
  { name: "Kafka, 16 partitions", kafka: true },
  { name: "Kafka, 160 partitions", kafka: true, partitions: 160 },
];

/** Fewer rows where they are large, so that a run moves a bounded number of bytes. */
function rowsOf(bench: Bench, usual: number, { shape = USUAL_SHAPE }: Variant): number {
  return bench.size(Math.min(usual, Math.ceil((usual * 2000) / shape.bytes)));
}

function clusterServers(bench: Bench): Promise<RedisCluster> {
  return bench.own(startRedisCluster());
}

async function clusterClient(bench: Bench): Promise<Cluster> {
  const cluster = new Cluster((await bench.shared(clusterServers)).addresses);
  bench.defer(() => cluster.disconnect());
  return cluster;
}

async function settingsOf(bench: Bench, { partitions, cluster, kafka }: Variant): Promise<Partial<Settings>> {
  const nodes = cluster && (await bench.shared(clusterServers)).addresses;
  return {
    ...(partitions && { partitions }),
    ...(nodes && { redis: { cluster: nodes.map(({ host, port }) => `${host}:${port}`) } }),
    ...(kafka && { kafka: { brokers: (await bench.shared(kafkaServer)).brokers } }),
  };
}

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${name}${index}`);
}

export const readShapes: Suite = async (bench) => {
  const plan = bench.rounds(2);
  const contenders = [];
  for (const variant of READS) {
    const { name, shape = USUAL_SHAPE, skewed } = variant;
    const keys = rowsOf(bench, 5000, variant);
    const families = numbered("item", variant.families ?? 1);
    const database = await startDatabase(bench);
    const tables = variant.ownTables ? families : [ITEM.table];
    for (const [index, table] of tables.entries()) {
      await createTable(database, table, keys * (1 + plan.rounds + plan.warmUps), {
        ...shape,
        columns: shape.columns + index,
      });
    }
    const deployment = await Deployment.start(bench, name, database, {
      ...(await settingsOf(bench, variant)),
      keys: Object.fromEntries(
        families.map((family, index) => [family, { ...ITEM, table: tables[index] ?? ITEM.table }]),
      ),
    });
    const hit = await startClient(bench, `${name} hits`, deployment, { operation: "hit", keys, families });
    const cold = await startClient(bench, `${name} cold`, deployment, { operation: "cold", keys, families });
    contenders.push({ name, side: "ours" as const, keys, skewed, hit, cold });
  }
  const hits = await interleave(contenders, plan, ({ hit, keys, skewed }) =>
    hit.call({ callers: 64, first: 1, keys, skewed, ms: bench.size(300) }),
  );
  bench.report(resultOf("Redis hits by shape, 64 callers", perSecond("hits"), hits));
  const distinct = contenders.filter(({ skewed }) => !skewed);
  const reads = await interleave(distinct, plan, ({ cold, keys }, round) =>
    cold.call({ callers: 64, first: 1 + (round + 1) * keys, keys }),
  );
  bench.report(resultOf("Cold reads by shape, 64 callers", perSecond("reads"), reads));
};

export const drainShapes: Suite = async (bench) => {
  const pipelines = [];
  for (const variant of DRAINS) {
    const { name, shape } = variant;
    const rows = rowsOf(bench, 30_000, variant);
    // The further families are on tables that do not change, so the work stays the same.
    const tables = numbered("other", Math.max(0, (variant.families ?? 0) - 2));
    const others = Object.fromEntries(tables.map((table) => [table, { ...ITEM, table }]));
    const pipeline = await startTidemark(bench, name, {
      rows,
      shape,
      settings: { ...(await settingsOf(bench, variant)), keys: { ...familiesOf(shape), ...others } },
      prepare: ({ pool }: Database) =>
        pool.query(tables.map((table) => `CREATE TABLE ${table} (id int PRIMARY KEY);`).join("")),
      redis: variant.cluster ? await bench.shared(clusterClient) : undefined,
    });
    // A transaction too large for one record would turn its SETs into DELs.
    pipelines.push({ ...pipeline, rows, perTransaction: (shape?.bytes ?? 0) > 10_000 ? 1 : 100 });
  }
  for (const effect of ["DEL", "SET"] as const) {
    const runs = await interleave(pipelines, bench.rounds(), (pipeline) =>
      drain(pipeline, { effect, changes: pipeline.rows, perTransaction: pipeline.perTransaction }),
    );
    bench.report(resultOf(`Drain by shape, ${effect}`, perSecond("changes"), runs));
  }
};
