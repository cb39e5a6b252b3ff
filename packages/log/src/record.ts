import { z } from "zod";
import { STREAM_PATTERN } from "./stream.ts";

// Format 1 is one JSON object. In format 2 that object holds each row's length in its place, and is followed by a
// newline and then the rows, which so stay bytes from the WAL to Redis.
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

/** A message's JSON object, as far as it is looked at before the schema has checked it. */
interface Head {
  format: unknown;
  changes?: { set?: { rows: unknown[] } }[];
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
    const head: Head = JSON.parse(bytes.toString("utf8", 0, at));
    if (head.format !== (newline < 0 ? 1 : FORMAT)) return undefined;
    for (const { set } of head.changes ?? []) {
      if (set)
        set.rows = head.format === 1 ? texts.parse(set.rows).map((row) => Buffer.from(row)) : set.rows.map(nextRow);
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

/** A message: `head` in UTF-8, and then each of `rows`. */
export interface Encoded {
  head: string;
  rows: Uint8Array[];
  bytes: number;
}

function encode(record: LogRecord): Encoded {
  const rows: Uint8Array[] = [];
  let bytes = 0;
  const lengthOf = (row: Uint8Array): number => {
    rows.push(row);
    bytes += row.length;
    return row.length;
  };
  const changes = record.changes?.map((each) =>
    each.set ? { ...each, set: { ...each.set, rows: each.set.rows.map(lengthOf) } } : each,
  );
  const head = `${JSON.stringify({ format: FORMAT, ...record, changes })}\n`;
  return { head, rows, bytes: bytes + Buffer.byteLength(head) };
}

/** Encodes a record, giving up precision until it fits: first SETs become DELs, then DELs become voids. */
export function encodeRecord(record: LogRecord, maxBytes: number): Encoded {
  const encoded = encode(record);
  const { changes, voids = [] } = record;
  if (encoded.bytes <= maxBytes || !changes?.length) return encoded;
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
