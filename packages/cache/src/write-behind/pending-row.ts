import { addDecimals, afterEffect, decodeField, decodeShape, encodeRow } from "@tidemark/key-schema";
import type { Pending } from "@tidemark/store";
import pg from "pg";

const { NUMERIC, TIMESTAMPTZ } = pg.types.builtins;

/** G5. A written value as Postgres will print it, so that `pg` parses it alike before and after the flush. */
function asPrinted(text: string | null, before: string | null, typeOid: number): string | null {
  if (text === null) return null;
  if (typeOid === TIMESTAMPTZ) return text.replace("T", " ").replace(/\.?0*Z$/, "+00");
  // The column's scale shows in the value that it has.
  const zero = typeOid === NUMERIC && /^-?\d/.test(text) && before?.match(/\.\d+$/)?.[0].replace(/\d/g, "0");
  return zero ? addDecimals(text, `0${zero}`) : text;
}

/** The stored form of a row, with its pending writes. A row that does not exist has none. */
export function withPending(body: string, { columns }: Pending): string {
  const rowAt = body.indexOf("\n") + 1;
  if (rowAt === 0 || rowAt === body.length) return body;
  const row = body.slice(rowAt, -1).split("\t").map(decodeField);
  for (const [i, { name, typeOid }] of decodeShape(body.slice(1, rowAt)).entries()) {
    if (Object.hasOwn(columns, name)) row[i] = asPrinted(afterEffect(row[i]!, columns[name]!), row[i]!, typeOid);
  }
  return body.slice(0, rowAt) + encodeRow(row);
}
