import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { until } from "@tidemark/infra/kit";
import { postgresProgram, startRedis } from "@tidemark/infra/stack";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { djangoPython } from "../../infra/kit/django.ts";
import { blocksOf, manual } from "../manual.ts";
import { bare, owned } from "../support.ts";
import { paid } from "./support.ts";

const { django: user } = parse(blocksOf("yaml", manual("integrations.md#recipes"))[0]).keys;

test("a Django app with its own Redis cache sees a row changed in psql, by the manual's recipe", async () => {
  const [python, psql, redis] = await Promise.all([djangoPython(), postgresProgram("psql"), owned(startRedis())]);
  const world = await bare({ keys: { user }, redisUrl: redis.url });
  const env = { DATABASE_URL: world.databaseUrl, CACHE_URL: new URL("/1", redis.url).href };
  const app = execa(python, [fileURLToPath(new URL("django_app.py", import.meta.url))], { env });
  world.defer(() => app.kill());
  const [port] = await Promise.race([once(app.stdout, "data"), app]);
  const page = async () => (await fetch(`http://127.0.0.1:${Number(port)}/users/1`)).text();
  const rename = (name) => execa(psql, ["-c", `UPDATE auth_user SET first_name = '${name}'`, world.databaseUrl]);

  expect(await page()).toBe("Ada");
  await rename("Grace");
  expect(await page()).toBe("Ada");

  expect(await world.cli(["setup"])).toMatchObject({ code: 0 });
  world.spawn(["run"]);
  await paid(world);
  expect(await page()).toBe("Grace");
  expect((await world.cli(["doctor"])).stdout).toMatch(/external +1 template: ok/);

  await rename("Edsger");
  await until("the page has the new name", async () => (await page()) === "Edsger");
}, 300_000);
