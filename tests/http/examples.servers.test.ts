import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Process, ROOT, World } from "@tidemark/infra/kit";
import type { Cache } from "tidemark";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { blocksOf, manual } from "../manual.ts";
import { bare } from "../support.ts";
import { ADA, BO, HTTP_EXAMPLE, visit } from "./support.ts";

describe.each(["standard", "express", "fastify"])("the %s example", (form) => {
  let world: World;
  let cache: Cache;
  let url: string;
  beforeAll(async () => {
    // The last test stops the service, and needs the old entries to count for as long as it runs.
    world = await World.start({ ...HTTP_EXAMPLE, config: { maxStaleness: "60s" } });
    cache = await world.connect();
    const { start } = await import(`../../examples/http/${form}.ts`);
    const app = await start({ cache, db: world.pool, version: "1", port: 0 });
    world.defer(() => app.close());
    url = app.url;
  });
  afterAll(() => world.close());

  test("a public page gives 304 with no query until its row changes", async () => {
    const page = `${url}/products/1`;
    const { headers, body, cookies } = await visit(page);
    expect([JSON.parse(body), cookies]).toEqual([{ id: 1, name: "Anchor" }, []]);
    expect(headers["content-type"]).toContain("application/json");
    expect(headers["cache-control"]).toMatch(/^public, max-age=0, s-maxage=\d+, must-revalidate$/);

    const { loads } = cache.stats();
    const { etag, "surrogate-key": keys } = headers;
    const unchanged = await visit(page, { "if-none-match": etag });
    expect(unchanged).toMatchObject({ status: 304, body: "", headers: { etag, "surrogate-key": keys } });
    expect(await visit(page, {}, { method: "HEAD" })).toMatchObject({ status: 200, body: "", headers: { etag } });
    expect(cache.stats().loads).toBe(loads);

    await world.sql("UPDATE products SET name = 'Astrolabe' WHERE id = 1");
    await world.caughtUp();
    const changed = await visit(page, { "if-none-match": etag });
    expect(changed).toMatchObject({ status: 200, body: expect.stringContaining("Astrolabe") });
  });

  test("a private page is checked before any 304", async () => {
    const page = `${url}/account`;
    const { headers } = await visit(page, { cookie: BO });
    expect(headers).toMatchObject({ "cache-control": "private, no-cache", vary: "authorization, cookie" });
    expect(headers).not.toHaveProperty("surrogate-key");
    const again = (cookie) => visit(page, { cookie, "if-none-match": headers.etag });
    expect((await again(BO)).status).toBe(304);
    expect(await again(ADA)).toMatchObject({ status: 200, body: expect.stringContaining("Ada") });

    await world.sql("DELETE FROM sessions WHERE user_id = 2");
    await world.caughtUp();
    expect(await again(BO)).toMatchObject({ status: 403, body: "", headers: { "cache-control": "no-store" } });
  });

  test("G3: the cookie brings a browser its own write, which the cache has not heard of", async () => {
    const page = `${url}/account`;
    await world.hit(cache, "user", { id: 1 });
    await world.stopService();
    const { status, cookies } = await visit(page, { cookie: ADA }, { method: "PUT", body: "Adeline" });
    expect([status, cookies.length]).toEqual([204, 1]);
    const [token, ...attributes] = cookies[0].split("; ");
    expect(token).toMatch(/^tidemark=1\./);
    expect(attributes.sort()).toEqual(["HttpOnly", "Max-Age=61", "Path=/", "SameSite=Lax"]);

    expect(JSON.parse((await visit(page, { cookie: ADA })).body).name).toBe("Ada");
    const own = await visit(page, { cookie: `${ADA}; ${token}` });
    expect([JSON.parse(own.body).name, own.cookies]).toEqual(["Adeline", []]);
    expect(JSON.parse((await visit(page, { cookie: `${ADA}; tidemark=%zz` })).body).name).toBe("Adeline");
  });
});

test("main.ts serves an example from its config file", async () => {
  const env = { DATABASE_URL: (await bare(HTTP_EXAMPLE)).databaseUrl };
  const main = new Process(join(ROOT, "examples/http/main.ts"), ["standard", "0"], { env });
  onTestFinished(async () => void (await main.kill()));
  const [page] = await main.logged(/http:\S+\/products\/1/, 50_000);
  expect((await visit(page)).body).toContain("Anchor");
});

test("the code for HTTP in the manual is taken from the examples", () => {
  const read = (path) => readFileSync(join(ROOT, path), "utf8").replace(/^ +/gm, "");
  const examples = ["pages", "standard", "express", "fastify"].map((name) => read(`examples/http/${name}.ts`)).join("");
  const blocks = blocksOf("ts", manual("integrations.md#http")).flatMap((code) =>
    code.replace(/^ +/gm, "").split("\n\n"),
  );
  expect(blocks.length).toBeGreaterThan(3);
  for (const block of blocks) expect(examples).toContain(block);
});
