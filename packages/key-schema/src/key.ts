import { digest, TidemarkError } from "@tidemark/common";
import crc32 from "crc-32";
import type { Family, Param, Stamp } from "./family.ts";

export type Params = Readonly<Record<string, unknown>>;

const LONGEST_PART = 200;
// biome-ignore lint/suspicious/noControlCharactersInRegex: keys must hold no control characters
const RESERVED = /[%:@#\x00-\x1f]/g;

/** Canonical text as it stands in a key: separators and controls percent-escaped, long text hashed. */
export function keyPart(param: Param, text: string): string {
  if (param.type.plain) return text;
  const isLong = text.length * 3 > LONGEST_PART && Buffer.byteLength(text) > LONGEST_PART;
  if (isLong && !param.type.isNeverHashed) return `#${digest(text, 64)}`;
  if (text.search(RESERVED) < 0) return text;
  return text.replace(RESERVED, (char) => `%${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** The canonical text of each param, in the family's order. Throws on a missing, unknown or ill-typed one. */
export function encodeParams(family: Family, params: Params): string[] {
  if (typeof params !== "object" || params === null) throw badParams(family, "takes an object of params.");
  const texts = family.params.map((param) => {
    const value = params[param.name];
    const text = param.type.encode(value);
    if (text !== undefined) return text;
    throw badParams(
      family,
      `param ${param.name} ${value === undefined ? "is missing" : `must be ${param.type.expects}`}.`,
    );
  });
  for (const name in params) {
    if (!family.paramNames.includes(name)) throw badParams(family, `has no param ${JSON.stringify(name)}.`);
  }
  return texts;
}

function badParams(family: Family, fault: string): TidemarkError {
  const shape = family.params.map((param) => `${param.name}: ${param.typeName}`).join(", ");
  return new TidemarkError("BAD_PARAMS", `${family.name} ${fault}`, `Pass { ${shape} }.`);
}

/** Whether a param holds a value that Postgres may compare otherwise than its key does. */
export function isAmbiguous(family: Family, params: Params): boolean {
  return family.params.some((param) => param.type.isAmbiguous?.(params[param.name] as string));
}

/** An entry's key within its family. */
export function entryKey(family: Family, texts: readonly string[]): string {
  let key = family.keyPrefix;
  for (let i = 0; i < texts.length; i++) key += (i === 0 ? "" : ":") + keyPart(family.params[i]!, texts[i]!);
  return key;
}

/** The key of the stamp that an entry with these params stands on. */
export function stampKey(family: Family, stamp: Stamp, texts: readonly string[]): string {
  let key = stamp.prefix;
  for (const index of stamp.params)
    key += (index === stamp.params[0] ? "" : ":") + keyPart(family.params[index]!, texts[index]!);
  return key;
}

/** The canonical texts behind an entry's key, unless it is a stamp's, another version's, or has a hashed part. */
export function textsOfKey(family: Family, key: string): string[] | undefined {
  if (!key.startsWith(family.keyPrefix) || /[@#]/.test(key)) return undefined;
  const parts = family.params.length === 0 ? [] : key.slice(family.keyPrefix.length).split(":");
  if (parts.length !== family.params.length) return undefined;
  return parts.map(textOfPart);
}

/** Undoes `keyPart`, for a part that was not hashed. */
export function textOfPart(part: string): string {
  return part.replace(/%([0-9a-f]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** CRC-32 of the family's name followed by the key, modulo the partition count. */
export function partitionOf(family: Family, key: string, partitions: number): number {
  // On a short key, the call into zlib would cost five times as much.
  return partitions === 1 ? 0 : (crc32.str(key, family.nameCrc) >>> 0) % partitions;
}
