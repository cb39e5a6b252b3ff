import { formatMs } from "../src/format.ts";
import type { State } from "../src/wire.ts";
import { ask, hasToken, keepToken, Refused } from "./api.ts";
import { byId, fill } from "./dom.ts";
import { Inspector } from "./inspector.ts";
import { showPipeline, showVoids } from "./pipeline.ts";
import { followTheme } from "./theme.ts";
import { Traffic } from "./traffic.ts";
import { showVerdict, verdictOf } from "./verdict.ts";
import { showWrites } from "./writes.ts";

const POLL_MS = 500;
/** A tab that is hidden keeps only its title current. */
const HIDDEN_POLL_MS = 15_000;
const TIMEOUT_MS = 6000;

const traffic = new Traffic();
const inspector = new Inspector();
const live = byId("live");
const login = byId("login");
let heardAt: number | undefined;
let timer: number | undefined;
let isAsking = false;

function show(state: State): void {
  const { status } = state;
  heardAt = Date.now();
  login.hidden = true;
  live.hidden = false;
  live.classList.remove("outdated");
  fill(byId("namespace"), status.namespace);
  showVerdict(verdictOf(status));
  showPipeline(status);
  showWrites(status);
  showVoids(status, state.nowMs);
  traffic.add(state);
  inspector.offer(state);
}

function askForToken(): void {
  const reason = hasToken() ? "That token was refused." : "Enter the value of `dashboard.token`.";
  showVerdict({ tone: "unknown", headline: "This dashboard needs a token", reason });
  live.hidden = true;
  login.hidden = false;
  byId("token").focus();
}

/** What was last heard stays in sight, but must not pass for the present. */
function showSilence(error: unknown): void {
  live.classList.add("outdated");
  showVerdict({
    tone: "unknown",
    headline: "The dashboard is not answering",
    reason: error instanceof Refused ? error.message : "The cache may or may not be fresh.",
    remedy: "Check that `tidemark run` is up, or ask `tidemark status`. This page keeps trying.",
    consequence: heardAt === undefined ? undefined : [formatMs(Date.now() - heardAt), "since the last answer"],
  });
}

async function poll(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  clearTimeout(timer);
  try {
    show(await ask<State>("state", { since: `${traffic.lastMs}` }, TIMEOUT_MS));
  } catch (error) {
    if (error instanceof Refused && error.status === 401) return askForToken();
    showSilence(error);
  } finally {
    isAsking = false;
  }
  timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}

login.addEventListener("submit", (event) => {
  event.preventDefault();
  const field = byId<HTMLInputElement>("token");
  keepToken(field.value.trim());
  field.value = "";
  void poll();
});
document.addEventListener("visibilitychange", poll);
followTheme(() => traffic.restyle());
void poll();
