import { messageOf } from "@tidemark/common";
import { Cluster, type Command } from "ioredis";
import { type Client, type Connection, primariesOf } from "./connection.ts";
import type { Script } from "./scripts.ts";
import { TextCommand } from "./text-command.ts";

/** Makes a command that carries more than text. */
export type MakeCommand = (name: string, args: readonly string[], firstKey: string) => Command;

export function send<Reply>(
  client: Client,
  name: string,
  args: readonly string[],
  firstKey: string,
  make?: MakeCommand,
): Promise<Reply> {
  const command = make ? make(name, args, firstKey) : new TextCommand(name, args, firstKey);
  if (client instanceof Cluster) shareWrite(client);
  client.sendCommand(command);
  return command.promise as Promise<Reply>;
}

const corked = new WeakSet<Client>();

/** Makes the commands sent before the next tick share one write to each node, as a turn's partitions do. */
function shareWrite(client: Client): void {
  if (corked.has(client)) return;
  // A Cluster node that has not been dialled yet has no stream.
  const streams = primariesOf(client).map(({ stream }) => stream);
  for (const stream of streams) stream?.cork();
  corked.add(client);
  process.nextTick(() => {
    corked.delete(client);
    for (const stream of streams) stream?.uncork();
  });
}

/** `args` starts with a place for the script, then the number of keys. */
export function evaluate<Reply>(
  connection: Connection,
  { sha, lua }: Script,
  args: string[],
  make?: MakeCommand,
): Promise<Reply> {
  args[0] = sha;
  return connection.run((client) => {
    shareWrite(client);
    return send<Reply>(client, "evalsha", args, args[2]!, make).catch((error: unknown) => {
      if (!messageOf(error).startsWith("NOSCRIPT")) throw error;
      return send<Reply>(client, "eval", args.with(0, lua), args[2]!, make);
    });
  });
}
