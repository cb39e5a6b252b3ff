import { once } from "node:events";
import { TidemarkError } from "@tidemark/common";
import { loadConfig } from "@tidemark/config";
import { parseDuration } from "@tidemark/key-schema";
import { type Command, InvalidArgumentError, Option } from "commander";
import { backfill, backfillable } from "../backfill.ts";
import { contextOf, examples, INTERRUPTED, wholeArgument } from "../command.ts";
import { createProgress, formatCount } from "../progress.ts";
import { type Replayed, type ReplayTarget, replay, replayInto } from "../replay.ts";
import type { ReplayFrom } from "../replay-plan.ts";

function fromArgument(text: string): ReplayFrom {
  if (text === "backfill" || text === "start") return text;
  const agoMs = parseDuration(text);
  const timeMs = agoMs === undefined ? /T.*(Z|[+-]\d\d:?\d\d)$/i.test(text) && Date.parse(text) : Date.now() - agoMs;
  if (timeMs && timeMs <= Date.now()) return Math.max(0, Math.floor(timeMs));
  throw new InvalidArgumentError(
    "Give backfill, start, an age such as 2h, or a past time with its zone, such as 2027-01-02T03:04Z.",
  );
}

/** A URL, or another config whose cache servers are meant. */
async function targetOf(into: string): Promise<ReplayTarget> {
  return into.includes("://") ? { redis: into } : loadConfig(into, { needs: ["redis"] });
}

function formatReplayed({ finished, partitions, records, families }: Replayed): string {
  if (!finished)
    return `Interrupted after rewinding ${partitions} partitions. Each serves again once an applier has caught it up.`;
  const lines = families.map(
    ({ family, complete, detail }) => `\n  ${family}: ${complete ? "complete" : "partial"}: ${detail}`,
  );
  return `Replayed ${formatCount(records)} records into ${partitions} partitions.${lines.join("")}`;
}

interface ReplayFlags {
  from: ReplayFrom;
  parallel: number;
  into?: string;
  follow?: boolean;
  json?: boolean;
}

export function addRebuild(program: Command): void {
  program
    .command("backfill")
    .description("write the rows of pushed families to the log, and build Bloom filters; needs a running reader")
    .argument("[families...]", "all with push or filter, if left out")
    .option("--rate <rows>", "rows a second (default: backfill.rowsPerSecond)", wholeArgument(10_000_000, 1))
    .option("--restart", "start from the first row, rather than resume an interrupted backfill")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(["tidemark backfill", "every pushed family"], ["tidemark backfill product --rate 5000", "one, gently"]),
    )
    .action(
      async (
        names: string[],
        { rate, restart, json }: { rate?: number; restart?: boolean; json?: boolean },
        command: Command,
      ) => {
        const { config, signal } = await contextOf(command, ["postgres"]);
        const whole = createProgress({ label: "backfill", unit: "rows", json });
        const families = [];
        for (const family of backfillable(config, names)) {
          if (signal.aborted) break;
          const { update } = createProgress({ label: `backfill ${family.name}`, unit: "rows", json });
          families.push(await backfill(config, family, { rowsPerSecond: rate, restart, signal, onProgress: update }));
        }
        const lines = families.map(
          ({ family, rows, finished }) =>
            `${family}: ${formatCount(rows)} rows${finished ? "" : " so far. Run backfill again to resume."}`,
        );
        whole.finish({ finished: !signal.aborted, families }, lines.join("\n"));
        if (signal.aborted) process.exitCode = INTERRUPTED;
      },
    );

  program
    .command("replay")
    .description("rebuild Redis from the topic, without reading the app's tables; needs Kafka and a running service")
    .addOption(
      new Option("--from <when>", "backfill (the last one), start, an age, or a time")
        .argParser(fromArgument)
        .default("backfill"),
    )
    .option("--parallel <count>", "how many partitions are rebuilt at once", wholeArgument(1024, 1), 1)
    .option("--into <redis>", "fill another Redis: its URL, or a config file that names it")
    .option("--follow", "with --into, keep that Redis current until Ctrl-C")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        ["tidemark replay", "in place, from the last backfill"],
        ["tidemark replay --from 2h", "only the changes of the last two hours"],
        ["tidemark replay --into redis://new-host --follow", "fill a new Redis, until cut-over"],
      ),
    )
    .action(async ({ from, parallel, into, follow, json }: ReplayFlags, command: Command) => {
      if (follow && !into)
        throw new TidemarkError("USAGE", "The service keeps its own Redis current.", "Use --follow only with --into.");
      const { config, input, logger, signal } = await contextOf(
        command,
        into ? ["postgres", "kafka"] : ["postgres", "kafka", "redis"],
      );
      const progress = createProgress({ label: "replay", unit: "records", json });
      const options = { from, parallel, logger, signal, onProgress: progress.update };
      const report = async (replayed: Replayed): Promise<void> => {
        const follows = follow && !signal.aborted;
        progress.finish(
          replayed,
          formatReplayed(replayed) + (follows ? "\nKeeping it current. Press Ctrl-C after the cut-over." : ""),
        );
        if (!replayed.finished) process.exitCode = INTERRUPTED;
        if (follows) await once(signal, "abort");
      };
      await (into ? replayInto(input, await targetOf(into), options, report) : replay(config, options).then(report));
    });
}
