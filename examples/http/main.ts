// Load schema.sql, and run `tidemark setup` and `tidemark run` with the tidemark.yaml here. Then:
//   npx tsx examples/http/main.ts standard|express|fastify [PORT]
import { fileURLToPath } from "node:url";
import pg from "pg";
import { connect, loadConfig } from "tidemark";

const [form = "", port = "8080"] = process.argv.slice(2);
if (!["standard", "express", "fastify"].includes(form)) {
  console.error("Name the form to run: standard, express or fastify.");
  process.exit(2);
}
const { start }: typeof import("./standard.ts") = await import(`./${form}.ts`);
const cache = await connect(await loadConfig(fileURLToPath(new URL("tidemark.yaml", import.meta.url))));
const db = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const { url } = await start({ cache, db, version: "1", port: Number(port) });
console.log(`Try ${url}/products/1`);
