import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ConfigInput } from "@tidemark/key-schema";
import { execa } from "execa";
import type { Server } from "../stack/index.ts";
import { type Bench, DIST, redisServer } from "./bench.ts";
import type { Database } from "./database.ts";

const CLI = join(DIST, "cli.js");

export type Settings = Partial<ConfigInput> & Pick<ConfigInput, "keys">;

/** The arguments of `tidemark run` for each process. */
export type Processes = string[][];
const TOGETHER: Processes = [[]];
export const APART: Processes = [["reader"], ["applier"]];

/** The built `tidemark` command, with default settings. */
export class Deployment {
  readonly config: ConfigInput;
  readonly #bench: Bench;
  readonly #name: string;
  readonly #file: string;
  readonly #processes: Processes;
  #roles: Server[] = [];

  private constructor(bench: Bench, name: string, config: ConfigInput, file: string, processes: Processes) {
    this.#processes = processes;
    this.#bench = bench;
    this.#name = name;
    this.config = config;
    this.#file = file;
  }

  /** Resolves once it is set up, running and fresh. */
  static async start(
    bench: Bench,
    name: string,
    database: Database,
    settings: Settings,
    processes: Processes = TOGETHER,
  ): Promise<Deployment> {
    const config: ConfigInput = {
      namespace: `b${randomBytes(2).toString("hex")}`,
      postgres: database.url,
      redis: settings.redis ?? (await bench.shared(redisServer)).url,
      dashboard: { port: 0 },
      ...settings,
    };
    const deployment = new Deployment(
      bench,
      name,
      config,
      await bench.write("tidemark.yaml", JSON.stringify(config)),
      processes,
    );
    await deployment.command("setup");
    await deployment.run();
    await deployment.fresh();
    return deployment;
  }

  get pids(): number[] {
    return this.#roles.map((role) => role.pid ?? this.#fail("A Tidemark process has ended."));
  }

  async command(...args: string[]): Promise<string> {
    return (await execa(process.execPath, [CLI, ...args, "--config", this.#file], { timeout: 180_000 })).stdout;
  }

  async run(): Promise<void> {
    this.#roles = [];
    for (const role of this.#processes) {
      const args = [...this.#bench.profiling(`${this.#name} run ${role}`), CLI, "run", ...role, "--config", this.#file];
      const server = await this.#bench.spawn(process.execPath, args);
      // A profile is only written on a clean exit.
      this.#bench.defer(() => server.shutdown());
      this.#roles.push(server);
    }
  }

  /** Waits until Redis holds every commit so far. */
  async fresh(): Promise<void> {
    await this.command("status", "--wait").catch((error: Error) => this.#fail(error.message));
  }

  async shutdown(): Promise<void> {
    await Promise.all(this.#roles.map((role) => role.shutdown()));
  }

  #fail(message: string): never {
    throw new Error(
      [message, ...this.#roles.map((role) => readFileSync(role.logFile, "utf8").slice(-2000))].join("\n"),
    );
  }
}
