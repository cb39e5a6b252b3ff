import fc from "fast-check";
import { expect, test } from "vitest";
import { placesOf } from "./placement.ts";

const namesOf = (count, net = 0) => Array.from({ length: count }, (_, i) => `10.0.${net}.${i}:6379`);
const homesOf = (names, partitions = 64) => placesOf(names, partitions).map(([first]) => names[first]);

test("removing a server moves its own share and nothing else, whatever the order of the list", () => {
  const lists = fc.tuple(fc.integer({ min: 2, max: 9 }), fc.nat(255)).chain(([count, net]) => {
    const names = namesOf(count, net);
    return fc.tuple(fc.constant(names), fc.shuffledSubarray(names, { minLength: count - 1, maxLength: count - 1 }));
  });
  fc.assert(
    fc.property(lists, ([names, left]) => {
      const nextInLine = placesOf(names, 64).map((places) =>
        places.map((i) => names[i]).find((each) => left.includes(each)),
      );
      expect(homesOf(left)).toEqual(nextInLine);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([2, 3, 5, 8])("each of %i servers holds about its even share", (count) => {
  const names = namesOf(count);
  const homes = homesOf(names, 1024);
  for (const name of names) {
    const share = (homes.filter((home) => home === name).length / homes.length) * count;
    expect(Math.abs(share - 1)).toBeLessThan(0.25);
  }
});

test("a dead server's share is spread over the others", () => {
  const heirs = placesOf(namesOf(4), 64).flatMap(([first, second]) => (first === 0 ? [second] : []));
  expect(new Set(heirs)).toEqual(new Set([1, 2, 3]));
});
