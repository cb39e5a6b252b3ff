import { PARAM_TYPES, type ParamTypes, paramTypeFor, type QueryInput, type RowInput } from "@tidemark/key-schema";
import { holdsSecret, isSecretTable } from "./secrets.ts";
import { type AppColumn, type AppTable, type ForeignKey, tableText } from "./tables.ts";

const PAGE_SIZE = 50;

export interface Proposal {
  name: string;
  /** Such as "the key (email)". */
  source: string;
  options: RowInput | QueryInput;
  /** Comments to stand above it. */
  notes: string[];
}

/** What the config will say of one table. */
export interface Draft {
  table: AppTable;
  /** The columns of its families' values. */
  columns: AppColumn[];
  /** The other columns, each with the reason. */
  leftOut: Map<string, string>;
  families: Proposal[];
  /** What got no family, and why. */
  skipped: { source: string; reason: string }[];
}

const MIGRATION_TABLES =
  /^(django_migrations|schema_migrations|ar_internal_metadata|_prisma_migrations|__drizzle_migrations|alembic_version|flyway_schema_history|databasechangelog(lock)?|(knex|kysely)_migrations?(_lock)?)$/;

function tableRefusal(table: AppTable): string | undefined {
  if (table.kind === "f") return "It is a foreign table, whose changes Postgres does not stream.";
  if (["v", "m"].includes(table.kind))
    return "It is a view, which has no keys. A sql family can select from a plain one.";
  if (table.extension) return `It belongs to the extension ${table.extension}.`;
  if (MIGRATION_TABLES.test(table.name)) return "It holds a migration tool's records.";
  if (isSecretTable(table.name)) return "Its name suggests that its rows are secrets.";
  if (!table.columns.some((column) => column.isReadable)) return "This role may not select from it.";
  if (table.uniques.length === 0) return "It has no primary key, and no unique index on plain columns.";
  return undefined;
}

function columnRefusal(table: AppTable, column: AppColumn): string | undefined {
  if (holdsSecret(table, column)) return "likely a secret";
  if (!column.isReadable) return "not readable by this role";
  return column.name === column.name.trim() ? undefined : "named with a space at one end";
}

/** The params for a key on these columns, or why there can be none. */
function paramsOf({ columns, leftOut }: Draft, names: string[]): ParamTypes | string {
  const params = [];
  for (const name of names) {
    if (leftOut.has(name)) return `${name} is ${leftOut.get(name)}.`;
    if (name in Object.prototype || name.includes("${")) return `${name} cannot name a param.`;
    const { typeName } = columns.find((column) => column.name === name)!;
    const type = paramTypeFor(typeName);
    if (!type) return `${name} is ${typeName}, which no param type fits.`;
    params.push([name, type] as const);
  }
  return Object.fromEntries(params);
}

/** A soft delete's `deleted_at IS NULL`, as `where`. Any other predicate is left for `assess` to refuse. */
function whereOf({ columns }: Draft, predicate: string | null): Pick<RowInput, "where"> {
  const terms = predicate?.replace(/[()]/g, "").split(" AND ") ?? [];
  const nulls = columns.filter((column) => terms.includes(`${column.sql} IS NULL`));
  return nulls.length > 0 ? { where: Object.fromEntries(nulls.map(({ name }) => [name, null])) } : {};
}

function listOf({ table, columns }: Draft, key: ParamTypes): QueryInput {
  let page = "page";
  while (page in key) page += "_";
  const params = { ...key, [page]: "int" } as const;
  const sqlOf = (name: string): string => table.columns.find((column) => column.name === name)!.sql;
  const placeOf = (name: string): string => `$${Object.keys(params).indexOf(name) + 1}`;
  const conditions = Object.entries(key).map(([name, type]) => {
    const { cast } = PARAM_TYPES[type];
    return `${sqlOf(name)} = ${placeOf(name)}${cast ? `::${cast}` : ""}`;
  });
  const sql = [
    `SELECT ${columns.map((column) => column.sql).join(", ")}`,
    `FROM ${table.sql} WHERE ${conditions.join(" AND ")}`,
    `ORDER BY ${table.primaryKey.map(sqlOf).join(", ")} LIMIT ${PAGE_SIZE} OFFSET ${PAGE_SIZE} * ${placeOf(page)}::int8`,
  ].join("\n");
  const match = Object.fromEntries(Object.keys(key).map((name) => [name, name]));
  return { params, sql, invalidatedBy: [{ table: tableText(table), match }] };
}

/** Letters and digits only, each word with a capital. */
function pascalCase(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .match(/[a-z\d]+/gi) ?? [];
  return words
    .map((word) => word[0]!.toUpperCase() + (/[a-z]/.test(word) ? word : word.toLowerCase()).slice(1))
    .join("");
}

/** Gives out valid family names, each once. */
function namer(): (table: AppTable, suffix: string) => string {
  const taken = new Set<string>();
  return ({ schema, name }, suffix) => {
    const words = pascalCase(schema === "public" ? name : `${schema} ${name}`).replace(/^(?![A-Z])/, "Table");
    const base = (words[0]!.toLowerCase() + words.slice(1) + suffix).slice(0, 58);
    let free = base;
    for (let count = 2; taken.has(free) || free in Object.prototype; count++) free = `${base}_${count}`;
    taken.add(free);
    return free;
  };
}

const covers = (outer: string[], inner: string[]): boolean => inner.every((name) => outer.includes(name));

/** The first of each set of keys on the same columns. */
function distinct<Key extends { columns: string[] }>(keys: Key[]): Key[] {
  const isSame = (a: Key, b: Key): boolean => covers(a.columns, b.columns) && covers(b.columns, a.columns);
  return keys.filter((key) => key === keys.find((other) => isSame(key, other)));
}

function addRows(draft: Draft, nameOf: (suffix: string) => string): void {
  const { table } = draft;
  const primary = table.primaryKey.length > 0 ? [{ columns: table.primaryKey, predicate: null }] : [];
  const wholeFirst = table.uniques.toSorted((a, b) => Number(a.predicate !== null) - Number(b.predicate !== null));
  for (const key of distinct([...primary, ...wholeFirst])) {
    const source = `the key (${key.columns.join(", ")})`;
    const by = paramsOf(draft, key.columns);
    if (typeof by === "string") {
      draft.skipped.push({ source, reason: by });
      continue;
    }
    const name = nameOf(key === primary[0] ? "" : `By${key.columns.map(pascalCase).join("And")}`);
    const columns = draft.columns.map((column) => column.name);
    const options = { table: tableText(table), by, ...whereOf(draft, key.predicate), columns };
    draft.families.push({ name, source, options, notes: [] });
  }
}

function addLists(draft: Draft, nameOf: (suffix: string) => string): void {
  const { table } = draft;
  const picksOneRow = ({ columns }: ForeignKey): boolean =>
    table.uniques.some((unique) => unique.predicate === null && covers(columns, unique.columns));
  const canOrder =
    table.primaryKey.length > 0 &&
    table.columns.every((column) => column.isReadable || !table.primaryKey.includes(column.name));
  for (const { columns, target, isIndexed } of distinct(table.foreignKeys).filter((key) => !picksOneRow(key))) {
    const source = `the list by (${columns.join(", ")})`;
    const key = canOrder ? paramsOf(draft, columns) : "There is no primary key to order it by.";
    if (typeof key === "string") {
      draft.skipped.push({ source, reason: key });
      continue;
    }
    const name = nameOf(`For${columns.map((column) => pascalCase(column.replace(/(_id|Id)$/, ""))).join("And")}`);
    const notes = [`The rows that refer to one row of ${tableText(target)}, ${PAGE_SIZE} to a page, from page 0.`];
    if (!isIndexed) notes.push(`No index starts with ${columns.join(" or ")}, so each miss scans the table.`);
    draft.families.push({ name, source, options: listOf(draft, key), notes });
  }
}

/** Suggests a row family for each unique key, and a list for each foreign key. `judge` says which can be kept. */
export function propose(tables: AppTable[]): Draft[] {
  const nameOf = namer();
  return tables.map((table) => {
    const draft: Draft = { table, columns: [], leftOut: new Map(), families: [], skipped: [] };
    const reason = tableRefusal(table);
    if (reason) return { ...draft, skipped: [{ source: "the table", reason }] };
    for (const column of table.columns) {
      const refusal = columnRefusal(table, column);
      if (refusal) draft.leftOut.set(column.name, refusal);
      else draft.columns.push(column);
    }
    addRows(draft, (suffix) => nameOf(table, suffix));
    addLists(draft, (suffix) => nameOf(table, suffix));
    return draft;
  });
}
