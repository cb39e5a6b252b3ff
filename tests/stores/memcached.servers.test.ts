import { once } from "node:events";
import { connect, createServer } from "node:net";
import { until } from "@tidemark/infra/kit";
import { makeCertificates, startMemcached } from "@tidemark/infra/stack";
import { compileConfig } from "@tidemark/key-schema";
import { LEASE, newEpoch, newHead } from "@tidemark/store";
import { expect, onTestFinished, test } from "vitest";
import { bare, owned, running } from "../support.ts";
import { keyIn, opened, PLAIN_SHOP, RINGS } from "./support.ts";

const { of } = RINGS.memcached;
const storeOn = (server) =>
  opened(compileConfig({ namespace: "shop", partitions: 1, keys: PLAIN_SHOP.keys, ...of([server]) }));
const head = () => newHead(LEASE, newEpoch());
const swapOf = (key, expected, value = head()) => ({ key, expected, value, ttlMs: 60_000 });

/** Stands before a server, and passes on what `edit` makes of each chunk that a client sends. */
async function before({ port }) {
  const tap = { port: 0, edit: async (text, _upstream) => text };
  const server = createServer((client) => {
    const upstream = connect(port, "127.0.0.1");
    for (const socket of [client, upstream]) socket.on("error", () => {}).unref();
    upstream.pipe(client);
    client.on("data", async (chunk) => {
      client.pause();
      upstream.write(await tap.edit(`${chunk}`, upstream), () => client.resume());
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  tap.port = server.address().port;
  return tap;
}

test("G1: deletes go before the mark, so a write that breaks off anywhere never leaves the mark ahead", async () => {
  const server = await owned(startMemcached());
  const tap = await before(server);
  const [direct, tapped] = [await storeOn(server), await storeOn(tap)];
  const keys = ["1", "2", "3"].map((key) => keyIn(direct.layout, 0, key));
  const outcomes = new Set();
  for (let lines = 1; lines <= 5; lines++) {
    await direct.clear();
    await direct.apply(0, { expectedMark: "", mark: "old", epochs: "e", sets: [], dels: [] });
    await direct.swap(
      keys.map((key) => swapOf(key, "")),
      [],
    );
    await until("the tapped store is connected", () => tapped.read(keys));
    let left = lines;
    tap.edit = async (text, upstream) => {
      if (/^(gets?|stats) /.test(text)) return text;
      const sent = text.split(/(?<=\n)/).slice(0, left);
      left -= sent.length;
      if (left === 0) setImmediate(() => upstream.end());
      return sent.join("");
    };
    await tapped
      .apply(0, { expectedMark: "old", mark: "new", epochs: undefined, sets: [], dels: keys })
      .catch(() => {});
    const [mark, ...entries] = await direct.read([direct.layout.marks[0], ...keys]);
    outcomes.add(`${mark} mark, ${entries.filter(Boolean).length} left`);
  }
  expect([...outcomes]).toEqual(["old mark, 2 left", "old mark, 1 left", "old mark, 0 left", "new mark, 0 left"]);
});

test("G1, G3: the mark is read before the entry, so a change between the two is never a stale hit", async () => {
  const server = await owned(startMemcached());
  const tap = await before(server);
  const world = await running({ ...PLAIN_SHOP, config: { ...of([server]), partitions: 1 } });
  const [writer, cache] = [
    await world.connect(),
    await world.connect({}, { memcached: { ...of([tap]).memcached, timeout: "30s" } }),
  ];
  await world.hit(cache, "user", { id: 1 });
  const { entry } = world.keysOf("user", { id: 1 });

  await world.stopService();
  await world.sql("UPDATE users SET name = 'new' WHERE id = 1");
  const after = await writer.token();
  // Memcached answers each key of a get as it comes to it. Only its last END is owed to the client.
  tap.edit = async (text, upstream) => {
    const [, earlier = "", first, rest] = /^(.*?)get (\S+) (.*)$/s.exec(text) ?? [];
    if (!text.includes(entry) || !first) return text;
    tap.edit = async (same) => same;
    upstream.write(earlier);
    const store = await opened(world.config);
    const [value] = await store.read([first]);
    world.run();
    await until("the change is applied", async () => (await writer.sync()).synced);
    upstream.unshift(Buffer.from(`VALUE ${first} 0 ${Buffer.byteLength(value)}\r\n${value}\r\n`));
    return `get ${rest}`;
  };
  expect(await cache.get("user", { id: 1 }, { after })).toMatchObject({ name: "new" });
  expect(cache.stats().bypassReasons).toMatchObject({ token: 1 });
});

test("guard 2, G1: a delete between a fill's gets and its cas refuses the fill", async () => {
  const server = await owned(startMemcached());
  const tap = await before(server);
  const [direct, tapped] = [await storeOn(server), await storeOn(tap)];
  const [key, lease, next] = [keyIn(direct.layout, 0, "1"), head(), head()];
  await direct.swap([swapOf(key, "", lease)], []);
  tap.edit = async (text) => {
    if (!text.includes("old row")) return text;
    await direct.apply(0, { expectedMark: "", mark: "mark", epochs: "e", sets: [], dels: [key] });
    await direct.swap([swapOf(key, "", next)], []);
    return text;
  };
  expect((await tapped.swap([swapOf(key, lease, `${head()}old row`)], [])).results).toEqual([next]);
  expect(await direct.read([key])).toEqual([next]);
});

test("a value over the item size is answered, is not stored, and leaves no lease to wait for", async () => {
  const server = await owned(startMemcached());
  const world = await running({ ...PLAIN_SHOP, config: { ...of([server]), partitions: 1 } });
  const cache = await world.connect();
  const store = await opened(world.config);
  for (const [page, length, isStored] of [
    [1, 520_000, true],
    [2, 530_000, false],
  ]) {
    const params = { userId: 1, page };
    expect(await cache.get("orders", params, { load: async () => "é".repeat(length) })).toHaveLength(length);
    const isSettled = async () =>
      ((await store.read([world.keysOf("orders", params).entry]))[0]?.[0] ?? null) === (isStored ? "V" : null);
    await until("the fill has ended", isSettled, 900);
  }
});

test("a server without CAS is refused, with the remedy", async () => {
  const world = await bare({ ...PLAIN_SHOP, config: of([await owned(startMemcached({ args: ["-C"] }))]) });
  await expect(world.connect()).rejects.toThrow(/has CAS switched off.* Start it without -C/);
});

test("a Redis in its place is refused, with the remedy", async () => {
  const world = await bare({ ...PLAIN_SHOP, config: of([new URL(process.env.REDIS_URL)]) });
  await expect(world.connect()).rejects.toThrow(/some other kind of server.* A Redis goes under `redis`/);
});

test("it speaks TLS, and refuses a certificate that it cannot verify", async () => {
  const tls = await makeCertificates();
  const { memcached } = of([await owned(startMemcached({ tls }))]);
  const config = { redis: undefined, memcached: { ...memcached, tls: { ca: tls.caFile } }, partitions: 2 };
  const world = await running({ ...PLAIN_SHOP, config });
  expect(await world.hit(await world.connect(), "user", { id: 1 })).toMatchObject({ name: "user 1" });
  expect(await (await opened(world.config)).clear()).toBeGreaterThan(4);
  await expect(world.connect({}, { memcached: { ...memcached, tls: true } })).rejects.toMatchObject({ code: "TLS" });
});
