import {
  externalSchema,
  flag,
  querySchema,
  rowSchema,
  SERVER_SCHEMAS,
  settingsSchema,
  tlsSchema,
} from "@tidemark/key-schema";
import { z } from "zod";

type Json = z.core.JSONSchema.BaseSchema;

const VARIABLE: Json = { $ref: "#/definitions/variable" };
const FAMILY: Json = { $ref: "#/definitions/family" };
const REDIS: Json = { $ref: "#/definitions/redis" };
const TLS: Json = { $ref: "#/definitions/tls" };
const TEXT: Json = { type: "string" };

/** The options whose zod schema is code, which shows no shape. Codecs are functions, so YAML has none. */
const OPAQUE: Record<string, Json | undefined> = { redis: REDIS, ssl: TLS, tls: TLS, password: TEXT, codec: undefined };

/** Widens a schema to what a YAML file may hold in its place: a variable for a value, and one string for a list. */
function asWritten(schema: Json): Json {
  const {
    properties,
    additionalProperties: values,
    items,
    anyOf,
    default: fallback,
    ...own
  } = schema as Json & {
    properties?: Record<string, Json>;
    items?: Json;
  };
  if (properties) {
    const inner = Object.entries(properties).map(([name, each]) => {
      const isOpaque = name in OPAQUE && !each.type;
      return [name, isOpaque ? OPAQUE[name] : asWritten(each)];
    });
    return { ...own, properties: Object.fromEntries(inner), additionalProperties: false };
  }
  if (typeof values === "object") return { ...own, additionalProperties: asWritten(values) };
  const shown = typeof fallback === "object" ? {} : { default: fallback };
  if (anyOf) return { anyOf: anyOf.map(asWritten), ...shown };
  if (items) {
    const list = { ...own, items: asWritten(items) };
    return items.type === "string" ? { anyOf: [list, TEXT] } : list;
  }
  const takesAnyText = own.type === "string" && !own.enum && !own.pattern && (own.minLength ?? 0) <= 1;
  return takesAnyText || !own.type ? { ...own, ...shown } : { anyOf: [own, VARIABLE], ...shown };
}

function convert(schema: z.ZodType): Json {
  const { $schema, ...json } = z.toJSONSchema(schema, { target: "draft-7", io: "input", unrepresentable: "any" });
  return asWritten(json);
}

/** The JSON Schema of tidemark.yaml, for editors. Rules that span options are left to `compileConfig`. */
export function generateJsonSchema(): Json {
  const settings = convert(settingsSchema);
  const { postgres, redis, memcached, kafka, dashboard, purge } = SERVER_SCHEMAS;
  const families = { ...(settings.properties!.keys as Json), additionalProperties: FAMILY };
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Tidemark config",
    description: "Every option is described in the package's docs/configuration.md.",
    ...settings,
    properties: {
      ...settings.properties,
      postgres: { anyOf: [TEXT, convert(postgres)] },
      memcached: { anyOf: [TEXT, { type: "array", items: TEXT }, convert(memcached)] },
      kafka: { anyOf: [TEXT, convert(kafka)] },
      dashboard: convert(dashboard),
      purge: { anyOf: [TEXT, convert(purge)] },
      keys: families,
      previousKeys: families,
    },
    definitions: {
      variable: { type: "string", pattern: "\\$\\{.+\\}" },
      redis: { anyOf: [TEXT, convert(redis)] },
      tls: { anyOf: [convert(flag), convert(tlsSchema)] },
      family: { anyOf: [rowSchema, querySchema, externalSchema].map(convert) },
    },
  };
  return JSON.parse(JSON.stringify(schema)) as Json;
}
