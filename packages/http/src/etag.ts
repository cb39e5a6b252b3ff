import { digest, messageOf, TidemarkError } from "@tidemark/common";

/** The hash to put in the URL of a body that is to be `immutable`. */
export function contentHash(body: string | Uint8Array): string {
  return digest(body, 20);
}

/** Keeps what JSON would drop or refuse. */
function spelledOut(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return `${value}n`;
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

/** The text of what `read` returned. It is in the ETag so that data from outside the cache cannot cause a false 304. */
export function textOf(data: unknown): string {
  try {
    return JSON.stringify([data], spelledOut);
  } catch (cause) {
    const reason = `What read returned cannot be hashed: ${messageOf(cause).split("\n")[0]}.`;
    throw new TidemarkError("USAGE", reason, "Return plain data.", { cause });
  }
}

/** It is weak, since it stands for what the body was made from and not for its bytes. */
export function etagOf(parts: unknown[], data: string): string {
  return `W/"${digest(JSON.stringify(parts) + data, 32)}"`;
}

/** Whether If-None-Match lists the tag, by the weak comparison of RFC 9110, section 8.8.3.2. */
export function isListed(ifNoneMatch: string | null, etag: string): boolean {
  return ifNoneMatch?.match(/"[^"]*"/g)?.includes(etag.slice("W/".length)) ?? false;
}
