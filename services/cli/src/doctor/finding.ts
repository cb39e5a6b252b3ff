import { codeOf, explain, messageOf, TidemarkError } from "@tidemark/common";
import { ringNameOf } from "@tidemark/key-schema";
import type { Problem } from "@tidemark/postgres";

/** An error keeps the cache from working, or from being safe for Postgres. A warning is a risk, or a step not yet taken. */
export interface Finding extends Problem {
  level: "error" | "warning";
}

/** What a check yields: a finding, or a line that says what it saw. */
export type Observation = Finding | string;

export function error(code: string, reason: string, remedy: string): Finding {
  return { level: "error", code, reason, remedy };
}

export function warning(code: string, reason: string, remedy: string): Finding {
  return { level: "warning", code, reason, remedy };
}

/** A check that could not go on. */
export function failure(server: string, thrown: unknown): Finding {
  const cause = explain(thrown);
  if (cause instanceof TidemarkError) return error(cause.code, cause.reason, cause.remedy);
  const reason = `${server} cannot be checked: ${messageOf(cause).replace(/\.$/, "") || codeOf(cause)}.`;
  return error("UNAVAILABLE", reason, "Check that it is up, and its address and TLS options in the config.");
}

/** Asks each server of a ring. One that cannot be asked is a finding, and the others are checked regardless. */
export async function eachServer<Seen>(
  servers: string[],
  ask: (server: string) => Promise<Seen>,
): Promise<{ seen: Seen[]; failures: Finding[] }> {
  const outcomes = await Promise.allSettled(servers.map((server) => ask(server)));
  return {
    seen: outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : [])),
    failures: outcomes.flatMap((outcome, i) =>
      outcome.status === "rejected" ? [failure(ringNameOf(servers[i]!), outcome.reason)] : [],
    ),
  };
}
