import { formatCount, formatMs } from "../src/format.ts";
import type { Status } from "../src/wire.ts";
import { byId, fill, h } from "./dom.ts";

function figure(value: number | null, format: (value: number) => string, words: string): HTMLElement {
  return h("li", {}, h("strong", {}, value === null ? "?" : format(value)), ` ${words}`);
}

export function showWrites({ writes }: Status): void {
  byId("writes").hidden = !writes;
  if (!writes) return;
  fill(
    byId("writes-figures"),
    figure(writes.pending, formatCount, `queued, of ${formatCount(writes.maxPending)} allowed`),
    figure(writes.oldestMs, formatMs, "since the oldest was queued"),
    figure(writes.setAside, formatCount, "set aside"),
  );
}
