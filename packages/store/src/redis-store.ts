import type { RedisConfig } from "@tidemark/key-schema";
import { callApply } from "./apply-call.ts";
import { Connection } from "./connection.ts";
import { evaluate, send } from "./evaluate.ts";
import { scanKeys, unlinkKeys } from "./keys.ts";
import type { Layout } from "./layout.ts";
import { Outbox } from "./outbox.ts";
import { PROBE } from "./scripts.ts";
import type { Notice, Presence, Probe, Store, Swap, Swapped, Write } from "./store.ts";
import { callSwap } from "./swap-call.ts";

/** One Redis, a primary that Sentinel names, or a Cluster. */
export class RedisStore implements Store {
  readonly layout: Layout;
  readonly #redis: RedisConfig;
  readonly #silenceMs: number;
  readonly #connection: Connection;
  readonly #closers: (() => void)[] = [];

  constructor(layout: Layout, redis: RedisConfig, heartbeatMs: number, timeoutMs: number | undefined) {
    this.layout = layout;
    this.#redis = redis;
    this.#silenceMs = Math.max(2000, 4 * heartbeatMs);
    this.#connection = new Connection(this.#redis, timeoutMs);
  }

  shardOf(partition: number): number {
    return this.#redis.cluster ? partition : 0;
  }

  ready(): Promise<void> {
    return this.#connection.first;
  }

  read(keys: string[]): Promise<(string | null)[]> {
    return this.#connection.run((client) => send(client, "mget", keys, keys[0]!));
  }

  swap(swaps: readonly Swap[], markKeys: readonly string[]): Promise<Swapped> {
    return callSwap(this.#connection, swaps, markKeys);
  }

  async probe(probes: readonly Probe[], markKeys: readonly string[]): ReturnType<Store["probe"]> {
    const args = ["", `${probes.length + markKeys.length}`, ...probes.map((probe) => probe.filter), ...markKeys];
    for (const { epoch, key } of probes) args.push(epoch, key);
    const reply = await evaluate<string[]>(this.#connection, PROBE, args);
    return { results: reply.slice(0, probes.length) as Presence[], marks: reply.slice(probes.length) };
  }

  apply(partition: number, write: Write): Promise<boolean> {
    return callApply(this.#connection, this.layout, this.#redis.cluster !== undefined, partition, write);
  }

  outbox(name: string): Outbox {
    return new Outbox(() => this.#connection, this.layout, name);
  }

  subscribe(onNotice: (notice: Notice) => void): Promise<void> {
    const partitions = new Map(this.layout.marks.map((key, partition) => [key, partition]));
    const subscriber = new Connection(this.#redis, undefined, (client) => {
      client.on("message", (_channel: string, message: string) => {
        const lines = message.split("\n");
        const partition = partitions.get(lines[2]!);
        if (partition === undefined) return;
        watchdog.refresh();
        onNotice({ partition, previousMark: lines[0]!, mark: lines[1]!, keys: lines.slice(4) });
      });
      return client.subscribe(this.layout.channel);
    });
    // Heartbeats make notices several times a second, so silence may mean a dead socket.
    const watchdog = setInterval(() => subscriber.reconnect(), this.#silenceMs).unref();
    this.#closers.push(() => {
      clearInterval(watchdog);
      subscriber.close();
    });
    return subscriber.first;
  }

  scan(): AsyncIterable<string[]> {
    return scanKeys(this.#connection, `${this.layout.start}*`);
  }

  async report(process: string, figures: string, ttlMs: number): Promise<void> {
    const key = this.layout.reports;
    await this.#connection.run((client) =>
      Promise.all([client.hset(key, process, figures), client.pexpire(key, ttlMs)]),
    );
  }

  async reports(forget: string[] = []): Promise<Record<string, string>> {
    if (forget.length > 0) await this.#connection.run((client) => client.hdel(this.layout.reports, ...forget));
    return this.#connection.run((client) => client.hgetall(this.layout.reports));
  }

  async clear(): Promise<number> {
    // Marks go first, so that nothing is served from a half-cleared namespace.
    let count = 0;
    for (const mark of this.layout.marks) count += await unlinkKeys(this.#connection, [mark]);
    for await (const page of this.scan()) count += await unlinkKeys(this.#connection, page);
    return count;
  }

  close(): void {
    this.#connection.close();
    for (const close of this.#closers) close();
  }
}
