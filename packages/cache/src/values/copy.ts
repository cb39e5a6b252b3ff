import { isPlainObject } from "@tidemark/key-schema";
import { knownRowMaker } from "./row-makers.ts";

export type Copier = (value: never) => unknown;

const same = (value: unknown): unknown => value;
const copyDate = (date: Date): Date => new Date(date.getTime());
const copyBuffer = (buffer: Buffer): Buffer => Buffer.from(buffer);
const copyArray = (array: unknown[]): unknown[] => array.slice();
const copyObject = (object: object): object => ({ ...object });

/**
 * G5. Gives the function that copies this value, doing the walk once. Undefined if the value holds anything but
 * primitives, dates, buffers, arrays and plain objects: such a value is decoded anew for each caller.
 */
export function copierOf(value: unknown): Copier | undefined {
  if (typeof value !== "object" || value === null) return same;
  if (Object.getPrototypeOf(value) === Date.prototype) return copyDate;
  if (Buffer.isBuffer(value)) return copyBuffer;
  const isArray = Array.isArray(value);
  if (!isArray && !isPlainObject(value)) return undefined;

  const steps: (string | number)[] = [];
  const copiers: Copier[] = [];
  for (const [step, part] of isArray ? value.entries() : Object.entries(value)) {
    if (typeof part !== "object" || part === null) continue;
    const copier = copierOf(part);
    if (!copier) return undefined;
    steps.push(step);
    copiers.push(copier);
  }
  const shallow: Copier = isArray ? copyArray : (knownRowMaker(Object.keys(value))?.copy ?? copyObject);
  if (steps.length === 0) return shallow;
  return (original) => {
    const copy = shallow(original) as Record<string | number, unknown>;
    for (let i = 0; i < steps.length; i++) copy[steps[i]!] = copiers[i]!(copy[steps[i]!] as never);
    return copy;
  };
}
