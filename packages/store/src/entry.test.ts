import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bodyAt,
  dependenciesOf,
  ENTRY,
  entryPrefix,
  expiresAtOf,
  loadedAtOf,
  loadMsOf,
  newEpoch,
  newHead,
} from "./entry.ts";

test("an entry gives back its times and dependencies, whatever their keys hold", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...'"\\[],\n\u2028a') }));
  const time = fc.maxSafeNat().map((n) => n % 1e13);
  const times = fc.record({ loadedAtMs: time, expiresAtMs: time, loadMs: fc.nat(9_999_999) });
  const comesBack = (given, dependencies) => {
    const entry = `${entryPrefix(newHead(ENTRY, newEpoch()), given, dependencies)}body`;
    expect({ loadedAtMs: loadedAtOf(entry), expiresAtMs: expiresAtOf(entry), loadMs: loadMsOf(entry) }).toEqual(given);
    expect([dependenciesOf(entry), entry.slice(bodyAt(entry))]).toEqual([dependencies, "body"]);
  };
  fc.assert(fc.property(times, fc.array(fc.tuple(text, text, text)), comesBack), { seed: 1, numRuns: 300 });
});
