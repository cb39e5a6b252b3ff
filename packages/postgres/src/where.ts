import { quoteName, type RowFamily } from "@tidemark/key-schema";
import pg from "pg";

/** A family's `where` as conditions on the table `t`. */
export function whereSql(family: Pick<RowFamily, "where">): string[] {
  return family.where.map(
    ([name, value]) => `t.${quoteName(name)} ${value === null ? "IS NULL" : `= ${pg.escapeLiteral(`${value}`)}`}`,
  );
}
