import { readFileSync } from "node:fs";
import {
  compileConfig,
  externalSchema,
  PARAM_TYPE_NAMES,
  querySchema,
  rowSchema,
  SERVER_SCHEMAS,
  settingsSchema,
  tlsSchema,
} from "@tidemark/key-schema";
import { expect, test } from "vitest";
import { parseYaml } from "./yaml.ts";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const REFERENCE = read("docs/configuration.md");

/** Each option under a schema, by its dotted name, with its default if that is a plain value. */
function optionsOf(schema, name = "", fallback = undefined) {
  const { def } = schema;
  if (def.innerType) return optionsOf(def.innerType, name, fallback ?? def.defaultValue);
  if (def.type === "pipe") return optionsOf(def.out, name, fallback);
  if (def.type === "array") return optionsOf(def.element, name, fallback);
  if (def.type !== "object") return { [name]: typeof fallback === "object" ? undefined : fallback?.toString() };
  const inner = Object.entries(def.shape).map(([key, each]) => optionsOf(each, name ? `${name}.${key}` : key));
  return Object.assign({}, ...inner);
}

/** The table under a heading. A default that the schema holds is written as code. */
function documented(heading) {
  const section = REFERENCE.split(/^## /m).find((each) => each.startsWith(`${heading}\n`));
  const rows = [...section.matchAll(/^\| `(.+?)` \|(?: `(.+?)` \|)?/gm)];
  return Object.fromEntries(rows.map(([, name, fallback]) => [name, fallback]));
}

test.each([
  [["Top level"], settingsSchema],
  ...Object.entries(SERVER_SCHEMAS).map(([name, schema]) => [[name], schema]),
  [["TLS"], tlsSchema],
  [["Families", "Row families"], rowSchema],
  [["Families", "Query families"], querySchema],
  [["External families"], externalSchema],
])("the reference has the schema's options and defaults under %j", (headings, schema) => {
  expect(Object.assign({}, ...headings.map(documented))).toStrictEqual(optionsOf(schema));
});

test("the reference has every param type", () => {
  expect(Object.keys(documented("Param types"))).toEqual(PARAM_TYPE_NAMES);
});

const env = { DATABASE_URL: "postgres://db", REDIS_URL: "redis://cache", KAFKA_BROKERS: "broker:9092" };
const parse = (text) => parseYaml("example", Buffer.from(text), env);

test.each(["README.md", "docs/configuration.md"])("the config in %s is valid", (path) => {
  const [, yaml] = /```yaml\n(.*?)```/s.exec(read(path));
  expect(compileConfig(parse(yaml), ["postgres", "redis", "kafka"]).families.has("user")).toBe(true);
});

test("every config in docs/integrations.md is valid", () => {
  const blocks = [...read("docs/integrations.md").matchAll(/```yaml\n(.*?)```/gs)];
  expect(blocks.length).toBeGreaterThan(1);
  for (const [, yaml] of blocks) {
    expect(compileConfig({ namespace: "shop", ...parse(yaml) }).externalFamilies.size).toBeGreaterThan(0);
  }
});

test("the example shop's two configs differ only in kafka", () => {
  const { kafka, ...rest } = parse(read("examples/shop/tidemark.kafka.yaml"));
  expect([kafka, rest]).toEqual([{ brokers: "broker:9092" }, parse(read("examples/shop/tidemark.yaml"))]);
});
