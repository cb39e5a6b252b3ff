import type { Tuple } from "@tidemark/key-schema";
import { type Chunk, chunkOf, WalTuple } from "./wal-tuple.ts";

export interface RelationMessage {
  oid: number;
  schema: string;
  name: string;
  columns: { name: string; typeOid: number; isIdentity: boolean }[];
}

/** Where one table's rows go. */
export interface TableSink {
  columnCount: number;
  insert(row: Tuple): void;
  update(old: Tuple | undefined, isWhole: boolean, row: Tuple): void;
  delete(old: Tuple): void;
  truncate(): void;
}

export interface WalSink {
  begin(xid: number): void;
  commit(endLsn: number, timeMs: number): void;
  relation(relation: RelationMessage): void;
  /** Undefined for a table that no family watches. */
  table(oid: number): TableSink | undefined;
  /** A transactional `pg_logical_emit_message`. The content is read only if asked for. */
  message(prefix: string, content: () => string): void;
}

const POSTGRES_EPOCH_MS = Date.UTC(2000, 0, 1);
const code = (char: string): number => char.charCodeAt(0);
const [BEGIN, COMMIT, RELATION, INSERT, UPDATE, DELETE, TRUNCATE, MESSAGE, TYPE, ORIGIN] = [..."BCRIUDTMYO"].map(code);
const [NEW, WHOLE_OLD, OLD_KEY] = [..."NOK"].map(code);

/**
 * Decodes pgoutput, protocol 1, where it lies among other messages. It throws a RangeError on a malformed one.
 * The tuples that it hands over are reused for the next message.
 */
export class Pgoutput {
  readonly #sink: WalSink;
  readonly #old = new WalTuple();
  readonly #row = new WalTuple();
  #chunk = chunkOf(Buffer.alloc(0));
  #at = 0;
  #end = 0;

  constructor(sink: WalSink) {
    this.#sink = sink;
  }

  decode(chunk: Chunk, start: number, end: number): void {
    const sink = this.#sink;
    this.#chunk = chunk;
    this.#at = start;
    this.#end = end;
    const kind = this.#int8();
    if (kind === INSERT || kind === UPDATE || kind === DELETE) this.#change(kind);
    else if (kind === BEGIN) {
      this.#pass(16);
      sink.begin(this.#int32());
    } else if (kind === COMMIT) {
      this.#pass(9);
      sink.commit(this.#int64(), Math.floor(this.#int64() / 1000) + POSTGRES_EPOCH_MS);
    } else if (kind === RELATION) this.#relation();
    else if (kind === TRUNCATE) this.#truncate();
    else if (kind === MESSAGE) this.#message();
    else if (kind !== TYPE && kind !== ORIGIN) throw new RangeError(`pgoutput sent an unknown message (${kind})`);
  }

  #change(kind: number): void {
    const table = this.#sink.table(this.#int32());
    if (!table) return;
    const { bytes } = this.#chunk;
    const isWhole = bytes[this.#at] === WHOLE_OLD;
    const old = isWhole || bytes[this.#at] === OLD_KEY ? this.#tuple(this.#old, table, undefined) : undefined;
    const row = this.#at < this.#end && bytes[this.#at] === NEW ? this.#tuple(this.#row, table, old) : undefined;
    if (this.#at !== this.#end) throw new RangeError("pgoutput sent bytes after a row");
    if (kind === UPDATE && row) table.update(old, isWhole, row);
    else if (kind === INSERT && row && !old) table.insert(row);
    else if (kind === DELETE && old && !row) table.delete(old);
    else throw new RangeError("pgoutput sent a change with the wrong rows");
  }

  #tuple(into: WalTuple, table: TableSink, old: WalTuple | undefined): WalTuple {
    this.#at = into.read(this.#chunk, this.#at + 1, this.#end, table.columnCount, old);
    return into;
  }

  #relation(): void {
    const relation: RelationMessage = { oid: this.#int32(), schema: this.#name(), name: this.#name(), columns: [] };
    this.#pass(1);
    for (let left = this.#chunk.view.getUint16(this.#pass(2)); left > 0; left--) {
      relation.columns.push({ isIdentity: this.#int8() === 1, name: this.#name(), typeOid: this.#int32() });
      this.#pass(4);
    }
    this.#sink.relation(relation);
  }

  #truncate(): void {
    const count = this.#int32();
    this.#pass(1);
    for (let i = 0; i < count; i++) this.#sink.table(this.#int32())?.truncate();
  }

  #message(): void {
    const isTransactional = this.#int8() === 1;
    this.#pass(8);
    const prefix = this.#name();
    const start = this.#pass(this.#int32());
    if (isTransactional) this.#sink.message(prefix, () => this.#chunk.bytes.toString("utf8", start, this.#at));
  }

  /** Moves past some bytes, and returns where they start. */
  #pass(bytes: number): number {
    const start = this.#at;
    this.#at += bytes;
    if (this.#at > this.#end) throw new RangeError("pgoutput sent a message that is cut short");
    return start;
  }

  #name(): string {
    const { bytes } = this.#chunk;
    const end = bytes.indexOf(0, this.#at);
    return bytes.toString("utf8", this.#pass(end < 0 ? Infinity : end + 1 - this.#at), end);
  }

  #int8(): number {
    return this.#chunk.view.getUint8(this.#pass(1));
  }

  #int32(): number {
    return this.#chunk.view.getUint32(this.#pass(4));
  }

  #int64(): number {
    const high = this.#int32();
    if (high >= 2 ** 21) throw new RangeError("pgoutput sent a position or time beyond 2^53");
    return high * 2 ** 32 + this.#int32();
  }
}
