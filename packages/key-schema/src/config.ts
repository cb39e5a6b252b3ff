import { TidemarkError } from "@tidemark/common";
import type { z } from "zod";
import { compileExternal, type ExternalFamily, type ExternalGroup, isExternal } from "./external.ts";
import { compileFamily, type Fail, type Family } from "./family.ts";
import {
  type ExternalOptions,
  type RedisConfig,
  SERVER_SCHEMAS,
  type Server,
  type Servers,
  type Settings,
  settingsSchema,
  writeBehindSchema,
} from "./schema.ts";
import { isPlainObject, UnsetVariable } from "./schema-parts.ts";
import { checkQueueStore, checkStore, DEFAULT_PARTITIONS, type StoreKind, storeKindOf } from "./stores.ts";
import { type Writable, writablesOf } from "./writes/writable.ts";

/** Where a config came from, for error messages. It survives `{ ...config }`. */
export const ORIGIN: unique symbol = Symbol.for("tidemark.origin");

export interface QueueConfig {
  namespace: string;
  /** Throws if a value that it needs is not set. */
  redis(): RedisConfig;
  maxPending: number;
  timeoutMs: number;
  /** What the families under `keys` and `previousKeys` may write. */
  writables: Writable[];
}

/** A checked config. Reading a server's section throws if a value that it needs is not set. */
export interface Config extends Readonly<Servers> {
  namespace: string;
  /** The name of both the replication slot and the publication. */
  slot: string;
  enabled: boolean;
  store: StoreKind;
  usesKafka: boolean;
  usesPurge: boolean;
  partitions: number;
  heartbeatMs: number;
  allowUnboundedWal: boolean;
  backlog: number;
  verify: number;
  audit: Settings["audit"];
  loads: Settings["loads"];
  backfill: Settings["backfill"];
  /** Set if a family is written behind, or if the section is there to let a queue drain. */
  writeBehind: QueueConfig | undefined;
  /** The families that clients read, by name. */
  families: Map<string, Family>;
  /** The families that other apps keep, by name. */
  externalFamilies: Map<string, ExternalFamily>;
  /** The same and those in `previousKeys`, by Redis database. */
  external: ExternalGroup[];
  /** The families that the reader keeps current: all those above, and `previousKeys`. */
  watched: Family[];
}

interface Fault {
  path: PropertyKey[];
  message: string;
  isUnset?: boolean;
}

const KINDS: Record<string, string> = { string: "text", object: "a map of options", record: "a map", array: "a list" };

function faultOf(issue: z.core.$ZodIssue): Fault {
  const { path, input } = issue;
  if (input instanceof UnsetVariable) {
    const message = `needs the environment variable ${input.variable}, which is not set. Set it, or write \${${input.variable}:-default}.`;
    return { path, message, isUnset: true };
  }
  if (issue.code === "invalid_key") return { path, message: issue.issues[0]!.message };
  if (issue.code !== "custom" && input === undefined) return { path, message: "is missing. Add it.", isUnset: true };
  if (issue.code === "invalid_type" && issue.message.startsWith("Invalid input")) {
    return { path, message: `must be ${KINDS[issue.expected] ?? issue.expected}.` };
  }
  return { path, message: issue.message.replace(/^Invalid input$/, "has a value of the wrong kind.") };
}

/** An unset variable is an object, which a map of options would take for an empty one. */
function unsetAt(value: unknown, path: PropertyKey[]): Fault[] {
  if (value instanceof UnsetVariable) return [faultOf({ code: "custom", message: "", path, input: value })];
  if (!isPlainObject(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => unsetAt(inner, [...path, key]));
}

function check<T>(schema: z.ZodType<T>, value: unknown, at: PropertyKey[]): { data?: T; faults: Fault[] } {
  const result = schema.safeParse(value, { reportInput: true });
  const faults = (result.error?.issues ?? []).map((issue) => faultOf({ ...issue, path: [...at, ...issue.path] }));
  return { data: result.data, faults };
}

function configError(origin: string, faults: Fault[]): TidemarkError {
  const lines = faults
    .slice(0, 20)
    .map(({ path, message }) => `${origin}: ${path.join(".") || "the config"} ${message}`);
  return new TidemarkError("CONFIG", lines.join("\n"), "");
}

/** Whoever needs "redis" needs the cache's servers, which may be those under `memcached`. */
export function sectionFor(server: Server, store: StoreKind): Server {
  return server === "redis" && store === "memcached" ? store : server;
}

/** Checks a config as written. The sections in `needs` must be complete; the others only free of mistakes. */
export function compileConfig(input: unknown, needs: readonly Server[] = []): Config {
  const origin = (input as { [ORIGIN]?: string } | null | undefined)?.[ORIGIN] ?? "config";
  const { data: settings, faults } = check(settingsSchema, input, []);
  if (!settings) throw configError(origin, faults);

  const lazily = <T>(schema: z.ZodType<T>, value: unknown, at: string[], isNeeded: boolean): (() => T) => {
    const unset = unsetAt(value, at);
    const section = unset.length > 0 ? { faults: unset } : check(schema, value, at);
    faults.push(...section.faults.filter((fault) => isNeeded || !fault.isUnset));
    return () => {
      if (section.faults.length > 0) throw configError(origin, section.faults);
      return section.data as T;
    };
  };
  const store = storeKindOf(settings);
  checkStore(settings, (path, message) => faults.push({ path, message }));
  const sections: PropertyDescriptorMap = {};
  for (const name of Object.keys(SERVER_SCHEMAS) as Server[]) {
    const isNeeded =
      needs.some((need) => sectionFor(need, store) === name) && (settings.enabled || name === "postgres");
    sections[name] = { get: lazily<unknown>(SERVER_SCHEMAS[name], settings[name], [name], isNeeded) };
  }

  const external = new Map<string, ExternalGroup>();
  const addExternal = (family: ExternalFamily, { redis, database }: ExternalOptions, at: string[]): void => {
    const place = JSON.stringify([redis, database]);
    const known = external.get(place)?.families;
    if (known) {
      if (!known.some(({ id }) => id === family.id)) known.push(family);
      return;
    }
    const own = redis === undefined ? undefined : lazily(SERVER_SCHEMAS.redis, redis, [...at, "redis"], false);
    const address = (): ReturnType<ExternalGroup["redis"]> => {
      const server: RedisConfig = own ? own() : sections.redis!.get!();
      if (!server.cluster || !database) return { ...server, database };
      throw configError(origin, [{ path: [...at, "database"], message: "must be 0 on a Cluster. Leave it out." }]);
    };
    // While a family moves to another Redis, its name stands in both `keys` and `previousKeys`.
    external.set(place, { name: at.join("."), families: [family], redis: address });
  };
  const compile = (group: "keys" | "previousKeys"): Family[] =>
    Object.entries(settings[group]).map(([name, written]) => {
      const fail: Fail = (path, message) => faults.push({ path: [group, name, ...path], message });
      if (!("external" in written)) return compileFamily(name, written, settings, fail);
      const family = compileExternal(name, written, settings, fail);
      addExternal(family, written, [group, name]);
      return family;
    });
  const current = compile("keys");
  const families = current.filter((family) => !isExternal(family));
  const all = [...compile("previousKeys"), ...current];
  const watched = new Map(all.map((family) => [family.id, family]));
  const compileQueue = (): QueueConfig | undefined => {
    const writables = writablesOf(all);
    if (writables.length === 0 && !settings.writeBehind) return undefined;
    checkQueueStore(settings, (path, message) => faults.push({ path, message }));
    const { redis: own, maxPending, timeout } = settings.writeBehind ?? writeBehindSchema.parse({});
    const redis =
      own === undefined ? sections.redis!.get! : lazily(SERVER_SCHEMAS.redis, own, ["writeBehind", "redis"], false);
    return { namespace: settings.namespace, redis, maxPending, timeoutMs: timeout, writables };
  };
  const writeBehind = compileQueue();
  if (faults.length > 0) throw configError(origin, faults);

  const usesKafka = settings.kafka !== undefined;
  const config: Omit<Config, Server> = {
    namespace: settings.namespace,
    slot: `tidemark_${settings.namespace.replaceAll("-", "_")}`,
    enabled: settings.enabled,
    store,
    usesKafka,
    usesPurge: settings.purge !== undefined,
    partitions: settings.partitions ?? Math.max(usesKafka ? 16 : 1, DEFAULT_PARTITIONS[store]),
    heartbeatMs: settings.heartbeat,
    allowUnboundedWal: settings.allowUnboundedWal,
    backlog: settings.backlog,
    verify: settings.verify,
    audit: settings.audit,
    loads: settings.loads,
    backfill: settings.backfill,
    writeBehind,
    families: new Map(families.map((family) => [family.name, family])),
    externalFamilies: new Map(current.filter(isExternal).map((family) => [family.name, family])),
    external: [...external.values()],
    watched: [...watched.values()],
  };
  return Object.defineProperties(config, sections) as Config;
}
