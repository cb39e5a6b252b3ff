import { messageOf } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { Connection, parseInfo, primariesOf } from "./connection.ts";
import { Layout } from "./layout.ts";

export interface RedisFacts {
  /** INFO's fields, for each primary. */
  nodes: Record<string, string>[];
  /** The commands that Tidemark sends and this user may not. */
  denied: string[];
}

/** Every command that a client, the applier or a command sends, with arguments of the kind that it has there. */
function commandsOf({ marks: [key], channel, reports }: Layout): string[][] {
  return [
    ...["mget", "get", "del", "unlink", "exists", "persist"].map((name) => [name, key!]),
    ["getrange", key!, "0", "1"],
    ["set", key!, "", "PX", "1"],
    ["pexpire", key!, "1"],
    ["evalsha", "", "1", key!],
    ["strlen", key!],
    ["setrange", key!, "0", ""],
    ["bitfield", key!, "SET", "u1", "0", "1"],
    ["bitfield_ro", key!, "GET", "u1", "0"],
    ["scan", "0"],
    ["time"],
    ["zadd", key!, "0", ""],
    ["zrange", key!, "0", "0"],
    ["zcard", key!],
    ["zscore", key!, ""],
    ["zrem", key!, ""],
    ["publish", channel, ""],
    ["subscribe", channel],
    ["pubsub", "numsub", channel],
    ["hset", reports, "", ""],
    ["hdel", reports, ""],
    ["hgetall", reports],
  ];
}

const MAY_RUN = "return redis.acl_check_cmd(unpack(ARGV)) and 1 or 0";

/** Asks Redis about itself and about the user's rights. It writes nothing. `url` picks a ring's server. */
export async function readRedisFacts(config: Config, url: string | undefined = config.redis.url): Promise<RedisFacts> {
  const layout = new Layout(config.namespace, config.partitions);
  const connection = new Connection({ ...config.redis, url });
  const denied = new Set<string>();
  const deny = (name: string) => (error: unknown) => {
    if (!messageOf(error).startsWith("NOPERM")) throw error;
    denied.add(name);
    return "";
  };
  try {
    await connection.first;
    return await connection.run(async (client) => {
      const texts = await Promise.all(primariesOf(client).map((node) => node.info().catch(deny("info"))));
      const nodes = texts.map(parseInfo);
      // Older versions cannot check a right without using it.
      const isOld = nodes.some((node) => Number.parseInt(node.redis_version ?? "", 10) < 7);
      for (const command of isOld ? [] : commandsOf(layout)) {
        const answer = await client.eval(MAY_RUN, 0, ...command).catch(deny("eval"));
        // Without EVAL there is no asking, so each command counts as denied.
        if (answer !== 1) denied.add(command[0] === "pubsub" ? "pubsub|numsub" : command[0]!);
      }
      return { nodes, denied: [...denied] };
    });
  } finally {
    connection.close();
  }
}
