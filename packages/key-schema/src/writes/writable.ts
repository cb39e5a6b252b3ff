import { digest, TidemarkError } from "@tidemark/common";
import type { Fail, Family, Param, RowFamily } from "../family.ts";
import { encodeParams, entryKey, type Params } from "../key.ts";
import { suggest } from "../names.ts";
import { PARAM_TYPES } from "../param-types.ts";
import type { RowOptions } from "../schema.ts";
import { isPlainObject } from "../schema-parts.ts";
import type { Target, Write } from "./format.ts";

/** What may be written behind in a family, and where it goes. */
export interface Writable {
  target: Target;
  columns: Map<string, Param>;
}

export function compileWritable(
  { name: family, table, params, paramNames: by, where }: RowFamily,
  declared: NonNullable<RowOptions["writeBehind"]>,
  fail: Fail,
): Writable {
  for (const column of [...by, ...where.map(([name]) => name)].filter((name) => Object.hasOwn(declared, name))) {
    fail(["writeBehind", column], "picks the row, so it cannot be written behind. Remove it, and use UPDATE.");
  }
  if (params.some(({ type }) => type.isAmbiguous)) {
    fail(
      ["writeBehind"],
      "cannot keep one row's writes in order under a citext key. Key the family on another column.",
    );
  }
  const id = digest(JSON.stringify([table.schema, table.name, by, where]), 8);
  const columns = Object.entries(declared).map(([name, typeName]) => ({ name, typeName, type: PARAM_TYPES[typeName] }));
  return { target: { id, family, table, by, where }, columns: new Map(columns.map((each) => [each.name, each])) };
}

export function writablesOf(families: readonly Family[]): Writable[] {
  return families.flatMap((family) => (family.kind === "row" && family.writeBehind) || []);
}

/** Under this key the queue knows a row. */
export function writeKey(family: RowFamily, texts: readonly string[]): string {
  return `${family.writeBehind!.target.id}:${entryKey(family, texts)}`;
}

/** Checks a call, and gives the write that it asks for. */
export function writeOf(family: Family, params: Params, op: Write["op"], given: unknown): Write {
  if (family.kind !== "row" || !family.writeBehind) {
    const remedy = "List a row family's columns under its writeBehind, or use UPDATE.";
    throw new TidemarkError("USAGE", `${family.name} is not a write-behind family.`, remedy);
  }
  const { target, columns } = family.writeBehind;
  const texts = encodeParams(family, params);
  const refuse = (fault: string, remedy: string): never => {
    throw new TidemarkError("BAD_VALUE", `${family.name} ${fault}`, remedy);
  };
  const entries = isPlainObject(given) ? Object.entries(given) : [];
  if (entries.length === 0) refuse("was given nothing to write.", "Pass an object of columns and their values.");
  const values: Write["values"] = {};
  for (const [name, value] of entries) {
    if (target.by.includes(name)) refuse(`is keyed by ${name}, so that cannot be written behind.`, "Use UPDATE.");
    const { type, typeName } =
      columns.get(name) ??
      refuse(`does not list ${JSON.stringify(name)} under writeBehind.`, suggest(name, [...columns.keys()]));
    if (op === "add" && typeName !== "int" && typeName !== "numeric") {
      refuse(`cannot add to ${name}, which is ${typeName}.`, "Use write.");
    }
    values[name] =
      value === null && op === "set"
        ? null
        : (type.encode(value) ?? refuse(`cannot take that value for ${name}.`, `Pass ${type.expects}.`));
  }
  return { target, key: writeKey(family, texts), texts, op, values };
}
