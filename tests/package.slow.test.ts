import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LOGS, ROOT, until } from "@tidemark/infra/kit";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bare, SHOP } from "./support.ts";

const INSTALL_TIMEOUT_MS = 900_000;
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "tidemark-package-"));
const repository = join(scratch, "repository");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Runs a command with nothing of this checkout on its paths. */
function outside(cwd, env = {}) {
  const PATH = process.env.PATH.split(":").filter((dir) => !dir.startsWith(ROOT));
  return execa({ cwd, env: { PATH: PATH.join(":"), NODE_PATH: undefined, ...env } });
}

// The working tree as it stands, so that uncommitted changes are tested too.
beforeAll(async () => {
  const { stdout } = await execa("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  });
  for (const file of stdout.split("\0").filter((each) => each && existsSync(join(ROOT, each)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  await outside(repository)`git init -q`;
  await outside(repository)`git add -A`;
  await outside(repository)`git -c user.name=test -c user.email=test@example.com commit -qm snapshot --no-gpg-sign`;
});

const SOURCES = {
  "npm pack": async () => {
    await outside(ROOT)`npm pack --pack-destination ${scratch}`;
    return join(scratch, `tidemark-${manifest.version}.tgz`);
  },
  "a git URL": async () => `git+file://${repository}`,
};

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const app = join(scratch, source.replaceAll(" ", "-"));
  const tidemark = join(app, "node_modules/.bin/tidemark");
  let compiled = {};

  beforeAll(async () => {
    cpSync(join(ROOT, "tests/consumer"), app, { recursive: true });
    writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
    const tools = ["typescript", "@types/node"].map((name) => `${name}@${manifest.devDependencies[name]}`);
    await outside(app)`npm install --no-audit --no-fund ${await SOURCES[source]()} ${tools}`;
    const strictly = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node", "--declaration"];
    compiled = await outside(app)({ reject: false })`node_modules/.bin/tsc ${strictly} app.ts subpaths.ts`;
  }, INSTALL_TIMEOUT_MS);

  async function prepared(log) {
    const world = await bare({ ...SHOP, log });
    const BROKERS = log === "kafka" ? process.env.KAFKA_BROKERS : "";
    return { world, run: outside(app, { NAMESPACE: world.name, DATABASE_URL: world.databaseUrl, BROKERS }) };
  }

  test("an app compiles under strict, with the package's own declarations checked", () => {
    expect(compiled).toMatchObject({ stdout: "", exitCode: 0 });
  });

  test("the subpaths have types under the older resolution that many CommonJS projects use", async () => {
    const older = "--module commonjs --moduleResolution node10 --ignoreDeprecations 6.0".split(" ");
    writeFileSync(
      join(app, "older.ts"),
      ["http", "drizzle", "kysely", "prisma"].map((name) => `export * as ${name} from "tidemark/${name}";`).join("\n"),
    );
    const { stdout } = await outside(app)({
      reject: false,
    })`node_modules/.bin/tsc --noEmit --strict --types node ${older} older.ts`;
    expect(stdout).toBe("");
  });

  test("each subpath works with no framework or ORM installed, and throws the client's own errors", async () => {
    const { run } = await prepared("direct");
    expect(JSON.parse((await run`node subpaths.js`).stdout)).toEqual({
      statuses: [200, 304],
      refused: "USAGE",
      orms: ["function", "function", "function"],
    });
    const schema = createRequire(join(app, "app.js"))("tidemark/tidemark.schema.json");
    expect(schema.properties).toHaveProperty("keys");
  });

  test.each(LOGS)("the main job runs on the %s log, from a tidemark.config.ts", async (log) => {
    const { world, run } = await prepared(log);
    await run`${tidemark} setup`;
    const service = run({ reject: false })`${tidemark} run`;
    onTestFinished(() => void service.kill("SIGKILL"));
    let logged = "";
    service.stdout.on("data", (text) => (logged += text));
    const read = async () => JSON.parse((await run`node app.js`).stdout);

    await run`${tidemark} status --wait 2m`;
    const before = { name: "user 1", totals: [10, 20], refused: "UNKNOWN_FAMILY" };
    expect(await read()).toEqual({ ...before, source: "postgres" });
    expect(await read()).toEqual({ ...before, source: "redis" });

    await world.sql(
      "UPDATE users SET name = 'renamed' WHERE id = 1; INSERT INTO orders (user_id, total) VALUES (1, 5)",
    );
    await run`${tidemark} status --wait 2m`;
    expect(await read()).toMatchObject({ name: "renamed", totals: [10, 20, 5] });

    const [, url] = await until("the service listens", () => /"url":"(http[^"]+)"/.exec(logged));
    const page = await fetch(url);
    expect([page.status, page.headers.get("content-type")]).toEqual([200, expect.stringContaining("text/html")]);
    for (const [, asset] of (await page.text()).matchAll(/(?:src|href)="([^":#]+\.(?:js|css))"/g)) {
      expect((await fetch(new URL(asset, url))).status, asset).toBe(200);
    }

    service.kill("SIGTERM");
    expect((await service).exitCode).toBe(0);
    await run`${tidemark} teardown`;
  });

  test("a client loads nothing of Kafka, replication or the dashboard, even with kafka in its config", async () => {
    const { run } = await prepared("kafka");
    const modules = (await run`node imports.mjs`).stdout.split("\n");
    expect(modules.some((each) => each.includes("/ioredis/"))).toBe(true);
    expect(
      modules.filter((each) => /kafka|memcache-|pg-logical|fastify|prom-client|commander|node:http/.test(each)),
    ).toEqual([]);

    const own = modules.filter((each) => each.includes("/tidemark/dist/"));
    const bundled = own.flatMap((url) => readFileSync(fileURLToPath(url), "utf8").match(/^\/\/#region .*/gm) ?? []);
    expect(bundled.join()).toContain("packages/cache/");
    expect(bundled.filter((each) => /services\/|kafka/.test(each))).toEqual([]);
  });
});
