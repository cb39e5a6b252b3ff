// biome-ignore-all lint/suspicious/noTemplateCurlyInString: names that look like the config's variables
import { expect, test } from "vitest";
import { urlWith } from "../support.ts";
import { newcomer, serve } from "./support.ts";

const AWKWARD = `
  CREATE TABLE users (id int PRIMARY KEY, email text UNIQUE, password_hash text, api_key text UNIQUE, handle text,
    deleted_at timestamptz, ip inet UNIQUE, shout text GENERATED ALWAYS AS (upper(email)) STORED UNIQUE);
  CREATE UNIQUE INDEX ON users (handle) WHERE deleted_at IS NULL;
  CREATE TABLE profiles (id int PRIMARY KEY, user_id int UNIQUE REFERENCES users);
  CREATE TABLE sessions (sid text PRIMARY KEY, user_id int REFERENCES users);
  CREATE TABLE visits (id int PRIMARY KEY, user_id int REFERENCES users, sid text REFERENCES sessions);
  CREATE TABLE events (id int PRIMARY KEY, user_id int REFERENCES users) PARTITION BY HASH (id);
  CREATE TABLE events_all PARTITION OF events FOR VALUES WITH (MODULUS 1, REMAINDER 0);
  CREATE TABLE shared (id int PRIMARY KEY, slug text UNIQUE, note text);
  CREATE PUBLICATION theirs FOR TABLE shared (id, slug);
  CREATE TABLE tenants (id int PRIMARY KEY);
  ALTER TABLE tenants ENABLE ROW LEVEL SECURITY;
  CREATE UNLOGGED TABLE scratch (id int PRIMARY KEY);
  CREATE TABLE no_identity (code text UNIQUE);
  CREATE TABLE logs (line text);
  CREATE VIEW names AS SELECT email FROM users;`;

const ODD = `
  CREATE SCHEMA "Sales.EU";
  CREATE TABLE "Sales.EU"."Order ""Lines""" ("select" int, "2" text, "a, b: #c" text, " padded " text, "__proto__" text,
    "\${HOME}" text, "line\nbreak" text, "<<" int UNIQUE, "no" bool, PRIMARY KEY ("select", "2"));
  CREATE TABLE "注文\n\${HOME}\u2028" (id int PRIMARY KEY, page int, "1" text, "constructor" int UNIQUE,
    FOREIGN KEY (page, "1") REFERENCES "Sales.EU"."Order ""Lines""");
  CREATE TABLE user_roles (id int PRIMARY KEY);
  CREATE TABLE "UserRoles" (id int PRIMARY KEY);
  CREATE TABLE "constructor" (id int PRIMARY KEY);
  INSERT INTO "Sales.EU"."Order ""Lines""" VALUES (1, 'x', 'a', 'b', 'c', 'd', 'e', 2, true);
  INSERT INTO "注文\n\${HOME}\u2028" VALUES (5, 1, 'x', 6);`;

const widenedBy = (text) =>
  new Set([...text.matchAll(/setup sets REPLICA IDENTITY FULL on (.*)\./g)].map(([, on]) => on));
const widenedIn = async (world) =>
  (await world.sql("SELECT relname FROM pg_class WHERE relreplident = 'f' ORDER BY 1")).map(({ relname }) => relname);

test("P5, P17: what setup would refuse is skipped with the cause, and secrets are in no value or key", async () => {
  const { world, compose, load } = await newcomer(AWKWARD);
  const { text } = await compose();
  const { keys } = await load();
  expect(Object.keys(keys).join(" ")).toBe(
    "events eventsForUser profiles profilesByUserId shared users usersByEmail usersByHandle visits visitsForUser",
  );
  expect(keys.usersByHandle.where).toEqual({ deleted_at: null });
  expect(JSON.stringify(keys)).not.toMatch(/password_hash|api_key|sid/);
  for (const comment of [
    /Left out: password_hash, which is likely a secret/,
    /No index starts with user_id/,
    /Skipped users, the key \(api_key\): api_key is likely a secret/,
    /Skipped users, the key \(ip\): ip is inet/,
    /Skipped users, the key \(shout\): .*generated column/,
    /Skipped visits, the list by \(sid\): sid is likely a secret/,
    /Skipped sessions: .*secrets/,
    /Skipped shared, the key \(slug\): .*publication theirs lists columns/,
    /Skipped tenants: .*row-level security/,
    /Skipped scratch: .*unlogged/,
    /Skipped no_identity: .*no replica identity/,
    /Skipped logs: It has no primary key/,
    /Skipped names: It is a view/,
  ]) {
    expect(text).toMatch(comment);
  }

  await world.setup({ keys });
  expect(widenedBy(text)).toEqual(new Set(["the partitions of events", "profiles", "users", "visits"]));
  expect(await widenedIn(world)).toEqual(["events_all", "profiles", "users", "visits"]);
});

test("--keep-identity, --table and --schema narrow what is written", async () => {
  const { world, compose, load } = await newcomer(
    `${AWKWARD} CREATE SCHEMA hr; CREATE TABLE hr.staff (id int PRIMARY KEY)`,
  );
  await compose("tidemark.yaml", { keepsIdentity: true, tables: ["users", "visits"], schemas: ["hr"] });
  const { keys } = await load();
  expect(Object.keys(keys)).toEqual(["users", "visits", "hrStaff"]);
  await world.setup({ keys });
  expect(await widenedIn(world)).toEqual([]);

  await expect(compose("a.yaml", { tables: ["user"] })).rejects.toThrow("no table user. Did you mean users?");
  await expect(compose("a.yaml", { tables: ["logs", "tenants"] })).rejects.toThrow(
    /No table can be cached.*logs.*tenants/s,
  );
  await expect(compose("a.yaml", { namespace: "a b" })).rejects.toThrow("namespace must be");
  await expect(compose("a.yaml", { url: "mysql://app:hunter2@db" })).rejects.toThrow(/must be a URL that starts with/);
});

test("P14: a role gets families only for what it may read, and hears that setup needs a DBA", async () => {
  const { world, compose, load } = await newcomer(AWKWARD);
  const url = urlWith(world.databaseUrl, { username: world.name, password: "hunter2" });
  await world.sql(
    `CREATE ROLE ${world.name} LOGIN PASSWORD 'hunter2'; GRANT SELECT (id, email) ON users TO ${world.name}`,
  );
  world.defer(() => world.sql(`DROP OWNED BY ${world.name}; DROP ROLE ${world.name}`));
  const { text, plan } = await compose("tidemark.yaml", { url });
  expect(text).not.toContain("hunter2");
  expect(text).toContain("Skipped visits: This role may not select from it.");
  expect(Object.values((await load()).keys).map(({ columns }) => columns.join())).toEqual(["id,email", "id,email"]);
  expect([plan.problems, plan.steps.some((step) => !step.isAllowed)]).toEqual([[], true]);
});

test("P15: odd names come through YAML and TypeScript alike, to a hit and an invalidation", async () => {
  const { world, compose, load } = await newcomer(ODD);
  await compose();
  await compose("tidemark.config.ts");
  const config = await load();
  expect((await load("tidemark.config.ts")).keys).toEqual(config.keys);
  expect(Object.keys(config.keys).join(" ")).toBe(
    "userRoles constructor_2 userRoles_2 home homeForPageAnd1 salesEuOrderLines salesEuOrderLinesBy",
  );

  await world.setup({ keys: config.keys });
  const cache = await serve(world, config);
  expect(await world.hit(cache, "salesEuOrderLines", { select: 1, 2: "x" })).toMatchObject({
    "a, b: #c": "a",
    "${HOME}": "d",
    "line\nbreak": "e",
    no: true,
  });
  const list = { page: 1, 1: "x", page_: 0 };
  expect(await world.hit(cache, "homeForPageAnd1", list)).toMatchObject([{ id: 5 }]);
  await world.sql('UPDATE "注文\n${HOME}\u2028" SET page = NULL');
  expect(await cache.get("homeForPageAnd1", list, { after: await cache.token() })).toEqual([]);
});
