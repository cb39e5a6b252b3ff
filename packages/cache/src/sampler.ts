import { isDeepStrictEqual } from "node:util";
import { throttle } from "@tidemark/common";
import { headOf } from "@tidemark/store";
import type { Synced } from "./api.ts";
import type { Keyspace } from "./keyspace.ts";
import type { Demand, Found, Read } from "./read.ts";
import { parseToken } from "./token.ts";

/** However hot a family is, it is checked no more often than this. */
const CHECK_EVERY_MS = 1000;

export interface SamplerHost {
  reread(read: Read, demand: Partial<Demand>): Promise<Found>;
  sync(): Promise<Synced>;
  drop(read: Read): Promise<unknown>;
}

/** Reloads a sample of query hits, to catch a loader that reads what its family's rules do not name. */
export class Sampler {
  readonly #share: number;
  readonly #host: SamplerHost;
  readonly #isDue = throttle(CHECK_EVERY_MS);

  constructor(share: number, host: SamplerHost) {
    this.#share = share;
    this.#host = host;
  }

  picks({ family }: Keyspace): boolean {
    // With no stamps, it is a row family, or one that only its TTL keeps fresh.
    return family.stamps.length > 0 && Math.random() < this.#share && this.#isDue(family.id);
  }

  async check(read: Read, hit: Found): Promise<void> {
    const { space } = read;
    const reloaded = await this.#host.reread(read, { bypass: "asked" });
    if (isDeepStrictEqual(space.decode(reloaded.text, reloaded.bodyAt), space.decode(hit.text, hit.bodyAt))) return;
    // The reload may have seen a change that is still on its way. If the entry outlives that, no rule covers it.
    const { synced, token } = await this.#host.sync();
    if (!synced) return;
    const later = await this.#host.reread(read, { token: parseToken(token) });
    if (headOf(later.cells?.[0]?.stored ?? null) === headOf(hit.text)) await this.#host.drop(read);
  }
}
