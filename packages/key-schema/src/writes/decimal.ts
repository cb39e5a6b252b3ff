/** How many digits follow the point. */
export function scaleOf(decimal: string): number {
  const point = decimal.indexOf(".");
  return point < 0 ? 0 : decimal.length - point - 1;
}

/** The exact sum of two decimals in plain notation. As in Postgres, it has the larger of their scales. */
export function addDecimals(a: string, b: string): string {
  const scale = Math.max(scaleOf(a), scaleOf(b));
  if (scale === 0) return `${a.length < 16 && b.length < 16 ? Number(a) + Number(b) : BigInt(a) + BigInt(b)}`;
  const scaled = (decimal: string): bigint => BigInt(decimal.replace(".", "") + "0".repeat(scale - scaleOf(decimal)));
  const sum = scaled(a) + scaled(b);
  const digits = `${sum < 0n ? -sum : sum}`.padStart(scale + 1, "0");
  return `${sum < 0n ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}
