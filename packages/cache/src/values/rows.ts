import { decodeField, decodeShape, encodeShape, type Row } from "@tidemark/key-schema";
import { ROWS } from "@tidemark/store";
import pg from "pg";
import { type RowMaker, rowMakerOf } from "./row-makers.ts";

/** The start of a body that holds rows with these fields. */
export function rowsHeader(fields: readonly pg.FieldDef[]): string {
  return ROWS + encodeShape(fields.map((field) => ({ name: field.name, typeOid: field.dataTypeID })));
}

const { INT2, INT4 } = pg.types.builtins;

/** `pg`'s parser for a type, or `String` or `Number` where it does no more than those, so that it need not be called. */
function parserOf(typeOid: number): (text: string) => unknown {
  const parser = pg.types.getTypeParser(typeOid);
  if (parser === pg.types.getTypeParser(0 as never)) return String;
  return (typeOid === INT2 || typeOid === INT4) && parser("-2147483648") === -2_147_483_648
    ? Number
    : (text) => parser(text);
}

const [TAB, NEWLINE, MINUS] = [9, 10, 45];

/** Turns stored Postgres text into rows, with `pg`'s own parsers. It is compiled for one shape. */
export class RowDecoder {
  readonly header: string;
  readonly #parsers: ((text: string) => unknown)[];
  readonly #build: RowMaker["build"];
  /** The columns of the row being read. */
  readonly #values: unknown[];
  /** Where the next row starts. */
  #next = 0;

  constructor(text: string, at: number) {
    this.header = text.slice(at, text.indexOf("\n", at) + 1);
    const columns = decodeShape(this.header.slice(1));
    if (columns.length === 0) throw new RangeError("the entry has no shape");
    this.#parsers = columns.map((column) => parserOf(column.typeOid));
    this.#build = rowMakerOf(columns.map((column) => column.name)).build;
    this.#values = columns.map(() => null);
  }

  /** `at` is where the header starts. Throws if the text is cut short. */
  decode(text: string, at: number): Row[] {
    const rows: Row[] = [];
    this.#next = at + this.header.length;
    const hasEscapes = text.includes("\\", this.#next);
    while (this.#next < text.length) rows.push(this.#row(text, hasEscapes));
    return rows;
  }

  /** The same for a text of at most one row. */
  only(text: string, at: number): Row | null {
    this.#next = at + this.header.length;
    const row = this.#next < text.length ? this.#row(text, text.includes("\\", this.#next)) : null;
    if (this.#next < text.length) throw new RangeError("the entry goes on after its row");
    return row;
  }

  #row(text: string, hasEscapes: boolean): Row {
    const values = this.#values;
    const parsers = this.#parsers;
    const last = parsers.length - 1;
    let start = this.#next;
    for (let i = 0; i <= last; i++) {
      const parser = parsers[i]!;
      const stop = i === last ? NEWLINE : TAB;
      if (parser === Number && !hasEscapes) {
        const isNegative = text.charCodeAt(start) === MINUS;
        if (isNegative) start++;
        let value = 0;
        for (; start < text.length && text.charCodeAt(start) !== stop; start++)
          value = value * 10 + text.charCodeAt(start) - 48;
        if (start++ === text.length) throw new RangeError("the entry is cut short");
        values[i] = isNegative ? -value : value;
        continue;
      }
      const end = text.indexOf(i === last ? "\n" : "\t", start);
      if (end < 0) throw new RangeError("the entry is cut short");
      const field = hasEscapes ? decodeField(text.slice(start, end)) : text.slice(start, end);
      values[i] = field === null || parser === String ? field : parser(field);
      start = end + 1;
    }
    this.#next = start;
    return this.#build(values);
  }
}
