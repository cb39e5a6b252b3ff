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

/**
 * A command whose arguments are all text. ioredis would copy them twice and measure each one natively, which costs more
 * than the rest of a hit. It is told only the first key, which is all that Cluster routing needs.
 */
export class TextCommand extends Command {
  readonly #args: readonly string[];

  constructor(name: string, args: readonly string[], firstKey: string) {
    super(name, [], { replyEncoding: "utf8" });
    this.#args = args;
    this.getKeys = () => [firstKey];
  }

  override toWritable(): string {
    const text = encode(this.name, this.#args, characters);
    return Buffer.byteLength(text) === text.length ? text : encode(this.name, this.#args, Buffer.byteLength);
  }
}
