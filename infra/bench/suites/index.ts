import type { Suite } from "../bench.ts";
import { eviction } from "../eviction.ts";
import { coldReads, inProcess, manyCallers, oneCaller } from "./client.ts";
import { commands, rebuild } from "./commands.ts";
import { direct } from "./direct.ts";
import { http } from "./http.ts";
import { idle } from "./idle.ts";
import { init } from "./init.ts";
import { throughKafka } from "./kafka.ts";
import { languages } from "./languages.ts";
import { latency } from "./latency.ts";
import { operations } from "./operations.ts";
import { orms } from "./orms.ts";
import { outside } from "./outside.ts";
import { pgbench } from "./pgbench.ts";
import { drainShapes, readShapes } from "./shapes.ts";
import { stores } from "./stores.ts";
import { writeBehind } from "./write-behind.ts";

export interface SuiteEntry {
  about: string;
  run: Suite;
  /** Such suites share their servers and warm JVMs when one follows another. */
  sharesServers?: boolean;
}

export const SUITES: Record<string, SuiteEntry> = {
  hits: { about: "Redis hits with 64 callers", run: manyCallers },
  single: { about: "Redis hits with one caller", run: oneCaller },
  local: { about: "in-process hits", run: inProcess },
  cold: { about: "cold reads of distinct rows", run: coldReads },
  direct: { about: "backlogs drained in direct mode, beside pg_recvlogical", run: direct },
  kafka: {
    about: "backlogs drained through Kafka, CPU and memory, beside Debezium",
    run: throughKafka,
    sharesServers: true,
  },
  latency: { about: "commit to Redis, beside Debezium", run: latency, sharesServers: true },
  idle: { about: "CPU with nothing to do", run: idle, sharesServers: true },
  operations: { about: "getMany, stamps, nested reads, tokens and write-through", run: operations },
  "read-shapes": {
    about: "hits and cold reads by size, columns, skew, families, partitions, Cluster",
    run: readShapes,
  },
  "drain-shapes": { about: "drain rates by size, columns, families, partitions, Cluster", run: drainShapes },
  stores: { about: "hits, cold reads and drains on one Redis, a ring and Memcached", run: stores },
  commands: { about: "start-up, status, backfill, replay and audit", run: commands },
  rebuild: { about: "backfill, replay and audit of a million rows", run: rebuild },
  pgbench: { about: "what Tidemark costs Postgres", run: pgbench },
  "write-behind": { about: "increments beside direct UPDATEs, and reads of such a family", run: writeBehind },
  init: { about: "tidemark init by number of tables", run: init },
  outside: { about: "external keys deleted, and surrogate keys purged", run: outside },
  languages: { about: "Redis hits from the Python and Go examples", run: languages },
  orms: { about: "hits through Drizzle, Kysely and Prisma, beside their own queries", run: orms },
  http: { about: "HTTP responses, and commit to a new page behind Varnish", run: http },
  eviction: { about: "hit ratios of the eviction policies on --traces", run: eviction },
};

const client = ["hits", "single", "local", "cold"];
const pipeline = ["direct", "kafka", "latency", "idle"];
const width = ["operations", "read-shapes", "drain-shapes", "stores", "commands", "rebuild", "pgbench", "write-behind"];
const integrations = ["init", "outside", "languages", "orms", "http"];

export const GROUPS: Record<string, string[]> = {
  targets: [...client, ...pipeline],
  client,
  pipeline,
  width,
  integrations,
};
