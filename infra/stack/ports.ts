import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect, createServer } from "node:net";

export const HOST = "127.0.0.1";

/**
 * A loopback TCP port that stays this process's own, even while the server on it is down. It lies below the ephemeral
 * range, so no outgoing connection takes it, and this process holds the UDP port of the same number until it exits,
 * so no concurrent run picks it.
 */
export async function freePort(): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    const port = randomInt(20_000, 32_000);
    const claim = createSocket("udp4");
    try {
      await once(claim.bind(port, HOST), "listening");
      const probe = createServer();
      await once(probe.listen(port, HOST), "listening");
      await once(probe.close(), "close");
      claim.unref();
      return port;
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE" || attempt === 200) throw error;
    }
  }
}

export function isListening(port: number): Promise<boolean> {
  const socket = connect(port, HOST);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
