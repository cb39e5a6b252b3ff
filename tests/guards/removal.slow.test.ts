import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { ROOT } from "@tidemark/infra/kit";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const SCHEDULES = "tests/guards/schedules.servers.test.ts";
const LEFT_OUT = new Set(["node_modules", ".git", "dist", ".turbo"]);

/** Runs the tests whose names match, in a copy of the checkout with a guard patched out. */
async function failuresWithout(guard, file, name) {
  const cwd = mkdtempSync(join(tmpdir(), "tidemark-guard-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  // The packages' own node_modules hold relative links, which then lead to the copy's sources.
  cpSync(ROOT, cwd, { recursive: true, verbatimSymlinks: true, filter: (path) => !LEFT_OUT.has(relative(ROOT, path)) });
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  await execa("git", ["apply", "--unidiff-zero", `tests/guards/patches/${guard}.patch`], { cwd });

  const vitest = ["node_modules/vitest/vitest.mjs", "run", "--project", "servers", file, "-t", name];
  await execa(process.execPath, [...vitest, "--reporter", "json", "--outputFile", "result.json"], {
    cwd,
    reject: false,
  });
  const { testResults } = JSON.parse(readFileSync(join(cwd, "result.json"), "utf8"));
  return testResults.flatMap(({ assertionResults }) => assertionResults.flatMap((each) => each.failureMessages));
}

test.each([
  ["1-gate", "tests/faults/p01-commit-visibility.servers.test.ts", "P1,"],
  ["2-lease", SCHEDULES, "guard 2"],
  ["3-position", SCHEDULES, "guard 3"],
  ["4-version", SCHEDULES, "guard 4"],
  ["5-epoch", SCHEDULES, "guard 5"],
  ["6-replica", SCHEDULES, "guard 6"],
])("without guard %s, its schedule serves a stale hit on both logs", async (guard, file, name) => {
  const failures = await failuresWithout(guard, file, name);
  const isStale = expect.stringMatching(/^AssertionError: expected .* to match object \{ name: '(new|second)' \}/);
  expect(failures).toEqual([isStale, isStale]);
});

test.each([
  ["memcached-deletes-first", "memcached", "deletes go before the mark"],
  ["memcached-mark-first", "memcached", "the mark is read before the entry"],
  ["memcached-cas", "memcached", "between a fill's gets and its cas"],
  ["ring-newest-mark", "ring", "ring, direct log.*comes back with old data"],
  ["ring-old-home", "ring", "ring, direct log.*missed the change of list"],
])("without guard %s, its test fails", async (guard, file, name) => {
  const failures = await failuresWithout(guard, `tests/stores/${file}.servers.test.ts`, name);
  expect(failures).toEqual([expect.stringMatching(/^AssertionError: expected/)]);
});
