import { ignore, isLasting } from "@tidemark/common";
import { parseMark } from "../mark.ts";
import type { Member } from "./member.ts";
import { placesOf } from "./placement.ts";

const LOOK_EVERY_MS = 250;
/** A process that has not written a partition for this long leaves it to whoever does. */
const HELD_FOR_MS = 3000;

/**
 * Which server each partition is on. Its applier puts it on the first live server of the ring. Everybody else follows
 * the newest mark, so processes need not agree on who is alive, or even on the list.
 *
 * No guarantee rests on this. Mark, epochs and entries of a partition lie on one server and are read from it together,
 * so a read of the wrong server is judged by that server's own mark.
 */
export class Homes {
  /** For each partition, the index of its server. */
  readonly of: number[];
  /** Settles once every server has answered or failed, and rejects unless the ring can be used. */
  readonly first: Promise<void>;
  readonly #members: readonly Member[];
  readonly #places: number[][];
  /** The last write of this process to each partition. */
  readonly #written: ({ mark: string; at: number } | undefined)[] = [];
  #isClosed = false;

  constructor(members: readonly Member[], partitions: number) {
    this.#members = members;
    this.#places = placesOf(
      members.map(({ name }) => name),
      partitions,
    );
    this.of = this.#places.map(([first]) => first!);
    this.first = Promise.all(members.map((member) => this.#watch(member))).then((errors) => {
      const error = errors.find(isLasting) ?? (errors.includes(undefined) ? undefined : errors[0]);
      if (error !== undefined) throw error;
    });
    this.first.catch(ignore);
  }

  /** Resolves after the first look, with its error, and goes on looking. */
  async #watch(member: Member): Promise<unknown> {
    await member.store.ready().catch(ignore);
    const look = async (): Promise<void> => {
      await member.look();
      await this.#learn(member);
    };
    await look();
    const next = (): void => {
      if (!this.#isClosed) setTimeout(() => void look().then(next), LOOK_EVERY_MS).unref();
    };
    next();
    return member.error;
  }

  #learn(seen: Member): Promise<unknown> {
    const now = performance.now();
    const leftovers: Promise<void>[] = [];
    for (const [partition, places] of this.#places.entries()) {
      const written = this.#written[partition];
      const home = this.#members[this.of[partition]!]!;
      if (!written || now - written.at > HELD_FOR_MS || home.isDead) {
        this.of[partition] = this.#newest(partition, places);
        continue;
      }
      // A client whose list lacks the new home would go on reading this mark until it is too old.
      // One with the home's own revision is no leftover: it is the same server under a second name.
      const left = seen === home || seen.error !== undefined ? undefined : seen.marks[partition];
      if (left && left.revision !== parseMark(written.mark)?.revision) leftovers.push(seen.unmark(partition));
    }
    return Promise.allSettled(leftovers);
  }

  #newest(partition: number, places: number[]): number {
    let [best, bestAtMs] = [places[0]!, -Infinity];
    for (const index of places) {
      const { isDead, marks } = this.#members[index]!;
      const atMs = isDead ? -Infinity : (marks[partition]?.verifiedAtMs ?? -1);
      if (atMs > bestAtMs) [best, bestAtMs] = [index, atMs];
    }
    return best;
  }

  /** Takes a partition in hand, to write `mark`. False if it had to be moved first, and so has no mark now. */
  async hold(partition: number, mark: string): Promise<boolean> {
    this.#written[partition] = { mark, at: performance.now() };
    const home = this.of[partition]!;
    const wanted = this.#places[partition]!.find((index) => {
      const { isDead, isSteady, error } = this.#members[index]!;
      return index === home ? !isDead : isSteady && error === undefined;
    });
    if (wanted === undefined || wanted === home) return true;
    // What the server kept from an earlier stay has missed every change since, so it starts empty.
    await this.#members[wanted]!.unmark(partition);
    await this.#members[home]!.unmark(partition).catch(ignore);
    this.of[partition] = wanted;
    return false;
  }

  /** The first live server for a partition, wherever its mark is. */
  firstLive(partition: number): number {
    const places = this.#places[partition]!;
    return places.find((index) => !this.#members[index]!.isDead) ?? places[0]!;
  }

  close(): void {
    this.#isClosed = true;
  }
}
