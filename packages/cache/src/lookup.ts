import { codeOf } from "@tidemark/common";
import { type Presence, type Probe, parseEpochs, type Store, type Swap } from "@tidemark/store";
import { Breaker } from "./breaker.ts";
import { View } from "./hit-test.ts";
import type { Cell } from "./keyspace.ts";

/** More keys than this in one command would hold Redis up for others. */
const KEYS_PER_COMMAND = 1000;
const TIMEOUTS_TO_OPEN = 2;

/** A script's work on one key. The rest is filled in, unless Redis does not answer. */
interface Scripted<Result> {
  partition: number;
  result?: Result;
  /** The partition in the same instant. */
  view?: View;
}

/** Its result is true, or the head that stood in the way. */
export type Swapping = Swap & Scripted<true | string>;
export type Probing = Probe & Scripted<Presence>;

/** The client's traffic to Redis. Calls never reject: what Redis does not answer stays unknown. */
export class Lookup {
  readonly #store: Store;
  readonly #onError: (error: unknown) => void;
  readonly #views: (View | undefined)[] = [];
  readonly #breakers: Breaker[] = [];
  readonly #swaps: Swapping[] = [];
  readonly #waiting: (() => void)[] = [];

  constructor(store: Store, onError: (error: unknown) => void) {
    this.#store = store;
    this.#onError = onError;
  }

  /** Reads each cell along with its partition's mark, in one MGET per shard. */
  look(cells: Cell[]): Promise<unknown> {
    return this.#inGroups(cells, this.#mget);
  }

  readonly #mget = async (cells: Cell[]): Promise<void> => {
    const { marks, epochs } = this.#store.layout;
    const partitions = partitionsOf(cells);
    const keys = partitions.map((partition) => marks[partition]!);
    for (const cell of cells) keys.push(cell.storeKey);
    const reply = await this.#store.read(keys);
    const views = this.#see(partitions, reply);
    const unknown = partitions.filter((partition) => views[partition]!.mark && !views[partition]!.epochs);
    if (unknown.length > 0) {
      const texts = await this.#store.read(unknown.map((partition) => epochs[partition]!));
      for (const [i, partition] of unknown.entries()) {
        const view = views[partition]!;
        view.epochs ??= parseEpochs(texts[i], view.mark);
        const latest = this.#views[partition]!;
        if (latest.mark?.revision === view.epochs?.revision) latest.epochs = view.epochs;
      }
    }
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i]!;
      cell.stored = reply[partitions.length + i]!;
      cell.view = views[cell.partition];
    }
  };

  /** Every partition's present mark. */
  async marks(): Promise<(View | undefined)[]> {
    const all = this.#store.layout.marks.map((key, partition) => ({
      key,
      partition,
      view: undefined as View | undefined,
    }));
    await this.#inGroups(all, async (group) => {
      const views = this.#see(partitionsOf(group), await this.#store.read(group.map(({ key }) => key)));
      for (const each of group) each.view = views[each.partition];
    });
    return all.map(({ view }) => view);
  }

  /** The partition as it was last seen. */
  lastView(partition: number): View | undefined {
    return this.#views[partition];
  }

  /** All swaps of one event-loop turn share one script call per shard. */
  swap(swaps: Swapping[], done: () => void): void {
    for (const swap of swaps) this.#swaps.push(swap);
    if (this.#waiting.push(done) === 1) setImmediate(this.flush);
  }

  /** Sends the swaps so far, and settles once their callers have been told. */
  readonly flush = async (): Promise<void> => {
    const waiting = this.#waiting.splice(0);
    await this.#script(this.#swaps.splice(0), (group, markKeys) => this.#store.swap(group, markKeys));
    for (const done of waiting) done();
  };

  probe(probes: Probing[]): Promise<unknown> {
    return this.#script(probes, (group, markKeys) => this.#store.probe(group, markKeys));
  }

  #script<Result, Item extends Scripted<Result>>(
    items: Item[],
    run: (group: Item[], markKeys: string[]) => Promise<{ results: Result[]; marks: string[] }>,
  ): Promise<unknown> {
    return this.#inGroups(items, async (group) => {
      const partitions = partitionsOf(group);
      const markKeys = partitions.map((partition) => this.#store.layout.marks[partition]!);
      const { results, marks } = await run(group, markKeys);
      const views = this.#see(partitions, marks);
      for (let i = 0; i < group.length; i++) {
        const item = group[i]!;
        item.result = results[i];
        item.view = views[item.partition];
      }
    });
  }

  #see(partitions: number[], marks: (string | null)[]): View[] {
    const views: View[] = [];
    for (let i = 0; i < partitions.length; i++) {
      const partition = partitions[i]!;
      let view = this.#views[partition];
      if (view === undefined || view.text !== marks[i]) view = this.#views[partition] = new View(marks[i]!, view);
      views[partition] = view;
    }
    return views;
  }

  #inGroups<Item extends { partition: number }>(
    items: Item[],
    send: (group: Item[]) => Promise<void>,
  ): Promise<unknown> {
    const open: Item[][] = [];
    const sent: Promise<void>[] = [];
    for (const item of items) {
      const shard = this.#store.shardOf(item.partition);
      open[shard] ??= [];
      if (open[shard].push(item) === KEYS_PER_COMMAND) sent.push(this.#guarded(shard, open[shard].splice(0), send));
    }
    open.forEach((group, shard) => {
      if (group.length > 0) sent.push(this.#guarded(shard, group, send));
    });
    return sent.length === 1 ? sent[0]! : Promise.all(sent);
  }

  async #guarded<Item>(shard: number, group: Item[], send: (group: Item[]) => Promise<void>): Promise<void> {
    this.#breakers[shard] ??= new Breaker(TIMEOUTS_TO_OPEN);
    const breaker = this.#breakers[shard];
    if (!breaker.allows()) return;
    try {
      await send(group);
      breaker.succeeded();
    } catch (error) {
      // Other failures cost no wait, so there is none to spare.
      if (codeOf(error) === "TIMEOUT") breaker.failed();
      this.#onError(error);
    }
  }
}

function partitionsOf(items: { partition: number }[]): number[] {
  const partitions: number[] = [];
  const isListed: boolean[] = [];
  for (const { partition } of items) {
    if (isListed[partition]) continue;
    isListed[partition] = true;
    partitions.push(partition);
  }
  return partitions;
}
