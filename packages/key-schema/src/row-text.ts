/**
 * Rows as Postgres text, laid out as COPY does: one line a row, tabs between columns, `\N` for NULL.
 * A *shape* is a line of the same form that holds each column's name and type OID.
 */
export type RowText = readonly (string | null)[];

export interface ShapeColumn {
  name: string;
  typeOid: number;
}

const ESCAPED: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n" };
const UNESCAPED: Record<string, string> = { "\\\\": "\\", "\\t": "\t", "\\n": "\n" };
const NEEDS_ESCAPE = /[\\\t\n]/;

export function encodeField(text: string | null): string {
  if (text === null) return "\\N";
  // On long text, three searches for one character are many times faster than the pattern.
  const needsEscape =
    text.length > 32 ? text.includes("\\") || text.includes("\t") || text.includes("\n") : NEEDS_ESCAPE.test(text);
  return needsEscape ? text.replace(/[\\\t\n]/g, (char) => ESCAPED[char]!) : text;
}

const TAB = 9;
const NEWLINE = 10;
const BACKSLASH = 92;
const LETTER_N = 110;
const LETTER_T = 116;

/** Whether one of four bytes is a backslash, or below 11 as a tab and a newline are. */
function mayNeedEscape(word: number): boolean {
  const flipped = word ^ 0x5c5c5c5c;
  return ((((word - 0x0b0b0b0b) & ~word) | ((flipped - 0x01010101) & ~flipped)) & 0x80808080) !== 0;
}

/** `encodeField` from UTF-8 to UTF-8. It writes up to twice the bytes that it reads, and returns where it ended. */
export function copyField(from: DataView, start: number, end: number, to: DataView, toStart: number): number {
  let at = toStart;
  for (let i = start; i < end; ) {
    const word = i + 4 <= end ? from.getInt32(i, true) : 0;
    if (!mayNeedEscape(word)) {
      to.setInt32(at, word, true);
      i += 4;
      at += 4;
      continue;
    }
    const byte = from.getUint8(i++);
    if (byte === TAB || byte === NEWLINE || byte === BACKSLASH) to.setUint8(at++, BACKSLASH);
    to.setUint8(at++, byte === TAB ? LETTER_T : byte === NEWLINE ? LETTER_N : byte);
  }
  return at;
}

export function decodeField(field: string): string | null {
  if (field === "\\N") return null;
  return field.includes("\\") ? field.replace(/\\[\\tn]/g, (pair) => UNESCAPED[pair]!) : field;
}

export function encodeRow(row: RowText): string {
  return `${row.map(encodeField).join("\t")}\n`;
}

export function encodeShape(columns: readonly ShapeColumn[]): string {
  return encodeRow(columns.flatMap((column) => [column.name, `${column.typeOid}`]));
}

export function decodeShape(line: string): ShapeColumn[] {
  const fields = line.slice(0, -1).split("\t").map(decodeField);
  return Array.from({ length: fields.length >> 1 }, (_, i) => ({
    name: `${fields[2 * i]}`,
    typeOid: Number(fields[2 * i + 1]),
  }));
}
