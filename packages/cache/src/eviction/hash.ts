import type { Key } from "./store.ts";

/** A 32-bit hash of a key: FNV-1a over its code units, then mixed so that the low bits can index a table. */
export function hashKey(key: Key): number {
  const text = `${key}`;
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mix(hash);
}

/** Spreads each bit over the whole word. */
export function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
