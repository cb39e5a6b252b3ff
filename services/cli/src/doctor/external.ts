import { messageOf } from "@tidemark/common";
import { type Config, type ExternalGroup, globOf, matcherOf, type Template } from "@tidemark/key-schema";
import { keyTypesOf, survey } from "@tidemark/postgres";
import { type AppRedis, openAppRedis } from "@tidemark/store";
import { withDatabase } from "../ddl.ts";
import { error, type Finding, failure, type Observation, warning } from "./finding.ts";

/** For all templates together. A large Redis is not scanned to its end. */
const SCAN_MS = 10_000;
const LOOK = "Compare it with `redis-cli --scan`, and check the family's `database`. An empty cache gives this too.";

async function checkTemplate(
  redis: AppRedis,
  name: string,
  template: Template,
  matches: (key: string) => boolean,
): Promise<Finding[]> {
  const unmatched = (what: string): Finding[] => [
    warning("NO_MATCH", `${name}: the template ${template.text} matches ${what}.`, LOOK),
  ];
  const deadline = performance.now() + SCAN_MS;
  for await (const page of redis.scan(globOf(template))) {
    if (page.some(matches)) return [];
    if (performance.now() > deadline) return unmatched(`none of the keys scanned in ${SCAN_MS / 1000} s`);
  }
  return unmatched("no key");
}

async function checkGroup(group: ExternalGroup, types: Map<string, Record<string, string>>): Promise<Finding[]> {
  let redis: AppRedis | undefined;
  try {
    redis = openAppRedis(group.redis());
    await redis.ready();
    const checks = group.families.flatMap(({ id, name, templates }) =>
      templates.map((template) => checkTemplate(redis!, name, template, matcherOf(template, types.get(id) ?? {}))),
    );
    return (await Promise.all(checks)).flat();
  } catch (thrown) {
    const names = group.families.map(({ name }) => name).join(", ");
    if (!messageOf(thrown).startsWith("NOPERM")) return [failure(`The Redis of ${names}`, thrown)];
    return [
      error("REDIS_ACL", `The user may not scan the Redis of ${names}.`, "Allow +scan and +unlink on their keys."),
    ];
  } finally {
    redis?.close();
  }
}

/** Looks for a key that each template matches. Without Postgres, a placeholder stands for any text. */
export async function* checkExternal(config: Config, hasPostgres: boolean): AsyncGenerator<Observation> {
  const families = config.external.flatMap((group) => group.families);
  const types = new Map<string, Record<string, string>>();
  if (hasPostgres) {
    const { catalog } = await withDatabase(config, (db) => survey(db, config));
    for (const family of families) types.set(family.id, keyTypesOf(family, catalog) ?? {});
  }
  const count = families.flatMap((family) => family.templates).length;
  yield `${count} template${count === 1 ? "" : "s"}`;
  yield* (await Promise.all(config.external.map((group) => checkGroup(group, types)))).flat();
}
