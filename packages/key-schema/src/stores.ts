import type { Fail } from "./family.ts";
import type { Settings } from "./schema.ts";
import { isPlainObject } from "./schema-parts.ts";

/** "redis" is one server, or the primary that Sentinel names. */
export type StoreKind = "redis" | "cluster" | "ring" | "memcached";

/** A ring places partitions, so it needs many of them to share the keys out evenly. */
export const DEFAULT_PARTITIONS: Record<StoreKind, number> = { redis: 1, cluster: 16, ring: 64, memcached: 64 };

/** Whether a section as written has an option. This is known even to a role that lacks the section's variables. */
function has(section: unknown, option: string): boolean {
  if (!isPlainObject(section)) return false;
  return Object.entries(section).some(([name, value]) => name.toLowerCase() === option && (value ?? "") !== "");
}

export function storeKindOf({ redis, memcached }: Settings): StoreKind {
  if (memcached !== undefined) return "memcached";
  return has(redis, "ring") ? "ring" : has(redis, "cluster") ? "cluster" : "redis";
}

const NEEDS_REDIS = {
  push: "a pushed value must be stored in one step with the mark, and Memcached has no scripts",
  filter: "Memcached cannot set the bits of a Bloom filter",
  local: "the in-process tier hears of changes through pub/sub, which Memcached lacks",
  replicas: "a load on a replica needs the mark from the very instant of its lease, and Memcached has no scripts",
  external: "the deletes that are still owed wait in a sorted set, which Memcached lacks",
  purge: "the purges that are still owed wait in a sorted set, which Memcached lacks",
};

/** The queue is one stream, which needs one Redis that keeps it. */
export function checkQueueStore(settings: Settings, fail: Fail): void {
  const own = settings.writeBehind?.redis;
  const path = ["writeBehind", "redis"];
  const remedy = "Name one Redis, a Sentinel or a Cluster here.";
  if (has(own ?? settings.redis, "ring")) {
    fail(path, `cannot be a ring, which moves keys and leaves their data behind. ${remedy}`);
  } else if (own === undefined && storeKindOf(settings) === "memcached") {
    fail(path, `is needed, because Memcached has no streams and keeps nothing across a restart. ${remedy}`);
  }
}

/** Reports each option that the config's store cannot serve. */
export function checkStore(settings: Settings, fail: Fail): void {
  const kind = storeKindOf(settings);
  const refuse = (path: string[], option: keyof typeof NEEDS_REDIS): void => {
    if (kind !== "memcached") return;
    fail([...path, option], `needs Redis: ${NEEDS_REDIS[option]}. Leave it out, or use redis in place of memcached.`);
  };
  if (kind === "memcached" && settings.redis !== undefined)
    fail(["memcached"], "stands beside redis. Keep one of them.");
  if (Array.isArray(settings.redis)) fail(["redis"], "is a list. Put the servers under redis.ring or redis.cluster.");
  if (has(settings.postgres, "replicas")) refuse(["postgres"], "replicas");
  if (settings.purge !== undefined) refuse([], "purge");
  for (const group of ["keys", "previousKeys"] as const) {
    for (const [name, family] of Object.entries(settings[group])) {
      for (const option of ["push", "filter", "local", "external"] as const) {
        if ((family as Record<string, unknown>)[option]) refuse([group, name], option);
      }
      if ("external" in family && has(family.redis ?? settings.redis, "ring")) {
        const reason = "cannot be a ring: Tidemark cannot tell on which server another app puts a key.";
        fail([group, name, "redis"], `${reason} Name that Redis here, with a family for each server.`);
      }
    }
  }
}
