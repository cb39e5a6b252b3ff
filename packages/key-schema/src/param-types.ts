/**
 * One encoder for app values and WAL text. Values that Postgres holds equal get the same canonical text, and that text
 * is valid Postgres input. A value with no canonical text cannot be asked for, so it never has a key.
 */
export interface ParamType {
  /** The type to which the canonical text is cast in SQL. Without one, the column's own type is used. */
  cast?: string;
  /** Postgres types whose equality this encoding reproduces. With none, it takes any column as Postgres prints it. */
  columns: string[];
  expects: string;
  encode(value: unknown): string | undefined;
  /** Postgres already prints the canonical text, and it needs no escaping in a key. */
  plain?: boolean;
  /** The text must be had back from the key, however long it is. */
  isNeverHashed?: boolean;
  /** Whether equality for this value depends on the server's locale. Such a key is deleted but never cached. */
  isAmbiguous?(text: string): boolean;
}

/** What an app may pass for each declared type. */
export interface ParamValues {
  int: number | bigint | string;
  text: string;
  char: string;
  citext: string;
  uuid: string;
  numeric: number | bigint | string;
  bool: boolean;
  date: Date | string;
  timestamptz: Date | string;
}

export type ParamTypeName = keyof ParamValues;

const MAX_TEXT_LENGTH = 1 << 20;
const MAX_EXPONENT = 1000;

function encodeInt(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isSafeInteger(value) ? `${value}` : undefined;
  if (typeof value !== "bigint" && !(typeof value === "string" && /^[+-]?\d{1,40}$/.test(value))) return undefined;
  const big = BigInt(value);
  return BigInt.asIntN(64, big) === big ? `${big}` : undefined;
}

function encodeText(value: unknown): string | undefined {
  // Postgres text holds neither NUL nor half a surrogate pair.
  return typeof value === "string" && value.length <= MAX_TEXT_LENGTH && !/[\0\p{Cs}]/u.test(value) ? value : undefined;
}

function withoutTrailing(text: string, char: string): string {
  let end = text.length;
  while (text[end - 1] === char) end--;
  return text.slice(0, end);
}

function encodeChar(value: unknown): string | undefined {
  const text = encodeText(value);
  return text && withoutTrailing(text, " ");
}

function encodeCitext(value: unknown): string | undefined {
  // libc lowers İ to a plain i, and ICU to an i with a dot above.
  return encodeText(value)?.replaceAll("İ", "i").toLowerCase();
}

function encodeUuid(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  if (/^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/.test(value)) return value;
  const groups = /^([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})$/i.exec(value);
  return groups?.slice(1).join("-").toLowerCase();
}

function encodeNumeric(value: unknown): string | undefined {
  if (typeof value !== "number" && typeof value !== "bigint" && typeof value !== "string") return undefined;
  const match = /^([+-]?)(?=\.?\d)(\d{0,1000})(?:\.(\d{0,1000}))?(?:e([+-]?\d{1,4}))?$/i.exec(`${value}`);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const shift = Number(exponent);
  if (Math.abs(shift) > MAX_EXPONENT) return undefined;
  const padding = "0".repeat(Math.abs(shift));
  const digits = padding + whole + fraction + padding;
  const point = padding.length + whole.length + shift;
  const before = digits.slice(0, point).replace(/^0+/, "") || "0";
  const after = withoutTrailing(digits.slice(point), "0");
  if (before.length > 100 || after.length > 100) return undefined;
  const text = after ? `${before}.${after}` : before;
  return sign === "-" && text !== "0" ? `-${text}` : text;
}

function encodeBool(value: unknown): string | undefined {
  if (value === true || value === "t" || value === "true") return "t";
  return value === false || value === "f" || value === "false" ? "f" : undefined;
}

function isoOf(ms: number): string | undefined {
  const iso = new Date(ms).toJSON() as string | null;
  return iso?.length === 24 && !iso.startsWith("0000") ? iso : undefined;
}

function encodeDate(value: unknown): string | undefined {
  // `pg` gives a date as local midnight, so a Date counts by its local day.
  if (value instanceof Date) return isoOf(value.getTime() - value.getTimezoneOffset() * 60_000)?.slice(0, 10);
  if (typeof value !== "string" || !/^\d{4}-\d\d-\d\d$/.test(value)) return undefined;
  return isoOf(Date.parse(value))?.startsWith(value) ? value : undefined;
}

function encodeTimestamptz(value: unknown): string | undefined {
  const text = value instanceof Date ? isoOf(value.getTime()) : value;
  if (typeof text !== "string") return undefined;
  const match = /^(.{10})[T ](\d\d:\d\d)(:\d\d)?(?:\.(\d{1,6}))?(?:Z|([+-]\d\d)(?::?(\d\d))?)$/i.exec(text);
  if (!match || !encodeDate(match[1])) return undefined;
  const [, day, time, seconds = ":00", fraction = "", hours = "+00", minutes = "00"] = match;
  // Postgres takes 24:00:00 for the next midnight, and nothing after it.
  if (time === "24:00" && Number(fraction) > 0) return undefined;
  const iso = isoOf(Date.parse(`${day}T${time}${seconds}${hours}:${minutes}`));
  return iso && `${iso.slice(0, 19)}.${fraction.padEnd(6, "0")}Z`;
}

const TEXT = "a string of at most 1,048,576 characters, with no NUL";

export const PARAM_TYPES: Record<ParamTypeName, ParamType> = {
  int: {
    cast: "int8",
    columns: ["int2", "int4", "int8"],
    expects: "a safe integer, or a 64-bit one as a bigint or string",
    encode: encodeInt,
    plain: true,
  },
  text: { columns: ["text", "varchar", "enum"], expects: TEXT, encode: encodeText },
  char: { cast: "bpchar", columns: ["bpchar"], expects: TEXT, encode: encodeChar },
  citext: {
    columns: ["citext"],
    expects: TEXT,
    encode: encodeCitext,
    isAmbiguous: (text) => /(?![A-Z])\p{Changes_When_Lowercased}|[σς]|\u0307/u.test(text),
  },
  uuid: { cast: "uuid", columns: ["uuid"], expects: "a UUID string", encode: encodeUuid, plain: true },
  numeric: {
    cast: "numeric",
    columns: ["numeric", "int2", "int4", "int8"],
    expects: "a finite decimal with at most 100 digits on each side of the point",
    encode: encodeNumeric,
  },
  bool: { cast: "bool", columns: ["bool"], expects: "true or false", encode: encodeBool, plain: true },
  date: { cast: "date", columns: ["date"], expects: "a Date or a YYYY-MM-DD string", encode: encodeDate },
  timestamptz: {
    cast: "timestamptz",
    columns: ["timestamptz"],
    expects: "a Date or an ISO 8601 string with a UTC offset",
    encode: encodeTimestamptz,
  },
};

export const PARAM_TYPE_NAMES = Object.keys(PARAM_TYPES) as [ParamTypeName, ...ParamTypeName[]];

/** The declared type that fits a column of this Postgres type, if any does. */
export function paramTypeFor(postgresType: string): ParamTypeName | undefined {
  return PARAM_TYPE_NAMES.find((name) => PARAM_TYPES[name].columns.includes(postgresType));
}
