import type { Socket } from "node:net";
import { messageOf, TidemarkError, tlsOptions } from "@tidemark/common";
import type { MemcachedConfig } from "@tidemark/key-schema";
import type { MemcacheClient, StatsCommandResponse } from "memcache-client";
import { Link, SILENCE_MS } from "../link.ts";

export interface Item {
  value: string;
  /** Present after `gets`. */
  casUniq?: string;
}

/** Memcached's answers to a conditional command whose condition failed. The library rejects with them. */
const REFUSALS = new Set(["NOT_STORED", "EXISTS", "NOT_FOUND"]);

/**
 * One connection to one Memcached, whose commands run in the order sent. It never connects again, as the library would:
 * CAS ids start over with the server, so an id from before a restart could match another item after it.
 */
export class Session {
  /** The server's `stats settings`. */
  settings: Record<string, string> = {};
  readonly #address: string;
  readonly #client: MemcacheClient;
  #socket: Socket | undefined;

  constructor(Client: typeof MemcacheClient, address: string, { tls, timeout }: MemcachedConfig) {
    this.#address = address;
    this.#client = new Client({
      server: { server: address, maxConnections: 1 },
      tls: tlsOptions(tls),
      noDelay: true,
      keepAlive: 10_000,
      connectTimeout: SILENCE_MS,
      cmdTimeout: Math.max(SILENCE_MS, timeout),
    });
  }

  async open(onEnd: () => void): Promise<void> {
    const refuse = (reason: string, remedy: string): never => {
      throw new TidemarkError("CONFIG", `The Memcached at ${this.#address} ${reason}`, remedy);
    };
    let isForeign = false;
    const ask = (socket?: Socket): void => {
      this.#socket = socket!;
      socket!.prependOnceListener("data", (reply: Buffer) => {
        if (/^(STAT|END|(CLIENT_|SERVER_)?ERROR)/.test(`${reply}`)) return;
        isForeign = true;
        this.close();
      });
      // After the command's own rejection, which has the cause.
      socket!.once("close", () => setImmediate(onEnd)).write("stats settings\r\n");
    };
    const { STAT = [] } = await this.#client.send<Partial<StatsCommandResponse>>(ask).catch((error: unknown) => {
      if (isForeign) refuse("is some other kind of server.", "Check its port. A Redis goes under `redis`.");
      if (!/^(ERROR$|CLIENT_ERROR)/.test(messageOf(error))) throw error;
      return { STAT: [] };
    });
    this.settings = Object.fromEntries(STAT);
    // A proxy could spread one partition's keys over several servers, and read an entry before its mark.
    if (!this.settings.cas_enabled) {
      refuse("does not show its settings.", "List the servers themselves, with no proxy and no password.");
    }
    if (this.settings.cas_enabled !== "yes")
      refuse("has CAS switched off, and leases need it.", "Start it without -C.");
  }

  /** The client, with the commands of this tick sharing one write. */
  get #open(): MemcacheClient {
    const socket = this.#socket!;
    if (socket.destroyed) throw new Error("the connection to Memcached closed");
    if (socket.writableCorked === 0) {
      socket.cork();
      process.nextTick(() => socket.uncork());
    }
    return this.#client;
  }

  /** Memcached reads the keys one by one, in this order. */
  async retrieve(command: "get" | "gets", keys: string[]): Promise<(Item | undefined)[]> {
    if (keys.length === 0) return [];
    const items = await this.#open.retrieve<Record<string, Item>>(command, keys);
    return keys.map((key) => items[key]);
  }

  /** Stores a value if the key is still as `gets` found it. A negative life deletes it, and 0 is for ever. */
  replace(key: string, found: Item | undefined, value: string, lifetime: number): Promise<boolean> {
    return done(this.#open.store(found ? "cas" : "add", key, value, { lifetime, casUniq: found?.casUniq }));
  }

  set(key: string, value: string, lifetime: number): Promise<boolean> {
    return done(this.#open.set(key, value, { lifetime }));
  }

  touch(key: string, lifetime: number): Promise<boolean> {
    return done(this.#open.touch(key, lifetime));
  }

  /** Has no answer of its own. Once a later command is answered, the keys are gone. */
  delete(keys: string[]): void {
    if (keys.length > 0)
      void this.#open.send(keys.map((key) => `delete ${key} noreply\r\n`).join(""), { noreply: true });
  }

  close(): void {
    this.#client.shutdown();
  }
}

function done(command: Promise<unknown>): Promise<boolean> {
  return command.then(
    () => true,
    (error: unknown) => !REFUSALS.has(messageOf(error)) && Promise.reject(error),
  );
}

export function linkTo(address: string, config: MemcachedConfig, timeoutMs?: number): Link<Session> {
  return new Link<Session>(
    {
      server: "Memcached",
      create: async () => new Session((await import("memcache-client")).MemcacheClient, address, config),
      open: (session, onEnd) => session.open(onEnd),
      destroy: (session) => session.close(),
    },
    timeoutMs,
  );
}

/** A server's `stats settings`. It rejects as a client's first connection would. */
export async function readMemcachedSettings(address: string, config: MemcachedConfig): Promise<Record<string, string>> {
  const link = linkTo(address, config);
  return link.first.then(() => link.run(async ({ settings }) => settings)).finally(() => link.close());
}
