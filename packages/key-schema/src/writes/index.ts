export * from "./collapse.ts";
export * from "./decimal.ts";
export * from "./format.ts";
export * from "./writable.ts";
