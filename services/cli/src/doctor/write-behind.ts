import type { Config } from "@tidemark/key-schema";
import { countSetAside, readCatalog, textRow } from "@tidemark/postgres";
import { WriteQueue } from "@tidemark/store";
import { asScript, withDatabase } from "../ddl.ts";
import { writeSteps } from "../setup-writes.ts";
import { error, type Observation, warning } from "./finding.ts";

/** The queue's Redis, and for a role that `flushes`, its tables and rights in Postgres. */
export async function* checkWriteBehind(config: Config, flushes: boolean): AsyncGenerator<Observation> {
  const queue = new WriteQueue(config.writeBehind!);
  try {
    await queue.ready();
    await queue.requireFit();
    yield `${(await queue.backlog()).pending} writes pending`;
  } finally {
    queue.close();
  }
  if (!flushes) return;
  yield* await withDatabase(config, async (db) => {
    const tables = config.writeBehind!.writables.map(({ target }) => target.table);
    const catalog = await readCatalog(db, config.slot, tables);
    const [role] = await textRow(db, "SELECT current_user");
    const steps = [];
    for await (const step of writeSteps(db, config, catalog, role!)) steps.push(step);
    if (steps.length > 0) {
      return [
        error(
          "NO_FLUSH",
          `The role ${role} cannot flush writes yet.`,
          `Run \`tidemark setup\`, or:\n${asScript(steps)}`,
        ),
      ];
    }
    const count = await countSetAside(db, config.namespace);
    return count ? [warning("SET_ASIDE", `${count} writes are set aside.`, "See `tidemark writes`.")] : [];
  });
}
