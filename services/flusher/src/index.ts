export * from "./flusher.ts";
export * from "./set-aside.ts";
