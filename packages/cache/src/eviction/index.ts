export { type BoundedMap, type BoundedMapOptions, boundedMap, POLICIES, type Policy } from "./bounded-map.ts";
export type { Key } from "./store.ts";
