// One app process: it writes, reads, and trades tokens with the others through the run that started it.
import { connect, type LoadContext } from "@tidemark/cache";
import { ignore, sleep } from "@tidemark/common";
import type { ConfigInput } from "@tidemark/key-schema";
import { ORDERS_SQL } from "./app.ts";
import { Dice } from "./dice.ts";
import { type ClientMessage, now, type PassedToken } from "./history.ts";
import { Reader } from "./reads.ts";
import { slowLinkTo } from "./slow-link.ts";
import type { CacheServers } from "./stores.ts";
import { keepWriting } from "./writes.ts";

export interface ClientOptions {
  client: number;
  seed: number;
  config: ConfigInput;
  /** Where the cache loads from. The other two addresses are for writing and for watching the marks. */
  primaryUrl: string;
  replicaUrl: string;
  databaseUrl: string;
  servers: CacheServers;
  markKeys: string[];
  readsPerSecond: number;
  /** When the reads that this process owes began to add up. */
  since: number | undefined;
  /** `sync` holds all of a process's reads to a token, which would hide a breach of G2. So only some call it. */
  syncs: boolean;
}

const WRITERS = 2;
/** By then the marks have usually passed a token, so a second read with it is a hit. */
const REREAD_MS = 350;

const options: ClientOptions = JSON.parse(process.argv[2]!);
const dice = new Dice(options.seed);
const send = (message: ClientMessage): void => void process.send!(message);

/** Now and then it dawdles after its query, so that commits land between a load and its fill. */
async function loadOrders({ params, query }: LoadContext): Promise<unknown> {
  const { rows } = await query(ORDERS_SQL, [params.id, params.page ?? 0]);
  if (dice.oneIn(8)) await sleep(dice.between(0, 150));
  return rows;
}

function loadOverview(context: LoadContext): Promise<unknown> {
  const inner = ["account", "product", "statement"].map((family) => context.get(family, context.params));
  return Promise.all([loadOrders(context), ...inner]);
}

const replicas = [await slowLinkTo(options.replicaUrl, new Dice(dice.seed()))];
const postgres = { url: options.primaryUrl, ...(options.servers.store !== "memcached" && { replicas }) };
const cache = await connect<ConfigInput>(
  { ...options.config, postgres },
  { loaders: { orders: loadOrders, overview: loadOverview } },
);
const reader = new Reader({ ...options, cache, onBatch: (batch) => send({ batch }) });

async function shareWrite(group: number): Promise<void> {
  const tokenAt = now();
  if (!options.syncs) return send({ pass: { token: await cache.token(), tokenAt, group } });
  send({ pass: { token: (await cache.sync()).token, tokenAt, group } });
  await reader.readGroup(group, tokenAt);
}

process.on("message", async ({ token, tokenAt, group }: PassedToken) => {
  await reader.readGroup(group, tokenAt, token);
  await sleep(REREAD_MS);
  await reader.readGroup(group, tokenAt, token);
});

for (let i = 0; i < WRITERS; i++) {
  void keepWriting(options.databaseUrl, new Dice(dice.seed()), (receipt) => {
    send({ receipts: [receipt] });
    if (dice.oneIn(options.syncs ? 30 : 10)) shareWrite(receipt.group).catch(ignore);
  });
}
void reader.keepWatching();
console.log("reading and writing");
await reader.keepReading(new Dice(dice.seed()), options.readsPerSecond, options.since ?? now());
