import { type Bench, redisServer, type Suite } from "../bench.ts";
import { type Client, ITEM, startClient } from "../clients.ts";
import { createTable, startDatabase, USUAL_SHAPE } from "../database.ts";
import { Deployment } from "../deployment.ts";
import { type Contender, interleave, perSecond, resultOf, type Side } from "../measure.ts";
import { startWorker } from "../worker.ts";
import type { Load } from "../workers/load.ts";
import type { PeerSetup } from "../workers/peer-client.ts";
import { PEERS } from "../workers/peers.ts";
import type { Operation } from "../workers/tidemark-client.ts";

const KEYS = 10_000;
const RUN_MS = 400;
const FLOORS = ["lru-cache", "a Map, a clock and a copy"];

type Peer = Contender & Pick<PeerSetup, "autoPipelining" | "cache">;

/** Tidemark and the peers, each in its own process, on one table and one Redis. */
async function startClients(bench: Bench, operation: Operation, rows: number, peers: Peer[]): Promise<Client[]> {
  const database = await startDatabase(bench);
  await createTable(database, "items", rows, USUAL_SHAPE);
  const item = operation === "local" ? { ...ITEM, local: { maxEntries: 2 * rows } } : ITEM;
  const deployment = await Deployment.start(bench, operation, database, { keys: { item } });
  const ours = await startClient(bench, `${operation} client`, deployment, { operation, keys: rows });
  const clients: Client[] = [{ name: "Tidemark", side: "ours", ...ours }];
  const { url } = await bench.shared(redisServer);
  for (const { name, side, ...rest } of bench.wanted(peers)) {
    const setup: PeerSetup = { ...rest, databaseUrl: database.url, redisUrl: `${url}/${clients.length}` };
    clients.push({ name, side, ...(await startWorker<PeerSetup, Load, never>(bench, "peer-client", setup)) });
  }
  return clients;
}

function hits(
  title: string,
  tier: keyof typeof PEERS,
  callers: number,
  ratio: number,
  sideOf: (name: string) => Side,
): Suite {
  return async (bench) => {
    const keys = bench.size(KEYS);
    const peers = Object.keys(PEERS[tier]).map(
      (name): Peer => ({ name, side: sideOf(name), autoPipelining: callers > 1, cache: { tier, name, keys } }),
    );
    if (tier === "redis") {
      peers.unshift({ ...peers[0]!, autoPipelining: callers === 1 });
      for (const peer of peers.slice(0, 2)) if (peer.autoPipelining) peer.name = "ioredis, auto-pipelined";
    }
    const clients = await startClients(bench, tier === "redis" ? "hit" : "local", keys, peers);
    const load: Load = { callers, first: 1, keys, ms: bench.size(RUN_MS) };
    const runs = await interleave(clients, bench.rounds(2), (client) => client.call(load));
    bench.report(resultOf(title, perSecond("hits"), runs, { ratio }));
  };
}

export const manyCallers: Suite = hits("Redis hits, 64 callers", "redis", 64, 2.5, () => "peer");

export const oneCaller: Suite = hits("Redis hits, one caller", "redis", 1, 0.9, (name) =>
  name === "ioredis" ? "peer" : "context",
);

export const inProcess: Suite = hits("In-process hits", "memory", 1, 2, (name) =>
  FLOORS.includes(name) ? "context" : "peer",
);

export const coldReads: Suite = async (bench) => {
  const keys = bench.size(KEYS);
  // A round is a fifth of a second, and V8 is still compiling through the first few.
  const plan = bench.rounds(6);
  const clients = await startClients(bench, "cold", keys * (plan.rounds + plan.warmUps), [
    { name: "cache-aside", side: "peer", autoPipelining: false },
    { name: "cache-aside, auto-pipelined", side: "peer", autoPipelining: true },
  ]);
  const runs = await interleave(clients, plan, (client, round) =>
    client.call({ callers: 64, first: 1 + round * keys, keys }),
  );
  bench.report(resultOf("Cold reads, 64 callers", perSecond("reads"), runs, { ratio: 3 }));
};
