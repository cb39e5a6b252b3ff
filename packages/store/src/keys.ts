import { Cluster } from "ioredis";
import { Connection, primariesOf, type RedisAddress } from "./connection.ts";

/** The keys that match a glob, a page at a time, from every primary. */
export async function* scanKeys(connection: Connection, pattern: string): AsyncIterable<string[]> {
  const nodes = await connection.run(async (client) => primariesOf(client));
  for (const node of nodes) yield* node.scanStream({ match: pattern, count: 2000 });
}

/** Deletes keys of any slots, and returns how many there were. */
export function unlinkKeys(connection: Connection, keys: string[]): Promise<number> {
  return connection.run(async (client) => {
    const groups = client instanceof Cluster ? keys.map((key) => [key]) : [keys].filter(({ length }) => length > 0);
    const counts = await Promise.all(groups.map((group) => client.unlink(group)));
    return counts.reduce((sum, count) => sum + count, 0);
  });
}

/** A Redis database in which another app keeps its keys. */
export interface AppRedis {
  /** Resolves once the first attempt to connect has ended, and rejects with its error. Later attempts follow anyway. */
  ready(): Promise<void>;
  scan(pattern: string): AsyncIterable<string[]>;
  unlink(keys: string[]): Promise<number>;
  close(): void;
}

export function openAppRedis(address: RedisAddress): AppRedis {
  const connection = new Connection(address);
  return {
    ready: () => connection.first,
    scan: (pattern) => scanKeys(connection, pattern),
    unlink: (keys) => unlinkKeys(connection, keys),
    close: () => connection.close(),
  };
}
