import slotOf from "cluster-key-slot";

const SLOTS = 16_384;

/** `p.n`, with the lowest n whose Cluster slot lies in the partition's even share of the slots. */
function tagOf(partition: number, partitions: number): string {
  for (let n = 0; ; n++) {
    const tag = `${partition}.${n}`;
    if (Math.floor((slotOf(tag) * partitions) / SLOTS) === partition) return tag;
  }
}

/** Where everything stands in Redis. A partition's keys share a hash tag, so one script may touch them all. */
export class Layout {
  readonly partitions: number;
  readonly channel: string;
  /** What every key of the namespace starts with, whatever the partition count was. */
  readonly start: string;
  readonly reports: string;
  readonly marks: string[];
  readonly epochs: string[];
  readonly #prefixes: string[];

  constructor(namespace: string, partitions: number) {
    this.partitions = partitions;
    this.channel = `tidemark:${namespace}:notices`;
    this.start = `tidemark:${namespace}:{`;
    this.reports = `tidemark:${namespace}:{reports}`;
    this.#prefixes = Array.from({ length: partitions }, (_, p) => `tidemark:${namespace}:{${tagOf(p, partitions)}}:`);
    this.marks = this.#prefixes.map((prefix) => `${prefix}mark`);
    this.epochs = this.#prefixes.map((prefix) => `${prefix}epochs`);
  }

  /** NaN for a key of no partition. */
  partitionOf(key: string): number {
    return Number.parseInt(key.slice(this.start.length, this.start.length + 4), 10);
  }

  /** What stands before the keys of a family's entries and stamps. */
  prefix(partition: number, familyId: string): string {
    return `${this.#prefixes[partition]}${familyId}:`;
  }
}
