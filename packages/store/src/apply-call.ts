import { Command } from "ioredis";
import type { Connection } from "./connection.ts";
import { evaluate, type MakeCommand } from "./evaluate.ts";
import type { Layout } from "./layout.ts";
import { APPLY } from "./scripts.ts";
import type { SetGroup, Write } from "./store.ts";
import { TextCommand } from "./text-command.ts";

/** What RESP puts around a value: `$`, up to ten digits, and two line ends. */
const FRAMING_BYTES = 15;
const DOLLAR = 36;

function writeLineEnd(bytes: Buffer, at: number): number {
  bytes[at] = 13;
  bytes[at + 1] = 10;
  return at + 2;
}

function writeLength(bytes: Buffer, start: number, length: number): number {
  let end = start + 2;
  for (let rest = length; rest >= 10; rest = (rest / 10) | 0) end++;
  bytes[start] = DOLLAR;
  for (let at = end - 1, rest = length; at > start; at--, rest = (rest / 10) | 0) bytes[at] = 48 + (rest % 10);
  return writeLineEnd(bytes, end);
}

/** A command whose text arguments are followed by the value of each SET, which is never made into a string. */
class SetsCommand extends Command {
  readonly #text: TextCommand;
  readonly #textCount: number;
  readonly #sets: SetGroup[];

  constructor(name: string, args: readonly string[], firstKey: string, sets: SetGroup[]) {
    super(name, []);
    this.#text = new TextCommand(name, args, firstKey);
    this.#textCount = 1 + args.length;
    this.#sets = sets;
  }

  override getKeys(): (string | Buffer)[] {
    return this.#text.getKeys();
  }

  override toWritable(): Buffer {
    let count = this.#textCount;
    const text = `${this.#text.toWritable()}`.slice(`*${count}`.length);
    let mostBytes = FRAMING_BYTES + Buffer.byteLength(text);
    const groups = this.#sets.map(({ prefix, rows }) => ({ prefix: Buffer.from(prefix), rows }));
    for (const { prefix, rows } of groups) {
      count += rows.length;
      for (const row of rows) mostBytes += FRAMING_BYTES + prefix.length + row.length;
    }
    const bytes = Buffer.allocUnsafe(mostBytes);
    let at = bytes.write(`*${count}`);
    at += bytes.write(text, at);
    for (const { prefix, rows } of groups) {
      for (const row of rows) {
        at = writeLength(bytes, at, prefix.length + row.length);
        bytes.set(prefix, at);
        bytes.set(row, at + prefix.length);
        at = writeLineEnd(bytes, at + prefix.length + row.length);
      }
    }
    return bytes.subarray(0, at);
  }
}

/** Runs apply.lua. */
export async function callApply(
  connection: Connection,
  layout: Layout,
  isCluster: boolean,
  partition: number,
  { expectedMark, mark, epochs = "", sets, dels, filters = [] }: Write,
): Promise<boolean> {
  const args = ["", "", layout.marks[partition]!, layout.epochs[partition]!];
  for (const step of filters) args.push(step.filter);
  for (const group of sets) for (const key of group.keys) args.push(key);
  for (const key of dels) args.push(key);
  args[1] = `${args.length - 2}`;
  args.push(expectedMark, mark, epochs, layout.channel, isCluster ? "1" : "0");
  args.push(JSON.stringify(filters), `${sets.length}`);
  for (const { keys, ttlMs, jitterMs } of sets) args.push(`${keys.length}`, `${ttlMs}`, `${jitterMs}`);
  const groups = [...sets];
  const withSets: MakeCommand = (name, texts, firstKey) => new SetsCommand(name, texts, firstKey, groups);
  const reply = await evaluate(connection, APPLY, args, sets.length > 0 ? withSets : undefined);
  // V8 keeps every ioredis command until a full collection, and would keep the batch with it.
  args.length = groups.length = 0;
  return reply === 1;
}
