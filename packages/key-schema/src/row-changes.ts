import type { Family, Rule } from "./family.ts";
import { keyPart } from "./key.ts";
import { encodeShape } from "./row-text.ts";

/** A row whose columns are decoded only when they are asked for. */
export interface Tuple {
  /** Postgres text, null for NULL, and undefined where Postgres left the value out. */
  text(column: number): string | null | undefined;
  /** These columns as `encodeRow` gives them, in UTF-8. Undefined if one was left out. */
  line(columns: readonly number[]): Uint8Array | undefined;
}

export interface StreamedColumn {
  name: string;
  /** The type that a SELECT would report: a domain's base type. Undefined if it is not known. */
  typeOid: number | undefined;
  /** Whether the column is part of the replica identity, and so has its old value streamed. */
  isIdentity: boolean;
}

/** Receives what a row change does to the cache. */
export interface Effects {
  del(family: Family, key: string): void;
  set(family: Family, key: string, shape: string, row: Uint8Array): void;
  void(family: Family, cause: string): void;
}

const UNKNOWN = Symbol("unknown");

/** One rule, bound to the column order in which Postgres streams one table. */
export class BoundRule {
  readonly family: Family;
  /** The columns that an update compares, when it comes with the whole old row. */
  readonly #compares: number[] | undefined;
  readonly #rule: Rule;
  readonly #match: number[];
  readonly #keepsKey: boolean;
  readonly #push: { shape: string; columns: number[]; where: [number, string | null][] } | undefined;
  readonly #cause: string;

  constructor(family: Family, rule: Rule, table: string, columns: readonly StreamedColumn[]) {
    const indexOf = (name: string): number => columns.findIndex((column) => column.name === name);
    this.family = family;
    this.#rule = rule;
    this.#match = rule.match.map(({ column }) => indexOf(column));
    this.#keepsKey = this.#match.every((index) => columns[index]?.isIdentity);
    this.#cause = `a change to ${table} came without the columns of its key; run tidemark setup`;
    const used = rule.columns && [...rule.columns.map(indexOf), ...this.#match];
    this.#compares = used?.includes(-1) ? undefined : used;
    if (family.kind === "row" && family.push && this.#compares) {
      const pushed = family.columns!.map(indexOf);
      const shape = pushed.map((index) => ({ name: columns[index]!.name, typeOid: columns[index]!.typeOid ?? 0 }));
      if (shape.some((column) => column.typeOid === 0)) return;
      const where = family.where.map(([column, value]): [number, string | null] => [
        indexOf(column),
        typeof value === "boolean" ? `${value}`[0]! : value === null ? null : `${value}`,
      ]);
      this.#push = { shape: encodeShape(shape), columns: pushed, where };
    }
  }

  insert(row: Tuple, effects: Effects): void {
    this.#write(this.#keyOf(row), row, effects);
  }

  /** Never writes "absent": another row may have taken the key earlier in the same transaction. */
  delete(old: Tuple, effects: Effects): void {
    this.#write(this.#keepsKey ? this.#keyOf(old) : UNKNOWN, undefined, effects);
  }

  /** `old` is missing when the replica identity did not change. `isWhole` says that it holds every column. */
  update(old: Tuple | undefined, isWhole: boolean, row: Tuple, effects: Effects): void {
    if (isWhole && this.#compares?.every((index) => row.text(index) === old!.text(index))) return;
    const key = this.#keepsKey ? this.#keyOf(row) : UNKNOWN;
    const oldKey = old ? this.#keyOf(old) : key;
    if (oldKey !== key && key !== UNKNOWN) this.#write(oldKey, undefined, effects);
    this.#write(key, row, effects);
  }

  #write(key: string | typeof UNKNOWN | undefined, row: Tuple | undefined, effects: Effects): void {
    if (key === undefined) return;
    const pushed = row && this.#push && this.#pushed(row);
    if (key === UNKNOWN) effects.void(this.family, this.#cause);
    else if (pushed) effects.set(this.family, key, this.#push!.shape, pushed);
    else effects.del(this.family, key);
  }

  /** Undefined for a row that no params can ask for, such as one with NULL in its key. */
  #keyOf(row: Tuple): string | typeof UNKNOWN | undefined {
    let key = this.#rule.prefix;
    for (let i = 0; i < this.#match.length; i++) {
      const value = row.text(this.#match[i]!);
      if (value === undefined) return UNKNOWN;
      if (value === null) return undefined;
      const { param } = this.#rule.match[i]!;
      const text = param.type.plain ? value : param.type.encode(value);
      if (text === undefined) return undefined;
      key += (i === 0 ? "" : ":") + keyPart(param, text);
    }
    return key;
  }

  /** The row as a load would store it, or undefined on any doubt, which makes the change a DEL. */
  #pushed(row: Tuple): Uint8Array | undefined {
    const { columns, where } = this.#push!;
    for (const [index, expected] of where) if (row.text(index) !== expected) return undefined;
    for (let i = 0; i < this.#match.length; i++) {
      if (this.#rule.match[i]!.param.type.isAmbiguous?.(row.text(this.#match[i]!) ?? "")) return undefined;
    }
    return row.line(columns);
  }
}
