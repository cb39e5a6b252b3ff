import type { Config } from "@tidemark/key-schema";
import { bodyAt, dependenciesOf, ENTRY, epochIn, expiresAtOf, headOf, stands } from "@tidemark/store";
import type { Clock } from "./clock.ts";
import { type BypassReason, currentAt, whyNotCurrent } from "./hit-test.ts";
import { type Cell, epochOf, type Keyspace } from "./keyspace.ts";
import { Found, type Read } from "./read.ts";

/** "more" asks for another look, at the cells that the entry turned out to depend on. */
export type Verdict = Found | "miss" | "bypass" | "more";

/** Decides whether what a look found is a hit. */
export class Judge {
  readonly #clock: Clock;
  readonly #partitions: number;
  /** G7. Memcached keeps time in whole seconds, so an entry may outlive its TTL there. */
  readonly #checksExpiry: boolean;
  readonly #spaces: Map<string, Keyspace>;

  constructor(spaces: Iterable<Keyspace>, clock: Clock, { partitions, store }: Pick<Config, "partitions" | "store">) {
    this.#checksExpiry = store === "memcached";
    this.#clock = clock;
    this.#partitions = partitions;
    this.#spaces = new Map([...spaces].map((space) => [space.family.id, space]));
  }

  #whyNot(cell: Cell, read: Read, now: number): BypassReason | undefined {
    const boundMs = Math.min(read.boundMs, cell.space.family.maxStalenessMs);
    const reason = whyNotCurrent(cell.view, this.#clock, this.#partitions, boundMs, read.demand.token, now);
    return reason ?? (epochOf(cell) === undefined ? "untracked" : undefined);
  }

  /** On "bypass" it sets the read's reason. */
  verdict(read: Read, now: number): Verdict {
    const { cells } = read;
    const entry = cells[0]!;
    const own = 1 + read.space.family.stamps.length;
    for (let i = 0; i < own; i++) {
      read.bypass = this.#whyNot(cells[i]!, read, now);
      if (read.bypass !== undefined) return "bypass";
    }
    const { stored } = entry;
    if (!stands(stored, ENTRY, epochOf(entry)!)) return "miss";
    if (this.#checksExpiry && now + this.#clock.offsetMs >= expiresAtOf(stored)) return "miss";
    const dependencies = dependenciesOf(stored);
    if (dependencies === undefined || dependencies.length < own - 1) return "miss";

    let oldest = currentAt(entry.view!.mark!, this.#clock);
    for (let i = 0; i < dependencies.length; i++) {
      const [family, key, head] = dependencies[i]!;
      const cell = cells[i + 1];
      if (i + 1 >= read.seen) {
        const space = this.#spaces.get(family);
        if (space === undefined) return "miss";
        cells.push(space.cell(key));
      } else if (cell!.stored === null || headOf(cell!.stored) !== head || epochIn(head) !== epochOf(cell!))
        return "miss";
      else if (this.#whyNot(cell!, read, now) !== undefined) return "miss";
      else oldest = Math.min(oldest, currentAt(cell!.view!.mark!, this.#clock));
    }
    return cells.length > read.seen ? "more" : new Found(stored, bodyAt(stored), oldest, cells);
  }
}
