import { afterEffect, collapse, quoteName, quoteTable, type RowWrites, type Write } from "@tidemark/key-schema";
import { type Database, jsonRows, textRow, whereSql } from "@tidemark/postgres";

export interface ColumnType {
  /** The type under any domain, and without a length, since a cast to one would cut text short. */
  cast: string;
  /** The digits that a numeric keeps after the point, if it has a limit. */
  scale: number | null;
}

/** By `quoteTable`, then by name. */
export type ColumnTypes = Map<string, Map<string, ColumnType>>;

const TYPES_SQL = `
  SELECT wanted, attname AS name, format_type(base, -1) AS cast,
    CASE WHEN base = 'numeric'::regtype THEN information_schema._pg_numeric_scale(base, modifier) END AS scale
  FROM unnest($1::text[], $2::name[], $3::name[]) w (wanted, schema, name) JOIN pg_namespace n ON nspname = w.schema
    JOIN pg_class c ON relnamespace = n.oid AND relname = w.name
    JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped JOIN pg_type t ON t.oid = atttypid,
    coalesce(nullif(typbasetype, 0), atttypid) base, greatest(atttypmod, typtypmod) modifier`;

/** Read for each batch, so that a migration takes effect at once. */
export async function readColumnTypes(db: Database, writes: readonly Write[]): Promise<ColumnTypes> {
  const targets = [...new Set(writes.map(({ target }) => target))];
  const tables = new Map(targets.map(({ table }) => [quoteTable(table), table]));
  const names = [...tables.values()];
  const values = [[...tables.keys()], names.map(({ schema }) => schema), names.map(({ name }) => name)];
  const types: ColumnTypes = new Map([...tables.keys()].map((table) => [table, new Map()]));
  for (const column of await jsonRows<ColumnType & { wanted: string; name: string }>(db, TYPES_SQL, values)) {
    types.get(column.wanted)!.set(column.name, column);
  }
  return types;
}

/** One UPDATE for rows that have the same columns set and added to. Returns the rows that it did not find. */
async function updateAlike(db: Database, rows: RowWrites[], types: ColumnTypes): Promise<RowWrites[]> {
  const { target } = rows[0]!.writes[0]!;
  const table = quoteTable(target.table);
  // Postgres names a column that is gone, better than could be done here.
  const castOf = (column: string): string => types.get(table)!.get(column)?.cast ?? "text";
  const arrays: { cast: string; values: (string | null)[] }[] = [];
  const given = (cast: string, of: (row: RowWrites) => string | null): string =>
    `v.c${arrays.push({ cast, values: rows.map(of) })}`;

  const keys = target.by.map((by, i) => `t.${quoteName(by)} = ${given(castOf(by), (row) => row.writes[0]!.texts[i]!)}`);
  const assignments = [...rows[0]!.effects].map(([column, { set }]) => {
    const name = quoteName(column);
    const of = (row: RowWrites): string | null => afterEffect(null, row.effects.get(column)!);
    return `${name} = ${set === undefined ? `coalesce(t.${name}, 0) + ${given("numeric", of)}` : given(castOf(column), of)}`;
  });
  const [missing] = await textRow<[string | null]>(
    db,
    `WITH done AS (
       UPDATE ${table} t SET ${assignments.join(", ")}
       FROM unnest(${arrays.map(({ cast }, i) => `$${i + 1}::${cast}[]`).join(", ")})
         WITH ORDINALITY v (${arrays.map((_, i) => `c${i + 1}`).join(", ")}, place)
       WHERE ${[...keys, ...whereSql(target)].join(" AND ")} RETURNING v.place)
     SELECT string_agg(place::text, ' ') FROM (SELECT generate_series(1, ${rows.length}) EXCEPT TABLE done) m (place)`,
    arrays.map(({ values }) => values),
  );
  return missing?.split(" ").map((place) => rows[Number(place) - 1]!) ?? [];
}

/** Updates each row once, with what its writes come to. Returns the writes whose row does not exist. */
export async function update(db: Database, writes: readonly Write[], types: ColumnTypes): Promise<Write[]> {
  const groups = new Map<string, RowWrites[]>();
  for (const row of collapse(writes).values()) {
    let shape = row.writes[0]!.target.id;
    for (const [column, { set }] of row.effects) shape += `\0${set === undefined ? "+" : "="}${column}`;
    if (!groups.get(shape)?.push(row)) groups.set(shape, [row]);
  }
  const missing: RowWrites[][] = [];
  for (const rows of groups.values()) missing.push(await updateAlike(db, rows, types));
  return missing.flat().flatMap((row) => row.writes);
}
