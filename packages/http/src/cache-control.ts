import type { Footing } from "@tidemark/cache";

const YEAR_SECONDS = 31_536_000;
/** Varnish refuses a response with a header line of over 8 KB. */
const MAX_KEYS_LENGTH = 8000;
/** What a CDN obeys in place of Cache-Control, and what it purges by. */
const FOR_SHARED_CACHES = ["surrogate-key", "surrogate-control", "cdn-cache-control"];

/** A browser may keep it, and must ask before each use. */
const PRIVATE = "private, no-cache";
export const NO_STORE = "no-store";

/** The part of `Headers` that Node's and Fastify's responses can stand in for. */
export interface HeaderMap {
  get(name: string): string | null;
  set(name: string, value: string): unknown;
  delete(name: string): unknown;
}

/** The items of a header that is a list, in lower case. */
export function itemsOf(header: string | null): string[] {
  return (header ?? "")
    .split(",")
    .map((item) => item.trim().toLowerCase())
    .filter(Boolean);
}

export function isKeptPrivate(headers: HeaderMap): boolean {
  return itemsOf(headers.get("cache-control")).some((item) => item === "private" || item === NO_STORE);
}

/** Keeps a response out of shared caches. */
export function keepPrivate(headers: HeaderMap): void {
  if (!isKeptPrivate(headers)) headers.set("cache-control", PRIVATE);
  for (const name of FOR_SHARED_CACHES) headers.delete(name);
}

export interface Terms {
  /** Undefined if the response is not to be shared. */
  footing: Footing | undefined;
  sharedMaxAge: number | undefined;
  isImmutable: boolean;
}

/** Says who may keep a response, and for how long. */
export function setLifetime(headers: HeaderMap, { footing, sharedMaxAge, isImmutable }: Terms): void {
  const forGood = `max-age=${YEAR_SECONDS}, immutable`;
  const keys = footing?.surrogateKeys.join(" ") ?? "";
  // A response with no keys, or with some left out, would miss its purge.
  if (!footing || keys.length > MAX_KEYS_LENGTH || (keys === "" && !isImmutable)) {
    headers.set("cache-control", isImmutable ? `private, ${forGood}` : PRIVATE);
    keepPrivate(headers);
    return;
  }
  // G2, G7. By default the copy ends with the bound, so that a purge that never comes breaks nothing.
  const lifeMs = Math.min(sharedMaxAge === undefined ? footing.freshForMs : sharedMaxAge * 1000, footing.expiresInMs);
  const untilPurged = `max-age=0, s-maxage=${Math.max(0, Math.floor(lifeMs / 1000))}, must-revalidate`;
  headers.set("cache-control", `public, ${isImmutable ? forGood : untilPurged}`);
  if (keys !== "") headers.set("surrogate-key", keys);
}
