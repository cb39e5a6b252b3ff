import { messageOf, TidemarkError } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { countSetAside, type Database, LEDGER_TABLE, SET_ASIDE_TABLE, textRow } from "@tidemark/postgres";
import { WriteQueue } from "@tidemark/store";

/** The SQL that removes a namespace's share of the write-behind tables, or why they and the queue must stay. */
export interface WritesPlan {
  sql?: string;
  refusal?: TidemarkError;
}

/** The schema goes with the last of its tables. */
export function dropTablesSql(...tables: string[]): string {
  return `DROP TABLE ${tables.join(", ")}; DO $$ BEGIN DROP SCHEMA tidemark; EXCEPTION WHEN dependent_objects_still_exist THEN END $$`;
}

function kept(reason: string, remedy: string): WritesPlan {
  const cause = `The write-behind queue and its tables are kept, because ${reason}.`;
  return { refusal: new TidemarkError("USAGE", cause, `${remedy}, then run \`tidemark teardown\` again.`) };
}

async function whyQueueStays(config: Config, removes: boolean): Promise<WritesPlan | undefined> {
  let queue: WriteQueue | undefined;
  try {
    queue = new WriteQueue(config.writeBehind!);
    await queue.ready();
    const pending = removes ? await queue.remove() : (await queue.backlog()).pending;
    return pending > 0 ? kept(`${pending} writes are queued`, "Let `tidemark run flusher` apply them") : undefined;
  } catch (error) {
    return kept(`the queue cannot be read: ${messageOf(error).replace(/\.$/, "")}`, "Mend that");
  } finally {
    queue?.close();
  }
}

/**
 * With `removes`, it also removes the queue if that is empty. The position never goes before the queue, since a flusher
 * without it could not tell which writes Postgres has.
 */
export async function planWrites(db: Database, config: Config, removes: boolean): Promise<WritesPlan> {
  const setAside = await countSetAside(db, config.namespace);
  if (setAside) return kept(`${setAside} writes are set aside`, "Retry or discard them with `tidemark writes`");
  const stays = config.writeBehind && (await whyQueueStays(config, removes));
  if (stays || setAside === undefined) return stays ?? {};
  const [hasFlushed, isShared] = await textRow(
    db,
    `SELECT EXISTS (SELECT FROM ${LEDGER_TABLE} WHERE namespace = $1),
       EXISTS (SELECT FROM ${LEDGER_TABLE} WHERE namespace <> $1 UNION ALL SELECT FROM ${SET_ASIDE_TABLE}
         UNION ALL SELECT FROM pg_publication WHERE pubname LIKE 'tidemark\\_%' AND pubname <> $2)`,
    [config.namespace, config.slot],
  );
  if (hasFlushed === "t" && !config.writeBehind) {
    return kept("the config no longer says where the queue is", "Add a `writeBehind` section");
  }
  if (isShared === "f") return { sql: dropTablesSql(LEDGER_TABLE, SET_ASIDE_TABLE) };
  const isGone = removes && hasFlushed === "t";
  return isGone ? { sql: `DELETE FROM ${LEDGER_TABLE} WHERE namespace = '${config.namespace}'` } : {};
}
