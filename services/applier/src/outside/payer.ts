import { Bell, ignore, type Logger, retry, sleep } from "@tidemark/common";
import type { Debt, Lane, Outbox } from "@tidemark/store";
import type { Follower } from "./follower.ts";
import type { Target } from "./target.ts";

/** How soon to look again at a family that cannot be dropped until its catalog entry has come. */
const CATALOG_WAIT_MS = 500;
/** A void reaches each partition by itself. Waiting this long for the others makes one sweep of them. */
const GATHER_MS = 100;
/** More than there can be families. */
const ALL_FAMILIES = 10_000;

export interface PayerOptions {
  target: Target;
  outbox: Outbox;
  follower: Follower;
  lane: Lane;
  logger: Logger;
  signal: AbortSignal;
}

/** Pays the debts in one lane of an outbox as they fall due. It holds only a batch or so, however many wait. */
export class Payer {
  readonly #options: PayerOptions;
  readonly #bell: Bell;
  /** When to look at each partition next. One that owes nothing is left out. */
  readonly #lookAt = new Map<number, number>();

  constructor(options: PayerOptions) {
    this.#options = options;
    this.#bell = new Bell(options.signal);
  }

  wake(partition: number): void {
    this.#lookIn(0, partition);
    this.#bell.ring();
  }

  #lookIn(ms: number, partition: number): void {
    const at = performance.now() + ms;
    if (at < (this.#lookAt.get(partition) ?? Infinity)) this.#lookAt.set(partition, at);
  }

  /** It outlasts every error, a refused password too: the target's trouble must not stop Tidemark's own cache. */
  async run(): Promise<void> {
    const { target, logger, signal } = this.#options;
    while (!signal.aborted) {
      await retry({ what: target.what, logger, signal, outlastsAll: true }, async () => {
        const partitions = await this.#due();
        await this.#pay(partitions).catch((error: unknown) => {
          for (const partition of partitions) this.#lookIn(0, partition);
          throw error;
        });
      }).catch(ignore);
    }
  }

  async #due(): Promise<number[]> {
    const { lane, signal } = this.#options;
    while (!signal.aborted) {
      const waitMs = Math.min(...this.#lookAt.values()) - performance.now();
      if (waitMs <= 0) break;
      const timer = waitMs < Infinity ? setTimeout(() => this.#bell.ring(), Math.ceil(waitMs)) : undefined;
      await this.#bell.wait();
      clearTimeout(timer);
    }
    if (lane === "families") await sleep(GATHER_MS, signal);
    const now = performance.now();
    const partitions = [...this.#lookAt].filter(([, at]) => at <= now).map(([partition]) => partition);
    for (const partition of partitions) this.#lookAt.delete(partition);
    return partitions;
  }

  async #pay(partitions: number[]): Promise<void> {
    const { target, outbox, follower, lane, signal } = this.#options;
    const size = target.batch[lane];
    const limit = lane === "families" ? ALL_FAMILIES : Math.ceil(size / partitions.length);
    const take = async (partition: number): Promise<Debt[]> => {
      const { debts, nextMs } = await outbox.take(partition, lane, follower.holder, limit);
      this.#lookIn(nextMs, partition);
      return debts;
    };
    const taken = (await Promise.all(partitions.map(take))).flat();

    const { catalog } = follower;
    // The debts of one whole family, from all partitions, count as one.
    const units = new Map<Debt | string, Debt[]>();
    for (const debt of taken) {
      const { family, partition } = debt;
      const unit = lane === "families" ? family : debt;
      const mustWait = lane === "families" && target.covers(family) && !target.canDrop(family, catalog);
      if (mustWait) this.#lookIn(CATALOG_WAIT_MS, partition);
      else if (!units.get(unit)?.push(debt)) units.set(unit, [debt]);
    }
    for (const waiting = [...units.values()]; waiting.length > 0; ) {
      const debts = waiting.splice(0, size).flat();
      // A family that has left the config is owed nothing.
      const owed = debts.filter(({ family }) => target.covers(family));
      if (owed.length > 0) await target.drop(owed, catalog, signal);
      await outbox.settle(lane, debts, target.delayMsOf);
      for (const { family, partition } of debts) this.#lookIn(target.delayMsOf(family), partition);
    }
  }
}
