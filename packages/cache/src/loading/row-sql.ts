import { quoteName, quoteTable, type RowFamily } from "@tidemark/key-schema";
import { TEXT_SETTINGS, whereSql } from "@tidemark/postgres";
import pg from "pg";

/** Local to the statement, so that nothing is left on a pooled connection. */
const SETTINGS = Object.entries(TEXT_SETTINGS)
  .map(([name, value]) => `set_config('${name}', '${value}', true) IS NOT NULL`)
  .join(" AND ");

/**
 * Ends a SELECT, and makes a policy that would hide rows an error rather than a wrong "absent". Postgres heeds
 * row_security only while it plans, so an inner query is planned under it. An OFFSET is worked out even where the policy
 * leaves nothing to scan.
 */
function refusingPolicies({ table }: RowFamily): string {
  const [name, inner] = [quoteTable(table), `SELECT FROM ${quoteTable(table)} LIMIT 0`].map(pg.escapeLiteral);
  const refusal = `query_to_xml(${inner}, set_config('row_security', 'off', true) IS NULL, true, '')`;
  return `OFFSET CASE WHEN row_security_active(${name}::regclass) THEN (${refusal} IS NULL)::int ELSE 0 END`;
}

function columnsOf({ columns }: RowFamily): string {
  return columns?.map((name) => `t.${quoteName(name)}`).join(", ") ?? "t.*";
}

/** The same as `rowSql` for one key, whose params it takes bare. Postgres would plan an array of one anew each time. */
export function oneRowSql(family: RowFamily): string {
  const keyed = family.params.map(
    ({ name, type }, i) => `t.${quoteName(name)} = $${i + 1}${type.cast ? `::${type.cast}` : ""}`,
  );
  const conditions = [...keyed, ...whereSql(family), `(SELECT ${SETTINGS})`];
  return `SELECT 1, ${columnsOf(family)} FROM ${quoteTable(family.table)} t WHERE ${conditions.join(" AND ")}
${refusingPolicies(family)}`;
}

/** Selects many rows by key. It takes one array per param, and gives each row's 1-based place in them, then its columns. */
export function rowSql(family: RowFamily): string {
  const table = quoteTable(family.table);
  const { params } = family;
  const arrays = params.map(({ type }, i) => (type.cast ? `$${i + 1}::${type.cast}[]` : `$${i + 1}`));
  // Never run. It comes first only so that Postgres gives each uncast array the type of its column.
  const typing = params.map(({ name }, i) => `t.${quoteName(name)} = ANY (${arrays[i]})`);
  // Were it shown their length, Postgres would plan every list of under ten keys anew, which doubles its cost.
  const lists = arrays.map((array) => `(SELECT ${array})`);
  const conditions = [...params.map(({ name }, i) => `t.${quoteName(name)} = k.p${i}`), ...whereSql(family)];
  return `WITH typing AS (SELECT FROM ${table} t WHERE ${typing.join(" AND ")})
SELECT k.place, ${columnsOf(family)} FROM unnest(${lists.join(", ")}) WITH ORDINALITY k (${params.map((_, i) => `p${i}`).join(", ")}, place)
JOIN ${table} t ON ${conditions.join(" AND ")} WHERE (SELECT ${SETTINGS})
${refusingPolicies(family)}`;
}
