import { z } from "zod";
import { STREAM_PATTERN } from "./stream.ts";

// Format 1 is one JSON object. In format 2 that object holds each row's length in its place, and is followed by a
// newline and then the rows, which so stay bytes from the WAL to Redis. Each list of changed keys is one string, with a
// newline after every key: JSON.parse would intern each short string, at eight times the cost of a split.
const FORMAT = 2;
const NEWLINE = 10;

/** Per family and partition. */
export const MAX_FILTER_BYTES = 256 << 20;

const position = z.int().min(0);
const familyId = z.string().regex(/^[A-Za-z][\w-]*\.[0-9a-f]{8}$/);
// zod would copy each array and check it through its general machinery, which costs more than parsing the JSON.
const texts = z.custom<string[]>((value) => Array.isArray(value) && value.every((each) => typeof each === "string"));

const changesSchema = z.object({
  family: familyId,
  del: texts,
  set: z
    .object({ shape: z.string(), ttlMs: z.int().min(1), keys: texts, rows: z.custom<Uint8Array[]>() })
    .refine((set) => set.keys.length === set.rows.length)
    .optional(),
  /** Present if the family has a Bloom filter, which every key above then joins, along with those in `add`. */
  filter: z
    .object({
      add: texts.optional(),
      /** One step of a build. Step 0 makes the filter, of `bytes`, and the last one makes it whole. */
      build: z
        .object({
          id: z.string().length(5),
          step: position,
          bytes: z.int().min(1).max(MAX_FILTER_BYTES),
          isLast: z.boolean(),
        })
        .optional(),
    })
    .optional(),
});

/** For an external family: the param type that fits each column of its templates. */
const types = z.record(z.string(), z.string()).optional();

const trackingSchema = z.union([
  // `since` is a position read after the fingerprint was first seen. It is null while earlier writers are still open.
  z.object({ fingerprint: z.string(), since: position.nullable(), types }),
  z.object({ problem: z.string(), types }),
]);

const recordSchema = z
  .object({
    stream: z.string().regex(STREAM_PATTERN),
    partitions: z.int().min(1),
    from: position,
    to: position,
    /** When the oldest transaction in the record committed, by Postgres's clock. */
    timeMs: position,
    /** In a reader's first record: the families that it follows. Any other has lost its invalidations. */
    follows: z.array(familyId).optional(),
    /** Families whose entries all stop counting, before `changes` apply. */
    voids: z.array(z.object({ family: familyId, cause: z.string() })).optional(),
    changes: z.array(changesSchema).optional(),
    heartbeat: z
      .object({
        version: position,
        timeMs: position,
        /** A digest of `families`, which itself is sent only now and then. */
        catalog: z.string(),
        families: z.record(familyId, trackingSchema).optional(),
      })
      .optional(),
  })
  .refine((record) => record.from <= record.to && (record.heartbeat?.version ?? 0) <= record.to);

/** One partition's share of the whole transactions in `(from, to]`. */
export type LogRecord = z.infer<typeof recordSchema>;
export type FamilyChanges = z.infer<typeof changesSchema>;
export type Heartbeat = NonNullable<LogRecord["heartbeat"]>;
export type Tracking = z.infer<typeof trackingSchema>;
export type TrackedFamilies = Record<string, Tracking>;

/** A family's changes as a message holds them, before the schema has checked them. */
interface Written {
  del: unknown;
  set?: { keys: unknown; rows: unknown[] };
}

const joinKeys = (keys: string[]): string => (keys.length > 0 ? `${keys.join("\n")}\n` : "");

function splitKeys(text: unknown): string[] | undefined {
  const keys = (text as string).split("\n");
  return keys.pop() === "" ? keys : undefined;
}

/** Undefined for anything that is not a record of a known format. Its rows are views of `bytes`. */
export function parseRecord(bytes: Buffer | null): LogRecord | undefined {
  if (!bytes) return undefined;
  const newline = bytes.indexOf(NEWLINE);
  const { buffer, byteOffset, length } = bytes;
  let at = newline < 0 ? length : newline + 1;
  const nextRow = (size: unknown): Uint8Array => {
    if (typeof size !== "number" || size >>> 0 !== size) throw new TypeError("not a length");
    at += size;
    return new Uint8Array(buffer, byteOffset + at - size, size);
  };
  try {
    const head: { format: unknown; changes?: Written[] } = JSON.parse(bytes.toString("utf8", 0, at));
    if (head.format !== (newline < 0 ? 1 : FORMAT)) return undefined;
    for (const changes of head.changes ?? []) {
      const { del, set } = changes;
      if (head.format === FORMAT) {
        changes.del = splitKeys(del);
        if (set) Object.assign(set, { keys: splitKeys(set.keys), rows: set.rows.map(nextRow) });
      } else if (set) set.rows = texts.parse(set.rows).map((row) => Buffer.from(row));
    }
    return at === length ? recordSchema.parse(head) : undefined;
  } catch {
    return undefined;
  }
}

export function withoutSets(changes: FamilyChanges): FamilyChanges {
  const { set, ...rest } = changes;
  return set ? { ...rest, del: rest.del.concat(set.keys) } : changes;
}

function encode(record: LogRecord): Buffer {
  const changes = record.changes?.map(({ family, del, set, filter }) => ({
    family,
    del: joinKeys(del),
    set: set && { ...set, keys: joinKeys(set.keys), rows: set.rows.map((row) => row.length) },
    filter,
  }));
  let parts: Uint8Array[] = [Buffer.from(`${JSON.stringify({ format: FORMAT, ...record, changes })}\n`)];
  for (const { set } of record.changes ?? []) if (set) parts = parts.concat(set.rows);
  return parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
}

/** Encodes a record, giving up precision until it fits: first SETs become DELs, then DELs become voids. */
export function encodeRecord(record: LogRecord, maxBytes: number): Buffer {
  const bytes = encode(record);
  const { changes, voids = [] } = record;
  if (bytes.length <= maxBytes || !changes?.length) return bytes;
  if (changes.some(({ set }) => set)) return encodeRecord({ ...record, changes: changes.map(withoutSets) }, maxBytes);
  const largest = changes.reduce((a, b) => (b.del.length > a.del.length ? b : a));
  const cause = "one transaction changed more keys than a record holds";
  return encodeRecord(
    {
      ...record,
      voids: [...voids, { family: largest.family, cause }],
      changes: changes.filter((each) => each !== largest),
    },
    maxBytes,
  );
}
