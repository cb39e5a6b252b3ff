import { type Config, ringNameOf } from "@tidemark/key-schema";
import { Layout } from "./layout.ts";
import { MemcachedStore } from "./memcached/memcached-store.ts";
import { RedisStore } from "./redis-store.ts";
import { RingStore } from "./ring/ring-store.ts";
import type { Store } from "./store.ts";

/** Opens the config's cache servers. A client waits only for their `timeout`; the service and the commands, longer. */
export function openStore(config: Config, user: "client" | "service" = "service"): Store {
  const layout = new Layout(config.namespace, config.partitions);
  const timeoutOf = ({ timeout }: { timeout: number }): number | undefined => (user === "client" ? timeout : undefined);
  const ringOf = (servers: string[], open: (server: string) => Store): Store =>
    new RingStore(
      layout,
      servers.map((server) => [ringNameOf(server), open(server)]),
    );
  if (config.store === "memcached") {
    const memcached = config.memcached!;
    return ringOf(memcached.servers, (address) => new MemcachedStore(layout, address, memcached, timeoutOf(memcached)));
  }
  const { redis, heartbeatMs } = config;
  const open = (url: string | undefined): Store =>
    new RedisStore(layout, { ...redis, url }, heartbeatMs, timeoutOf(redis));
  return redis.ring ? ringOf(redis.ring, open) : open(redis.url);
}
