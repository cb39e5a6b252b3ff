/** A server's name on a ring: host, port and any database. Credentials, scheme and letter case do not move it. */
export function ringNameOf(server: string): string {
  const { hostname, port, pathname } = new URL(server.includes("://") ? server : `memcached://${server}`);
  const database = Number(pathname.slice(1));
  return `${hostname.toLowerCase()}:${port || 6379}${database ? `/${database}` : ""}`;
}
