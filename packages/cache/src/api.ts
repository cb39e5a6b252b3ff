import type { Logger } from "@tidemark/common";
import type {
  Codec,
  ConfigInput,
  FamilyName,
  IncrementsOf,
  ParamsOf,
  Row,
  ValueOf,
  WritesOf,
} from "@tidemark/key-schema";
import type { Stats } from "./stats.ts";

export interface LoadContext<
  Config extends ConfigInput = ConfigInput,
  Name extends FamilyName<Config> = FamilyName<Config>,
> {
  readonly params: ParamsOf<Config, Name>;
  /** Aborts when the load runs out of time. */
  readonly signal: AbortSignal;
  /** Runs one SELECT on Tidemark's own connections, outside any transaction of the caller's. */
  query<Result = Row>(sql: string, values?: readonly unknown[]): Promise<{ rows: Result[] }>;
  /** Reads another entry, on which this one then depends. */
  get: Reads<Config>["get"];
  getMany: Reads<Config>["getMany"];
}

/** It must make a new read of the primary, outside any open transaction, of the tables that its family names. */
export type Loader<
  Config extends ConfigInput = ConfigInput,
  Name extends FamilyName<Config> = FamilyName<Config>,
  Value = ValueOf<Config, Name>,
> = (context: LoadContext<Config, Name>) => Value | PromiseLike<Value>;

export interface ScopeOptions {
  /** A token. The answer holds every commit that finished before the token was taken. */
  after?: string | null | undefined;
  /** Read Postgres, and leave the cache as it is. */
  bypass?: boolean | undefined;
}

export interface ReadOptions<
  Config extends ConfigInput = ConfigInput,
  Name extends FamilyName<Config> = FamilyName<Config>,
  Value = ValueOf<Config, Name>,
> extends ScopeOptions {
  /** The loader for this call, in place of the one given to `connect`. */
  load?: Loader<Config, Name, Value> | undefined;
  /** With false, a write-behind family is read without its queued writes. */
  pending?: boolean | undefined;
  /** Frees this caller. A load that others wait for goes on. */
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
}

export type Source = "local" | "redis" | "postgres" | "stale";

export interface Answer<Value> {
  value: Value;
  source: Source;
  /** The value holds every commit that is older than this. */
  ageMs: number;
}

interface Reads<Config extends ConfigInput> {
  get<Name extends FamilyName<Config>, Value extends ValueOf<Config, Name> = ValueOf<Config, Name>>(
    family: Name,
    params: ParamsOf<Config, Name>,
    options?: ReadOptions<Config, Name, Value>,
  ): Promise<Value>;
  /** Answers in the order asked. A row family's misses share one SQL query. */
  getMany<Name extends FamilyName<Config>, Value extends ValueOf<Config, Name> = ValueOf<Config, Name>>(
    family: Name,
    params: readonly ParamsOf<Config, Name>[],
    options?: ReadOptions<Config, Name, Value>,
  ): Promise<Value[]>;
}

export interface Synced {
  token: string;
  /** False if Redis had not caught up in time. Reads in this process, and reads given the token, are current anyway. */
  synced: boolean;
}

export interface MirrorOptions {
  /** The share of reads to repeat. All of them by default. */
  share?: number;
  /** 0.9 by default. */
  targetHitRatio?: number;
  /** Ends the mirroring early, as `close` does. */
  signal?: AbortSignal;
}

export interface Mirrored {
  reached: boolean;
  /** The cold client's, over its latest reads. */
  hitRatio: number;
  reads: number;
}

export interface Scope {
  /** The newest token that the scope was given or has taken: the one to send back in a cookie. */
  readonly token: string | undefined;
}

/** What the reads inside `cache.trace` have stood on so far. */
export interface Trace {
  /** A hash of their keys and values, the same in any process, in any order and from any source. */
  digest(): string;
  /** Undefined if a read failed, is still under way, or was not cached, since no purge is then sure to follow a change. */
  footing(): Footing | undefined;
}

export interface Footing {
  /** One for each entry and stamp, those behind `ctx.get` included, and one for each of their families. */
  surrogateKeys: string[];
  /** How long the answers stay within `maxStaleness`. Infinity if nothing was read. */
  freshForMs: number;
  /** How long until the first of their entries expires. */
  expiresInMs: number;
}

export interface Cache<Config extends ConfigInput = ConfigInput> extends Reads<Config> {
  /** Like `get`, with the answer's source and age. */
  read<Name extends FamilyName<Config>, Value extends ValueOf<Config, Name> = ValueOf<Config, Name>>(
    family: Name,
    params: ParamsOf<Config, Name>,
    options?: ReadOptions<Config, Name, Value>,
  ): Promise<Answer<Value>>;
  /** Write-behind: adds to columns of one row. It returns once the queue holds the write, and reads then show it. */
  increment<Name extends FamilyName<Config>>(
    family: Name,
    params: ParamsOf<Config, Name>,
    amounts: IncrementsOf<Config, Name>,
  ): Promise<void>;
  /** Write-behind: sets columns of one row, in the same way. */
  write<Name extends FamilyName<Config>>(
    family: Name,
    params: ParamsOf<Config, Name>,
    values: WritesOf<Config, Name>,
  ): Promise<void>;
  /** Take one after a commit. It is a short string, fit for a cookie. */
  token(): Promise<string>;
  /** Write-through: call it after a commit, and it returns once Redis reflects that commit. */
  sync(options?: { timeoutMs?: number }): Promise<Synced>;
  /** Drops one entry, or without params the whole family, in every process. */
  invalidate<Name extends FamilyName<Config>>(family: Name, params?: ParamsOf<Config, Name>): Promise<Synced>;
  /** Applies the options to every read inside `work`, along with any token taken inside it. */
  scope<Result>(options: ScopeOptions, work: (scope: Scope) => Result): Result;
  /** A scope that records what the reads inside `work` stand on. `tidemark/http` makes its headers from that. */
  trace<Result>(work: (trace: Trace) => Result): Result;
  /** The longest `maxStaleness` or `staleFor` of any family. A token older than this adds nothing to a read. */
  readonly maxAgeMs: number;
  /** Repeats a share of this client's reads on a cold one and ignores the answers, until that one is warm. */
  mirror(cold: Cache<Config>, options?: MirrorOptions): Promise<Mirrored>;
  stats(): Stats;
  /** This client's figures in Prometheus's text format, for the app's own `/metrics`. */
  metrics(): Promise<string>;
  /** Lets the reads and writes under way finish, and closes every connection. */
  close(): Promise<void>;
}

export interface ConnectOptions<Config extends ConfigInput = ConfigInput> {
  loaders?: { [Name in FamilyName<Config>]?: Loader<Config, Name> };
  /** For a YAML config, which cannot hold functions. */
  codecs?: { [Name in FamilyName<Config>]?: Codec<never, never> | Codec };
  /** With false, every read goes to Postgres and Redis is not needed. It overrides the config's `enabled`. */
  enabled?: boolean;
  /** A pino logger, or one like it. By default, warnings go to standard error. */
  logger?: Logger;
  /** Is handed all work that goes on after a read has returned, for hosts that freeze an idle process. */
  waitUntil?: (work: Promise<unknown>) => void;
}
