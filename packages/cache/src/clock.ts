import type { Position } from "@tidemark/postgres";

/** How fast Postgres's clock may gain on ours. */
const DRIFT = 0.001;

/** The engine's own copy of a text. Two of those are compared by address, and the hit test compares sources. */
export function interned(text: string): string {
  return Object.keys({ [text]: true })[0]!;
}

/**
 * Which database this client reads, and what time it is there. The app's wall clock plays no part: Postgres's time is
 * tracked as an offset from `performance.now()`, and errs towards making marks look older.
 */
export class Clock {
  source = "";
  /** Postgres's time minus `performance.now()`. */
  offsetMs: number = performance.timeOrigin;
  /** The least that the offset can be, for showing that something happened after a time in Postgres. */
  leastOffsetMs = -Infinity;
  /** When `source` was last seen to be so, on the monotonic clock. */
  confirmedAt = -Infinity;

  observe({ source, timeMs }: Position, sentAt: number): void {
    if (sentAt < this.confirmedAt) return;
    const [least, most] = [timeMs - 1 - performance.now(), timeMs - sentAt];
    // One slow answer must not spoil a good estimate that it does not contradict.
    const kept = this.offsetMs + (sentAt - this.confirmedAt) * DRIFT;
    this.offsetMs = source === this.source && kept >= least ? Math.min(kept, most) : most;
    this.leastOffsetMs = least;
    this.source = interned(source);
    this.confirmedAt = sentAt;
  }
}
