import { compileFunction } from "node:vm";
import type { Row } from "@tidemark/key-schema";
import { LRUCache } from "lru-cache";

/** Object literals for one list of columns. Code shared by all lists would cost a wide row a quarter of its hit. */
export interface Literals {
  /** Takes the columns' values, in order. */
  build(values: readonly unknown[]): Row;
  copy(row: object): object;
}

const compiled = new LRUCache<string, Literals>({ max: 1000 });

function compile(names: readonly string[], valueAt: (quoted: string, index: number) => string): (from: object) => Row {
  const properties = names.map((name, index) => {
    // A name enters the code only as a string literal. Unless it is computed, `__proto__` would set the prototype.
    const quoted = JSON.stringify(name);
    return `${name === "__proto__" ? `[${quoted}]` : quoted}: from[${valueAt(quoted, index)}]`;
  });
  return compileFunction(`return { ${properties.join(", ")} };`, ["from"]) as (from: object) => Row;
}

export function literalsOf(names: readonly string[]): Literals {
  const literals = knownLiterals(names) ?? {
    build: compile(names, (_, index) => `${index}`),
    copy: compile(names, (quoted) => quoted),
  };
  compiled.set(JSON.stringify(names), literals);
  return literals;
}

/** Compiles nothing, since the keys of JSON values may never repeat. */
export function knownLiterals(names: readonly string[]): Literals | undefined {
  return compiled.get(JSON.stringify(names));
}
