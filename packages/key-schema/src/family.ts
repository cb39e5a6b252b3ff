import { crc32 } from "node:zlib";
import { digest } from "@tidemark/common";
import { quoteTable, suggest, type TableName } from "./names.ts";
import { PARAM_TYPES, type ParamType, type ParamTypeName } from "./param-types.ts";
import type { Codec, QueryOptions, RowOptions, Settings } from "./schema.ts";
import { compileWritable, type Writable } from "./writes/writable.ts";

export interface Param {
  name: string;
  typeName: ParamTypeName;
  type: ParamType;
}

/** Stands for all entries that share the values of some params. With no params, it stands for the whole family. */
export interface Stamp {
  prefix: string;
  /** Indexes into the family's params. */
  params: number[];
}

/** How a change to one table's row becomes a key to delete or set. */
export interface Rule {
  table: TableName;
  /** The key is this prefix, followed by the matched columns' values. */
  prefix: string;
  match: { column: string; param: Param }[];
  /** The columns that the value depends on. Undefined means all of them. */
  columns: string[] | undefined;
}

interface FamilyBase {
  name: string;
  /** `name.hash`. The hash covers all that reader and client must agree on, so each definition has keys of its own. */
  id: string;
  nameCrc: number;
  /** Sorted by name, so that their order in the config does not matter. */
  params: Param[];
  paramNames: string[];
  /** Whether some param's type has values that cannot be cached. */
  mayBeAmbiguous: boolean;
  keyPrefix: string;
  rules: Rule[];
  stamps: Stamp[];
  ttlMs: number;
  absentTtlMs: number;
  maxStalenessMs: number;
  staleForMs: number;
  loadTimeoutMs: number;
  keepWarm: boolean;
  bypassesRls: boolean;
  local: RowOptions["local"];
}

export interface RowFamily extends FamilyBase {
  kind: "row";
  table: TableName;
  columns: string[] | undefined;
  where: [column: string, value: RowOptions["where"][string]][];
  push: boolean;
  /** Whether it has a Bloom filter. */
  filter: boolean;
  writeBehind?: Writable;
}

export interface QueryFamily extends FamilyBase {
  kind: "query";
  sql: string | undefined;
  /** Param names in the order written: `$1` is the first. */
  sqlParams: string[];
  codec: Codec | undefined;
}

export type Family = RowFamily | QueryFamily;

/** Reports a fault at a path inside the family's options. */
export type Fail = (path: (string | number)[], message: string) => void;

/** The stamp that a rule with no `match` deletes. */
export const WHOLE_FAMILY: Stamp = { prefix: "@@", params: [] };

/** Entries expire up to this share of their TTL early, so that those filled together do not expire together. */
export const TTL_JITTER = 0.1;

export function compileFamily(
  name: string,
  written: RowOptions | QueryOptions,
  settings: Settings,
  fail: Fail,
): Family {
  const isRow = "table" in written;
  const declared = isRow ? written.by : written.params;
  for (const [param, type] of Object.entries(settings.scope)) {
    if ((declared[param] ?? type) !== type) fail([isRow ? "by" : "params", param], `must be ${type}, as in scope.`);
  }
  const types = { ...declared, ...settings.scope };
  const paramNames = Object.keys(types).sort();
  const params = paramNames.map((each) => ({ name: each, typeName: types[each]!, type: PARAM_TYPES[types[each]!] }));
  const ttlMs = written.ttl ?? settings.ttl;
  const base = {
    name,
    nameCrc: crc32(name),
    params,
    paramNames,
    mayBeAmbiguous: params.some((param) => param.type.isAmbiguous),
    ttlMs,
    absentTtlMs: Math.min(ttlMs, written.absentTtl ?? settings.absentTtl),
    maxStalenessMs: written.maxStaleness ?? settings.maxStaleness,
    staleForMs: written.staleFor ?? 0,
    loadTimeoutMs: written.loadTimeout ?? settings.loads.timeout,
    keepWarm: written.keepWarm,
    bypassesRls: written.rls === "bypass",
    local: written.local,
  };
  if (base.maxStalenessMs < 2 * settings.heartbeat) {
    fail(["maxStaleness"], "is under two heartbeats, so reads would seldom hit. Raise it, or lower heartbeat.");
  }
  const idOf = (rules: Rule[], ...more: unknown[]): string => {
    const watched = rules.map((rule) => [
      quoteTable(rule.table),
      rule.prefix,
      rule.match.map((m) => m.column),
      rule.columns,
    ]);
    const definition = [params.map((param) => [param.name, param.typeName]), watched, base.bypassesRls, more];
    return `${name}.${digest(JSON.stringify(definition), 8)}`;
  };

  if (isRow) {
    const { table, columns, push, filter } = written;
    if (push && !columns) {
      fail(["push"], "needs explicit columns, so that a column added later is never copied by accident. List them.");
    }
    if (columns && new Set(columns).size < columns.length) fail(["columns"], "names a column twice. Keep one.");
    const where = Object.entries(written.where).sort(([a], [b]) => (a < b ? -1 : 1));
    const used = columns && [...new Set([...columns, ...where.map(([column]) => column)])];
    const rules = [{ table, prefix: "", match: params.map((param) => ({ column: param.name, param })), columns: used }];
    const id = idOf(rules, columns, where, filter, `${written.version ?? ""}`);
    const row: RowFamily = {
      ...base,
      kind: "row",
      id,
      keyPrefix: "",
      rules,
      stamps: [],
      table,
      columns,
      where,
      push,
      filter,
    };
    if (written.writeBehind) row.writeBehind = compileWritable(row, written.writeBehind, fail);
    return row;
  }

  const { sql, codec } = written;
  if (!sql && !written.invalidatedBy) {
    fail([], "needs table and by (a row), invalidatedBy (your own loader), or sql.");
  }
  if (sql && codec) fail(["codec"], "does not apply to sql, whose rows are stored as Postgres text. Remove it.");
  const stamps = new Map<string, Stamp>(sql ? [[WHOLE_FAMILY.prefix, WHOLE_FAMILY]] : []);
  const rules = (written.invalidatedBy ?? []).map(({ table, match, columns }, index): Rule => {
    for (const param of Object.keys(match).filter((each) => !paramNames.includes(each))) {
      fail(["invalidatedBy", index, "match", param], `is not a param of ${name}. ${suggest(param, paramNames)}`);
    }
    const matched = params.filter((param) => Object.hasOwn(match, param.name));
    const indexes = matched.map((param) => params.indexOf(param));
    const prefix = `@${indexes.join(",")}@`;
    stamps.set(prefix, { prefix, params: indexes });
    return { table, prefix, match: matched.map((param) => ({ column: match[param.name]!, param })), columns };
  });
  const sqlParams = Object.keys(types);
  return {
    ...base,
    kind: "query",
    id: idOf(rules, "query", sql && [sql.replaceAll("\r\n", "\n"), sqlParams]),
    // The reader deletes only stamps, so any number of versions stay cached side by side without its knowing them.
    keyPrefix: `v${written.version ?? ""}:`,
    rules,
    stamps: [...stamps.values()],
    sql,
    sqlParams,
    codec,
  };
}
