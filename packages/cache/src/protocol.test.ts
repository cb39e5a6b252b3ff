import { readFileSync } from "node:fs";
import { compileConfig, encodeRow, entryKey, PARAM_TYPES, partitionOf } from "@tidemark/key-schema";
import { TEXT_SETTINGS } from "@tidemark/postgres";
import { entryPrefix, Layout, parseEpochs } from "@tidemark/store";
import { expect, test } from "vitest";
import { Clock, View } from "./hit-test.ts";
import { Judge } from "./judge.ts";
import { Keyspace } from "./keyspace.ts";
import { Read } from "./read.ts";
import { formatToken, parseToken } from "./token.ts";
import { rowsHeader } from "./values/rows.ts";

const doc = (name) => readFileSync(new URL(`../../../docs/${name}`, import.meta.url), "utf8");
const VECTORS = JSON.parse(doc("protocol-vectors.json"));

function rowFamily(name, types) {
  const by = Object.fromEntries(types.map((type, i) => [`p${i}`, type]));
  return compileConfig({ namespace: "shop", keys: { [name]: { table: "t", by } } }).families.get(name);
}

test("the page and the vectors cover every param type, and the page every text setting", () => {
  const page = doc("protocol.md");
  expect([...new Set(VECTORS.params.map(({ type }) => type))]).toEqual(Object.keys(PARAM_TYPES));
  for (const type of Object.keys(PARAM_TYPES)) expect(page).toContain(`| \`${type}\` |`);
  for (const [name, value] of Object.entries(TEXT_SETTINGS)) expect(page).toContain(`\`${name}=${value}\``);
});

test.each(VECTORS.params)("the canonical text of $type $given", ({ type, given, text }) => {
  expect(PARAM_TYPES[type].encode(given) ?? null).toBe(text);
});

test.each(VECTORS.citext)("whether citext $given is ambiguous", ({ given, ambiguous }) => {
  expect(PARAM_TYPES.citext.isAmbiguous(given)).toBe(ambiguous);
});

test.each(VECTORS.keys)("the key $key among $partitions partitions", (vector) => {
  const family = rowFamily(vector.family, vector.types);
  expect(entryKey(family, vector.texts)).toBe(vector.key);
  expect(partitionOf(family, vector.key, vector.partitions)).toBe(vector.partition);
});

test.each(VECTORS.layouts)("the names in Redis of $prefixes.length partitions", ({ namespace, prefixes }) => {
  const layout = new Layout(namespace, prefixes.length);
  expect(prefixes.map((_, p) => [layout.marks[p], layout.epochs[p], layout.prefix(p, "id")])).toEqual(
    prefixes.map((prefix) => [`${prefix}mark`, `${prefix}epochs`, `${prefix}id:`]),
  );
});

test.each(VECTORS.tokens)("G3: the token $token", ({ token, ...position }) => {
  expect([formatToken(position), parseToken(token)]).toEqual([token, position]);
});

test.each(VECTORS.entries)("G5: the entry of $row", ({ head, columns, row, stored, ...times }) => {
  const header = rowsHeader(columns.map(({ name, typeOid }) => ({ name, dataTypeID: typeOid })));
  expect(entryPrefix(head, times, []) + header + (row ? encodeRow(row) : "")).toBe(stored);
});

function outcomeOf({ familyId, maxStalenessMs, partitions, source, timeMs, sentAt, now, ...found }) {
  const family = { ...rowFamily("user", ["int"]), id: familyId, maxStalenessMs };
  const space = new Keyspace(family, new Layout("shop", partitions), undefined, undefined);
  const clock = new Clock();
  clock.observe({ source, timeMs }, sentAt);
  const view = new View(found.mark);
  view.epochs = parseEpochs(found.epochs, view.mark);
  const read = new Read(space, ["42"], "42", undefined, { token: parseToken(found.token) });
  read.resetCells();
  Object.assign(read.cells[0], { view, stored: found.stored || null });
  read.seen = 1;
  const verdict = new Judge([space], clock, { partitions, store: "redis" }).verdict(read, now);
  if (typeof verdict === "string") return read.bypass ?? verdict;
  try {
    space.decode(verdict.text, verdict.bodyAt);
    return "hit";
  } catch {
    return "miss";
  }
}

test.each(VECTORS.reads.cases)("G1-G3: $name gives $outcome", (changes) => {
  expect(outcomeOf({ ...VECTORS.reads.usual, ...changes })).toBe(changes.outcome);
});
