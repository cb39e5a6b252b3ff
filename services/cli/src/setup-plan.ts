import { type Config, quoteName, quoteTable } from "@tidemark/key-schema";
import {
  type Catalog,
  CREATE_STREAMS_SQL,
  type Database,
  jsonRows,
  leavesShortOfIdentity,
  type Problem,
  type Relation,
  STREAMS_TABLE,
  survey,
  type Table,
} from "@tidemark/postgres";
import { readServerFacts, type ServerFacts, serverProblems } from "./server-checks.ts";
import { writableProblems, writeSteps } from "./setup-writes.ts";
import { writeHazards } from "./write-hazards.ts";

export interface Step {
  sql: string;
  why: string;
  /** Whether the connected role has the rights to run it. */
  isAllowed: boolean;
}

export interface SetupPlan {
  facts: ServerFacts;
  /** With any of these, nothing may be changed. */
  problems: Problem[];
  /** In an order that leaves the app's writes working after each one. The slot comes after them. */
  steps: Step[];
}

interface Rights {
  mayCreate: boolean;
  ownsPublication: boolean;
  owned: number[];
  hasStreams: boolean;
  ownsStreams: boolean;
  readerHasStreams: boolean;
  readerMayStream: boolean;
  isSuperuser: boolean;
  /** Amazon RDS gives the right to stream through a role, in place of the attribute. */
  isRds: boolean;
  publishedNow: { schema: string; name: string }[];
}

async function readRights(db: Database, config: Config, oids: number[], role: string): Promise<Rights> {
  const [rights] = await jsonRows<Rights>(
    db,
    `WITH streams AS (SELECT c.oid, relowner, relnamespace FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
       WHERE nspname || '.' || relname = $3 AND relname = split_part($3, '.', 2))
     SELECT has_database_privilege(current_database(), 'CREATE') AS "mayCreate",
       coalesce((SELECT pg_has_role(pubowner, 'USAGE') FROM pg_publication WHERE pubname = $1), true) AS "ownsPublication",
       ARRAY(SELECT oid::int8 FROM pg_class WHERE oid = ANY ($2::oid[]) AND pg_has_role(relowner, 'USAGE')) AS owned,
       EXISTS (TABLE streams) AS "hasStreams",
       coalesce((SELECT pg_has_role(relowner, 'USAGE') FROM streams), false) AS "ownsStreams",
       EXISTS (SELECT FROM streams WHERE has_schema_privilege($4::name, relnamespace, 'USAGE') AND true = ALL (
         SELECT has_table_privilege($4::name, oid, p) FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) p)) AS "readerHasStreams",
       EXISTS (SELECT FROM pg_roles WHERE rolname = $4 AND (rolreplication OR rolsuper)
         OR rolname = 'rds_replication' AND pg_has_role($4::name, oid, 'MEMBER')) AS "readerMayStream",
       current_setting('is_superuser')::bool AS "isSuperuser", to_regrole('rds_replication') IS NOT NULL AS "isRds",
       (SELECT coalesce(json_agg(json_build_object('schema', nspname, 'name', relname)), '[]') FROM pg_publication_rel
         JOIN pg_publication p ON p.oid = prpubid JOIN pg_class c ON c.oid = prrelid JOIN pg_namespace n ON n.oid = relnamespace
         WHERE pubname = $1) AS "publishedNow"`,
    [config.slot, oids, STREAMS_TABLE, role],
  );
  return rights!;
}

function* publicationSteps(
  config: Config,
  catalog: Catalog,
  tables: Table[],
  rights: Rights,
  version: number,
): Generator<Step> {
  const { publication } = catalog;
  const name = config.slot;
  const options = `publish = 'insert, update, delete, truncate', publish_via_partition_root = false${
    version >= 18 ? ", publish_generated_columns = stored" : ""
  }`;
  const isAllowed = publication ? rights.ownsPublication : rights.mayCreate;
  if (publication && !publication.hasAllTables) {
    const wanted = new Set(tables.filter((table) => !table.published?.isFiltered).map(quoteTable));
    for (const table of rights.publishedNow.map(quoteTable).filter((each) => !wanted.has(each))) {
      yield {
        sql: `ALTER PUBLICATION ${name} DROP TABLE ONLY ${table}`,
        why: "no family needs it as it is published",
        isAllowed,
      };
    }
  }
  if (!publication)
    yield { sql: `CREATE PUBLICATION ${name} WITH (${options})`, why: "the reader streams it", isAllowed };
  else if (!publication.isWhole || (version >= 18 && !publication.hasGenerated)) {
    yield {
      sql: `ALTER PUBLICATION ${name} SET (${options})`,
      why: "every kind of change must be streamed",
      isAllowed,
    };
  }
}

/** Works out what `setup` would do, and changes nothing. `readerRole` is the role that will run the reader. */
export async function planSetup(db: Database, config: Config, readerRole?: string): Promise<SetupPlan> {
  const facts = await readServerFacts(db, config);
  const problems = [...serverProblems(facts, config)];
  if (facts.version < 15) return { facts, problems, steps: [] };

  const { catalog, assessments } = await survey(db, config);
  const tables = new Set<Table>();
  const widened = new Map<Relation, string>();
  for (const { family, rules, problems: own } of assessments) {
    const lasting = own.filter((problem) => problem.code !== "NOT_PUBLISHED");
    if (family.kind === "row") lasting.push(...writableProblems(family, catalog));
    problems.push(...lasting.map((problem) => ({ ...problem, reason: `${family.name}: ${problem.reason}` })));
    for (const rule of lasting.length === 0 ? rules : []) {
      const table = catalog.tables.get(quoteTable(rule.table))!;
      tables.add(table);
      for (const leaf of leavesShortOfIdentity(family, rule, table)) widened.set(leaf, family.name);
    }
  }
  const server = { version: facts.version, publication: config.slot };
  for (const table of tables)
    for await (const hazard of writeHazards(db, table, new Set(widened.keys()), server)) problems.push(hazard);

  const role = readerRole ?? facts.role;
  if ((await jsonRows(db, "SELECT FROM pg_roles WHERE rolname = $1", [role])).length === 0) {
    const remedy = `Run: CREATE ROLE ${quoteName(role)} LOGIN PASSWORD '...';`;
    problems.push({ code: "NO_ROLE", reason: `There is no role ${quoteName(role)}.`, remedy });
    return { facts, problems, steps: [] };
  }
  const rights = await readRights(
    db,
    config,
    [...tables, ...widened.keys()].map(({ oid }) => oid),
    role,
  );
  const owns = ({ oid }: Relation): boolean => rights.owned.includes(oid);
  const steps = [...publicationSteps(config, catalog, [...tables], rights, facts.version)];
  for (const [leaf, family] of widened) {
    const why = `${family} needs old values that Postgres does not log yet`;
    steps.push({ sql: `ALTER TABLE ${quoteTable(leaf)} REPLICA IDENTITY FULL`, why, isAllowed: owns(leaf) });
  }
  for (const table of catalog.publication?.hasAllTables ? [] : tables) {
    if (table.published?.isFiltered === false) continue;
    const sql = `ALTER PUBLICATION ${config.slot} ADD TABLE ${quoteTable(table)}`;
    steps.push({ sql, why: "a family depends on it", isAllowed: rights.ownsPublication && owns(table) });
  }
  const why = "the reader keeps its stream id there";
  const isAllowed = rights.hasStreams ? rights.ownsStreams : rights.mayCreate;
  const streams = [
    ...(rights.hasStreams ? [] : ["CREATE SCHEMA IF NOT EXISTS tidemark", CREATE_STREAMS_SQL]),
    ...(rights.readerHasStreams
      ? []
      : [
          `GRANT USAGE ON SCHEMA tidemark TO ${quoteName(role)}`,
          `GRANT SELECT, INSERT, UPDATE, DELETE ON ${STREAMS_TABLE} TO ${quoteName(role)}`,
        ]),
  ];
  steps.push(...streams.map((sql) => ({ sql, why, isAllowed })));
  for await (const step of writeSteps(db, config, catalog, role)) steps.push(step);
  if (!rights.readerMayStream) {
    const sql = rights.isRds
      ? `GRANT rds_replication TO ${quoteName(role)}`
      : `ALTER ROLE ${quoteName(role)} REPLICATION`;
    steps.push({ sql, why: "the reader makes a slot and streams from it", isAllowed: rights.isSuperuser });
  }
  return { facts, problems, steps };
}
