import { compileFunction } from "node:vm";
import type { Row } from "@tidemark/key-schema";
import { LRUCache } from "lru-cache";

/** Makes plain objects with one list of columns. Code shared by all lists would cost a wide row a quarter of its hit. */
export interface RowMaker {
  /** Takes the columns' values, in order. */
  build(values: readonly unknown[]): Row;
  copy(row: object): object;
}

const makers = new LRUCache<string, RowMaker>({ max: 1000 });

/** A constructor and not a literal, for the reason given in read.ts. */
function compile(names: readonly string[], placeOf: (quoted: string, index: number) => string): (from: object) => Row {
  const steps = names.map((name, index) => {
    // A name enters the code only as a string literal.
    const quoted = JSON.stringify(name);
    const value = `from[${placeOf(quoted, index)}]`;
    // Assigning to `__proto__` would set the prototype.
    return name in Object.prototype
      ? `Object.defineProperty(this, ${quoted}, { value: ${value}, enumerable: true, writable: true, configurable: true });`
      : `this[${quoted}] = ${value};`;
  });
  const source = `function Row(from) { ${steps.join(" ")} }
    Row.prototype = Object.prototype;
    return (from) => new Row(from);`;
  // In a sandbox such as Jest's, the code would otherwise see another `Object` than the app does.
  return compileFunction(source, ["Object"])(Object);
}

export function rowMakerOf(names: readonly string[]): RowMaker {
  const maker = knownRowMaker(names) ?? {
    build: compile(names, (_, index) => `${index}`),
    copy: compile(names, (quoted) => quoted),
  };
  makers.set(JSON.stringify(names), maker);
  return maker;
}

/** Compiles nothing, since the keys of JSON values may never repeat. */
export function knownRowMaker(names: readonly string[]): RowMaker | undefined {
  return makers.get(JSON.stringify(names));
}
