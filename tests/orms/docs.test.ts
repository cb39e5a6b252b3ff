import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { blocksOf, manual } from "../manual.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const unindented = (text) => text.replace(/^ +/gm, "");

test("each piece of code for ORMs in the manual stands in an example", () => {
  const examples = ["tidemark.config.ts", "drizzle.ts", "kysely.ts", "prisma/shop.ts"].map((name) =>
    unindented(read(`examples/orms/${name}`)),
  );
  const blocks = blocksOf("ts", manual("integrations.md#orms")).map(unindented);
  expect(blocks).toHaveLength(examples.length);
  for (const [i, block] of blocks.entries()) {
    for (const piece of block.split("\n\n")) expect(examples[i]).toContain(piece);
  }
});
