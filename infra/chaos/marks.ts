import type { Sighting } from "./history.ts";

export interface SeenMark {
  applied: number;
  verified: number;
  verifiedAtMs: number;
  /** Stream and revision. It changes with every void and every replay. */
  era: string;
}

/** The product's own parser is not used, on purpose. */
export function parseSeenMark(text: string): SeenMark {
  const [, stream, , , applied, verified, verifiedAtMs, revision] = text.split(" ");
  return {
    applied: Number(applied),
    verified: Number(verified),
    verifiedAtMs: Number(verifiedAtMs),
    era: `${stream} ${revision}`,
  };
}

/** Every partition's mark, or undefined if one has none. */
export function marksOf(sighting: Sighting | undefined): SeenMark[] | undefined {
  return !sighting || sighting.marks.includes(null) ? undefined : sighting.marks.map((text) => parseSeenMark(text!));
}

/**
 * The positions that every mark stood at, or beyond, all the way from one sighting to the other. Marks may go back
 * only when Redis restarts or a new era begins, and then nothing is known.
 */
export function floorBetween(
  before: Sighting | undefined,
  after: Sighting | undefined,
): { applied: number; verified: number } | undefined {
  const [first, last] = [marksOf(before), marksOf(after)];
  if (!first || !last || before!.connection !== after!.connection) return undefined;
  if (first.some(({ era }, partition) => era !== last[partition]!.era)) return undefined;
  return {
    applied: Math.min(...first.map(({ applied }) => applied)),
    verified: Math.min(...first.map(({ verified }) => verified)),
  };
}
