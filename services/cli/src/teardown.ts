import { codeOf, type Logger, TidemarkError } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { loadKafka } from "@tidemark/log";
import { type Database, dropSlotSql, readSlot, refuseForeignSlot, STREAMS_TABLE, textRow } from "@tidemark/postgres";
import { openStore } from "@tidemark/store";
import { asScript, NOT_ALLOWED, runDdl, withDatabase } from "./ddl.ts";
import { dropTablesSql, planWrites } from "./teardown-writes.ts";

interface Removal {
  sql: string;
  why: string;
}

/** The slot goes first: it is the one thing that costs Postgres anything if it is left behind. */
async function planTeardown(
  db: Database,
  config: Config,
  acts: boolean,
): Promise<{ removals: Removal[]; refusal?: TidemarkError }> {
  const slot = await readSlot(db, config.slot);
  refuseForeignSlot(config.slot, slot);
  if (slot?.isActive)
    throw new TidemarkError("USAGE", `A reader is using the slot ${config.slot}.`, "Stop `tidemark run` first.");
  const [hasPublication, hasStreams, isShared] = await textRow(
    db,
    `SELECT EXISTS (SELECT FROM pg_publication WHERE pubname = $1), to_regclass($2) IS NOT NULL,
       EXISTS (SELECT FROM pg_publication WHERE pubname LIKE 'tidemark\\_%' AND pubname <> $1)`,
    [config.slot, STREAMS_TABLE],
  );
  const streams =
    isShared === "t"
      ? `DELETE FROM ${STREAMS_TABLE} WHERE namespace = '${config.namespace}'`
      : dropTablesSql(STREAMS_TABLE);
  const { sql: writes, refusal } = await planWrites(db, config, acts);
  const removals = [
    ...(slot ? [{ sql: dropSlotSql(config.slot), why: "the slot" }] : []),
    ...(hasPublication === "t" ? [{ sql: `DROP PUBLICATION ${config.slot}`, why: "the publication" }] : []),
    ...(writes ? [{ sql: writes, why: "the write-behind position" }] : []),
    ...(hasStreams === "t" ? [{ sql: streams, why: "the stream id" }] : []),
  ];
  return { removals, refusal };
}

export function teardownScript(config: Config): Promise<string> {
  return withDatabase(config, async (db) => {
    const { removals, refusal } = await planTeardown(db, config, false);
    return asScript(removals) + (refusal ? `-- ${refusal.message.replace(/\s+/g, " ")}\n` : "");
  });
}

/** Removes slot, publication, topic and cached keys. Replica identities stay, since others may have come to need them. */
export async function teardown(config: Config, logger: Logger, report?: (line: string) => void): Promise<void> {
  const forDba: Removal[] = [];
  const refusal = await withDatabase(config, async (db) => {
    const { removals, refusal } = await planTeardown(db, config, true);
    for (const removal of removals) {
      try {
        await runDdl(db, removal.sql);
        report?.(`Removed ${removal.why}.`);
      } catch (error) {
        if (codeOf(error) !== NOT_ALLOWED) throw error;
        forDba.push(removal);
      }
    }
    return refusal;
  });
  if (config.usesKafka) {
    const { deleteTopic, withAdmin } = await loadKafka();
    if (await withAdmin(config, logger, (admin) => deleteTopic(admin, config))) report?.("Removed the topic.");
  }
  const store = openStore(config);
  try {
    await store.ready();
    const count = await store.clear();
    report?.(`Removed ${count} keys from Redis.`);
  } finally {
    store.close();
  }
  if (forDba.length === 0) return refusal && Promise.reject(refusal);
  const reason = `The rest is removed, but this role may not run:\n\n${asScript(forDba)}\n${refusal?.message ?? ""}`;
  throw new TidemarkError("PERMISSION", reason, "Have a DBA run it (`tidemark teardown --print` prints it alone).");
}
