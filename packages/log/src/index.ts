export * from "./direct.ts";
export type { Feed } from "./kafka/feed.ts";
export * from "./log.ts";
export * from "./record.ts";
export * from "./stream.ts";

/** Loads kafkajs, which direct mode and the client never need. */
export function loadKafka(): Promise<typeof import("./kafka/index.ts")> {
  return import("./kafka/index.ts");
}
