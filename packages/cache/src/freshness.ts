import { AsyncLocalStorage } from "node:async_hooks";
import { sharedRun, sleep } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import type { Signal } from "@tidemark/postgres";
import type { Scope, ScopeOptions, Synced, Trace } from "./api.ts";
import { checkScopeOptions, checkTimeout } from "./call-checks.ts";
import { whyNotCurrent } from "./hit-test.ts";
import type { Primary } from "./loading/primary.ts";
import type { Lookup } from "./lookup.ts";
import { formatToken, laterOf, parseToken, type Token, UNREADABLE } from "./token.ts";
import { Trail } from "./trail.ts";

const SYNC_TIMEOUT_MS = 1000;

class RequestScope implements Scope {
  after: Token | undefined;
  bypass = false;
  outer: RequestScope | undefined;
  trail: Trail | undefined;

  get token(): string | undefined {
    return this.after && this.after !== UNREADABLE ? formatToken(this.after) : undefined;
  }
}

/** Read-your-writes: tokens, the scopes that carry them, and waiting for Redis to pass one. */
export class Freshness {
  /** Every read in this process is held to the last `sync`, since the in-process tier may hear of it after Redis. */
  floor: Token | undefined;
  readonly boundMs: number;
  readonly #scopes = new AsyncLocalStorage<RequestScope>();
  readonly #config: Config;
  readonly #primary: Primary;
  readonly #marks: Lookup["marks"] | undefined;
  #floorTimer: NodeJS.Timeout | undefined;

  constructor(config: Config, primary: Primary, lookup: Lookup) {
    const families = [...config.families.values(), ...config.externalFamilies.values()];
    this.#config = config;
    this.#primary = primary;
    this.#marks = config.enabled ? sharedRun(() => lookup.marks()) : undefined;
    this.boundMs = Math.max(...families.map((family) => Math.max(family.maxStalenessMs, family.staleForMs)));
  }

  get scope(): RequestScope | undefined {
    return this.#scopes.getStore();
  }

  run<Result>(options: ScopeOptions, work: (scope: Scope) => Result): Result {
    checkScopeOptions(options);
    const scope = new RequestScope();
    scope.outer = this.scope;
    scope.after = laterOf(scope.outer?.after, parseToken(options.after));
    scope.bypass = options.bypass ?? scope.outer?.bypass ?? false;
    scope.trail = scope.outer?.trail;
    return this.#scopes.run(scope, work, scope);
  }

  trace<Result>(work: (trace: Trace) => Result): Result {
    return this.run({}, () => {
      const scope = this.scope!;
      scope.trail = new Trail(this.#config, this.#primary.clock, scope.trail);
      return work(scope.trail);
    });
  }

  async token(): Promise<string> {
    return this.#carry(await this.#primary.position());
  }

  #carry(token: Token): string {
    for (let scope = this.scope; scope; scope = scope.outer) {
      // Every commit behind an earlier token, sound or forged, finished before this one was taken.
      scope.after = scope.after && scope.after.timeMs < token.timeMs + 1000 ? laterOf(scope.after, token) : token;
    }
    return formatToken(token);
  }

  /** Emits a heartbeat, with a signal if given, and waits for every mark to pass it. */
  async sync(signal?: Signal, timeoutMs: number = SYNC_TIMEOUT_MS): Promise<Synced> {
    checkTimeout(timeoutMs);
    if (!this.#marks) return { token: await this.token(), synced: true };
    const deadline = performance.now() + timeoutMs;
    const position = await (signal ? this.#primary.signal(signal) : this.#primary.heartbeat());
    const synced = await this.#waitFor(position, deadline);
    // Raised any sooner, the floor of a process that syncs all the time would stay ahead of Redis, and nothing would hit.
    this.floor = laterOf(this.floor, position);
    // By then the staleness bound asks for as much.
    this.#floorTimer ??= setTimeout(() => (this.floor = undefined), this.boundMs).unref();
    this.#floorTimer.refresh();
    return { token: this.#carry(position), synced };
  }

  async #waitFor(token: Token, deadline: number): Promise<boolean> {
    for (let waitMs = 1; ; waitMs = Math.min(waitMs * 1.25, 20)) {
      const views = await this.#marks!();
      const now = performance.now();
      const reasons = views.map((view) =>
        whyNotCurrent(view, this.#primary.clock, this.#config.partitions, this.boundMs, token, now),
      );
      if (reasons.every((reason) => reason === undefined)) return true;
      // With Redis or the service down, waiting would only slow the app's writes.
      if (now >= deadline || reasons.some((reason) => reason !== undefined && reason !== "token")) return false;
      await sleep(waitMs);
    }
  }
}
