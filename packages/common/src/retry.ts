import { codeOf, type ErrorCode, messageOf, TidemarkError } from "./errors.ts";
import { type Logger, throttle } from "./logger.ts";
import { sleep } from "./timing.ts";

const LASTING: ReadonlySet<ErrorCode> = new Set<ErrorCode>([
  "CONFIG",
  "NOT_SET_UP",
  "CREDENTIALS",
  "PERMISSION",
  "TLS",
  "DIRECT_URL",
]);

/** Driver errors that have a known remedy, matched on `code message`. */
const REMEDIES: [RegExp, ErrorCode, string][] = [
  [
    /^28(P01|000) |client password must be/,
    "CREDENTIALS",
    "Check the user and password in `postgres`, and pg_hba.conf.",
  ],
  // Not lasting: a restore, or a first deploy, may be about to create it.
  [/^3D000 /, "UNAVAILABLE", "Check the database's name, at the end of the Postgres URL."],
  [/^42501 /, "PERMISSION", "Run `tidemark doctor` for the GRANT that the role lacks."],
  [
    /unsupported startup parameter|^42601 .*START_REPLICATION/,
    "DIRECT_URL",
    "The reader cannot stream through a pooler. Set `postgres.direct` to a URL that reaches Postgres itself.",
  ],
  [/WRONGPASS|NOAUTH/, "CREDENTIALS", "Check the username and password in `redis`."],
  [
    /NOPERM|user executing the script can't|ACL failure/,
    "PERMISSION",
    "Give the Redis user the ACL in docs/deployment.md.",
  ],
  [/^ (MOVED \d+|CROSSSLOT) /, "CONFIG", "This Redis is a Cluster. List its nodes under `redis.cluster`."],
  [
    /Unknown RESP type/,
    "UNAVAILABLE",
    "That address is no Redis. Check its port, or list a Memcached under `memcached`.",
  ],
  [/cluster support disabled/, "CONFIG", "This Redis is no Cluster. Give its address as `redis.url`."],
  [
    // kafkajs also calls it a failed authentication when the broker goes away in the middle of one.
    /SASL .*authentication failed(?!.*(onnect|timed out))|not support the requested SASL|given the current SASL state/,
    "CREDENTIALS",
    "Check `kafka.sasl`.",
  ],
  [/Not authorized to access/, "PERMISSION", "Give the Kafka user the ACLs in docs/deployment.md."],
  [
    /self[- ]signed certificate|unable to verify the first certificate|unable to get local issuer|does not match certificate/,
    "TLS",
    "Give the server's CA as `ca` under `postgres.ssl`, `redis.tls` or `kafka.ssl`, and connect by a name in its certificate.",
  ],
];

/** Adds the remedy to a driver error that has one. Other errors come back as they are. */
export function explain(error: unknown): unknown {
  if (error instanceof TidemarkError) return error;
  const text = `${codeOf(error)} ${messageOf(error)}`;
  const known = REMEDIES.find(([pattern]) => pattern.test(text));
  return known ? new TidemarkError(known[1], `${messageOf(error).replace(/\.$/, "")}.`, known[2]) : error;
}

/** The one place that decides whether trying again can help. */
export function isLasting(error: unknown): boolean {
  const explained = explain(error);
  return explained instanceof TidemarkError && LASTING.has(explained.code);
}

export interface RetryOptions {
  /** Names the work in log lines. */
  what: string;
  logger: Logger;
  signal: AbortSignal;
  onFailure?: (error: unknown) => void;
  /** Goes on after a lasting error too, for work whose trouble must not end the process. */
  outlastsAll?: boolean;
}

const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 1000;

/** Repeats `work` with backoff until it succeeds. Throws on a lasting error, or the signal's reason on abort. */
export async function retry<T>(options: RetryOptions, work: () => Promise<T>): Promise<T> {
  const { what, logger, signal } = options;
  let isDue: ((topic: string) => boolean) | undefined;
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)) {
    signal.throwIfAborted();
    try {
      return await work();
    } catch (error) {
      signal.throwIfAborted();
      if (!options.outlastsAll && isLasting(error)) throw explain(error);
      options.onFailure?.(error);
      isDue ??= throttle(30_000);
      const code = codeOf(error);
      if (isDue(code)) logger.warn({ code, cause: messageOf(explain(error)) }, `${what} failed; trying again`);
      await sleep(waitMs * (0.5 + Math.random() / 2), signal);
    }
  }
}
