import type { Config } from "@tidemark/key-schema";
import { readMemcachedSettings } from "@tidemark/store";
import { eachServer, type Observation, warning } from "./finding.ts";

export async function* checkMemcached(config: Config): AsyncGenerator<Observation> {
  const memcached = config.memcached!;
  const { seen, failures } = await eachServer(memcached.servers, (address) =>
    readMemcachedSettings(address, memcached),
  );
  if (seen.length > 0) yield `Memcached, ${seen.length} of ${memcached.servers.length} servers`;
  yield* failures;
  if (seen.some(({ evictions }) => evictions === "off")) {
    const reason = "A server evicts nothing, so once it is full it cannot store marks, and its share goes stale.";
    yield warning("MEMCACHED_POLICY", reason, "Start it without -M.");
  }
  if (seen.some(({ lru_crawler: crawler, dump_enabled: dump }) => crawler === "no" || dump === "no")) {
    const reason = "A server does not list its keys, which audit and teardown need.";
    yield warning("MEMCACHED_DUMP", reason, "Start it without -X and without -o no_lru_crawler.");
  }
}
