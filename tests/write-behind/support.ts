import { latch, until } from "@tidemark/infra/kit";
import { startRedis } from "@tidemark/infra/stack";
import { WriteQueue } from "@tidemark/store";
import { onTestFinished, vi } from "vitest";
import { bare } from "../support.ts";

export const durableRedis = (fsync = "no") => startRedis({ args: ["--appendonly", "yes", "--appendfsync", fsync] });

export const BLOG = {
  schema: `
    CREATE TYPE mood AS ENUM ('calm', 'loud');
    CREATE TABLE posts (id int PRIMARY KEY, title varchar(10), views int DEFAULT 0, big int8 DEFAULT 0,
      price numeric(30, 2) DEFAULT 0, stock int DEFAULT 3 CHECK (stock >= 0), seen timestamptz, day date, mood mood,
      hidden bool, tag uuid);
    INSERT INTO posts (id, title) SELECT n, 'post ' || n FROM generate_series(1, 1000) n;`,
  keys: {
    post: {
      table: "posts",
      by: { id: "int" },
      local: { maxEntries: 100 },
      writeBehind: {
        title: "text",
        views: "int",
        big: "int",
        price: "numeric",
        stock: "int",
        seen: "timestamptz",
        day: "date",
        mood: "text",
        hidden: "bool",
        tag: "uuid",
      },
    },
    page: { params: { id: "int" }, invalidatedBy: [{ table: "posts", match: { id: "id" } }] },
  },
} as const;

/** A blog that is set up, with a reader and a client, but with no flusher yet. */
export async function blog(redis, { queue = {}, ...options } = {}) {
  const world = await bare({ ...BLOG, config: { writeBehind: { redis, ...queue } }, ...options });
  await world.setup();
  const reader = world.run("reader");
  await world.caughtUp();
  const cache = await world.connect();
  const raw = new WriteQueue(world.config.writeBehind);
  world.defer(() => raw.close());
  await raw.ready();
  return {
    world,
    reader,
    cache,
    queue: raw,
    view: (id = 1, views = 1) => cache.increment("post", { id }, { views }),
    shown: async (id = 1, options = undefined) => (await cache.get("post", { id }, options)).views,
    stored: async (id = 1) => (await world.sql("SELECT views FROM posts WHERE id = $1", [id]))[0].views,
    setAside: () =>
      world.sql("SELECT code FROM tidemark.writes_set_aside ORDER BY id").then((all) => all.map((r) => r.code)),
    drained: () => until("the queue is empty", async () => (await raw.backlog()).pending === 0, 60_000),
  };
}

/** Holds the next call of one of the queue's methods in this process, before or after Redis runs it. */
export function holdNext(method, when = "before") {
  const [reached, released] = [latch(), latch()];
  const real = WriteQueue.prototype[method];
  const spy = vi.spyOn(WriteQueue.prototype, method).mockImplementation(async function (...args) {
    spy.mockRestore();
    const reply = when === "after" ? await real.apply(this, args) : undefined;
    reached.open();
    await released.promise;
    return when === "after" ? reply : real.apply(this, args);
  });
  onTestFinished(() => {
    spy.mockRestore();
    released.open();
  });
  return { reached: reached.promise, release: () => released.open() };
}
