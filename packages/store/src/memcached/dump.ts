import { createConnection } from "node:net";
import { createInterface } from "node:readline";
import { connect } from "node:tls";
import { sleep, TidemarkError, tlsOptions } from "@tidemark/common";
import type { MemcachedConfig } from "@tidemark/key-schema";
import { addressOf } from "../link.ts";

/** The crawler rests for a second between other jobs, and serves one dump at a time. */
const PATIENCE_MS = 10_000;

/** The keys on a server that start with `prefix`. The client library cannot read this command's answer. */
export async function dumpKeys(address: string, { tls }: MemcachedConfig, prefix: string): Promise<string[]> {
  const secure = tlsOptions(tls);
  const socket = secure ? connect({ ...addressOf(address), ...secure }) : createConnection(addressOf(address));
  const deadline = performance.now() + PATIENCE_MS;
  const ask = (): unknown => socket.write("lru_crawler metadump hash\r\n");
  const keys: string[] = [];
  let answer = "nothing";
  socket.setTimeout(PATIENCE_MS, () => socket.destroy(new Error("Memcached fell silent while listing its keys")));
  try {
    ask();
    // Memcached drops a reader that falls behind, so the keys are gathered before any is handed on.
    for await (const line of createInterface({ input: socket, crlfDelay: Infinity })) {
      if (line === "END") return keys;
      if (line.startsWith("BUSY") && performance.now() < deadline) await sleep(100).then(ask);
      else if (line.startsWith(`key=${encodeURIComponent(prefix)}`))
        keys.push(decodeURIComponent(line.slice(4, line.indexOf(" "))));
      else if (!line.startsWith("key=")) {
        answer = line;
        break;
      }
    }
  } finally {
    socket.destroy();
  }
  throw new TidemarkError(
    "UNAVAILABLE",
    `The Memcached at ${address} did not list its keys: it answered ${answer}.`,
    "Run Memcached 1.6.9 or later, without -X and with its LRU crawler on.",
  );
}
