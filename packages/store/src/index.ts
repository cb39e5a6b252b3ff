export * from "./entry.ts";
export { type AppRedis, openAppRedis } from "./keys.ts";
export * from "./layout.ts";
export * from "./mark.ts";
export { readMemcachedSettings } from "./memcached/session.ts";
export * from "./open.ts";
export * from "./outbox.ts";
export * from "./redis-facts.ts";
export * from "./store.ts";
