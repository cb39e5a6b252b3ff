import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgresProgram } from "@tidemark/infra/stack";
import { execa } from "execa";
import { expect, test } from "vitest";
import { newcomer, serve } from "./support.ts";

test("G3: pgbench's schema goes through init, setup and run to a hit and an invalidation", async () => {
  const { world, tidemark, read, load } = await newcomer();
  await execa(await postgresProgram("pgbench"), ["--initialize", "--init-steps=dtGpf", world.databaseUrl]);

  const init = await tidemark(["init"]);
  expect([init.exitCode, init.stderr]).toEqual([0, ""]);
  expect(init.stdout).toMatch(/5 families for 3 of 4 tables.*FULL on 2 tables.*Next: tidemark setup$/s);
  expect(read()).toMatch(/^# yaml-language-server: \$schema=\.\/node_modules\/tidemark\/tidemark\.schema\.json\n/);
  expect(read()).toContain("# Skipped pgbench_history: It has no primary key");
  expect(read()).not.toContain("postgres://");
  expect(await tidemark(["setup"])).toMatchObject({ exitCode: 0, stderr: "" });

  const cache = await serve(world, await load());
  const page = { bid: 1, page: 1 };
  expect(await world.hit(cache, "pgbenchAccounts", { aid: 51 })).toMatchObject({ aid: 51, abalance: 0 });
  const accounts = await world.hit(cache, "pgbenchAccountsForBid", page);
  expect([accounts.length, accounts[0].aid]).toEqual([50, 51]);

  await world.sql("UPDATE pgbench_accounts SET abalance = 7 WHERE aid = 51");
  const after = await cache.token();
  expect(await cache.get("pgbenchAccounts", { aid: 51 }, { after })).toMatchObject({ abalance: 7 });
  expect((await cache.get("pgbenchAccountsForBid", page, { after }))[0]).toMatchObject({ abalance: 7 });
  expect(await cache.sync({ timeoutMs: 20_000 })).toMatchObject({ synced: true });
  expect(await world.hit(cache, "pgbenchAccounts", { aid: 51 })).toMatchObject({ abalance: 7 });
}, 120_000);

test("--table takes names with commas between them too", async () => {
  const tables = ["users", "orders", "invoices"];
  const { tidemark } = await newcomer(tables.map((name) => `CREATE TABLE ${name} (id int PRIMARY KEY);`).join(""));
  const { stdout } = await tidemark(["init", "--print", "--table", "users,orders"]);
  expect(stdout.match(/(?<=table: )\w+/g)).toEqual(["orders", "users"]);
});

test("--env-file gives the variables that are not set already", async () => {
  const { world, dir, tidemark } = await newcomer("CREATE TABLE users (id int PRIMARY KEY)");
  writeFileSync(join(dir, ".env"), `DATABASE_URL="${world.databaseUrl}"\nNAME=from_file\nOTHER=from_file\n`);
  expect(await tidemark(["init", "--env-file", ".env"], { DATABASE_URL: undefined })).toMatchObject({ exitCode: 0 });
  writeFileSync(join(dir, "tidemark.yaml"), "namespace: $" + "{NAME}-$" + "{OTHER}\nkeys: { one: { sql: SELECT 1 } }");
  const { stdout } = await tidemark(["describe", "--json", "--env-file", ".env"], { OTHER: "set" });
  expect(stdout).toContain("tidemark:from_file-set:");
});

test("a config is replaced only with --force, and --url leaves no password in it", async () => {
  const { world, dir, tidemark, read } = await newcomer("CREATE TABLE users (id int PRIMARY KEY)");
  writeFileSync(join(dir, "tidemark.yaml"), "mine");
  const refused = (pattern) => ({ exitCode: 1, stderr: expect.stringMatching(pattern) });
  expect(await tidemark(["init"])).toMatchObject(refused(/tidemark.yaml exists. Add --force/));
  expect(await tidemark(["init", "--typescript", "--force"])).toMatchObject(refused(/tidemark.yaml is here already/));
  expect([read(), readdirSync(dir).sort()]).toEqual(["mine", ["node_modules", "tidemark.yaml"]]);

  const url = new URL(world.databaseUrl);
  url.password ||= "hunter2";
  const { exitCode, stdout } = await tidemark(["init", "--force", "--url", url.href], {
    DATABASE_URL: "",
    PGPASSWORD: "",
  });
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining("set PGPASSWORD")]);
  expect(read()).not.toContain(`:${url.password}@`);
  expect(read()).toMatch(new RegExp(`url: .*/${world.name}\\n  password: \\$\\{PGPASSWORD\\}`));
}, 120_000);
