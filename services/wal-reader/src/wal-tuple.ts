import { copyField, type Tuple } from "@tidemark/key-schema";

/** Postgres's limit. */
const MAX_COLUMNS = 1600;
/** In place of a length. */
const NULL = -1;
const LEFT_OUT = -2;
const KINDS = { text: 0x74, null: 0x6e, unchanged: 0x75 };
const ENCODED_NULL = 0x5c4e;
const TAB = 9;
const NEWLINE = 10;
/** Up to this length, a call into Node costs more than a loop. */
const SHORT_TEXT = 10;
/** Lines are cut from slabs, since memory of its own would cost each one more than writing it does. */
const SLAB_BYTES = 64 << 10;

/** Some bytes of the stream, and a view of the same bytes. */
export interface Chunk {
  bytes: Buffer;
  view: DataView;
}

export function chunkOf(bytes: Buffer): Chunk {
  return { bytes, view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) };
}

/** A streamed row, left where it lies in its message. It is good until the next `read`, and its lines for ever. */
export class WalTuple implements Tuple {
  readonly #starts = new Int32Array(MAX_COLUMNS);
  readonly #lengths = new Int32Array(MAX_COLUMNS);
  #chunk = chunkOf(Buffer.alloc(0));
  #slab: ArrayBufferLike = new ArrayBuffer(0);
  #slabView = new DataView(this.#slab);
  #slabUsed = 0;
  #slabBytes = 0;

  /** Finds the columns of the TupleData at `start`, and returns where it ends. */
  read(chunk: Chunk, start: number, end: number, columnCount: number, old: WalTuple | undefined): number {
    const { view } = chunk;
    if (view.getUint16(start) !== columnCount)
      throw new RangeError("pgoutput sent a row that does not match its table");
    this.#chunk = chunk;
    let at = start + 2;
    for (let i = 0; i < columnCount; i++) {
      const kind = view.getUint8(at++);
      if (kind === KINDS.text) {
        const length = view.getUint32(at);
        this.#starts[i] = at + 4;
        this.#lengths[i] = length;
        at += 4 + length;
      } else if (kind === KINDS.null) this.#lengths[i] = NULL;
      else if (kind !== KINDS.unchanged) throw new RangeError(`pgoutput sent an unknown kind of value (${kind})`);
      // An unchanged TOAST value is left out. It is never NULL, so a NULL in the old row means "not in the identity".
      else if (old && old.#lengths[i]! >= 0) {
        this.#starts[i] = old.#starts[i]!;
        this.#lengths[i] = old.#lengths[i]!;
      } else this.#lengths[i] = LEFT_OUT;
      if (at > end) throw new RangeError("pgoutput sent a row that is cut short");
    }
    return at;
  }

  text(column: number): string | null | undefined {
    const length = this.#lengths[column] ?? LEFT_OUT;
    if (length < 0) return length === NULL ? null : undefined;
    const { bytes } = this.#chunk;
    const start = this.#starts[column]!;
    let ascii = "";
    if (length <= SHORT_TEXT) {
      for (let i = start; i < start + length && bytes[i]! < 0x80; i++) ascii += String.fromCharCode(bytes[i]!);
    }
    return ascii.length === length ? ascii : bytes.toString("utf8", start, start + length);
  }

  line(columns: readonly number[]): Uint8Array | undefined {
    let mostBytes = 0;
    for (let i = 0; i < columns.length; i++) {
      const length = this.#lengths[columns[i]!]!;
      if (length === LEFT_OUT) return undefined;
      mostBytes += length === NULL ? 3 : 2 * length + 1;
    }
    if (this.#slabUsed + mostBytes > this.#slabBytes) this.#newSlab(Math.max(SLAB_BYTES, mostBytes));
    const to = this.#slabView;
    const lineStart = this.#slabUsed;
    let at = lineStart;
    for (let i = 0; i < columns.length; i++) {
      const start = this.#starts[columns[i]!]!;
      const length = this.#lengths[columns[i]!]!;
      if (length === NULL) to.setUint16(at, ENCODED_NULL);
      at = length === NULL ? at + 2 : copyField(this.#chunk.view, start, start + length, to, at);
      to.setUint8(at++, i === columns.length - 1 ? NEWLINE : TAB);
    }
    this.#slabUsed = at;
    return new Uint8Array(this.#slab, lineStart, at - lineStart);
  }

  #newSlab(bytes: number): void {
    this.#slab = Buffer.allocUnsafeSlow(bytes).buffer;
    this.#slabView = new DataView(this.#slab);
    this.#slabBytes = bytes;
    this.#slabUsed = 0;
  }
}
