import { createHash, randomBytes } from "node:crypto";

let pool = "";
let used = 0;

/** Random base64url text, six bits a character. */
export function randomText(length: number): string {
  if (used + length > pool.length) {
    pool = randomBytes(3072).toString("base64url");
    used = 0;
  }
  used += length;
  return pool.slice(used - length, used);
}

/** The first `length` hex digits of the data's SHA-256. */
export function digest(data: string | Uint8Array, length: number): string {
  return createHash("sha256").update(data).digest("hex").slice(0, length);
}
