import { ignore } from "@tidemark/common";
import { Command } from "ioredis";

const LENGTHS = Array.from({ length: 1024 }, (_, length) => `\r\n$${length}\r\n`);

function encode(name: string, args: readonly string[], lengthOf: (text: string) => number): string {
  let text = `*${args.length + 1}\r\n$${name.length}\r\n${name}`;
  for (const arg of args) {
    const length = lengthOf(arg);
    text += (LENGTHS[length] ?? `\r\n$${length}\r\n`) + arg;
  }
  return `${text}\r\n`;
}

const characters = (text: string): number => text.length;

function asText(reply: unknown): unknown {
  if (!Array.isArray(reply)) return reply instanceof Buffer ? reply.toString() : reply;
  for (let i = 0; i < reply.length; i++) reply[i] = asText(reply[i]);
  return reply;
}

const SETTLED = Promise.resolve();

/**
 * A command whose arguments are all text. ioredis would copy them twice and measure each one natively, which costs more
 * than the rest of a hit. It is told only the first key, which is all that Cluster routing needs.
 *
 * ioredis also ties each command to closures that V8 puts straight into the old generation. So this one lets go of its
 * arguments and reply when it settles, or they would all be kept until a full collection. Take `promise` at once.
 */
export class TextCommand extends Command {
  #args: readonly string[];
  readonly #firstKey: string;
  #resolve: (reply: unknown) => void = ignore;
  #reject: (error: Error) => void = ignore;

  constructor(name: string, args: readonly string[], firstKey: string) {
    super(name, [], { replyEncoding: "utf8" });
    this.#args = args;
    this.#firstKey = firstKey;
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    this.resolve = this.#onReply;
    this.reject = this.#onError;
  }

  #onReply(reply: unknown): void {
    this.#resolve(asText(reply));
    this.#args = [];
    this.#resolve = this.#reject = ignore;
    this.promise = SETTLED;
    this.isSettled = true;
  }

  #onError(error: Error): void {
    this.#reject(error);
    this.isSettled = true;
  }

  override getKeys(): string[] {
    return [this.#firstKey];
  }

  override toWritable(): string {
    const text = encode(this.name, this.#args, characters);
    return Buffer.byteLength(text) === text.length ? text : encode(this.name, this.#args, Buffer.byteLength);
  }
}

// The constructor makes its own promise, and spares every command the closures of this one.
Object.assign(TextCommand.prototype, { initPromise: ignore });
