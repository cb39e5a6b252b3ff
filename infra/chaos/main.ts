import { randomInt } from "node:crypto";
import { Command, InvalidArgumentError, Option } from "commander";
import { LOGS, type Log } from "../kit/index.ts";
import { faultsOn } from "./faults.ts";
import { runChaos } from "./run.ts";
import { schedule } from "./schedule.ts";
import { STORES, type StoreName } from "./stores.ts";

const READS_PER_SECOND = 7500;
const FAULT_EVERY_MS = 6000;

function numberThat(isValid: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    if (text.trim() === "" || !isValid(Number(text))) throw new InvalidArgumentError(`Give ${expected}.`);
    return Number(text);
  };
}

const program = new Command("./run chaos")
  .description("Check every read of an app on private servers, under a seeded schedule of faults.")
  .option(
    "--seed <n>",
    "repeat an earlier schedule",
    numberThat((n) => Number.isInteger(n) && n >= 0 && n < 2 ** 32, "a whole number from 0 to 4294967295"),
  )
  .option(
    "--minutes <n>",
    "how long to run on each log",
    numberThat((n) => n > 0 && n <= 1440, "a number above 0 and up to 1440"),
    2,
  )
  .addOption(new Option("--log <log>", "one log, or both in turn if left out").choices(LOGS))
  .addOption(new Option("--store <store>", "one Redis, or a ring of three servers").choices(STORES).default("redis"))
  .option("--apart", "run readers and appliers as processes of their own")
  .option("--faults <prefixes>", "only the faults whose names start so, such as redis,ddl.swapTable")
  .parse();
const options = program.opts<{
  seed?: number;
  minutes: number;
  log?: Log;
  store: StoreName;
  faults?: string;
  apart?: boolean;
}>();
const { seed = randomInt(2 ** 31), minutes, store, apart } = options;

const prefixes = options.faults?.split(",") ?? [""];
const kindsOn = (log: Log): string[] =>
  Object.keys(faultsOn(log, store)).filter((kind) => prefixes.some((prefix) => kind.startsWith(prefix)));
const logs = (options.log ? [options.log] : LOGS).filter((log) => kindsOn(log).length > 0);
for (const prefix of prefixes.filter((each) => !logs.flatMap(kindsOn).some((kind) => kind.startsWith(each)))) {
  const known = Object.keys(faultsOn(options.log ?? "kafka", store)).join(", ");
  program.error(`error: no fault's name starts with ${prefix}. Choose from: ${known}.`);
}

const stopping = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => stopping.abort());

let hasFailed = false;
for (const log of logs) {
  if (stopping.signal.aborted) break;
  console.log(
    `./run chaos --log ${log} --store ${store} --seed ${seed} --minutes ${minutes}${apart ? " --apart" : ""}`,
  );
  const report = await runChaos({
    log,
    store,
    apart,
    seed,
    episodes: schedule(seed, kindsOn(log)),
    durationMs: minutes * 60_000,
    readsPerSecond: READS_PER_SECOND,
    faultEveryMs: FAULT_EVERY_MS,
    signal: stopping.signal,
    print: console.log,
  });
  console.log(`\n${report}\n`);
  hasFailed ||= report.failures.length > 0;
}
process.exit(hasFailed ? 1 : stopping.signal.aborted ? 130 : 0);
