import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

export interface Script {
  lua: string;
  sha: string;
}

function script(...parts: URL[]): Script {
  const lua = parts.map((url) => readFileSync(url, "utf8")).join("");
  return { lua, sha: createHash("sha1").update(lua).digest("hex") };
}

const FILTER = new URL("./lua/filter.lua", import.meta.url);
const CLOCK = new URL("./lua/clock.lua", import.meta.url);

export const APPLY: Script = script(FILTER, new URL("./lua/apply.lua", import.meta.url));
export const PROBE: Script = script(FILTER, new URL("./lua/probe.lua", import.meta.url));
export const SWAP: Script = script(new URL("./lua/swap.lua", import.meta.url));
export const OWE: Script = script(CLOCK, new URL("./lua/owe.lua", import.meta.url));
export const TAKE: Script = script(CLOCK, new URL("./lua/take.lua", import.meta.url));
export const SETTLE: Script = script(CLOCK, new URL("./lua/settle.lua", import.meta.url));

const QUEUE = new URL("./lua/writes.lua", import.meta.url);

export const QUEUE_SCRIPTS = {
  append: script(QUEUE, new URL("./lua/writes-append.lua", import.meta.url)),
  look: script(QUEUE, new URL("./lua/writes-look.lua", import.meta.url)),
  take: script(QUEUE, new URL("./lua/writes-take.lua", import.meta.url)),
  claim: script(QUEUE, new URL("./lua/writes-claim.lua", import.meta.url)),
  settle: script(QUEUE, new URL("./lua/writes-settle.lua", import.meta.url)),
  forget: script(QUEUE, new URL("./lua/writes-forget.lua", import.meta.url)),
  backlog: script(QUEUE, new URL("./lua/writes-backlog.lua", import.meta.url)),
  denied: script(QUEUE, new URL("./lua/writes-denied.lua", import.meta.url)),
  remove: script(QUEUE, new URL("./lua/writes-remove.lua", import.meta.url)),
};
