import { z } from "zod";
import type { TableName } from "../names.ts";

/** The version of the stored form below. Later releases read it unchanged. */
export const WRITES_FORMAT = 1;
/** The most that one entry of the queue holds, as `sizeOf` counts. */
export const ENTRY_SIZE = 500;

/** The rows that a family's writes go to. It is stored with them, so they outlive any change to the config. */
export interface Target {
  /** Stands for all but `family`, so families that name the same rows share their pending writes. */
  id: string;
  family: string;
  table: TableName;
  by: string[];
  where: [column: string, value: string | number | boolean | null][];
}

export interface Write {
  target: Target;
  /** The target's id, a colon, and the entry's key. */
  key: string;
  /** The values of the columns in `by`. Like `values`, they are Postgres text. */
  texts: string[];
  op: "add" | "set";
  values: Record<string, string | null>;
}

/** What a write counts for in the queue's bound: one for each KiB that it has begun. */
export function sizeOf(encoded: string): number {
  return Math.ceil(Buffer.byteLength(encoded) / 1024);
}

export function encodeWrite({ key, texts, op, values }: Write): string {
  return JSON.stringify([key, texts, op, values]);
}

/** `{ targets, writes }` as JSON, from writes that `encodeWrite` has encoded. */
export function encodeWrites(targets: Iterable<Target>, encoded: readonly string[]): string {
  return `{"targets":${JSON.stringify([...targets])},"writes":[${encoded.join()}]}`;
}

const targetsSchema = z.array(
  z.object({
    id: z.string(),
    family: z.string(),
    table: z.object({ schema: z.string(), name: z.string() }),
    by: z.array(z.string()).min(1),
    where: z.array(z.tuple([z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])])),
  }),
);

type Stored = [key: string, texts: string[], op: Write["op"], values: Write["values"]];

/**
 * Undefined if this release cannot read them. Such writes must stay where they are. Keys and values reach SQL only as
 * parameters, so Postgres is left to judge those.
 */
export function decodeWrites(format: number, body: string): Write[] | undefined {
  if (format !== WRITES_FORMAT) return undefined;
  try {
    const stored = JSON.parse(body) as { targets: unknown; writes: Stored[] };
    const targets = targetsSchema.parse(stored.targets);
    const writes = stored.writes.map(([key, texts, op, values]) => {
      return { target: targets.find(({ id }) => key.startsWith(id))!, key, texts, op, values };
    });
    const isSound = ({ target, texts, op }: Write): boolean =>
      target.by.length === texts.length && (op === "add" || op === "set");
    return writes.every(isSound) ? writes : undefined;
  } catch {
    return undefined;
  }
}
