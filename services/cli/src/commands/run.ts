import { Argument, type Command } from "commander";
import { contextOf, examples, wholeArgument } from "../command.ts";
import { allowSomeGrowth } from "../heap.ts";
import { ROLES, type Role, runService } from "../service.ts";

export function addRun(program: Command): void {
  program
    .command("run")
    .description("run the service until SIGTERM; start it more than once for standbys")
    .addArgument(new Argument("[role]", "one role, or all if left out").choices(ROLES))
    .option(
      "--port <number>",
      "where to listen (default: dashboard.port; for reader +1, for applier +2)",
      wholeArgument(65_535),
    )
    .addHelpText(
      "after",
      examples(
        ["tidemark run", "everything in one process"],
        ["tidemark run applier --port 7460", "one more applier, with Kafka"],
      ),
    )
    .action(async (role: Role | undefined, { port }: { port?: number }, command: Command) => {
      const { config, logger, signal } = await contextOf(command, []);
      allowSomeGrowth();
      await runService(config, { role, port, logger, signal });
      logger.info({}, "stopped");
    });
}
