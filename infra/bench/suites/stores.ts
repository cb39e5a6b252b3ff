import { type ConfigInput, compileConfig } from "@tidemark/key-schema";
import { headOf, openStore, type Store } from "@tidemark/store";
import { type Server, startMemcached, startRedis } from "../../stack/index.ts";
import { TABLES } from "../backlog.ts";
import type { Bench, Suite } from "../bench.ts";
import { ITEM, startClient } from "../clients.ts";
import { createTable, USUAL_SHAPE } from "../database.ts";
import { interleave, perSecond, resultOf } from "../measure.ts";
import { drain, type KeyAccess, startTidemark } from "../pipeline.ts";

const SERVERS = 3;

async function urlsOf(bench: Bench, start: () => Promise<Server>): Promise<string[]> {
  return (await Promise.all(Array.from({ length: SERVERS }, () => bench.own(start())))).map(({ url }) => url);
}

const STORES: Record<string, (bench: Bench) => Promise<Partial<ConfigInput>>> = {
  "one Redis": async () => ({}),
  "a ring of three Redis": async (bench) => ({ redis: { ring: await urlsOf(bench, startRedis) } }),
  "three Memcached": async (bench) => ({
    redis: undefined,
    memcached: await urlsOf(bench, () => startMemcached({ args: ["-m", "256"] })),
  }),
};

/** Only the store knows on which server a key is. Each call's keys lie in one partition. */
function accessTo(store: Store): KeyAccess {
  const put = async (keys: string[], value: string): Promise<unknown> => {
    const held = await store.read(keys);
    const swaps = keys.map((key, i) => ({ key, expected: headOf(held[i] ?? null), value, ttlMs: 600_000 }));
    return store.swap(swaps, []);
  };
  return {
    mget: (keys) => store.read(keys),
    exists: async (key) => Number((await store.read([key]))[0] !== null),
    del: (keys) => put(keys, ""),
    mset: (pairs) =>
      put(
        pairs.filter((_, i) => i % 2 === 0),
        pairs[1]!,
      ),
  };
}

/** The same reads and the same backlog on each kind of store, with its default partition count. */
export const stores: Suite = async (bench) => {
  const plan = bench.rounds(2);
  const [keys, rows] = [bench.size(5000), bench.size(30_000)];
  const contenders = [];
  for (const [name, start] of Object.entries(STORES)) {
    const pipeline = await startTidemark(bench, name, {
      rows,
      settings: { ...(await start(bench)), keys: { item: ITEM, [TABLES.DEL]: { ...ITEM, table: TABLES.DEL } } },
      prepare: (database) => createTable(database, "items", keys * (1 + plan.rounds + plan.warmUps), USUAL_SHAPE),
    });
    const { deployment } = pipeline;
    const store = openStore(compileConfig(deployment.config));
    bench.defer(() => store.close());
    await store.ready();
    const hit = await startClient(bench, `${name} hits`, deployment, { operation: "hit", keys });
    const cold = await startClient(bench, `${name} cold`, deployment, { operation: "cold", keys });
    contenders.push({ ...pipeline, redis: accessTo(store), hit, cold });
  }
  for (const callers of [64, 1]) {
    const hits = await interleave(contenders, plan, ({ hit }) =>
      hit.call({ callers, first: 1, keys, ms: bench.size(300) }),
    );
    bench.report(resultOf(`Hits by store, ${callers === 1 ? "one caller" : "64 callers"}`, perSecond("hits"), hits));
  }
  const reads = await interleave(contenders, plan, ({ cold }, round) =>
    cold.call({ callers: 64, first: 1 + (round + 1) * keys, keys }),
  );
  bench.report(resultOf("Cold reads by store, 64 callers", perSecond("reads"), reads));
  const drains = await interleave(contenders, bench.rounds(), (pipeline) =>
    drain(pipeline, { effect: "DEL", changes: rows, perTransaction: 100 }),
  );
  bench.report(resultOf("Drain by store, DEL", perSecond("changes"), drains));
};
