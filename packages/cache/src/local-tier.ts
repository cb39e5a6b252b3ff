import type { Family, Params } from "@tidemark/key-schema";
import { bodyAt, epochIn, expiresAtOf, type Notice } from "@tidemark/store";
import type { Clock } from "./clock.ts";
import { refreshPossibleAtMs } from "./early-refresh.ts";
import { type BoundedMap, boundedMap, type Key } from "./eviction/index.ts";
import { currentAt, View, whyNotCurrent } from "./hit-test.ts";
import { type Cell, epochOf, type Keyspace } from "./keyspace.ts";
import type { Found, Read } from "./read.ts";
import type { Token } from "./token.ts";
import { type Copier, copierOf } from "./values/copy.ts";

/** What an entry costs beyond its text: the decoded copy's objects, the index and the policy's node. */
const OVERHEAD_BYTES = 600;

/** An unbroken run of one partition's notices. Entries hold on to it, so ending it drops them all at once. */
interface Chain {
  view: View;
  isBroken: boolean;
}

/** What a hit reads comes first, and is reached through as few objects as can be. */
export interface LocalEntry {
  /** Never handed out: each caller gets what `copy` makes of it. */
  readonly value: never;
  readonly copy: Copier;
  /** Its own partition's chain, and those of what it depends on elsewhere. */
  readonly chain: Chain;
  readonly otherChains: Chain[] | undefined;
  readonly boundMs: number;
  /** On the monotonic clock, in whole milliseconds, which V8 keeps in the object itself. */
  readonly expiresAt: number;
  refreshPossibleAt: number;
  readonly map: BoundedMap<LocalEntry>;
  readonly localKey: Key;
  readonly key: string;
  readonly stored: string;
  /** The keys in Redis whose change drops it. */
  readonly watched: string[];
}

/** With one param, the tier's key is that param's canonical text, or its number: just what most callers pass. */
function localKeyOf({ params }: Family, key: string, texts: string[]): Key {
  if (params.length !== 1) return key;
  const text = texts[0]!;
  return params[0]!.typeName === "int" && Number.isSafeInteger(Number(text)) ? Number(text) : text;
}

/** The in-process tier. It has marks of its own, moved only by notices that each start where the last one ended. */
export class LocalTier {
  readonly #clock: Clock;
  readonly #partitions: number;
  readonly #chains: (Chain | undefined)[] = [];
  readonly #watchers = new Map<string, Set<LocalEntry>>();

  constructor(spaces: Iterable<Keyspace>, clock: Clock, partitions: number) {
    this.#clock = clock;
    this.#partitions = partitions;
    const onRemove = (entry: LocalEntry): void => {
      for (const key of entry.watched) {
        const watchers = this.#watchers.get(key);
        if (watchers?.delete(entry) && watchers.size === 0) this.#watchers.delete(key);
      }
    };
    for (const space of spaces) {
      if (space.family.local) space.local = boundedMap({ ...space.family.local, onRemove });
    }
  }

  hear({ partition, previousMark, mark, keys }: Notice): void {
    const chain = this.#chains[partition];
    const view = new View(mark);
    // A notice was lost, Redis went back in time, or some epoch changed.
    if (chain?.view.text !== previousMark || chain.view.mark?.revision !== view.mark?.revision) {
      if (chain) chain.isBroken = true;
      this.#chains[partition] = { view, isBroken: false };
      return;
    }
    if (this.#watchers.size > 0) {
      for (const key of keys) for (const entry of this.#watchers.get(key) ?? []) entry.map.delete(entry.localKey);
    }
    chain.view = view;
  }

  get(space: Keyspace, key: string, texts: string[], token: Token | undefined, now: number): LocalEntry | undefined {
    const entry = space.local!.get(localKeyOf(space.family, key, texts));
    return entry !== undefined && this.serves(entry, token, now) ? entry : undefined;
  }

  /** Finds an entry by a caller's one param, unencoded. Only checked params make keys, so one that is found is sound. */
  find({ local, family }: Keyspace, params: Params): LocalEntry | undefined {
    if (family.paramNames.length !== 1 || typeof params !== "object") return undefined;
    let given: unknown;
    for (const name in params) {
      if (name !== family.paramNames[0]) return undefined;
      given = params[name];
    }
    return local!.tryGet(given as Key);
  }

  serves(entry: LocalEntry, token: Token | undefined, now: number): boolean {
    const { boundMs, otherChains } = entry;
    if (now >= entry.expiresAt || !this.#isCurrent(entry.chain, boundMs, token, now)) return false;
    if (otherChains === undefined) return true;
    for (const chain of otherChains) if (!this.#isCurrent(chain, boundMs, token, now)) return false;
    return true;
  }

  #isCurrent({ isBroken, view }: Chain, boundMs: number, token: Token | undefined, now: number): boolean {
    return !isBroken && whyNotCurrent(view, this.#clock, this.#partitions, boundMs, token, now) === undefined;
  }

  found({ stored, chain, otherChains = [] }: LocalEntry): Found {
    let oldest = currentAt(chain.view.mark!, this.#clock);
    for (const { view } of otherChains) oldest = Math.min(oldest, currentAt(view.mark!, this.#clock));
    return { text: stored, bodyAt: bodyAt(stored), currentAt: oldest, cells: undefined };
  }

  // A notice can overtake the reply that it concerns, and would then find nothing to drop:
  //   MGET reads the old value → DEL → its notice arrives → the reply arrives → old value kept
  #mayKeep(cell: Cell): boolean {
    const [heard, seen] = [this.#chains[cell.partition]?.view.mark, cell.view?.mark];
    if (!heard || !seen || heard.revision !== seen.revision) return false;
    return seen.applied >= heard.applied && epochOf(cell) === epochIn(cell.stored!);
  }

  /** Keeps a value that Redis has just been seen to hold. */
  offer({ space, texts }: Read, { cells }: Found): void {
    if (!cells?.every((cell) => this.#mayKeep(cell))) return;
    const map = space.local!;
    const { key, stored } = cells[0] as Cell & { stored: string };
    const { family } = space;
    const { offsetMs } = this.#clock;
    const at = bodyAt(stored);
    const decode = (): unknown => space.decode(stored, at);
    const value = space.codec ? undefined : decode();
    const copy = space.codec ? undefined : copierOf(value);
    const [chain, ...otherChains] = new Set(cells.map((cell) => this.#chains[cell.partition]!));
    const entry: LocalEntry = {
      value: (copy ? value : undefined) as never,
      copy: copy ?? decode,
      chain: chain!,
      otherChains: otherChains.length > 0 ? otherChains : undefined,
      boundMs: cells.reduce((bound, cell) => Math.min(bound, cell.space.family.maxStalenessMs), Infinity),
      expiresAt: Math.floor(Math.min(expiresAtOf(stored) - offsetMs, performance.now() + family.ttlMs)),
      refreshPossibleAt: Math.floor(refreshPossibleAtMs(stored, family.keepWarm) - offsetMs),
      map,
      localKey: localKeyOf(family, key, texts),
      key,
      stored,
      watched: cells.map((cell) => cell.storeKey),
    };
    for (const watched of entry.watched) {
      if (!this.#watchers.get(watched)?.add(entry)) this.#watchers.set(watched, new Set([entry]));
    }
    map.set(entry.localKey, entry, 2 * stored.length + OVERHEAD_BYTES * cells.length);
  }
}
