interface Call {
  reject: ((error: Error) => void) | undefined;
  dueAt: number;
}

/** Gives every call the same time to finish, with one timer for all of them rather than one each. */
export class Deadlines {
  readonly #timeoutMs: number;
  readonly #late: () => Error;
  /**
   * The oldest is first. A call that has ended is blanked: a Map would keep it, and so its reply, in the tables that it
   * has outgrown, until a full collection.
   */
  readonly #waiting: Call[] = [];
  #isArmed = false;

  constructor(timeoutMs: number, late: () => Error) {
    this.#timeoutMs = timeoutMs;
    this.#late = late;
  }

  start(reject: (error: Error) => void): void {
    this.#waiting.push({ reject, dueAt: performance.now() + this.#timeoutMs });
    if (!this.#isArmed) this.#arm(this.#timeoutMs);
  }

  end(reject: (error: Error) => void): void {
    const waiting = this.#waiting;
    const call = waiting.find((each) => each.reject === reject);
    if (call) call.reject = undefined;
    while (waiting.length > 0 && waiting[0]!.reject === undefined) waiting.shift();
  }

  #arm(ms: number): void {
    this.#isArmed = true;
    // A blocked event loop runs timers before it reads sockets: let an answer that has already come in win.
    setTimeout(() => setImmediate(this.#expire, performance.now()), ms).unref();
  }

  readonly #expire = (now: number): void => {
    this.#isArmed = false;
    const waiting = this.#waiting;
    while (waiting.length > 0 && waiting[0]!.dueAt <= now) waiting.shift()!.reject?.(this.#late());
    if (waiting.length > 0) this.#arm(waiting[0]!.dueAt - now);
  };
}
