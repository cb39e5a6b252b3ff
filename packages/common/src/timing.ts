import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { ignore } from "./errors.ts";

/** Waits, and returns early without an error once `signal` aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return delay(ms, undefined, { signal }).catch(ignore);
}

/** Settles as `work` does, or rejects with `late()` after `ms`. The work itself goes on. */
export function within<T>(ms: number, work: PromiseLike<T>, late: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    // A blocked event loop runs timers before it reads sockets: let an answer that has already come in win.
    const timer = setTimeout(() => setImmediate(() => reject(late())), ms);
    work.then(
      (value) => {
        clearTimeout(timer);
        resolve(value);
      },
      (error: unknown) => {
        clearTimeout(timer);
        reject(error);
      },
    );
  });
}

/** Settles as `work` does, or rejects with the signal's reason. The work itself goes on. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Runs `work` with a controller of its own, which aborts with `parent` and when the work ends. */
export async function withAbort<T>(parent: AbortSignal, work: (scope: AbortController) => Promise<T>): Promise<T> {
  const scope = new AbortController();
  // Each partition may wait on it at once, and Node would take more than ten for a leak.
  setMaxListeners(0, scope.signal);
  const forward = (): void => scope.abort(parent.reason);
  if (parent.aborted) forward();
  parent.addEventListener("abort", forward);
  try {
    return await work(scope);
  } finally {
    parent.removeEventListener("abort", forward);
    scope.abort();
  }
}

/** Lets one loop sleep until there is work. A ring with nobody waiting is kept for the next wait. */
export class Bell {
  #rung = false;
  #wake: (() => void) | undefined;

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.ring(), { once: true });
  }

  ring(): void {
    this.#rung = true;
    this.#wake?.();
    this.#wake = undefined;
  }

  async wait(): Promise<void> {
    if (!this.#rung) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#rung = false;
  }
}

/** Collects the items added in one event-loop turn and hands them over together. */
export function perTurn<T>(flush: (items: T[]) => void): (item: T) => void {
  let items: T[] = [];
  const run = (): void => {
    const taken = items;
    items = [];
    flush(taken);
  };
  return (item) => {
    if (items.push(item) === 1) setImmediate(run);
  };
}

/** Lets callers share one run of `work`, always one that starts after their call. */
export function sharedRun<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      const result = work();
      running = result.catch(ignore);
      return result;
    });
    return next;
  };
}
