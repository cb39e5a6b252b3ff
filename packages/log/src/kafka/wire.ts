import type Cluster from "kafkajs/src/cluster/index.js";
import type { Connection } from "kafkajs/src/cluster/index.js";
import { createErrorFromCode } from "kafkajs/src/protocol/error.js";
import { CLIENT_ID } from "./client.ts";

// kafkajs copies a message a dozen times and counts in a Long class, which made it most of the service's work. So the two
// requests that carry records are encoded here, and sent over connections that kafkajs makes and authenticates.

export interface Api {
  apiKey: number;
  apiName: string;
  apiVersion: number;
}

/** Room for a request's own fields, a topic's name included. */
const HEADER_BYTES = 512;

/** Throws the error that a broker means by a code, unless it is 0. */
export function refuseError(code: number): void {
  if (code !== 0) throw createErrorFromCode(code);
}

/** A place in some bytes, with Kafka's types. Every method moves on, and throws a RangeError at the end. */
export class Cursor {
  readonly bytes: Buffer;
  readonly #view: DataView;
  at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Returns where the bytes that it passed start. */
  pass(length: number): number {
    const start = this.at;
    this.at += length;
    if (length < 0 || this.at > this.bytes.length) throw new RangeError("a Kafka message is cut short");
    return start;
  }

  int8(): number {
    return this.#view.getInt8(this.pass(1));
  }

  int16(): number {
    return this.#view.getInt16(this.pass(2));
  }

  int32(): number {
    return this.#view.getInt32(this.pass(4));
  }

  int64(): number {
    return this.int32() * 2 ** 32 + (this.int32() >>> 0);
  }

  varint(): number {
    let zigzag = 0;
    for (let scale = 1, byte = -1; byte < 0; scale *= 128) {
      byte = this.int8();
      zigzag += (byte & 0x7f) * scale;
    }
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  slice(length: number): Buffer {
    return this.bytes.subarray(this.pass(length), this.at);
  }

  putInt8(value: number): this {
    this.#view.setInt8(this.pass(1), value);
    return this;
  }

  putInt16(value: number): this {
    this.#view.setInt16(this.pass(2), value);
    return this;
  }

  /** With `at`, it fills in a place that was left open. */
  putInt32(value: number, at: number = this.pass(4)): this {
    this.#view.setInt32(at, value);
    return this;
  }

  putInt64(value: number): this {
    return this.putInt32(Math.floor(value / 2 ** 32)).putInt32(value | 0);
  }

  /** For a length, which is never negative. */
  putVarint(length: number): this {
    let zigzag = 2 * length;
    for (; zigzag > 0x7f; zigzag >>>= 7) this.putInt8(zigzag | 0x80);
    return this.putInt8(zigzag);
  }

  putBytes(bytes: Uint8Array): this {
    this.bytes.set(bytes, this.pass(bytes.length));
    return this;
  }

  putString(bytes: Uint8Array): this {
    return this.putInt16(bytes.length).putBytes(bytes);
  }
}

const CLIENT = Buffer.from(CLIENT_ID);

/** Sends one kind of request to one broker, one at a time, from memory that it reuses. After a failure it is of no use. */
export class Link {
  readonly #connection: Connection;
  readonly #api: Api;
  #request = new Cursor(Buffer.alloc(0));

  constructor(connection: Connection, api: Api) {
    this.#connection = connection;
    this.#api = api;
  }

  static async open(cluster: Cluster, nodeId: string, api: Api): Promise<Link> {
    const { connectionPool } = await cluster.findBroker({ nodeId });
    return new Link(await connectionPool.getConnectionByRequest({ request: api }), api);
  }

  /** `write` puts the request's body, of at most `bytes` beyond its own fields. */
  async call(bytes: number, write: (request: Cursor) => void): Promise<Cursor> {
    const connection = this.#connection;
    if (connection.sasl && !connection.isAuthenticated()) await connection.authenticate();
    connection.failIfNotConnected();
    const needed = HEADER_BYTES + bytes;
    if (this.#request.bytes.length < needed) this.#request = new Cursor(Buffer.allocUnsafeSlow(2 * needed));
    const request = this.#request;
    const { apiKey, apiName, apiVersion } = this.#api;
    const correlationId = connection.nextCorrelationId();
    request.at = 4;
    write(request.putInt16(apiKey).putInt16(apiVersion).putInt32(correlationId).putString(CLIENT));
    const frame = request.putInt32(request.at - 4, 0).bytes.subarray(0, request.at);
    const { payload } = await new Promise<{ payload: Buffer }>((resolve, reject) => {
      const entry = { apiKey, apiName, apiVersion, correlationId, resolve, reject };
      connection.requestQueue.push({ entry, expectResponse: true, sendRequest: () => connection.socket.write(frame) });
    });
    return new Cursor(payload);
  }

  /** Holds the next request back, as a broker's quota asks. */
  throttle(ms: number): void {
    this.#connection.requestQueue.maybeThrottle(ms);
  }
}
