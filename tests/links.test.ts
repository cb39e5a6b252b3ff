import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { headingsOf } from "./manual.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");
const pagesIn = (dir) =>
  readdirSync(join(root, dir))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(dir, name));

function leadsSomewhere(from, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(from), path) : from;
  if (!existsSync(join(root, target))) return false;
  return !anchor || headingsOf(read(target)).some((heading) => heading.anchor === anchor);
}

test.each([...pagesIn("."), ...pagesIn("docs")])("every link in %s leads somewhere", (page) => {
  const links = read(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(pagesIn("docs").filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("every page that the source names, as in a remedy, exists", () => {
  const sources = ["packages", "services"]
    .flatMap((group) => readdirSync(join(root, group)).map((name) => join(group, name, "src")))
    .filter((dir) => existsSync(join(root, dir)))
    .flatMap((dir) => readdirSync(join(root, dir), { recursive: true }).map((file) => join(dir, file)))
    .filter((file) => file.endsWith(".ts"));
  const named = sources.flatMap((file) => read(file).match(/docs\/[\w-]+\.md(#[\w-]+)?/g) ?? []);
  expect(named).toContain("docs/deployment.md");
  expect(named.filter((link) => !leadsSomewhere("README.md", link))).toEqual([]);
});
