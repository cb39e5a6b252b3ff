import { KEYS, keysOn, PROBES } from "./app.ts";
import type { Batch } from "./history.ts";
import { marksOf } from "./marks.ts";
import type { StoreName } from "./stores.ts";

/** Tells when hits have resumed: in every client, for every family, in its nearest tier, and under new marks. */
export class Recovery {
  /** For each client and family: the latest time that a hit was current at. */
  readonly #currentAt: Record<string, number>[];
  /** The wall-clock time of the oldest partition's heartbeat. */
  #verifiedAtMs = 0;

  readonly #wantedTiers: string[];

  constructor(clients: number, store: StoreName) {
    const keys = keysOn(store);
    this.#wantedTiers = PROBES.map(({ family }) => ("local" in keys[family]! ? "local" : "redis"));
    this.#currentAt = Array.from({ length: clients }, () =>
      Object.fromEntries(Object.keys(KEYS).map((family) => [family, 0])),
    );
  }

  see({ client, startedAt, reads, after }: Batch): void {
    const currentAt = this.#currentAt[client]!;
    for (const [, probe, source, ageMs] of reads) {
      const { family } = PROBES[probe]!;
      if (source === this.#wantedTiers[probe]) {
        currentAt[family] = Math.max(currentAt[family]!, startedAt - ageMs);
      }
    }
    const marks = marksOf(after);
    if (marks) this.#verifiedAtMs = Math.min(...marks.map(({ verifiedAtMs }) => verifiedAtMs));
  }

  /** What has not resumed since a moment, which is given on both clocks. */
  missing(since: number, sinceWallMs: number): string[] {
    const families = this.#currentAt.flatMap((currentAt, client) =>
      Object.keys(currentAt).flatMap((family) => (currentAt[family]! > since ? [] : `${family} in client ${client}`)),
    );
    return this.#verifiedAtMs > sinceWallMs ? families : ["the marks", ...families];
  }
}
