import type { Certificates } from "./certificates.ts";
import { freePort, HOST } from "./ports.ts";
import { program } from "./programs.ts";
import { Scratch } from "./scratch.ts";
import { launch, Server } from "./server.ts";

/** A private Memcached, whose `url` is host:port. It comes back empty from every restart. */
export async function startMemcached({
  args = [],
  tls,
}: {
  args?: string[];
  tls?: Certificates;
} = {}): Promise<Server> {
  const command = await program({ title: "Memcached", names: ["memcached"], apt: ["memcached"] });
  const scratch = await Scratch.create("memcached");
  const port = await freePort();
  const secure = tls ? ["-Z", "-o", `ssl_chain_cert=${tls.certFile},ssl_key=${tls.keyFile}`] : [];
  return launch(
    new Server({
      scratch,
      port,
      url: `${HOST}:${port}`,
      command,
      // It ignores -u unless it is started as root.
      args: ["-l", HOST, "-p", `${port}`, "-U", "0", "-t", "2", "-u", "root", ...secure, ...args],
      shutdownSignal: "SIGTERM",
    }),
  );
}
