/** Past this, a few more milliseconds matter less than catching up. */
const BEHIND_MS = 50;

/** Tells a backlog from live traffic, by the age of the last commit received. It only ever affects pacing. */
export class Lag {
  /** Postgres's time minus `performance.now()`. */
  #offsetMs = performance.timeOrigin;
  #committedAtMs = Infinity;

  observeClock(postgresTimeMs: number): void {
    this.#offsetMs = postgresTimeMs - performance.now();
  }

  observeCommit(timeMs: number): void {
    this.#committedAtMs = timeMs;
  }

  /** Postgres has sent all that it has. */
  observeEnd(): void {
    this.#committedAtMs = Infinity;
  }

  get isBehind(): boolean {
    return performance.now() + this.#offsetMs - this.#committedAtMs > BEHIND_MS;
  }
}
