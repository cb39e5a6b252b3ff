import { hash } from "node:crypto";
import { TidemarkError } from "@tidemark/common";
import type { MemcachedConfig } from "@tidemark/key-schema";
import { headOf } from "../entry.ts";
import type { Layout } from "../layout.ts";
import type { Link } from "../link.ts";
import { DELETE, KEEP, type Store, type Swap, type Swapped, type Write } from "../store.ts";
import { dumpKeys } from "./dump.ts";
import { type Item, linkTo, type Session } from "./session.ts";

const LEGAL_KEY = /^[!-~]{1,250}$/;
/** An item's header and key count towards `item_size_max`. */
const ITEM_OVERHEAD_BYTES = 512;
const SWAP_TRIES = 3;
const KEYS_PER_COMMAND = 1000;

/** Memcached counts whole seconds, and may end an item a second early. The client checks an entry's exact expiry. */
const secondsOf = (ttlMs: number): number => Math.max(2, Math.floor(ttlMs / 1000));

function needsRedis(): never {
  throw new TidemarkError("CONFIG", "This needs Redis, and the config has memcached.", "Use redis in its place.");
}

/** One Memcached. Nothing is atomic across keys here, so the order of the commands stands in for that. */
export class MemcachedStore implements Store {
  readonly layout: Layout;
  readonly probe = needsRedis;
  readonly outbox = needsRedis;
  readonly subscribe = needsRedis;
  readonly #address: string;
  readonly #config: MemcachedConfig;
  readonly #link: Link<Session>;

  constructor(layout: Layout, address: string, config: MemcachedConfig, timeoutMs: number | undefined) {
    this.layout = layout;
    this.#address = address;
    this.#config = config;
    this.#link = linkTo(address, config, timeoutMs);
  }

  /** A key that is too long for Memcached, or holds a space or a letter outside ASCII, goes by its hash. */
  readonly #named = (key: string): string =>
    LEGAL_KEY.test(key) ? key : `${this.layout.start}#}${hash("sha256", key, "base64url")}`;

  shardOf(): number {
    return 0;
  }

  ready(): Promise<void> {
    return this.#link.first;
  }

  // G1. Callers put the marks first. The other way round, an old entry would pass under a newer mark:
  //   the entry is read → its delete → the mark moves → the mark is read
  read(keys: string[]): Promise<(string | null)[]> {
    return this.#link.run(async (session) =>
      (await session.retrieve("get", keys.map(this.#named))).map((item) => item?.value ?? null),
    );
  }

  swap(swaps: readonly Swap[], markKeys: readonly string[]): Promise<Swapped> {
    return this.#link.run(async (session) => {
      const [marks, results] = await Promise.all([
        session.retrieve("get", [...markKeys]),
        this.#swapAll(session, swaps, SWAP_TRIES),
      ]);
      return { results, marks: marks.map((item) => item?.value ?? "") };
    });
  }

  /** A swap that loses its CAS looks again, to learn the head that beat it. With no tries left it only looks. */
  async #swapAll(session: Session, swaps: readonly Swap[], tries: number): Promise<Swapped["results"]> {
    const found = await session.retrieve(
      "gets",
      swaps.map(({ key }) => this.#named(key)),
    );
    const results = await Promise.all(
      swaps.map((swap, i) => {
        const head = headOf(found[i]?.value ?? null);
        // Guard 2, lease. A delete after this look fails the CAS that follows it.
        return head === swap.expected && tries > 0 ? this.#swapOne(session, swap, found[i]) : head;
      }),
    );
    const lost = swaps.filter((_, i) => results[i] === false);
    const again = lost.length > 0 ? (await this.#swapAll(session, lost, tries - 1)).reverse() : [];
    return results.map((result) => (result === false ? again.pop()! : result));
  }

  async #swapOne(session: Session, { key, value, ttlMs }: Swap, found: Item | undefined): Promise<boolean | string> {
    const name = this.#named(key);
    // A life of a millisecond only asks whether the key still stands.
    if (value === KEEP) return !found || ttlMs <= 1 || session.touch(name, secondsOf(ttlMs));
    if (value === DELETE) return !found || session.replace(name, found, "", -1);
    if (Buffer.byteLength(value) + ITEM_OVERHEAD_BYTES <= Number(session.settings.item_size_max)) {
      return session.replace(name, found, value, secondsOf(ttlMs));
    }
    // The value does not fit. Its lease goes, so that nobody waits for it.
    if (found) await session.replace(name, found, "", -1);
    return "";
  }

  apply(partition: number, { expectedMark, mark, epochs, sets, dels }: Write): Promise<boolean> {
    const [markKey, epochsKey] = [this.layout.marks[partition]!, this.layout.epochs[partition]!];
    return this.#link.run(async (session) => {
      const [found, heldEpochs] = await session.retrieve("gets", [markKey, epochsKey]);
      // Guard 3, position. The CAS below repeats this check; an applier that fails it there has only deleted.
      if ((found?.value ?? "") !== expectedMark || (epochs === undefined && !heldEpochs)) return false;
      // G1. Deletes go before the mark, so a write that breaks off leaves the mark behind, never ahead.
      session.delete(dels.concat(...sets.map(({ keys }) => keys)).map(this.#named));
      if (epochs !== undefined) await session.set(epochsKey, epochs, 0);
      return session.replace(markKey, found, mark, 0);
    });
  }

  async *scan(): AsyncIterable<string[]> {
    const keys = await dumpKeys(this.#address, this.#config, this.layout.start);
    while (keys.length > 0) yield keys.splice(-KEYS_PER_COMMAND);
  }

  /** Each process has a key of its own, and one more key lists the processes. */
  #reportKey = (process: string): string => this.#named(`${this.layout.reports}:${process}`);

  /** An edit that loses its CAS is made again with the next report. */
  async #editList(session: Session, edit: (processes: string[]) => string[]): Promise<string[]> {
    const [found] = await session.retrieve("gets", [this.layout.reports]);
    const before: string[] = JSON.parse(found?.value ?? "[]");
    const after = edit(before);
    if (after.length !== before.length) await session.replace(this.layout.reports, found, JSON.stringify(after), 0);
    return after;
  }

  report(process: string, figures: string, ttlMs: number): Promise<void> {
    return this.#link.run(async (session) => {
      await session.set(this.#reportKey(process), figures, secondsOf(ttlMs));
      await this.#editList(session, (processes) => [...new Set(processes).add(process)]);
    });
  }

  reports(forget: string[] = []): Promise<Record<string, string>> {
    return this.#link.run(async (session) => {
      session.delete(forget.map(this.#reportKey));
      const listed = await this.#editList(session, (processes) => processes);
      const items = await session.retrieve("get", listed.map(this.#reportKey));
      const gone = new Set(listed.filter((_, i) => !items[i]));
      if (gone.size > 0) await this.#editList(session, (processes) => processes.filter((each) => !gone.has(each)));
      return Object.fromEntries(listed.flatMap((process, i) => (items[i] ? [[process, items[i].value]] : [])));
    });
  }

  async clear(): Promise<number> {
    const remove = (keys: string[]): Promise<number> =>
      this.#link.run(async (session) => {
        const found = await session.retrieve("get", keys);
        session.delete(keys);
        await session.retrieve("get", [this.layout.reports]);
        return found.filter(Boolean).length;
      });
    // Marks go first, so that nothing is served from a half-cleared namespace.
    let count = await remove(this.layout.marks);
    for await (const page of this.scan()) count += await remove(page);
    return count;
  }

  close(): void {
    this.#link.close();
  }
}
