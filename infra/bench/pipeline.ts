import { sleep } from "@tidemark/common";
import { compileConfig, encodeParams, entryKey, partitionOf } from "@tidemark/key-schema";
import { Layout } from "@tidemark/store";
import { type Cluster, Redis } from "ioredis";
import {
  type Backlog,
  type Effect,
  startSource,
  TABLES,
  walsenderOf,
  withoutStreaming,
  writeBacklog,
} from "./backlog.ts";
import { type Bench, redisServer } from "./bench.ts";
import { columnsOf, type Database, type Shape, USUAL_SHAPE } from "./database.ts";
import { Deployment, type Processes, type Settings } from "./deployment.ts";
import { type Contender, type Sample, timed } from "./measure.ts";
import { fineCpuMsOf, peakMegabytesOf } from "./usage.ts";

/** The commands with which a run prepares and checks the cache's keys. */
export interface KeyAccess {
  mget(keys: string[]): Promise<(string | null)[]>;
  mset(keysAndValues: string[]): Promise<unknown>;
  exists(key: string): Promise<number>;
  del(keys: string[]): Promise<unknown>;
}

/** Something that carries changes from a Postgres of its own to Redis. */
export interface Pipeline extends Contender {
  database: Database;
  redis: KeyAccess;
  pids(): number[];
  /**
   * Set if full backlogs would take it minutes. It gets shorter ones; and so that its wait between polls does not count
   * against it, its clock starts only when its first change is in Redis.
   */
  isSlow?: boolean;
  /** Where a row's entry is. Changes keep their order within a partition. */
  locate(effect: Effect, id: number): { key: string; partition: number };
}

export interface Drained extends Sample {
  peakMegabytes: number;
  walsenderCpuMs: number;
}

const CHUNK = 2000;
const POLL_MS = 2;
const DRAIN_TIMEOUT_MS = 120_000;
const SLOW_RUN_MS = 1500;
const FEWEST_CHANGES = 2500;
const OLD_VALUE = "x".repeat(300);

export async function redisClient(bench: Bench): Promise<Redis> {
  const redis = new Redis((await bench.shared(redisServer)).url);
  bench.defer(() => redis.disconnect());
  return redis;
}

/** Each family is named after its table. */
export function familiesOf(shape: Shape = USUAL_SHAPE): Settings["keys"] {
  return {
    [TABLES.DEL]: { table: TABLES.DEL, by: { id: "int" } },
    [TABLES.SET]: { table: TABLES.SET, by: { id: "int" }, columns: columnsOf(shape), push: true },
  };
}

export type Tidemark = Pipeline & { deployment: Deployment };

export interface TidemarkOptions {
  rows: number;
  shape?: Shape;
  settings?: Partial<Settings>;
  /** Makes any further tables that the settings name. */
  prepare?: (database: Database) => Promise<unknown>;
  redis?: Cluster;
  processes?: Processes;
}

export async function startTidemark(bench: Bench, name: string, options: TidemarkOptions): Promise<Tidemark> {
  const database = await startSource(bench, options.rows, options.shape);
  await options.prepare?.(database);
  const deployment = await Deployment.start(
    bench,
    name,
    database,
    {
      keys: familiesOf(options.shape),
      ...options.settings,
    },
    options.processes,
  );
  const { namespace, partitions, families } = compileConfig(deployment.config);
  const layout = new Layout(namespace, partitions);
  return {
    name,
    side: "ours",
    database,
    deployment,
    redis: options.redis ?? (await bench.shared(redisClient)),
    pids: () => deployment.pids,
    locate(effect, id) {
      const family = families.get(TABLES[effect])!;
      const key = entryKey(family, encodeParams(family, { id }));
      const partition = partitionOf(family, key, partitions);
      return { key: layout.prefix(partition, family.id) + key, partition };
    },
  };
}

/** The entries of the first rows, in order, in chunks that each lie within one partition. */
export class Entries {
  readonly #redis: KeyAccess;
  readonly #chunks: string[][] = [];
  readonly #lastOfEach: string[] = [];

  constructor(pipeline: Pipeline, effect: Effect, rows: number) {
    this.#redis = pipeline.redis;
    const partitions: string[][] = [];
    for (let id = 1; id <= rows; id++) {
      const { key, partition } = pipeline.locate(effect, id);
      partitions[partition] ??= [];
      partitions[partition].push(key);
    }
    for (const keys of Object.values(partitions)) {
      for (let at = 0; at < keys.length; at += CHUNK) this.#chunks.push(keys.slice(at, at + CHUNK));
      this.#lastOfEach.push(keys.at(-1)!);
    }
  }

  async fill(): Promise<void> {
    for (const keys of this.#chunks) await this.#redis.mset(keys.flatMap((key) => [key, OLD_VALUE]));
  }

  async clear(): Promise<void> {
    for (const keys of this.#chunks) await this.#redis.del(keys);
  }

  /** Waits until the first entry exists, or is gone. */
  untilFirst(exists: boolean): Promise<void> {
    return this.#until(this.#chunks[0]![0]!, exists);
  }

  /** The same for each partition's last entry. It is cheap, so that it slows no contender. */
  async untilLast(exists: boolean): Promise<void> {
    for (const key of this.#lastOfEach) await this.#until(key, exists);
  }

  async #until(key: string, exists: boolean): Promise<void> {
    const deadline = performance.now() + DRAIN_TIMEOUT_MS;
    while (Boolean(await this.#redis.exists(key)) !== exists) {
      if (performance.now() > deadline) throw new Error(`The change to ${key} never reached Redis.`);
      await sleep(POLL_MS);
    }
  }

  /** Throws unless every entry holds the tag, or with null, unless every entry is gone. */
  async expect(tag: string | null): Promise<void> {
    for (const keys of this.#chunks) {
      const values = await this.#redis.mget(keys);
      const wrong = values.findIndex((value) => (tag === null ? value !== null : !value?.includes(tag)));
      if (wrong >= 0) throw new Error(`${keys[wrong]} is ${tag === null ? "not gone" : "not set to the new row"}.`);
    }
  }
}

const changesPerMs = new WeakMap<Pipeline, number>();

/** What a slow pipeline drains in SLOW_RUN_MS, going by its last run, and at most a quarter of the whole. */
function shortened(pipeline: Pipeline, whole: Backlog): Backlog {
  const affordable = Math.max(FEWEST_CHANGES, (changesPerMs.get(pipeline) ?? 0) * SLOW_RUN_MS);
  return { ...whole, changes: Math.ceil(Math.min(whole.changes / 4, affordable)) };
}

/** Times a backlog from the moment that Postgres may stream it until Redis holds all of it. */
export async function drain(pipeline: Pipeline, whole: Backlog): Promise<Drained> {
  const backlog = pipeline.isSlow ? shortened(pipeline, whole) : whole;
  const isSet = backlog.effect === "SET";
  const entries = new Entries(pipeline, backlog.effect, backlog.changes);
  if (!isSet) await entries.fill();
  const walsender = [await walsenderOf(pipeline.database)];
  const beforeMs = fineCpuMsOf(walsender);
  const tag = await withoutStreaming(pipeline.database, () => writeBacklog(pipeline.database, backlog));
  let waitMs = 0;
  const sample = await timed(backlog.changes, pipeline.pids(), async () => {
    if (pipeline.isSlow) waitMs = (await timed(1, [], () => entries.untilFirst(isSet))).wallMs;
    await entries.untilLast(isSet);
  });
  const walsenderCpuMs = fineCpuMsOf(walsender) - beforeMs;
  changesPerMs.set(pipeline, sample.ops / sample.wallMs);
  await entries.expect(isSet ? tag : null);
  if (isSet) await entries.clear();
  return { ...sample, wallMs: sample.wallMs - waitMs, peakMegabytes: peakMegabytesOf(pipeline.pids()), walsenderCpuMs };
}
