import { TidemarkError } from "@tidemark/common";
import { isPlainObject } from "@tidemark/key-schema";
import pg from "pg";

// A loader's value is stored as JSON. If it holds what JSON lacks, a list of patches says where, and of which kind.
const JSON_BODY = "J";
const PATCHED_BODY = "P";

type Path = (string | number)[];
type Patch = [kind: Kind, ...path: Path];
type Kind = keyof typeof REVIVERS;

const MAX_DEPTH = 200;
const INTERVAL_OID = 1186;
const interval = Object.getPrototypeOf(pg.types.getTypeParser(INTERVAL_OID)("1 day")) as object;

const REVIVERS = {
  undefined: () => undefined,
  number: (text: string) => Number(text),
  bigint: (text: string) => BigInt(text),
  Date: (ms: number | null) => new Date(ms ?? Number.NaN),
  Buffer: (text: string) => Buffer.from(text, "base64"),
  Uint8Array: (text: string) => new Uint8Array(Buffer.from(text, "base64")),
  Map: (entries: [unknown, unknown][]) => new Map(entries),
  Set: (items: unknown[]) => new Set(items),
  interval: (fields: object): unknown => Object.setPrototypeOf(fields, interval),
} satisfies Record<string, (stored: never) => unknown>;

/** Throws on anything that would not come back as it went in. */
export function encodeData(family: string, value: unknown): string {
  const patches: Patch[] = [];
  const path: Path = [];
  const refuse = (what: string): never => {
    const reason = `The value of ${family} holds ${what}${path.length > 0 ? ` at ${path.slice(0, 8).join(".")}` : ""}, which cannot be stored.`;
    throw new TidemarkError("BAD_VALUE", reason, "Return plain data, or give the family a codec.");
  };
  const patched = (kind: Kind, stored: unknown): unknown => {
    patches.push([kind, ...path]);
    return stored;
  };
  const under = (step: string | number, inner: unknown): unknown => {
    if (path.push(step) > MAX_DEPTH) refuse("a cycle");
    const stored = flatten(inner);
    path.pop();
    return stored;
  };
  const items = (all: Iterable<unknown>): unknown[] => Array.from(all, (item, index) => under(index, item));
  const fields = (object: object): object =>
    Object.fromEntries(Object.entries(object).map(([name, field]) => [name, under(name, field)]));

  function flatten(part: unknown): unknown {
    if (part === null || typeof part === "string" || typeof part === "boolean") return part;
    if (part === undefined) return patched("undefined", 0);
    if (typeof part === "bigint") return patched("bigint", `${part}`);
    if (typeof part === "number") {
      return Object.is(part, -0)
        ? patched("number", "-0")
        : Number.isFinite(part)
          ? part
          : patched("number", `${part}`);
    }
    if (Array.isArray(part)) return items(part);
    if (isPlainObject(part)) return fields(part);
    switch (Object.getPrototypeOf(part)) {
      case Date.prototype:
        return patched("Date", (part as Date).getTime());
      case Buffer.prototype:
        return patched("Buffer", (part as Buffer).toString("base64"));
      case Uint8Array.prototype:
        return patched("Uint8Array", Buffer.from(part as Uint8Array).toString("base64"));
      case Map.prototype:
        return patched("Map", items(part as Map<unknown, unknown>));
      case Set.prototype:
        return patched("Set", items(part as Set<unknown>));
      case interval:
        return patched("interval", fields(part as object));
      default:
        return refuse(typeof part === "object" ? `an instance of ${part.constructor?.name}` : `a ${typeof part}`);
    }
  }

  const stored = flatten(value);
  return patches.length === 0 ? JSON_BODY + JSON.stringify(stored) : PATCHED_BODY + JSON.stringify([stored, patches]);
}

/** Throws on a malformed body. */
export function decodeData(text: string, at: number): unknown {
  const parsed: unknown = JSON.parse(text.slice(at + 1));
  if (text[at] === JSON_BODY) return parsed;
  if (text[at] !== PATCHED_BODY) throw new RangeError("the entry has an unknown form");
  const root = parsed as [unknown, Patch[]];
  for (const patch of root[1]) {
    let holder = root as unknown as Record<string | number, unknown>;
    let step: string | number = 0;
    for (let i = 1; i < patch.length; i++) {
      holder = holder[step] as typeof holder;
      step = patch[i]!;
      if (!Object.hasOwn(holder, step)) throw new RangeError("the entry has a patch that leads nowhere");
    }
    if (!Object.hasOwn(REVIVERS, patch[0])) throw new RangeError("the entry has an unknown patch");
    holder[step] = REVIVERS[patch[0]](holder[step] as never);
  }
  return root[0];
}
