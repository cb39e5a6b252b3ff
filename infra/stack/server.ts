import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { execa } from "execa";
import { isListening } from "./ports.ts";
import { pgrepProgram, type Scratch } from "./scratch.ts";
import { waitUntil } from "./wait.ts";

export type Settings = Record<string, string | number | boolean>;

export interface ServerSpec {
  scratch: Scratch;
  port: number;
  url: string;
  command: string;
  args: string[];
  /** What the server logs once it takes connections. One that logs nothing is ready when its port answers. */
  ready?: RegExp;
  /** The signal for a clean stop. */
  shutdownSignal: NodeJS.Signals;
}

/** One native server process, with the faults that a test can inflict on it. */
export class Server {
  readonly url: string;
  readonly port: number;
  readonly dir: string;
  readonly logFile: string;
  readonly #spec: ServerSpec;
  #child: ChildProcess | undefined;
  #exited: Promise<unknown> = Promise.resolve();

  constructor(spec: ServerSpec) {
    this.#spec = spec;
    this.url = spec.url;
    this.port = spec.port;
    this.dir = spec.scratch.dir;
    this.logFile = join(this.dir, "server.log");
  }

  /** Undefined while the server is down. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** Starts the server, on the same port and data as before, and waits until it takes connections. */
  async start(): Promise<void> {
    if (this.#child) return;
    const { scratch, command, args, ready } = this.#spec;
    const log = openSync(this.logFile, "a");
    const logStart = fstatSync(log).size;
    const child = spawn(command, args, { ...scratch.user, cwd: this.dir, detached: true, stdio: ["ignore", log, log] });
    closeSync(log);
    this.#child = child;
    scratch.watch(child.pid);
    this.#exited = once(child, "exit")
      .catch((error: unknown) => error)
      .finally(() => {
        this.#child = undefined;
        scratch.watch(undefined);
      });

    let output = "";
    try {
      await waitUntil("it to take connections", async () => {
        const hasExited = this.#child !== child;
        output = (await readFile(this.logFile)).subarray(logStart).toString();
        if (hasExited) throw new Error(`It exited with ${await this.#exited}`);
        return ready ? ready.test(output) : isListening(this.port);
      });
    } catch (error) {
      await this.kill();
      throw new Error(`${basename(command)} did not start. ${(error as Error).message}\n${output.slice(-4000)}`);
    }
  }

  /** Stops the server for good and removes its files. */
  async stop(): Promise<void> {
    await this.#spec.scratch.remove();
    await this.#exited;
  }

  /** Stops the server cleanly and keeps its data. */
  async shutdown(): Promise<void> {
    await this.thaw();
    this.#child?.kill(this.#spec.shutdownSignal);
    await this.#exited;
  }

  /** Sends SIGKILL to the server and its children, and keeps its data. */
  async kill(): Promise<void> {
    await this.#signalTree("SIGKILL");
    await this.#exited;
  }

  /** Suspends the server: its connections stay open, and nothing answers on them. */
  async freeze(): Promise<void> {
    await this.#signalTree("SIGSTOP");
  }

  async thaw(): Promise<void> {
    await this.#signalTree("SIGCONT");
  }

  // Each Postgres backend leads a process group of its own, so the children are listed one by one. The parent is
  // suspended first, so that it forks none that the list would miss.
  async #signalTree(signal: NodeJS.Signals): Promise<void> {
    const parent = this.#child;
    if (!parent?.pid) return;
    parent.kill("SIGSTOP");
    const children = await execa(await pgrepProgram(), ["-P", String(parent.pid)], { lines: true, reject: false });
    for (const pid of children.stdout) {
      try {
        process.kill(Number(pid), signal);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
      }
    }
    parent.kill(signal);
  }
}

/** Starts a new server, and leaves nothing behind if that fails. */
export async function launch<T extends Server>(server: T): Promise<T> {
  try {
    await server.start();
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}
