import { digest } from "@tidemark/common";
import {
  type ExternalFamily,
  type Family,
  paramTypeFor,
  quoteName,
  quoteTable,
  type RowFamily,
  type Rule,
  suggest,
  WHOLE_FAMILY,
} from "@tidemark/key-schema";
import { type Catalog, leavesOf, type Table } from "./catalog.ts";
import type { SqlReads } from "./sql-reads.ts";

/** Something that keeps a family from being cached, and what to do about it. */
export interface Problem {
  code: string;
  reason: string;
  remedy: string;
}

export interface Assessment {
  family: Family;
  /** The family's rules, and one for each table that its `sql` reads with no rule of its own. */
  rules: Rule[];
  problems: Problem[];
  /** Changes with any DDL that could alter the family's values without streaming a change. */
  fingerprint: string;
}

const KINDS: Record<string, string> = { v: "a view", m: "a materialized view", f: "a foreign table", S: "a sequence" };
const FIRST_USER_OID = 16_384;

function* tableProblems(family: Family, table: Table): Generator<Problem> {
  const name = quoteTable(table);
  for (const relation of [table, ...table.descendants]) {
    const own = quoteTable(relation);
    if (!["r", "p"].includes(relation.kind) || relation.oid < FIRST_USER_OID) {
      const reason = `${own} is ${KINDS[relation.kind] ?? "not an ordinary table"}, whose changes Postgres does not stream.`;
      yield {
        code: "NOT_A_TABLE",
        reason,
        remedy: "Name ordinary tables. To cache a view, select from it in a sql family.",
      };
    } else if (!relation.isLogged) {
      const reason = `${own} is unlogged, so its changes never reach the WAL.`;
      yield { code: "UNLOGGED", reason, remedy: `Run: ALTER TABLE ${own} SET LOGGED;` };
    } else if (relation !== table && !relation.isPartition) {
      const reason = `${own} inherits from ${name}, and only declarative partitions are followed.`;
      yield { code: "INHERITANCE", reason, remedy: "Key the family on the child tables." };
    }
  }
  if (table.hasRowSecurity && !family.bypassesRls) {
    yield {
      code: "ROW_SECURITY",
      reason: `${name} has row-level security, so a row cached for one user would be served to all.`,
      remedy: `Remove the family, or add "rls: bypass" to it if the app checks access itself.`,
    };
  }
}

function* columnProblems(rule: Rule, table: Table, catalog: Catalog): Generator<Problem> {
  const name = quoteTable(table);
  const columns = new Map(table.columns.filter((column) => !column.isDropped).map((column) => [column.name, column]));
  for (const wanted of new Set([...rule.match.map(({ column }) => column), ...(rule.columns ?? [])])) {
    if (columns.has(wanted)) continue;
    const reason = `${name} has no column ${quoteName(wanted)}.`;
    yield { code: "NO_COLUMN", reason, remedy: suggest(wanted, [...columns.keys()]) };
  }
  for (const { column: wanted, param } of rule.match) {
    const column = columns.get(wanted);
    if (!column) continue;
    const keyed = `${param.name} is matched to ${name}.${quoteName(wanted)}`;
    const fitting = paramTypeFor(column.typeName);
    if (column.generated) {
      const reason = `${keyed}, a generated column, which is not streamed.`;
      yield { code: "GENERATED_KEY", reason, remedy: "Key the family on the columns that it is computed from." };
    } else if (param.type.columns.length === 0) {
      // Taken as Postgres prints it, whatever its type.
    } else if (!param.type.columns.includes(column.typeName)) {
      const reason = `${keyed}, which is ${column.typeName}, but it is declared ${param.typeName}.`;
      yield {
        code: "KEY_TYPE",
        reason,
        remedy: fitting ? `Declare it ${fitting}.` : "Key the family on another column.",
      };
    } else if (!column.isDeterministic || (column.typeName === "citext" && !catalog.lowersAscii)) {
      const reason = `${keyed}, whose collation or locale decides which strings are equal.`;
      yield { code: "KEY_COLLATION", reason, remedy: "Key the family on another column." };
    }
  }
}

/** Whether every term of a partial index's predicate, as Postgres prints it, is one of the family's conditions. */
function implies(family: RowFamily, predicate: string): boolean {
  const bare = (sql: string): string => sql.replace(/::[\w ."]+|[()"]/g, "").trim();
  const conditions = family.where.flatMap(([column, value]) => {
    if (value === null) return [`${column} IS NULL`];
    if (typeof value !== "boolean") return [`${column} = ${value}`, `${column} = '${value}'`];
    return [value ? column : `NOT ${column}`, `${column} = ${value}`, `${column} IS ${`${value}`.toUpperCase()}`];
  });
  const notNull = family.paramNames.map((column) => `${column} IS NOT NULL`);
  return predicate.split(" AND ").every((term) => [...conditions, ...notNull].includes(bare(term)));
}

/** The columns of the unique index that makes a family's key pick one row. */
export function uniqueKeyOf(family: RowFamily, table: Table): string[] | undefined {
  return table.uniques.find(
    ({ columns, predicate }) =>
      columns.every((column) => family.paramNames.includes(column)) &&
      (predicate === null || implies(family, predicate)),
  )?.columns;
}

function* uniqueProblems(family: RowFamily, table: Table): Generator<Problem> {
  if (uniqueKeyOf(family, table)) return;
  const columns = family.paramNames.map(quoteName).join(", ");
  yield {
    code: "NOT_UNIQUE",
    reason: `No unique index makes (${columns}) pick one row of ${quoteTable(table)}.`,
    remedy: `Use a query family for a list, or run: CREATE UNIQUE INDEX CONCURRENTLY ON ${quoteTable(table)} (${columns});`,
  };
}

function isPublished(table: Table, { publication }: Catalog): boolean {
  return Boolean(publication?.isWhole && (publication.hasAllTables || table.published?.isFiltered === false));
}

function ruleProblems(family: Family, rule: Rule, catalog: Catalog): Problem[] {
  const name = quoteTable(rule.table);
  const table = catalog.tables.get(name);
  if (!table) {
    const remedy = "Create it, or mend the config: letter case counts, and the schema is public unless named.";
    return [{ code: "NO_TABLE", reason: `There is no table ${name}.`, remedy }];
  }
  let problems = [...tableProblems(family, table)];
  if (problems.length === 0) problems = [...columnProblems(rule, table, catalog)];
  if (problems.length === 0 && family.kind === "row") problems = [...uniqueProblems(family, table)];
  if (problems.length > 0 || isPublished(table, catalog)) return problems;
  return [{ code: "NOT_PUBLISHED", reason: `${name} is not published in full.`, remedy: "Run: tidemark setup" }];
}

function revisionsOf(rule: Rule, catalog: Catalog): unknown {
  const table = catalog.tables.get(quoteTable(rule.table));
  const used = rule.columns && new Set([...rule.columns, ...rule.match.map(({ column }) => column)]);
  return (
    table && [
      table.revision,
      table.published?.revision,
      table.columns.filter((column) => used?.has(column.name) ?? true).map((column) => column.revision),
      table.descendants.map((relation) => relation.revision),
      table.kind === "p" && catalog.detachments,
    ]
  );
}

/** Judges whether the database, as the catalog shows it, can keep a family current. */
export function assess(family: Family, catalog: Catalog, reads: SqlReads | undefined): Assessment {
  const covered = new Set(family.rules.map((rule) => quoteTable(rule.table)));
  const implied = (reads && "relations" in reads ? reads.relations : [])
    .filter((table) => !covered.has(quoteTable(table)))
    .map((table): Rule => ({ table, prefix: WHOLE_FAMILY.prefix, match: [], columns: undefined }));
  const rules = [
    ...family.rules,
    ...implied.filter((rule) => catalog.tables.get(quoteTable(rule.table))?.kind !== "v"),
  ];
  const problems = rules.flatMap((rule) => ruleProblems(family, rule, catalog));
  if (reads && "failure" in reads) {
    problems.unshift({
      code: "BAD_SQL",
      reason: `Its sql cannot be used: ${reads.failure}.`,
      remedy: "Mend the query.",
    });
  }
  const revisions = [...family.rules, ...implied].map((rule) => revisionsOf(rule, catalog));
  return {
    family,
    rules,
    problems,
    fingerprint: digest(JSON.stringify([catalog.publication?.revision, revisions]), 12),
  };
}

/** The param type that fits each column of an external family's templates. Undefined if one of them is missing. */
export function keyTypesOf(family: ExternalFamily, catalog: Catalog): Record<string, string> | undefined {
  const columns = catalog.tables.get(quoteTable(family.rules[0]!.table))?.columns ?? [];
  const used = columns.filter(({ name, isDropped }) => !isDropped && family.paramNames.includes(name));
  if (used.length < family.paramNames.length) return undefined;
  return Object.fromEntries(used.map(({ name, typeName }) => [name, paramTypeFor(typeName) ?? "text"]));
}

/** The leaves whose replica identity lacks a column that the rule needs the old value of. */
export function leavesShortOfIdentity(family: Family, rule: Rule, table: Table): Table["descendants"] {
  // Telling which columns an update touched takes the whole old row.
  const needsWholeRow = family.kind === "query" && rule.columns !== undefined;
  return leavesOf(table).filter(
    ({ identity }) =>
      identity !== "full" && (needsWholeRow || rule.match.some(({ column }) => !identity.includes(column))),
  );
}
