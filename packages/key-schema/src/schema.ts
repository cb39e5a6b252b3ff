import { z } from "zod";
import { parseTableName } from "./names.ts";
import { PARAM_TYPE_NAMES } from "./param-types.ts";
import { ringNameOf } from "./ring.ts";
import {
  callback,
  choice,
  duration,
  either,
  flag,
  isPlainObject,
  list,
  oneOrMore,
  options,
  secret,
  share,
  text,
  whole,
} from "./schema-parts.ts";
import { parseTemplate } from "./template.ts";

/** Turns a loader's value into data that can be stored, and back. */
export interface Codec<Value = never, Stored = unknown> {
  encode(value: Value): Stored;
  decode(stored: Stored): unknown;
}

function url(...schemes: string[]): z.ZodType<string, string> {
  const message = `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}.`;
  return text.regex(new RegExp(`^(${schemes.join("|")})://`, "i"), { message, abort: true }).refine(
    // A Postgres URL may leave out the host, and name a socket in its query.
    (value) => URL.canParse(value.replace("@/", "@localhost/")),
    "is not a valid URL. Check its port, and percent-encode any # / ? in its password.",
  );
}

const address = text.refine((value) => Number(/^[^\s/@]+:(\d+)$/.exec(value)?.[1]) < 65_536, "must be host:port.");
const postgresUrl = url("postgres", "postgresql");

export const tlsSchema = options({
  ca: text.optional(),
  cert: text.optional(),
  key: text.optional(),
  servername: text.optional(),
  rejectUnauthorized: flag.optional(),
});

const tls = either((value) => !isPlainObject(value), flag, tlsSchema);

const postgresShape = {
  url: postgresUrl,
  direct: postgresUrl.optional(),
  replicas: list(postgresUrl).optional(),
  password: secret.optional(),
  ssl: tls.optional(),
};

const MAX_RING_SERVERS = 256;

function ringOf(server: z.ZodType<string, string>): z.ZodType<string[], readonly string[] | string> {
  return list(server)
    .refine((servers) => servers.length <= MAX_RING_SERVERS, `may hold at most ${MAX_RING_SERVERS} servers.`)
    .refine((servers) => new Set(servers.map(ringNameOf)).size === servers.length, {
      message: "lists one server twice. Keep one of them.",
      when: ({ issues }) => issues.length === 0,
    });
}

const timeout = duration("5ms", "1m").prefault("250ms");

const memcachedShape = {
  servers: ringOf(
    text.refine(
      (value) => /^[\w.-]+:\d+$/.test(value) && URL.canParse(`memcached://${value}`),
      "must be host:port, with a name or an IPv4 address as the host.",
    ),
  ),
  tls: tls.optional(),
  timeout,
};

const redisShape = {
  url: url("redis", "rediss").optional(),
  sentinel: options({
    name: text,
    nodes: list(address),
    username: text.optional(),
    password: z.string().optional(),
  }).optional(),
  cluster: list(address).optional(),
  ring: ringOf(
    text.transform((value) => (/^[^/@]+:\d+$/.test(value) ? `redis://${value}` : value)).pipe(url("redis", "rediss")),
  ).optional(),
  username: text.optional(),
  password: secret.optional(),
  tls: tls.optional(),
  timeout,
};

const kafkaShape = {
  brokers: list(address),
  topic: text.regex(/^[\w.-]{1,249}$/, "may hold only letters, digits, dots, hyphens and underscores.").optional(),
  groupId: text.optional(),
  ssl: tls.optional(),
  sasl: options({
    mechanism: choice(["plain", "scram-sha-256", "scram-sha-512", "oauthbearer"]),
    username: text.optional(),
    password: secret,
  }).optional(),
  replicationFactor: whole(1, 32).optional(),
  retention: duration("1m", "1y").prefault("1d"),
  topicConfig: z.record(text, z.union([z.string(), z.number(), z.boolean()]).transform(String)).default({}),
};

const delay = duration("10ms", "1h").prefault("2s");
const headerName = text.regex(/^[\w-]+$/, "must be a header's name, of letters, digits and hyphens.");

const purgeShape = {
  url: list(
    url("http", "https").refine(
      (value) => !/^[^/]*\/\/[^/?#]*@/.test(value),
      "may not hold a password. Send it as Authorization under `headers`.",
    ),
  ),
  method: text
    .toUpperCase()
    .regex(/^(?!(CONNECT|TRACE|TRACK)$)[A-Z]+$/, "must be an HTTP method, such as POST, PURGE or BAN.")
    .default("POST"),
  header: headerName.default("Surrogate-Key"),
  separator: choice(["space", "comma", "pipe"]).default("space"),
  headers: z.record(headerName, text.regex(/^[ -~]+$/, "must be one line of ASCII.")).default({}),
  keysPerRequest: whole(1, 10_000).default(256),
  delay,
  timeout: duration("10ms", "1m").prefault("5s"),
};

/** The sections that hold addresses and secrets. A role reads only those it needs. */
export const SERVER_SCHEMAS = {
  postgres: options<typeof postgresShape, string>(postgresShape, "url"),
  redis: options<typeof redisShape, string>(redisShape, "url").refine(
    (redis) => [redis.url, redis.sentinel, redis.cluster, redis.ring].filter(Boolean).length === 1,
    "needs exactly one of url, sentinel, cluster and ring.",
  ),
  memcached: options<typeof memcachedShape, string | readonly string[]>(memcachedShape, "servers").optional(),
  kafka: options<typeof kafkaShape, string | readonly string[]>(kafkaShape, "brokers").optional(),
  dashboard: options({
    host: text.default("127.0.0.1"),
    port: whole(0, 65_535).default(7450),
    token: text.min(16, "is too short. Use at least 16 characters.").optional(),
  }).prefault({}),
  purge: options<typeof purgeShape, string>(purgeShape, "url").optional(),
};

const table = text.transform((value, context) => {
  const parsed = parseTableName(value);
  if (!parsed)
    context.addIssue({ code: "custom", message: 'must be table or schema.table. Put a name with a dot in "".' });
  return parsed ?? z.NEVER;
});

const paramName = z.string().refine((name) => name !== "" && !(name in Object.prototype), "cannot name a param.");
const paramTypes = z.record(paramName, choice(PARAM_TYPE_NAMES));
const lifetime = duration("100ms", "30d");
const staleness = duration("500ms", "1d");
const loadTimeout = duration("10ms", "1h");

const commonShape = {
  version: z
    .union([z.int().min(0), z.string().regex(/^[\w.-]{1,40}$/)], "must be a number or a short word.")
    .optional(),
  ttl: lifetime.optional(),
  absentTtl: lifetime.optional(),
  maxStaleness: staleness.optional(),
  staleFor: lifetime.optional(),
  keepWarm: flag.default(false),
  loadTimeout: loadTimeout.optional(),
  rls: choice(["bypass"]).optional(),
  local: options({
    maxEntries: whole(1, 10_000_000).optional(),
    maxBytes: whole(1024, 2 ** 36).optional(),
    policy: choice(["tinylfu", "lru", "lfu", "fifo"]).default("tinylfu"),
  })
    .refine((local) => local.maxEntries ?? local.maxBytes, "needs maxEntries or maxBytes.")
    .optional(),
};

const WHERE = "must be text, a whole number, true, false or null. Put any other value in quotes.";

const WRITE_TYPE_NAMES = ["int", "numeric", "text", "bool", "uuid", "date", "timestamptz"] as const;

export const rowSchema = options({
  table,
  by: paramTypes.refine((by) => Object.keys(by).length > 0, "is empty. Name the key's columns, as in { id: int }."),
  columns: list(text).optional(),
  where: z.record(text, z.union([z.null(), z.boolean(), z.int(WHERE), z.string()], WHERE)).default({}),
  push: flag.default(false),
  filter: flag.default(false),
  writeBehind: z
    .record(paramName, choice(WRITE_TYPE_NAMES), "must map each column to its type, as in { views: int }.")
    .refine((columns) => Object.keys(columns).length > 0, "is empty. Name the columns, as in { views: int }.")
    .optional(),
  ...commonShape,
});

export const querySchema = options({
  params: paramTypes.default({}),
  invalidatedBy: z
    .array(options({ table, match: z.record(paramName, text).default({}), columns: list(text).optional() }))
    .readonly()
    .optional(),
  sql: text.optional(),
  codec: z
    .custom<Codec>(
      (codec) => z.object({ encode: callback(), decode: callback() }).safeParse(codec).success,
      "must have encode and decode functions, which needs a TypeScript config.",
    )
    .optional(),
  ...commonShape,
});

const template = z.string().transform((value, context) => {
  const parsed = parseTemplate(value);
  if (typeof parsed !== "string") return parsed;
  context.addIssue({ code: "custom", message: parsed });
  return z.NEVER;
});

export const externalSchema = options({
  table,
  external: oneOrMore(template),
  by: paramTypes.default({}),
  columns: list(text).optional(),
  /** Checked as the top level's `redis` is, and like it needed only by the roles that use it. */
  redis: z.unknown().optional(),
  database: whole(0, 65_535).optional(),
  delay,
});

const hasTemplates = (family: unknown): boolean =>
  isPlainObject(family) && Object.keys(family).some((name) => /^external$/i.test(name));

const isQuery = (family: unknown): boolean =>
  isPlainObject(family) && !Object.keys(family).some((name) => /^(table|by)$/i.test(name));

const families = z.record(
  z.string().regex(/^[A-Za-z][\w-]{0,63}$/, "must start with a letter and hold up to 64 letters, digits, _ and -."),
  either(hasTemplates, externalSchema, either(isQuery, querySchema, rowSchema)),
);

export const writeBehindSchema = options({
  /** Checked as the top level's `redis` is, and like it needed only by the roles that use it. */
  redis: z.unknown().optional(),
  maxPending: whole(1, 100_000_000).default(250_000),
  timeout: duration("10ms", "10m").prefault("5s"),
});

export const MAX_FAMILIES = 2000;

export const settingsSchema = options({
  $schema: z.string().optional(),
  namespace: text
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9_-]{0,47}$/, "must be 1 to 48 letters, digits, _ and -, and start with a letter or digit."),
  postgres: z.unknown().optional(),
  redis: z.unknown().optional(),
  memcached: z.unknown().optional(),
  kafka: z.unknown().optional(),
  dashboard: z.unknown().optional(),
  purge: z.unknown().optional(),
  enabled: flag.default(true),
  partitions: whole(1, 1024).optional(),
  maxStaleness: staleness.prefault("10s"),
  ttl: lifetime.prefault("1h"),
  absentTtl: lifetime.prefault("30s"),
  heartbeat: duration("10ms", "10s").prefault("250ms"),
  allowUnboundedWal: flag.default(false),
  backlog: whole(1, 10_000_000).default(250_000),
  scope: paramTypes.default({}),
  verify: share.default(0.001),
  audit: options({ perSecond: whole(1, 1_000_000).default(100) }).optional(),
  loads: options({
    concurrency: whole(1, 10_000).default(10),
    perSecond: whole(1, 1_000_000).optional(),
    queue: whole(0, 1_000_000).default(10_000),
    queueTimeout: loadTimeout.prefault("5s"),
    timeout: loadTimeout.prefault("10s"),
  }).prefault({}),
  backfill: options({
    every: duration("1s", "1y").optional(),
    rowsPerSecond: whole(1, 10_000_000).default(20_000),
  }).prefault({}),
  writeBehind: writeBehindSchema.optional(),
  keys: families
    .refine((keys) => Object.keys(keys).length > 0, "is empty. Declare at least one family.")
    .refine((keys) => Object.keys(keys).length <= MAX_FAMILIES, `may hold at most ${MAX_FAMILIES} families.`),
  previousKeys: families.default({}),
});

export type Settings = z.output<typeof settingsSchema>;
export type RowOptions = z.output<typeof rowSchema>;
export type QueryOptions = z.output<typeof querySchema>;
export type ExternalOptions = z.output<typeof externalSchema>;
export type Server = keyof typeof SERVER_SCHEMAS;
export type Servers = { [Name in Server]: z.output<(typeof SERVER_SCHEMAS)[Name]> };
export type PostgresConfig = Servers["postgres"];
export type RedisConfig = Servers["redis"];
export type MemcachedConfig = NonNullable<Servers["memcached"]>;
export type KafkaConfig = NonNullable<Servers["kafka"]>;
export type PurgeConfig = NonNullable<Servers["purge"]>;
export type TlsConfig = z.output<typeof tls>;
