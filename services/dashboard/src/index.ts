export { requireTokenOffLoopback } from "./access.ts";
export * from "./dashboard.ts";
export type { Hindrances } from "./diagnose.ts";
export * from "./history.ts";
export * from "./server.ts";
export * from "./status.ts";
export * from "./wire.ts";
