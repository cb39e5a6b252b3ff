import { hash } from "node:crypto";

/** With this many points for each server, its arcs add up to within a few percent of an even share. */
const VIRTUAL_NODES = 256;

const pointOf = (text: string): number => hash("sha1", text, "buffer").readUInt32BE();

/**
 * The consistent-hash ring. For each partition it gives the servers' indexes in the order in which they are met, going
 * round from the partition's place. That depends on the servers' names alone, and not on the order of the list.
 */
export function placesOf(names: readonly string[], partitions: number): number[][] {
  const points = names
    .flatMap((name, server) =>
      Array.from({ length: VIRTUAL_NODES }, (_, n) => ({ at: pointOf(`${name}#${n}`), server })),
    )
    .sort((a, b) => a.at - b.at || (names[a.server]! < names[b.server]! ? -1 : 1));
  let first = 0;
  return Array.from({ length: partitions }, (_, partition) => {
    while (first < points.length && points[first]!.at < (partition / partitions) * 2 ** 32) first++;
    const met = new Set<number>();
    for (let i = first; met.size < names.length; i++) met.add(points[i % points.length]!.server);
    return [...met];
  });
}
