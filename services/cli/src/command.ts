import { codeOf, ignore, type Logger } from "@tidemark/common";
import { loadConfig } from "@tidemark/config";
import { type Config, type ConfigInput, compileConfig, parseDuration, type Server } from "@tidemark/key-schema";
import { openStore, type Store } from "@tidemark/store";
import { type Command, InvalidArgumentError } from "commander";
import { createLogger } from "./logger.ts";

/** The exit code of a command that Ctrl-C stopped before its work was done. */
export const INTERRUPTED = 130;

/** What every command starts with. */
export interface Context {
  config: Config;
  /** The config as it was written, which is what `connect` takes. */
  input: ConfigInput;
  logger: Logger;
  /** Aborts on the first SIGINT or SIGTERM. A second one ends the process at once. */
  signal: AbortSignal;
}

/** Loads the config, of which `needs` must be complete. Only `run` logs to standard output. */
export async function contextOf(command: Command, needs: readonly Server[]): Promise<Context> {
  const { config: file, logLevel } = command.optsWithGlobals<{ config?: string; logLevel: string }>();
  const input = await loadConfig(file, { needs });
  const config = compileConfig(input, needs);
  const logger = await createLogger(logLevel, command.name() === "run" ? process.stdout : process.stderr);
  let stopping: AbortController | undefined;
  return {
    config,
    input,
    logger,
    // A command that never looks at the signal is left to Node's own handling of Ctrl-C.
    get signal() {
      if (!stopping) {
        const controller = new AbortController();
        stopping = controller;
        for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
      }
      return stopping.signal;
    },
  };
}

/** Runs `work` with a store of its own. If Redis is down, each of the store's calls says so. */
export async function withStore<T>(config: Config, work: (store: Store) => Promise<T>): Promise<T> {
  const store = openStore(config);
  try {
    await store.ready().catch(ignore);
    return await work(store);
  } finally {
    store.close();
  }
}

/** Keys hold what users typed, which must not steer the operator's terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function print(line: string): void {
  process.stdout.write(line.endsWith("\n") ? line : `${line}\n`);
}

export function examples(...lines: [command: string, meaning: string][]): string {
  const width = Math.max(...lines.map(([command]) => command.length));
  return `\nExamples:\n${lines.map(([command, meaning]) => `  ${command.padEnd(width)}  ${meaning}`).join("\n")}`;
}

/** Variables that are set already win over the file's. */
export function envFileArgument(file: string): string {
  try {
    process.loadEnvFile(file);
    return file;
  } catch (error) {
    throw new InvalidArgumentError(`It cannot be read (${codeOf(error)}).`);
  }
}

export function durationArgument(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined || ms < 0) throw new InvalidArgumentError("Give a time with its unit, such as 30s or 2m.");
  return ms;
}

export function wholeArgument(max: number, min = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function shareArgument(text: string): number {
  const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const share = Number(digits) / (percent ? 100 : 1);
  if (share > 0 && share <= 1) return share;
  throw new InvalidArgumentError("Give a share above 0 and up to 1, such as 0.05 or 5%.");
}
