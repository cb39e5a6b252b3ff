import { TidemarkError } from "@tidemark/common";
import { type Chosen, discardSetAside, listSetAside, retrySetAside, type SetAside } from "@tidemark/flusher";
import { countSetAside, type Database } from "@tidemark/postgres";
import type { Command } from "commander";
import { contextOf, examples, print, printable, wholeArgument } from "../command.ts";
import { withDatabase } from "../ddl.ts";

/** Runs `work` with the number of writes that are set aside. */
async function withWrites(command: Command, work: (db: Database, namespace: string, count: number) => Promise<void>) {
  const { config } = await contextOf(command, ["postgres"]);
  await withDatabase(config, async (db) => {
    const count = await countSetAside(db, config.namespace);
    if (count !== undefined) return work(db, config.namespace, count);
    const remedy = "Give a family writeBehind, and run: tidemark setup";
    throw new TidemarkError("NOT_SET_UP", "Postgres lacks the tables for write-behind.", remedy);
  });
}

function shown({ write, ...rest }: SetAside): Omit<SetAside, "write"> & Record<string, unknown> {
  if (!write) return rest;
  const params = Object.fromEntries(write.target.by.map((name, i) => [name, write.texts[i]]));
  return { ...rest, family: write.target.family, params, [write.op === "add" ? "increment" : "write"]: write.values };
}

function lineOf(each: SetAside): string {
  const { id, setAsideAt, code, reason, family = "(of a later release)", ...call } = shown(each);
  return printable(`${id}  ${setAsideAt}  ${family} ${JSON.stringify(call)}  ${code}: ${reason}`);
}

function chosenOf(ids: string[], all: boolean | undefined): Chosen {
  if (all ? ids.length === 0 : ids.length > 0 && ids.every((id) => /^\d{1,15}$/.test(id)))
    return all ? "all" : ids.map(Number);
  throw new TidemarkError("USAGE", "Give the writes' ids, or --all.", "`tidemark writes` lists them.");
}

export function addWrites(program: Command): void {
  const writes = program
    .command("writes")
    .description("list, retry or discard the write-behind writes that were set aside")
    .addHelpText(
      "after",
      examples(
        ["tidemark writes", "what was set aside, and why"],
        ["tidemark writes retry --all", "after mending the cause"],
        ["tidemark writes discard 7 8", "give these up"],
      ),
    );
  writes
    .command("list", { isDefault: true })
    .description("list them, the oldest first")
    .option("--limit <count>", "how many to show", wholeArgument(100_000, 1), 100)
    .option("--json", "print JSON")
    .action(({ limit, json }: { limit: number; json?: boolean }, command: Command) =>
      withWrites(command, async (db, namespace, count) => {
        const listed = await listSetAside(db, namespace, limit);
        if (json) return print(JSON.stringify({ count, writes: listed.map(shown) }, null, 2));
        print([...listed.map(lineOf), `${count} set aside${count > limit ? `, ${limit} shown` : ""}.`].join("\n"));
      }),
    );
  const choosing = (name: string, description: string): Command =>
    writes.command(`${name} [ids...]`).description(description).option("--all", "every write that is set aside");
  choosing("retry", "apply them now, in order; exit 1 if any is rejected again").action(
    (ids: string[], { all }: { all?: boolean }, command: Command) =>
      withWrites(command, async (db, namespace) => {
        const { applied, rejected } = await retrySetAside(db, namespace, chosenOf(ids, all));
        print(`${applied} applied, ${rejected} still set aside.`);
        if (rejected > 0) process.exitCode = 1;
      }),
  );
  choosing("discard", "delete them for good").action((ids: string[], { all }: { all?: boolean }, command: Command) =>
    withWrites(command, async (db, namespace) => {
      print(`${await discardSetAside(db, namespace, chosenOf(ids, all))} discarded.`);
    }),
  );
}
