import { sourceOf } from "@tidemark/log";
import { type Epochs, type Mark, parseMark } from "@tidemark/store";
import { Clock, interned } from "./clock.ts";
import type { Token } from "./token.ts";

export { Clock };

/** Why a read cannot use the cache, and what it means to an operator. */
export const BYPASS_REASONS = {
  asked: "the caller asked for Postgres",
  disabled: "the cache is switched off with enabled: false",
  ambiguousKey: "the key holds letters whose case depends on the server's locale",
  token: "the cache has not caught up with the caller's token yet",
  redisDown: "Redis is not answering",
  noMark: "Redis has no mark; check that `tidemark run` is up, with this namespace and partition count",
  partitions: "the service uses another partition count; give it and the app the same config",
  postgresUnseen: "this client has not reached Postgres within maxStaleness, so it cannot tell the marks' age",
  otherDatabase:
    "the marks come from another database, or from before a restart; point the reader and the app at the same one",
  stale: "the last heartbeat in Redis is older than maxStaleness; run `tidemark status`",
  untracked: "the service does not track this definition of the family; give it this config and restart it",
} as const;

export type BypassReason = keyof typeof BYPASS_REASONS;

/** One partition at one moment. */
export class View {
  readonly text: string | null;
  readonly mark: Mark | undefined;
  readonly source: string;
  epochs: Epochs | undefined;

  constructor(text: string | null, earlier?: View) {
    this.text = text;
    this.mark = parseMark(text);
    this.source =
      this.mark && this.mark.stream === earlier?.mark?.stream
        ? earlier.source
        : interned(this.mark ? sourceOf(this.mark.stream) : "");
    this.epochs = earlier?.epochs?.revision === this.mark?.revision ? earlier?.epochs : undefined;
  }
}

/** The clocks of an old primary and a new one may differ by this much. */
const FAILOVER_SKEW_MS = 5000;
/** A mark from further in the future than this shows that Postgres's clock was set back, and has no known age. */
const FUTURE_MS = 1000;

/** Every commit that finished before this moment, on the monotonic clock, is behind the mark. */
export function currentAt(mark: Mark, clock: Clock): number {
  return Math.min(mark.verifiedAtMs - clock.offsetMs, clock.confirmedAt);
}

/**
 * G3. The heartbeat must lie strictly after the token, so that its catalog check was made after the token was taken.
 * LSNs mean nothing across a failover or a crash, so any token is also passed by time.
 */
function hasPassed(view: View, token: Token, clock: Clock): boolean {
  const mark = view.mark!;
  if (view.source === token.source && mark.verified > token.lsn) return true;
  return currentAt(mark, clock) + clock.offsetMs > token.timeMs + FAILOVER_SKEW_MS;
}

/** The hit test, for both tiers: undefined if the partition can show that it is current. Epochs are checked apart. */
export function whyNotCurrent(
  view: View | undefined,
  clock: Clock,
  partitions: number,
  boundMs: number,
  token: Token | undefined,
  now: number,
): BypassReason | undefined {
  if (view === undefined) return "redisDown";
  const { mark } = view;
  if (mark === undefined) return "noMark";
  if (mark.partitions !== partitions) return "partitions";
  if (now - clock.confirmedAt >= boundMs) return "postgresUnseen";
  if (view.source !== clock.source) return "otherDatabase";
  // G2.
  const ageMs = now + clock.offsetMs - mark.verifiedAtMs;
  if (ageMs >= boundMs || ageMs < -FUTURE_MS) return "stale";
  return token === undefined || hasPassed(view, token, clock) ? undefined : "token";
}
