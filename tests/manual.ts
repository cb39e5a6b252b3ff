import { readFileSync } from "node:fs";

/** A heading's anchor, as GitHub makes it. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");

/** A page's headings, without the comments in its code that look like them. */
export function headingsOf(page: string): { anchor: string; depth: number; at: number }[] {
  return [...page.matchAll(/^```.*?^```|^(#+) ([^\n]+)/gms)]
    .filter(([, hashes]) => hashes)
    .map((found) => ({ anchor: anchorOf(found[2]!), depth: found[1]!.length, at: found.index }));
}

/** The text of a page under docs/, or of one section, as in `client.md#writes`. */
export function manual(link: string): string {
  const [file, anchor] = link.split("#");
  const page = readFileSync(new URL(`../docs/${file}`, import.meta.url), "utf8");
  if (!anchor) return page;
  const headings = headingsOf(page);
  const start = headings.find((each) => each.anchor === anchor);
  if (!start) throw new Error(`There is no ${link}`);
  return page.slice(start.at, headings.find(({ at, depth }) => at > start.at && depth <= start.depth)?.at);
}

export function blocksOf(language: string, text: string): string[] {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code!);
}
