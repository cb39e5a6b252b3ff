import { randomText } from "@tidemark/common";

// Everything in a family's keys starts with a head: a letter for its state, the epoch, and a random id.
//
//   lease, stamp   head
//   entry          head, loadedAtMs (13 digits), expiresAtMs (13), loadMs (7), dependencies (JSON or nothing), "\n", body

const EPOCH_LENGTH = 8;
export const HEAD_LENGTH = 19;
const EXPIRES_AT = HEAD_LENGTH + 13;
const LOAD_MS = EXPIRES_AT + 13;
const DEPENDENCIES = LOAD_MS + 7;

export const LEASE = "L";
export const STAMP = "S";
export const ENTRY = "V";
export type State = typeof LEASE | typeof STAMP | typeof ENTRY;

export function newEpoch(): string {
  return randomText(EPOCH_LENGTH);
}

export function newHead(state: State, epoch: string): string {
  return state + epoch + randomText(HEAD_LENGTH - 1 - EPOCH_LENGTH);
}

export function headOf(stored: string | null): string {
  return stored === null ? "" : stored.slice(0, HEAD_LENGTH);
}

/** Guard 5, epoch. What was made under another epoch may have missed any change. */
export function stands(stored: string | null, state: State, epoch: string): stored is string {
  return stored !== null && stored[0] === state && stored.startsWith(epoch, 1);
}

/** A stamp or inner entry that must still have this head for the entry to be a hit. */
export type Dependency = [family: string, key: string, head: string];

export interface EntryTimes {
  /** By Postgres's clock. */
  loadedAtMs: number;
  /** The earliest time at which Redis will expire it. */
  expiresAtMs: number;
  loadMs: number;
}

const GROUPS = Array.from({ length: 1000 }, (_, value) => `${value}`.padStart(3, "0"));

/** A number's last digits, from a table: printing one that is over 31 bits is slow. `width` is one more than whole groups. */
function digits(value: number, width: 7 | 13): string {
  let left = Math.max(0, Math.round(value));
  let text = "";
  while (text.length < width - 1) {
    const rest = Math.floor(left / 1000);
    text = GROUPS[left - rest * 1000] + text;
    left = rest;
  }
  return (left % 10) + text;
}

/** All of an entry that stands before its body. */
export function entryPrefix(head: string, times: EntryTimes, dependencies: readonly Dependency[]): string {
  const listed = dependencies.length > 0 ? JSON.stringify(dependencies) : "";
  return `${head}${digits(times.loadedAtMs, 13)}${digits(times.expiresAtMs, 13)}${digits(times.loadMs, 7)}${listed}\n`;
}

function numberAt(text: string, from: number, to: number): number {
  let value = 0;
  for (let i = from; i < to; i++) value = value * 10 + text.charCodeAt(i) - 48;
  return value;
}

export const loadedAtOf = (entry: string): number => numberAt(entry, HEAD_LENGTH, EXPIRES_AT);
export const expiresAtOf = (entry: string): number => numberAt(entry, EXPIRES_AT, LOAD_MS);
export const loadMsOf = (entry: string): number => numberAt(entry, LOAD_MS, DEPENDENCIES);

const NONE: readonly Dependency[] = [];

const QUOTED = String.raw`"([^"\\\n]*(?:\\.[^"\\\n]*)*)"`;
/** One dependency as `JSON.stringify` lists it. `JSON.parse` would take longer than the rest of a hit. */
const LISTED = new RegExp(String.raw`[[,]\[${QUOTED},${QUOTED},${QUOTED}\]`, "y");

/** Undefined if the entry is malformed. */
export function dependenciesOf(entry: string): readonly Dependency[] | undefined {
  if (entry[DEPENDENCIES] === "\n") return NONE;
  const dependencies: Dependency[] = [];
  LISTED.lastIndex = DEPENDENCIES;
  try {
    do {
      const parts = LISTED.exec(entry);
      if (!parts) return undefined;
      dependencies.push(parts[0].includes("\\") ? JSON.parse(parts[0].slice(1)) : [parts[1]!, parts[2]!, parts[3]!]);
    } while (entry[LISTED.lastIndex] === ",");
  } catch {
    return undefined;
  }
  return entry[DEPENDENCIES] === "[" && entry.startsWith("]\n", LISTED.lastIndex) ? dependencies : undefined;
}

/** Where the body starts. */
export function bodyAt(entry: string): number {
  return entry.indexOf("\n", DEPENDENCIES) + 1;
}

/** A body starts with a letter for its form: rows as Postgres text after their shape, or a loader's value. */
export const ROWS = "R";

export function epochIn(stored: string): string {
  return stored.slice(1, 1 + EPOCH_LENGTH);
}

/** The key of a family's Bloom filter within each partition. */
export const FILTER_KEY = "@filter";

/** A filter's head after one step of its build. */
export function filterHead(isWhole: boolean, epoch: string, build: string, step: number): string {
  const id = build + step.toString(36).padStart(HEAD_LENGTH - 1 - EPOCH_LENGTH - build.length, "0");
  return (isWhole ? "F" : "B") + epoch + id;
}
