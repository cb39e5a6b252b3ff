/// <reference path="./kafkajs-internals.d.ts" />
import Encoder from "kafkajs/src/protocol/encoder.js";

const SLACK_BYTES = 64;
/** Below this, a copy costs less than keeping track of a part. */
const LARGE_BYTES = 1024;
const NOTHING = Buffer.alloc(0);

interface Lean extends Encoder {
  /** What stands before the bytes in `buf`. */
  parts?: Buffer[] | undefined;
}

/**
 * Changes how kafkajs's encoder holds bytes, and not what it writes. A request nests nine encoders around each message,
 * and each took zeroed memory of its own and copied all that was inside. Large parts are now listed, and joined on demand.
 */
export function thinEncoder(): void {
  const { writeBufferInternal: copyIn, writeBytes } = Encoder.prototype;
  // Only the constructor still asks this, for its first buffer.
  Encoder.nextPowerOfTwo = (): number => 0;
  const methods: ThisType<Lean> & Partial<Encoder> = {
    /** Only bytes that were written are ever read, so they can come from Node's pool. */
    ensureAvailable(length) {
      const { buf, offset } = this;
      if (offset + length <= buf.length) return;
      this.buf = Buffer.allocUnsafe(Math.max(2 * buf.length, offset + length + SLACK_BYTES));
      if (offset > 0) buf.copy(this.buf, 0, 0, offset);
    },
    writeBufferInternal(bytes) {
      if (bytes.length < LARGE_BYTES) return copyIn.call(this, bytes);
      this.parts ??= [];
      this.parts.push(this.buf.subarray(0, this.offset), bytes);
      this.buf = NOTHING;
      this.offset = 0;
    },
    writeBytes(value) {
      return Buffer.isBuffer(value) ? this.writeInt32(value.length).writeBuffer(value) : writeBytes.call(this, value);
    },
    writeEncoder({ parts, buf, offset }: Lean) {
      if (parts) for (const part of parts) this.writeBufferInternal(part);
      return this.writeBuffer(buf.subarray(0, offset));
    },
    writeEncoderArray(encoders) {
      for (const each of encoders) this.writeEncoder(each);
      return this;
    },
    size() {
      return this.parts?.reduce((size, part) => size + part.length, this.offset) ?? this.offset;
    },
    get buffer() {
      if (this.parts) {
        this.buf = Buffer.concat([...this.parts, this.buf.subarray(0, this.offset)]);
        this.offset = this.buf.length;
        this.parts = undefined;
      }
      return this.buf.subarray(0, this.offset);
    },
  };
  Object.defineProperties(Encoder.prototype, Object.getOwnPropertyDescriptors(methods));
}
