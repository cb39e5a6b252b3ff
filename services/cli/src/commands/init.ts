import { existsSync, readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { messageOf, TidemarkError } from "@tidemark/common";
import { type Command, Option } from "commander";
import { examples, print } from "../command.ts";
import type { Written } from "../init/index.ts";
import { formatProblems } from "../setup.ts";

interface Flags {
  config?: string;
  url?: string;
  typescript?: boolean;
  namespace?: string;
  schema?: string[];
  table?: string[];
  keepIdentity?: boolean;
  force?: boolean;
  print?: boolean;
}

/** Names may be set apart by commas as well as spaces, as lists in the config are. A quoted name keeps its commas. */
function namesArgument(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...(text.includes('"') ? [text] : text.split(",").filter(Boolean))];
}

function fileOf({ config, typescript }: Flags): string {
  const file = config ?? (typescript ? "tidemark.config.ts" : "tidemark.yaml");
  if ((typescript ? /\.[cm]?ts$/i : /\.(ya?ml|[cm]?ts)$/i).test(file)) return file;
  const remedy = typescript ? "With --typescript, end it in .ts." : "End it in .yaml or .ts.";
  throw new TidemarkError("USAGE", `${file} is no name for this config.`, remedy);
}

function refuseExisting(file: string, { config, force }: Flags): void {
  if (existsSync(file) && !force) {
    throw new TidemarkError("USAGE", `${file} exists.`, "Add --force to replace it, or --print to see the new one.");
  }
  // With two default files in one directory, every other command would have to be told which to read.
  const other =
    !config && readdirSync(".").find((name) => name !== file && /^tidemark\.(ya?ml|config\.ts)$/.test(name));
  if (other) throw new TidemarkError("USAGE", `${other} is here already.`, "Remove it, or name a file with --config.");
}

const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

function* summaryOf(file: string, { drafts, plan, variables }: Written, flags: Flags): Generator<string> {
  const kept = drafts.filter((draft) => draft.families.length > 0);
  const families = counted(kept.flatMap((draft) => draft.families).length, "family", "families");
  yield `Wrote ${file}: ${families} for ${kept.length} of ${counted(drafts.length, "table", "tables")}. Its comments say what is left out, and why.`;
  const widened = plan.steps.filter(({ sql }) => sql.endsWith("REPLICA IDENTITY FULL")).length;
  if (widened > 0) {
    yield `setup will set REPLICA IDENTITY FULL on ${counted(widened, "table", "tables")}, whose updates and deletes will then write more WAL.`;
    yield "To avoid that, remove the families whose comments say so, or add --keep-identity.";
  }
  if (plan.problems.length > 0) yield `Mend this before setup:\n${formatProblems(plan.problems)}`;
  if (plan.steps.some((step) => !step.isAllowed)) {
    yield `The role ${plan.facts.role} may not do all of setup. \`tidemark setup --print\` gives the SQL for a DBA.`;
  }
  const unset = variables.filter((name) => !process.env[name]);
  yield `Next: ${unset.length > 0 ? `set ${unset.join(" and ")}, then ` : ""}tidemark setup${flags.config ? ` --config ${file}` : ""}`;
}

async function init(flags: Flags): Promise<void> {
  const { url, namespace, schema: schemas, table: tables, keepIdentity: keepsIdentity } = flags;
  const file = fileOf(flags);
  if (!flags.print) refuseExisting(file, flags);
  if (!url) throw new TidemarkError("USAGE", "There is no database to read.", "Set DATABASE_URL, or give --url.");
  const { composeConfig } = await import("../init/index.ts");
  const written = await composeConfig({ url, file, namespace, schemas, tables, keepsIdentity });
  if (flags.print) return print(written.text);
  await writeFile(file, written.text, { flag: flags.force ? "w" : "wx" }).catch((error: unknown) => {
    throw new TidemarkError("USAGE", `${file} cannot be written: ${messageOf(error)}.`, "Check the path.");
  });
  for (const line of summaryOf(file, written, flags)) print(line);
}

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a config from the database's tables")
    .addOption(new Option("--url <url>", "the database to read; its password is never written").env("DATABASE_URL"))
    .option("--typescript", "write a typed tidemark.config.ts in place of tidemark.yaml")
    .option("--namespace <name>", "the namespace (default: the database's name)")
    .option("--schema <names...>", "only the tables of these schemas", namesArgument)
    .option("--table <names...>", "only these tables", namesArgument)
    .option("--keep-identity", "skip the families for which setup would set REPLICA IDENTITY FULL")
    .option("--force", "replace the file if it exists")
    .option("--print", "print the config, and write no file")
    .addHelpText(
      "after",
      examples(
        ["tidemark init", "every table of DATABASE_URL"],
        ["tidemark init --typescript --table users orders", "two tables, with the types of their rows"],
        ["tidemark init --print --table invoices", "families to add to a config that you have"],
      ),
    )
    .action((_, command: Command) => init(command.optsWithGlobals<Flags>()));
}
