import { type Config, quoteName, quoteTable, type RowFamily, suggest } from "@tidemark/key-schema";
import {
  type Catalog,
  CREATE_LEDGER_SQL,
  CREATE_SET_ASIDE_SQL,
  type Database,
  jsonRows,
  LEDGER_TABLE,
  type Problem,
  SET_ASIDE_TABLE,
} from "@tidemark/postgres";
import type { Step } from "./setup-plan.ts";

/** What is wrong with the columns under a family's `writeBehind`. */
export function* writableProblems(family: RowFamily, catalog: Catalog): Generator<Problem> {
  const name = quoteTable(family.table);
  const columns = catalog.tables.get(name)?.columns.filter(({ isDropped }) => !isDropped);
  for (const { name: wanted, type, typeName } of (columns && family.writeBehind?.columns.values()) ?? []) {
    const column = columns!.find((each) => each.name === wanted);
    const written = `It writes ${name}.${quoteName(wanted)} behind`;
    if (!column) {
      const remedy = suggest(
        wanted,
        columns!.map((each) => each.name),
      );
      yield { code: "NO_COLUMN", reason: `${written}, which does not exist.`, remedy };
    } else if (column.generated) {
      yield { code: "WRITE_TYPE", reason: `${written}, which is generated.`, remedy: "Remove it from writeBehind." };
    } else if (!type.columns.includes(column.typeName)) {
      const reason = `${written} as ${typeName}, but it is ${column.typeName}.`;
      yield { code: "WRITE_TYPE", reason, remedy: "Declare the type that fits it, or remove it from writeBehind." };
    }
  }
}

interface TableRights {
  name: string;
  exists: boolean;
  mayAlter: boolean;
  isUsable: boolean;
  isPublic: boolean;
}

const OWN_TABLES_SQL = `
  SELECT w.name, c.oid IS NOT NULL AS exists,
    coalesce(pg_has_role(relowner, 'USAGE'), has_schema_privilege(n.oid, 'CREATE'),
      has_database_privilege(current_database(), 'CREATE')) AS "mayAlter",
    coalesce(true = ALL (SELECT has_table_privilege($2::name, c.oid, p) FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) p),
      false) AS "isUsable",
    coalesce(has_schema_privilege('public', n.oid, 'USAGE') AND has_table_privilege('public', c.oid, 'SELECT'), false) AS "isPublic"
  FROM unnest($1::text[]) w (name) LEFT JOIN pg_namespace n ON nspname = 'tidemark'
    LEFT JOIN pg_class c ON relnamespace = n.oid AND relname = split_part(w.name, '.', 2)`;

const LACKING_SQL = `
  SELECT attname AS column, p AS right, pg_has_role(relowner, 'USAGE') AS "mayGrant",
    has_schema_privilege($2::name, relnamespace, 'USAGE') AS "hasSchema"
  FROM pg_attribute JOIN pg_class c ON c.oid = attrelid, unnest('{SELECT,UPDATE}'::text[]) p
  WHERE attrelid = $1 AND NOT attisdropped AND (attname = ANY ($3) OR p = 'SELECT' AND attname = ANY ($4))
    AND NOT (has_column_privilege($2::name, attrelid, attnum, p) AND has_schema_privilege($2::name, relnamespace, 'USAGE'))`;

/** The tables and rights that `role` needs to run the flusher. They follow the steps that make the schema. */
export async function* writeSteps(db: Database, config: Config, catalog: Catalog, role: string): AsyncGenerator<Step> {
  if (!config.writeBehind) return;
  const grantee = quoteName(role);
  for (const table of await jsonRows<TableRights>(db, OWN_TABLES_SQL, [[LEDGER_TABLE, SET_ASIDE_TABLE], role])) {
    const isLedger = table.name === LEDGER_TABLE;
    const step = (sql: string, why: string): Step => ({ sql, why, isAllowed: table.mayAlter });
    const why = `the flusher keeps ${isLedger ? "the queue's position" : "rejected writes"} there`;
    if (!table.exists) yield step(isLedger ? CREATE_LEDGER_SQL : CREATE_SET_ASIDE_SQL, why);
    if (!table.isUsable) yield step(`GRANT SELECT, INSERT, UPDATE, DELETE ON ${table.name} TO ${grantee}`, why);
    if (!isLedger || table.isPublic) continue;
    const read = "every client reads the position, which holds only random names and counts";
    yield step("GRANT USAGE ON SCHEMA tidemark TO PUBLIC", read);
    yield step(`GRANT SELECT ON ${LEDGER_TABLE} TO PUBLIC`, read);
  }
  for (const { target, columns } of config.writeBehind.writables) {
    const name = quoteTable(target.table);
    const picking = [...target.by, ...target.where.map(([column]) => column)];
    const values = [catalog.tables.get(name)?.oid, role, [...columns.keys()], picking];
    const lacking = await jsonRows<{ column: string; right: string; mayGrant: boolean; hasSchema: boolean }>(
      db,
      LACKING_SQL,
      values,
    );
    if (lacking.length === 0) continue;
    const [why, isAllowed] = [`the flusher writes ${target.family}`, lacking[0]!.mayGrant];
    if (!lacking[0]!.hasSchema)
      yield { sql: `GRANT USAGE ON SCHEMA ${quoteName(target.table.schema)} TO ${grantee}`, why, isAllowed };
    const rights = lacking.map(({ right, column }) => `${right} (${quoteName(column)})`);
    yield { sql: `GRANT ${rights.join(", ")} ON ${name} TO ${grantee}`, why, isAllowed };
  }
}
