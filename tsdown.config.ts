import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "tsdown";
import { writePage } from "./services/dashboard/src/page-bundle.ts";

/** The file behind each workspace import. npm, which builds an install from git, does not link pnpm's workspace. */
const workspace = new Map<string, string>();
for (const group of ["packages", "services"]) {
  for (const entry of readdirSync(group, { withFileTypes: true }).filter((each) => each.isDirectory())) {
    const { name, exports } = JSON.parse(readFileSync(resolve(group, entry.name, "package.json"), "utf8"));
    for (const [subpath, file] of Object.entries<string>(typeof exports === "string" ? { ".": exports } : exports)) {
      workspace.set(name + subpath.slice(1), resolve(group, entry.name, file));
    }
  }
}

/** What an app imports. Each has its subpath under `exports` in package.json. */
const libraries = {
  index: "packages/cache/src/public.ts",
  http: "packages/http/src/index.ts",
  drizzle: "packages/orms/src/drizzle.ts",
  kysely: "packages/orms/src/kysely.ts",
  prisma: "packages/orms/src/prisma.ts",
};

export default defineConfig({
  entry: { ...libraries, cli: "services/cli/src/bin.ts" },
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  dts: { entry: Object.values(libraries) },
  copy: [{ from: "packages/store/src/lua", to: "dist" }],
  plugins: [{ name: "workspace", resolveId: (id: string) => workspace.get(id) }],
  inputOptions: {
    // An import that is not found would be left for users to trip over.
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
  },
  hooks: { "build:done": () => writePage("dist") },
});
