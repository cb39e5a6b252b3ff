const COLD_FROM = 192;
const HIGHEST = 256;
/** A key that turns out to be there costs a cold family a round trip, so it outweighs this many that were not. */
const PRESENT_WEIGHT = 8;

/** Whether nearly all of a family's latest reads found no key in Redis, as in a scan or after a flush. */
export class Coldness {
  #score = 0;

  get isCold(): boolean {
    return this.#score >= COLD_FROM;
  }

  observe(isMissing: boolean): void {
    this.#score = isMissing ? Math.min(HIGHEST, this.#score + 1) : Math.max(0, this.#score - PRESENT_WEIGHT);
  }
}
