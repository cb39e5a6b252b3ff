import { until } from "@tidemark/infra/kit";
import { program, startKafka } from "@tidemark/infra/stack";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { bare, owned, running, SHOP } from "../support.ts";
import { blog, durableRedis } from "../write-behind/support.ts";
import { served, TOKEN } from "./support.ts";

const FRESH = "The cache is fresh";
const NAMED_WITHIN_MS = 5000;
const RECOVERY_MS = 120_000;
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((each) => `--disable-${each}`);

let browser: Browser;
beforeAll(async () => {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  browser = await chromium.launch({
    executablePath: await program({ title: "Chromium", names, apt: ["chromium"] }),
    args: QUIET,
  });
});
afterAll(() => browser?.close());

/** The test fails if the page throws, breaks its policy, or asks anything of another server. */
async function open(url, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content.Security|Trusted/i.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const says = (page, headline, timeout = RECOVERY_MS) =>
  expect.poll(() => page.textContent("#headline"), { timeout, interval: 50 }).toBe(headline);

test("the page names a stopped applier, Kafka and reader within 5 s, and recovers each time", async () => {
  const kafka = await owned(startKafka());
  const world = await bare({ ...SHOP, log: "kafka", kafkaBrokers: kafka.brokers });
  await world.setup();
  const [reader, applier] = ["reader", "applier"].map((role) => ({ process: world.spawn(["run", role]), role }));
  const page = await open((await served(world, "dashboard")).url);
  await says(page, FRESH);

  const outage = async (stage, headline, stop, start) => {
    await stop();
    const stoppedAt = performance.now();
    await says(page, headline, NAMED_WITHIN_MS);
    console.log(`"${headline}" after ${Math.round(performance.now() - stoppedAt)} ms`);
    expect(await page.getAttribute('#stages [data-tone="fault"]', "data-stage")).toBe(stage);
    expect(await page.textContent("#remedy")).not.toBe("");
    await start();
    await world.caughtUp(RECOVERY_MS);
    await says(page, FRESH);
  };
  const restart = (service) => () => (service.process = world.spawn(["run", service.role]));
  const [broker] = kafka.nodes;
  await outage("applier", "The applier has stopped", () => applier.process.kill(), restart(applier));
  await outage(
    "kafka",
    "Kafka is unreachable",
    () => broker.kill(),
    () => broker.start(),
  );
  await outage("reader", "The reader has stopped", () => reader.process.kill(), restart(reader));
  // A frozen process keeps its connections, so only silence gives it away.
  await outage(
    "kafka",
    "Kafka is unreachable",
    () => broker.freeze(),
    () => broker.thaw(),
  );
  await outage(
    "reader",
    "The reader is behind",
    () => reader.process.freeze(),
    () => reader.process.thaw(),
  );
});

test("a page whose server has gone stops saying that the cache is fresh", async () => {
  const world = await running(SHOP);
  const dashboard = await served(world, "dashboard");
  const page = await open(dashboard.url);
  await says(page, FRESH);
  await dashboard.stop();
  await says(page, "The dashboard is not answering");
  await served(world, "dashboard", { dashboard: { port: Number(new URL(dashboard.url).port) } });
  await says(page, FRESH);
});

test("by keyboard alone: the token is asked for, and keys, values and causes are shown as text", async () => {
  const markup = "<img src=x onerror=alert(1)><b>";
  const world = await running({
    schema: `CREATE TABLE "<b>notes" (title text PRIMARY KEY); INSERT INTO "<b>notes" VALUES ('${markup}')`,
    keys: { note: { table: '"<b>notes"', by: { title: "text" } } },
  });
  await world.hit(await world.connect(), "note", { title: markup });
  const page = await open((await served(world, "dashboard", { dashboard: { port: 0, token: TOKEN } })).url);
  const { keyboard } = page;
  await says(page, "This dashboard needs a token");
  await keyboard.type("wrong\n");
  await page.getByText("That token was refused.").waitFor();
  await keyboard.type(`${TOKEN}\n`);
  await says(page, FRESH);

  await until("Tab reaches the param", async () => {
    await keyboard.press("Tab");
    return page.evaluate(() => document.activeElement.name === "param.title");
  });
  await keyboard.type(markup);
  for (const key of ["Tab", "Space", "Tab", "Enter"]) await keyboard.press(key);
  expect(await page.textContent("#inspection pre")).toContain(markup);
  expect(await page.textContent("#inspection dd")).toBe(world.keysOf("note", { title: markup }).entry);
  await world.sql('TRUNCATE "<b>notes"');
  await page.locator("#voids").getByText("<b>notes").waitFor();
  expect(await page.locator("main img, main b").count()).toBe(0);
});

test("on a phone, the charts draw an app's reads, nothing overflows, and the theme follows the system", async () => {
  const world = await running(SHOP);
  const cache = await world.connect();
  const phone = { viewport: { width: 340, height: 700 }, hasTouch: true, colorScheme: "dark" };
  const page = await open((await served(world, "dashboard")).url, phone);
  const chart = page.locator('[data-chart="families"]');
  const isCharted = async () => {
    await cache.get("user", { id: 1 });
    return (await chart.textContent()).includes("user 100%");
  };
  await until("the hits are charted", isCharted, RECOVERY_MS);
  expect(await chart.locator("canvas").count()).toBe(1);
  await chart.press("ArrowLeft");
  expect(await chart.locator("figcaption").textContent()).toMatch(/\d\d.\d\d.\d\d/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);

  const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  expect(await scheme()).toBe("dark");
  await page.getByRole("button", { name: "Light theme" }).click();
  await page.reload();
  expect(await scheme()).toBe("light");
});

test("the page and the metrics show the write-behind backlog, and what is set aside", async () => {
  const { world, view, drained } = await blog((await owned(durableRedis())).url);
  const { url } = await served(world, "dashboard");
  await Promise.all([view(1), view(2), view(5000)]);
  const page = await open(url);
  const shows = (text) => expect.poll(() => page.textContent("#writes"), { timeout: RECOVERY_MS }).toMatch(text);
  await shows(/3 queued, of 250K allowed.*s since the oldest.*0 set aside/s);
  const metrics = await (await fetch(`${url}/metrics`)).text();
  expect(metrics).toMatch(/^tidemark_writes_pending\{.*\} 3$/m);
  expect(metrics).toMatch(/^tidemark_writes_oldest_seconds\{.*\} [\d.]*[1-9]/m);
  world.run("flusher");
  await drained();
  await shows(/0 queued.*1 set aside/s);
});
