import { Dice } from "./dice.ts";

/** One fault, perhaps in the shadow of another that begins before it and ends after it. */
export interface Episode {
  fault: string;
  during: string | undefined;
  holdMs: number;
  /** Seeds the choices that the faults make. */
  seed: number;
}

/** Faults that leave the servers up, so that another can be done to them meanwhile. */
const SHADOWS = /^(reader\.freeze|applier\.freeze|service\..*|replica\.pause)$/;
const SHADOWED = /^(postgres|redis|memcached|data|ddl|client|kafka)\./;

/** Deals every kind once, in a random order, and then again. The same seed and kinds give the same episodes. */
export function* schedule(seed: number, kinds: readonly string[]): Generator<Episode, never> {
  const dice = new Dice(seed);
  const shadows = kinds.filter((kind) => SHADOWS.test(kind));
  for (;;) {
    for (const fault of dice.shuffled(kinds)) {
      const during = SHADOWED.test(fault) && dice.oneIn(2) ? dice.pick(shadows) : undefined;
      // A third of them outlast maxStaleness.
      const holdMs = dice.oneIn(3) ? dice.between(3500, 5000) : dice.between(200, 2000);
      yield { fault, during, holdMs, seed: dice.seed() };
    }
  }
}
