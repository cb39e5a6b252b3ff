import { TidemarkError } from "@tidemark/common";
import { type Config, type Family, refuseExternal, suggest } from "@tidemark/key-schema";
import type { ReadOptions, ScopeOptions } from "./api.ts";
import type { Keyspace } from "./keyspace.ts";
import type { Read } from "./read.ts";

const MAX_GET_MANY = 100_000;
const MAX_NESTING = 32;
/** Node fires a longer timer at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** For a name that is not among the config's families. */
export function refuseFamily(config: Config, name: string): never {
  refuseExternal(config, name);
  const remedy = suggest(`${name}`, [...config.families.keys()]);
  throw new TidemarkError("UNKNOWN_FAMILY", `There is no family ${name}.`, remedy);
}

export function checkLoader(family: Family, load: unknown): void {
  const { name } = family;
  if (family.kind === "query" && family.sql === undefined) {
    if (typeof load === "function") return;
    const remedy = "Give a function to connect under loaders, or to get as load.";
    throw new TidemarkError("NO_LOADER", `${name} has no loader.`, remedy);
  }
  if (load === undefined) return;
  const reason = `Tidemark runs the SQL of ${name} itself, so it takes no loader.`;
  throw new TidemarkError("USAGE", reason, "Use a query family for your own.");
}

export function checkTimeout(timeoutMs: unknown): void {
  if (timeoutMs === undefined || (typeof timeoutMs === "number" && timeoutMs >= 0 && timeoutMs <= MAX_TIMEOUT_MS))
    return;
  throw new TidemarkError("USAGE", `timeoutMs must be a number from 0 to ${MAX_TIMEOUT_MS}.`, "Leave it out for none.");
}

const SCOPE_OPTIONS = ["after", "bypass"];
const READ_OPTIONS = [...SCOPE_OPTIONS, "load", "signal", "timeoutMs", "pending"];

/** A misspelt `after`, or a token that was not awaited, would otherwise fail without a word. */
function checkOptions(options: ScopeOptions, kind: string, names: string[]): void {
  if (typeof options !== "object") {
    throw new TidemarkError("USAGE", `The ${kind} options must be an object.`, `Pass any of { ${names.join(", ")} }.`);
  }
  for (const name in options) {
    if (!names.includes(name))
      throw new TidemarkError("USAGE", `${name} is not a ${kind} option.`, suggest(name, names));
  }
  const after: unknown = options.after;
  if (typeof after === "object" && after !== null && (after instanceof Promise || "synced" in after)) {
    const remedy = "Pass await cache.token(), or the token of sync()'s result.";
    throw new TidemarkError("USAGE", "after takes the token's text.", remedy);
  }
}

export function checkScopeOptions(options: ScopeOptions): void {
  checkOptions(options, "scope", SCOPE_OPTIONS);
}

export function checkReadOptions(options: ReadOptions): void {
  checkOptions(options, "read", READ_OPTIONS);
  options.signal?.throwIfAborted();
  checkTimeout(options.timeoutMs);
}

export function checkList(all: unknown): void {
  if (Array.isArray(all) && all.length <= MAX_GET_MANY) return;
  const reason = `getMany takes an array of at most ${MAX_GET_MANY} params.`;
  throw new TidemarkError("BAD_PARAMS", reason, "Pass one, or split it.");
}

export function checkNesting(space: Keyspace, key: string, parent: Read): void {
  let depth = 0;
  for (let read: Read | undefined = parent; read; read = read.demand.parent) {
    if ((read.space !== space || read.key !== key) && ++depth < MAX_NESTING) continue;
    const reason = `A loader of ${space.family.name} reaches its own key through ctx.get, or nests over ${MAX_NESTING} deep.`;
    throw new TidemarkError("CYCLE", reason, "Break the cycle with ctx.query.");
  }
}
