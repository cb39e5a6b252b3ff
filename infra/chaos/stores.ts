import { ignore } from "@tidemark/common";
import type { ConfigInput } from "@tidemark/key-schema";
import { Redis } from "ioredis";
import { MemcacheClient } from "memcache-client";
import type { Sighting } from "./history.ts";
import { parseSeenMark } from "./marks.ts";

export const STORES = ["redis", "ring", "memcached"] as const;
export type StoreName = (typeof STORES)[number];

/** A run's cache servers. The addresses are URLs, or for Memcached host:port. */
export interface CacheServers {
  store: StoreName;
  addresses: string[];
}

export function configOf({ store, addresses }: CacheServers, timeout: string): Partial<ConfigInput> {
  if (store === "memcached") return { redis: undefined, memcached: { servers: addresses, timeout } };
  return { redis: store === "ring" ? { ring: addresses, timeout } : { url: addresses[0], timeout } };
}

const TIMEOUT_MS = 250;

interface Peephole {
  read(keys: string[]): Promise<(string | null)[]>;
  close(): void;
}

function intoRedis(url: string, onClose: () => void): Peephole {
  const redis = new Redis(url, {
    protocol: 2,
    commandTimeout: TIMEOUT_MS,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    retryStrategy: () => 100,
  });
  redis.on("error", ignore).on("close", onClose);
  return { read: (keys) => redis.mget(keys), close: () => redis.disconnect() };
}

/** Memcached comes back empty, so its restart shows as a new era. */
function intoMemcached(server: string): Peephole {
  const client = new MemcacheClient({ server, noDelay: true, cmdTimeout: TIMEOUT_MS, connectTimeout: TIMEOUT_MS });
  return {
    async read(keys) {
      const items = await client.retrieve<Record<string, { value: string }>>("get", keys);
      return keys.map((key) => items[key]?.value ?? null);
    },
    close: () => client.shutdown(),
  };
}

/** Reads the marks from the servers themselves, with none of the product's code. */
export class MarkWatcher {
  readonly #peepholes: Peephole[];
  readonly #keys: string[];
  #connection = 0;

  constructor({ store, addresses }: CacheServers, markKeys: string[]) {
    const open = store === "memcached" ? intoMemcached : intoRedis;
    this.#peepholes = addresses.map((address) => open(address, () => this.#connection++));
    this.#keys = markKeys;
  }

  /** Each partition's newest mark. */
  async sight(): Promise<Sighting | undefined> {
    const connection = this.#connection;
    const replies = await Promise.all(this.#peepholes.map((each) => each.read(this.#keys).catch(ignore)));
    if (replies.every((reply) => !reply)) return undefined;
    const held = this.#keys.map((_, partition) =>
      replies
        .flatMap((reply) => reply?.[partition] ?? [])
        .sort((a, b) => parseSeenMark(b).verifiedAtMs - parseSeenMark(a).verifiedAtMs),
    );
    const marks = held.map(([newest]) => newest ?? null);
    // A client may have read a server that did not answer here, or the other of two marks. Such a sighting gets a
    // number of its own, so no floor is drawn from it.
    if (replies.every(Boolean) && held.every(({ length }) => length <= 1)) return { connection, marks };
    this.#connection += 2;
    return { connection: this.#connection - 1, marks };
  }

  close(): void {
    for (const each of this.#peepholes) each.close();
  }
}
