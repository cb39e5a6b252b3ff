import { type Chunk, chunkOf } from "./wal-tuple.ts";

/** A message's kind and length. */
const HEADER_BYTES = 5;
const COPY_DATA = 0x64;
const WAL_DATA = 0x77;
/** The kind, two positions and a time. */
const WAL_HEADER_BYTES = 25;

export interface CopySink {
  /** One message of the output plugin. */
  wal(chunk: Chunk, start: number, end: number): void;
  /** Postgres sends one when it has run out of WAL, and now and then besides. */
  keepalive(): void;
  /** A whole message that is not part of the copy, such as an error. */
  other(message: Buffer): void;
}

/** Splits what a replication socket reads into messages. Only one that spans two reads is copied. */
export class CopyStream {
  readonly #sink: CopySink;
  /** The start of a message, or of its header, whose rest is still to come. */
  #partial: Buffer | undefined;
  #filled = 0;

  constructor(sink: CopySink) {
    this.#sink = sink;
  }

  push(bytes: Buffer): void {
    let at = 0;
    while (this.#partial) {
      const partial = this.#partial;
      const copied = bytes.copy(partial, this.#filled, at);
      at += copied;
      this.#filled += copied;
      if (this.#filled < partial.length) return;
      this.#partial = undefined;
      this.#walk(partial, 0);
    }
    this.#walk(bytes, at);
  }

  #walk(bytes: Buffer, from: number): void {
    const chunk = chunkOf(bytes);
    const { length } = bytes;
    for (let at = from; at < length; ) {
      const size = at + HEADER_BYTES > length ? HEADER_BYTES : 1 + chunk.view.getUint32(at + 1);
      const end = at + size;
      if (size < HEADER_BYTES) throw new RangeError("Postgres sent a message shorter than its header");
      if (end > length) {
        this.#partial = Buffer.allocUnsafe(size);
        this.#filled = bytes.copy(this.#partial, 0, at);
        return;
      }
      if (bytes[at] !== COPY_DATA) this.#sink.other(bytes.subarray(at, end));
      else if (bytes[at + HEADER_BYTES] === WAL_DATA) this.#sink.wal(chunk, at + HEADER_BYTES + WAL_HEADER_BYTES, end);
      else this.#sink.keepalive();
      at = end;
    }
  }
}
