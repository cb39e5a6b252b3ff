import { type RowFamily, writeKey } from "@tidemark/key-schema";
import type { Source } from "../api.ts";
import type { Keyspace } from "../keyspace.ts";
import type { Demand, Found, Overlay } from "../read.ts";
import { laterOf } from "../token.ts";
import type { ExactRows } from "./exact-rows.ts";
import type { Looks } from "./looks.ts";
import { withPending } from "./pending-row.ts";

interface Parts {
  value: unknown;
  found: Found;
  source: Source;
}

const asParts = (value: unknown, found: Found, source: Source): Parts => ({ value, found, source });

/** Reads a write-behind family: the committed row from any tier, and on top of it each pending write, once. */
export function overlayOf(space: Keyspace, looks: Looks, exact: ExactRows): Overlay {
  const family = space.family as RowFamily;
  const partsOf = (text: string, currentAt: number, source: Source): Parts =>
    asParts(space.decode(text, 0), { text, bodyAt: 0, currentAt, cells: undefined }, source);

  const read = async (texts: string[], demand: Demand, readRow: Parameters<Overlay>[3]): Promise<Parts> => {
    const key = writeKey(family, texts);
    const { pending, token, isClaimed } = await looks.row(key);
    if (!pending || (!isClaimed && looks.isConfirmed)) {
      // The token keeps out a cached row from before the last flush, whose writes are no longer pending.
      const committed = { ...demand, isCommitted: true, trail: undefined, token: laterOf(demand.token, token) };
      const row = await readRow(committed, asParts);
      if (!pending) return row;
      // The row may hold the writes that the first look showed, unless no flush has begun since:
      //   look → claim → commit → read of the row → the pending writes are added a second time
      const after = await looks.row(key);
      if (after.pending && !after.isClaimed && after.token?.lsn === token?.lsn) {
        const { text, bodyAt, currentAt } = row.found;
        return partsOf(withPending(text.slice(bodyAt), pending), currentAt, row.source);
      }
    } else space.counters.misses++;
    const startedAt = performance.now();
    return partsOf(await exact.read(texts), startedAt, "postgres");
  };

  return async (texts, demand, wrap, readRow) => {
    // No invalidation follows a queued write. So neither a CDN nor an outer entry may keep what this read gives, even if
    // nothing is pending now.
    demand.trail?.abandon();
    const settle = demand.trail?.follow(family, writeKey(family, texts), wrap) ?? wrap;
    const { value, found, source } = await read(texts, demand, readRow);
    return settle ? settle(value, { ...found, cells: undefined }, source) : (value as never);
  };
}
