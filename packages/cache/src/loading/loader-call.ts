import { AsyncLocalStorage } from "node:async_hooks";
import { TidemarkError, within } from "@tidemark/common";
import type { Params } from "@tidemark/key-schema";
import { headOf } from "@tidemark/store";
import type { LoadContext, ReadOptions } from "../api.ts";
import type { Cell } from "../keyspace.ts";
import type { Found, Read } from "../read.ts";
import type { Token } from "../token.ts";
import { encodeData } from "../values/data.ts";
import type { Job, Loaded } from "./job.ts";
import type { Permit } from "./permit.ts";
import type { Replicas } from "./replicas.ts";

/** G4. Loaders run in the async context of this module's import, so none inherits a caller's open transaction. */
const outsideCallers = AsyncLocalStorage.snapshot();

const STARTS_AS_A_READ = /^(?:[\s(]|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:select|with|values|table)\b/i;

const ABORTER = Symbol("aborter");
/**
 * Node makes a signal on first use, which costs more than the rest of a call. One getter serves every `ctx`: V8 would put
 * a new one straight into the old generation, where it would keep the whole load alive.
 */
const SIGNAL: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: { [ABORTER]: AbortController }): AbortSignal {
    return this[ABORTER].signal;
  },
};

/** The load on whose behalf a `ctx.get` reads. */
export interface Outer {
  read: Read;
  token: Token | undefined;
}

/** Makes the reads of a `ctx.get` or `ctx.getMany`. */
export type ReadInner = (
  family: string,
  params: readonly Params[],
  options: ReadOptions | undefined,
  outer: Outer,
) => Promise<{ value: unknown; found: Found }[]>;

/** One call of an app's loader: its `ctx`, and a record of what it read. */
export class LoaderCall {
  readonly #job: Job;
  readonly #permit: Permit;
  readonly #db: Replicas;
  readonly #readInner: ReadInner;
  readonly #aborter = new AbortController();
  readonly #inner = new Map<string, Cell>();
  #source: string;
  #hasFailed = false;
  #innerCurrentAt = Infinity;
  /** Inner reads that failed, are still under way, or were not cached. A value built without them cannot be watched. */
  #unwatched = 0;

  constructor(job: Job, permit: Permit, db: Replicas, readInner: ReadInner, source: string) {
    this.#job = job;
    this.#permit = permit;
    this.#db = db;
    this.#readInner = readInner;
    this.#source = source;
  }

  async run(): Promise<Omit<Loaded, "loadMs">> {
    const { space, demand } = this.#job.read;
    const { name, loadTimeoutMs } = space.family;
    const late = (): Error => {
      const reason = `The loader of ${name} took over ${loadTimeoutMs} ms.`;
      return new TidemarkError("TIMEOUT", reason, "Speed it up, or raise loadTimeout.");
    };
    const running = outsideCallers(async () => demand.load!(this.#context()));
    const value: unknown = await within(loadTimeoutMs, running, late).catch((error: unknown) => {
      this.#hasFailed = true;
      this.#aborter.abort(error);
      throw error;
    });
    if (value === undefined) {
      throw new TidemarkError("BAD_VALUE", `The loader of ${name} returned undefined.`, 'Return null for "not found".');
    }
    return {
      body: encodeData(name, space.codec ? space.codec.encode(value) : value),
      isAbsent: value === null,
      source: this.#source,
      inner: this.#unwatched === 0 ? [...this.#inner.values()] : undefined,
      innerCurrentAt: this.#innerCurrentAt,
    };
  }

  #context(): LoadContext {
    const context = {
      params: { ...this.#job.read.params },
      [ABORTER]: this.#aborter,
      query: (sql, values) => this.#query(sql, values),
      get: async (family, params, options) => (await this.#getMany(family, [params], options as ReadOptions))[0],
      getMany: (family, params, options) => this.#getMany(family, params, options as ReadOptions),
    } as Omit<LoadContext, "signal">;
    return Object.defineProperty(context, "signal", SIGNAL) as LoadContext;
  }

  async #query(text: string, values: readonly unknown[] = []): Promise<{ rows: unknown[] }> {
    const { startedAt, needed, read } = this.#job;
    if (this.#hasFailed) throw this.#aborter.signal.reason;
    if (typeof text !== "string" || !STARTS_AS_A_READ.test(text)) {
      throw new TidemarkError("BAD_QUERY", "A loader gave ctx.query something other than a read.", "Give it a SELECT.");
    }
    const leftMs = Math.max(1, Math.ceil(startedAt! + read.space.family.loadTimeoutMs - performance.now()));
    const { result, source } = await this.#db.query({ text, values: [...values] }, needed, leftMs);
    if (source !== this.#source) this.#source = "";
    return { rows: result.rows };
  }

  async #getMany(family: string, params: readonly Params[], options: ReadOptions | undefined): Promise<unknown[]> {
    if (this.#hasFailed) throw this.#aborter.signal.reason;
    this.#unwatched++;
    const answers = await this.#permit.lendDuring(() => this.#readInner(family, params, options, this.#job));
    this.#unwatched--;
    for (const { found } of answers) this.#dependOn(found);
    return answers.map(({ value }) => value);
  }

  #dependOn({ cells, currentAt }: Found): void {
    this.#innerCurrentAt = Math.min(this.#innerCurrentAt, currentAt);
    if (!cells) this.#unwatched++;
    for (const cell of cells ?? []) {
      const earlier = this.#inner.get(cell.storeKey);
      if (!earlier) this.#inner.set(cell.storeKey, cell);
      // The loader saw two versions of one key, and at most one of them still stands.
      else if (headOf(earlier.stored) !== headOf(cell.stored)) this.#unwatched++;
    }
  }
}
