import { latch, until } from "@tidemark/infra/kit";
import pg from "pg";
import { expect } from "vitest";
import { running, SHOP } from "../support.ts";

/** The shop with these families, running and fresh. */
export const shop = (keys, config = {}, more = {}) =>
  running({ schema: SHOP.schema, keys, config: { heartbeat: "50ms", ...config }, ...more });

export const USER = SHOP.keys.user;
export const LOCAL = { local: { maxEntries: 1000 } };

/** A family for a loader of the test's own, dropped when its user changes. */
export const BY_USER = { params: { id: "int" }, invalidatedBy: [{ table: "users", match: { id: "id" } }] } as const;

/** A family that no test's write drops, except through what it reads with `ctx.get`. */
export const DERIVED = { params: { id: "int" }, invalidatedBy: [{ table: "products", match: { id: "id" } }] } as const;

export const loadName = async (ctx) =>
  (await ctx.query("SELECT name FROM users WHERE id = $1", [ctx.params.id])).rows[0]?.name ?? null;

export const rename = (world, id, name) => world.sql("UPDATE users SET name = $2 WHERE id = $1", [id, name]);

export const range = (length, from = 0) => Array.from({ length }, (_, i) => from + i);

/** The code of the error that `work` rejects with. */
export const failure = (work) =>
  work.then(
    (value) => expect.unreachable(`it gave ${value}`),
    (error) => error.code ?? error.message,
  );

/** A loader whose first call does its reading and then waits to be released. */
export function heldLoader(load = loadName) {
  const [reached, released] = [latch(), latch()];
  const held = {
    calls: 0,
    reached: reached.promise,
    release: released.open,
    async load(ctx) {
      const isFirst = ++held.calls === 1;
      const value = await load(ctx);
      if (isFirst) {
        reached.open();
        await released.promise;
      }
      return value;
    },
  };
  // It also serves as a read's options, which may list nothing but `load`.
  const hidden = { enumerable: false };
  return Object.defineProperties(held, { calls: hidden, reached: hidden, release: hidden });
}

/** Resolves once the reads begun so far have had their look at Redis. It needs a `user` family with no local tier. */
export const looked = (cache) => cache.get("user", { id: 100 });

/** The URL with another port. */
export const onPort = (url, port) => Object.assign(new URL(url), { hostname: "127.0.0.1", port }).href;

/** Reads until the in-process tier answers. */
export async function warm(cache, family, params, options?) {
  const isLocal = async () => {
    const answer = await cache.read(family, params, options);
    return answer.source === "local" && answer;
  };
  return (await until(`${family} is a local hit`, isLocal)).value;
}

export async function pauseReplay(standby) {
  const client = new pg.Client(standby.url);
  await client.connect();
  await client.query("SELECT pg_wal_replay_pause()");
  const state = async () => (await client.query("SELECT pg_get_wal_replay_pause_state() AS state")).rows[0].state;
  await until("replay is paused", async () => (await state()) === "paused").finally(() => client.end());
}
