#!/usr/bin/env node
import { codeOf, explain, messageOf, TidemarkError } from "@tidemark/common";
import { Command, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { envFileArgument, examples } from "./command.ts";
import { addAudit } from "./commands/audit.ts";
import { addDescribe } from "./commands/describe.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addInit } from "./commands/init.ts";
import { addInspect } from "./commands/inspect.ts";
import { addRebuild } from "./commands/rebuild.ts";
import { addRun } from "./commands/run.ts";
import { addSetup } from "./commands/setup.ts";
import { addStatus } from "./commands/status.ts";
import { addWarm } from "./commands/warm.ts";
import { addWrites } from "./commands/writes.ts";
import { LOG_LEVELS } from "./logger.ts";

const program = new Command("tidemark")
  .description("Keeps a Redis cache in step with Postgres.")
  .version(manifest.version)
  .option("-c, --config <file>", "the config (default: tidemark.yaml or tidemark.config.ts)")
  .option("--env-file <file>", "read variables from this file, such as .env", envFileArgument)
  .addOption(new Option("--log-level <level>", "what to log").choices(LOG_LEVELS).default("info"))
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Add --help for usage and examples.")
  .addHelpText(
    "after",
    examples(
      ["tidemark init", "write a config from the tables of DATABASE_URL"],
      ["tidemark doctor", "check the servers, and say what to mend"],
      ["tidemark setup", "prepare Postgres, and Kafka if the config has it"],
      ["tidemark run", "keep the cache current"],
      ["tidemark status --wait", "wait until it is fresh"],
    ),
  );
addInit(program);
addDoctor(program);
addSetup(program);
addRun(program);
addStatus(program);
addRebuild(program);
addInspect(program);
addAudit(program);
addWarm(program);
addWrites(program);
addDescribe(program);

try {
  await program.parseAsync();
} catch (thrown) {
  const error = explain(thrown);
  const remedy =
    error instanceof TidemarkError
      ? ""
      : "\nCheck that the servers in the config are up: `tidemark doctor` tests each.";
  process.stderr.write(`${codeOf(error) || "ERROR"}  ${messageOf(error)}${remedy}\n`);
  process.exitCode = 1;
}
// A server that has gone silent can keep a socket open long after the work is done.
setTimeout(() => process.exit(), 500).unref();
