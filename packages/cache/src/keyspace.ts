import { Histogram } from "@tidemark/common";
import { type Codec, type Family, partitionOf } from "@tidemark/key-schema";
import { type Epochs, type Layout, ROWS } from "@tidemark/store";
import type { Loader } from "./api.ts";
import { Coldness } from "./coldness.ts";
import type { BoundedMap } from "./eviction/index.ts";
import type { View } from "./hit-test.ts";
import type { LocalEntry } from "./local-tier.ts";
import type { Overlay } from "./read.ts";
import { Counters } from "./stats.ts";
import { decodeData } from "./values/data.ts";
import { RowDecoder } from "./values/rows.ts";

/** One key in Redis, and what the last look found there. */
export class Cell {
  constructor(
    readonly space: Keyspace,
    readonly key: string,
    readonly partition: number,
    readonly storeKey: string,
    public stored: string | null,
    /** The partition in the same instant. Undefined if Redis did not answer. */
    public view: View | undefined,
  ) {}
}

/** The same key at another moment. */
export function cellAs({ space, key, partition, storeKey }: Cell, stored: string | null, view: View | undefined): Cell {
  return new Cell(space, key, partition, storeKey, stored, view);
}

/** The epoch under which the cell's family counted when the cell was read. */
export function epochOf(cell: Cell): string | undefined {
  return cell.space.epochUnder(cell.view?.epochs);
}

/** A family as one client uses it: where its keys are, and how its values are read. */
export class Keyspace {
  readonly family: Family;
  readonly counters: Counters = new Counters();
  /** How old the answers from the cache were, and how long loads took. */
  readonly ages: Histogram = new Histogram();
  readonly loadTimes: Histogram = new Histogram();
  readonly coldness: Coldness = new Coldness();
  readonly hasFilter: boolean;
  readonly loader: Loader | undefined;
  readonly codec: Codec<unknown> | undefined;
  /** A moving average. */
  loadMs = 0;
  /** Its entries in the in-process tier, if it has one. */
  local: BoundedMap<LocalEntry> | undefined = undefined;
  /** Set for a write-behind family. */
  overlay: Overlay | undefined = undefined;
  readonly #prefixes: string[];
  #rows: RowDecoder | undefined;
  #lastEpochs: Epochs | undefined;
  #lastEpoch: string | undefined;

  constructor(family: Family, layout: Layout, loader: Loader | undefined, codec: Codec | undefined) {
    this.family = family;
    this.hasFilter = family.kind === "row" && family.filter;
    this.loader = loader;
    this.codec = (codec ?? (family.kind === "query" ? family.codec : undefined)) as Codec<unknown> | undefined;
    this.#prefixes = layout.marks.map((_, partition) => layout.prefix(partition, family.id));
  }

  epochUnder(epochs: Epochs | undefined): string | undefined {
    if (epochs !== this.#lastEpochs) {
      this.#lastEpochs = epochs;
      this.#lastEpoch = epochs?.families[this.family.id]?.epoch;
    }
    return this.#lastEpoch;
  }

  cell(key: string): Cell {
    const partition = partitionOf(this.family, key, this.#prefixes.length);
    return new Cell(this, key, partition, this.#prefixes[partition] + key, null, undefined);
  }

  /** G5. Every answer, whether loaded, pushed or cached, is decoded from its stored form. Throws if that is malformed. */
  decode(text: string, at: number): unknown {
    const { family } = this;
    if (family.kind === "query" && family.sql === undefined) {
      const data = decodeData(text, at);
      return this.codec ? this.codec.decode(data) : data;
    }
    if (this.#rows === undefined || text.slice(at, at + this.#rows.header.length) !== this.#rows.header) {
      if (text[at] !== ROWS) throw new RangeError("the entry does not hold rows");
      this.#rows = new RowDecoder(text, at);
    }
    return family.kind === "row" ? this.#rows.only(text, at) : this.#rows.decode(text, at);
  }
}
