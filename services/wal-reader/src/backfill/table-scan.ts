import {
  BoundRule,
  type Effects,
  encodeRow,
  quoteName,
  quoteTable,
  type RowFamily,
  type RowText,
  type Tuple,
} from "@tidemark/key-schema";
import { AS_TEXT, type Database, type Table, textRow, uniqueKeyOf, whereSql } from "@tidemark/postgres";

function tupleOf(row: RowText): Tuple {
  return {
    text: (column) => row[column],
    line: (columns) => Buffer.from(encodeRow(columns.map((column) => row[column] ?? null))),
  };
}

/** One family's rows, in the order of the unique index behind its key. Each page is a short query of its own. */
export class TableScan {
  readonly #db: Database;
  readonly #family: RowFamily;
  readonly #order: string[];
  readonly #columns: string[];
  readonly #from: string;

  constructor(db: Database, family: RowFamily, table: Table, keysOnly: boolean) {
    this.#db = db;
    this.#family = family;
    this.#order = uniqueKeyOf(family, table)!;
    this.#columns = [
      ...new Set([...this.#order, ...family.paramNames, ...(keysOnly ? [] : family.rules[0]!.columns!)]),
    ];
    const conditions = [...this.#order.map((name) => `t.${quoteName(name)} IS NOT NULL`), ...whereSql(family)];
    this.#from = `FROM ${quoteTable(family.table)} t WHERE ${conditions.join(" AND ")}`;
  }

  async estimate(): Promise<number> {
    const [plan] = await textRow(this.#db, `EXPLAIN (FORMAT JSON) SELECT ${this.#from}`);
    return (JSON.parse(plan!) as [{ Plan: { "Plan Rows": number } }])[0].Plan["Plan Rows"];
  }

  /** Hands over the next rows as if they had just been inserted. Answers with their number and the last one's key. */
  async page(
    after: string[] | null,
    limit: number,
    effects: Effects,
  ): Promise<{ rows: number; after: string[] | null }> {
    const list = (names: string[]): string => names.map((name) => `t.${quoteName(name)}`).join(", ");
    const order = list(this.#order);
    const resume = after ? `AND (${order}) > (${after.map((_, i) => `$${i + 1}`).join(", ")})` : "";
    const text = `SELECT ${list(this.#columns)} ${this.#from} ${resume} ORDER BY ${order} LIMIT ${limit}`;
    const { rows, fields } = await this.#db.query<string[]>({
      text,
      values: after ?? [],
      rowMode: "array",
      types: AS_TEXT,
    });
    const columns = fields.map(({ name, dataTypeID }) => ({ name, typeOid: dataTypeID, isIdentity: true }));
    const rule = new BoundRule(this.#family, this.#family.rules[0]!, quoteTable(this.#family.table), columns);
    for (const row of rows) rule.insert(tupleOf(row), effects);
    return { rows: rows.length, after: rows.at(-1)?.slice(0, this.#order.length) ?? after };
  }
}
