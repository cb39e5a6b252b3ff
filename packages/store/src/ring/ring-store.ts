import { isLasting } from "@tidemark/common";
import type { Layout } from "../layout.ts";
import { Outbox } from "../outbox.ts";
import type { Notice, Probe, Store, Swap, Swapped, Write } from "../store.ts";
import { Homes } from "./homes.ts";
import { Member } from "./member.ts";

/** Independent servers as one store. Each call goes to the server that its first key's partition is on. */
export class RingStore implements Store {
  readonly layout: Layout;
  readonly #members: Member[];
  readonly #homes: Homes;

  /** `servers` is by the name under which each stands on the ring. */
  constructor(layout: Layout, servers: [name: string, store: Store][]) {
    this.layout = layout;
    this.#members = servers.map(([name, store]) => new Member(name, store));
    this.#homes = new Homes(this.#members, layout.partitions);
  }

  shardOf(partition: number): number {
    return this.#homes.of[partition]!;
  }

  #serverOf(partition: number): Store {
    return this.#members[this.shardOf(partition)]!.store;
  }

  #holding(key: string): Store {
    return this.#serverOf(this.layout.partitionOf(key));
  }

  ready(): Promise<void> {
    return this.#homes.first;
  }

  silent(): { name: string; error: unknown }[] {
    return this.#members.filter(({ isDead }) => isDead);
  }

  read(keys: string[]): Promise<(string | null)[]> {
    return this.#holding(keys[0]!).read(keys);
  }

  swap(swaps: readonly Swap[], markKeys: readonly string[]): Promise<Swapped> {
    return this.#holding(swaps[0]!.key).swap(swaps, markKeys);
  }

  probe(probes: readonly Probe[], markKeys: readonly string[]): ReturnType<Store["probe"]> {
    return this.#holding(probes[0]!.filter).probe(probes, markKeys);
  }

  async apply(partition: number, write: Write): Promise<boolean> {
    return (await this.#homes.hold(partition, write.mark)) && this.#serverOf(partition).apply(partition, write);
  }

  outbox(name: string): Outbox {
    const outboxes = this.#members.map(({ store }) => store.outbox(name));
    return new Outbox((partition) => outboxes[this.shardOf(partition)]!.connectionOf(partition), this.layout, name);
  }

  async subscribe(onNotice: (notice: Notice) => void): Promise<void> {
    const outcomes = await Promise.allSettled(this.#members.map(({ store }) => store.subscribe(onNotice)));
    for (const outcome of outcomes)
      if (outcome.status === "rejected" && isLasting(outcome.reason)) throw outcome.reason;
  }

  async *scan(): AsyncIterable<string[]> {
    for (const [index, { store }] of this.#members.entries()) {
      if (!this.#homes.of.includes(index)) continue;
      for await (const page of store.scan()) {
        yield page.filter((key) => this.shardOf(this.layout.partitionOf(key)) === index);
      }
    }
  }

  get #reporting(): Store {
    return this.#members[this.#homes.firstLive(0)]!.store;
  }

  report(process: string, figures: string, ttlMs: number): Promise<void> {
    return this.#reporting.report(process, figures, ttlMs);
  }

  reports(forget?: string[]): Promise<Record<string, string>> {
    return this.#reporting.reports(forget);
  }

  /** A server that is down fails the call, but only after the others have been cleared. */
  async clear(): Promise<number> {
    const clearing = this.#members.map(({ store }) => store.clear());
    await Promise.allSettled(clearing);
    return (await Promise.all(clearing)).reduce((sum, count) => sum + count, 0);
  }

  close(): void {
    this.#homes.close();
    for (const { store } of this.#members) store.close();
  }
}
