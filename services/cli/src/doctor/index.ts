import { type Logger, TidemarkError, within } from "@tidemark/common";
import { requireTokenOffLoopback } from "@tidemark/dashboard";
import { type Config, type Server, sectionFor } from "@tidemark/key-schema";
import { printable } from "../command.ts";
import { applies, type Role, serversOf } from "../service.ts";
import { awaitStatus } from "../status.ts";
import { checkExternal } from "./external.ts";
import { error, type Finding, failure, type Observation, warning } from "./finding.ts";
import { checkKafka, checkOffsets } from "./kafka.ts";
import { checkMemcached } from "./memcached.ts";
import { checkPostgres } from "./postgres.ts";
import { checkRedis } from "./redis.ts";
import { checkWriteBehind } from "./write-behind.ts";

const SECTION_TIMEOUT_MS = 30_000;

export interface Section {
  name: Server | "external" | "writes" | "marks";
  /** What was found there, or null if it could not be reached. */
  summary: string | null;
  findings: Finding[];
}

export interface Diagnosis {
  /** No finding is an error. */
  ok: boolean;
  sections: Section[];
}

/** Keeps what a check found before it failed or ran out of time. */
async function sectionOf(name: Section["name"], check: AsyncIterable<Observation>): Promise<Section> {
  const section: Section = { name, summary: null, findings: [] };
  const run = async (): Promise<void> => {
    for await (const seen of check) {
      if (typeof seen === "string") section.summary = seen;
      else section.findings.push(seen);
    }
  };
  const late = (): Error => new TidemarkError("TIMEOUT", `The checks of ${name} did not end.`, "Check its load.");
  await within(SECTION_TIMEOUT_MS, run(), late).catch((thrown: unknown) => {
    section.findings.push(failure(`The server under \`${name}\``, thrown));
  });
  return section;
}

async function* checkDashboard({ dashboard }: Config): AsyncGenerator<Observation> {
  yield `${dashboard.host}:${dashboard.port}, ${dashboard.token ? "with" : "without"} a token`;
  requireTokenOffLoopback(dashboard);
}

/** It sends nothing, since the only request that a purge endpoint is known to take is a purge. */
async function* checkPurge({ purge }: Config): AsyncGenerator<Observation> {
  yield `${purge!.method} to ${purge!.url.map((url) => new URL(url).host).join(", ")}, not tried`;
}

/** A service that has not been started is a step not yet taken. One that runs and gets nothing through is an error. */
async function* checkMarks(config: Config, logger: Logger): AsyncGenerator<Observation> {
  const { fresh, fault, warnings, overdue, slot, partitions } = await awaitStatus(
    config,
    logger,
    0,
    new AbortController().signal,
  );
  yield `${partitions.filter((each) => each.fresh).length} of ${partitions.length} partitions fresh`;
  for (const text of overdue) yield error("OVERDUE", text, "See the applier's log for the cause.");
  for (const text of warnings.filter((each) => each.startsWith("The slot keeps")))
    yield warning("SLOT_NEAR_CAP", text, "Keep a reader running, or raise max_slot_wal_keep_size.");
  if (!fault) return;
  const reason = `${fault.title}. ${fault.reason}`;
  if (slot?.isActive) yield (fresh ? warning : error)("NOT_FRESH", reason, fault.remedy);
  else yield warning("NOT_RUNNING", reason, fault.remedy);
}

/**
 * Checks the servers that a role uses, or by default all of them, and changes nothing. A server that is down, or whose
 * variables are not set, is one finding, and the others are checked regardless.
 */
export async function doctor(config: Config, logger: Logger, role?: Role | "app"): Promise<Diagnosis> {
  const needs: Server[] = role === "app" ? ["postgres", "redis"] : serversOf(role, config.usesKafka);
  const servers = needs.map((need) => sectionFor(need, config.store));
  const isApplier = role !== "app" && applies(role, config.usesKafka);
  if (isApplier && config.usesPurge) servers.push("purge");
  const loads = role === "dashboard" ? config.audit !== undefined : role !== "reader" && role !== "flusher";
  const checks = {
    postgres: checkPostgres(config, { streams: role === undefined || role === "reader", loads }),
    redis: checkRedis(config, role),
    memcached: checkMemcached(config),
    kafka: role === "applier" ? checkOffsets(config, logger) : checkKafka(config, logger),
    dashboard: checkDashboard(config),
    purge: checkPurge(config),
  };
  const sections = await Promise.all(
    servers.filter((name) => name !== "kafka" || config.usesKafka).map((name) => sectionOf(name, checks[name])),
  );
  const isReached = (wanted: Server): boolean => sections.some(({ name, summary }) => name === wanted && summary);
  if (isApplier && config.external.length > 0) {
    sections.push(await sectionOf("external", checkExternal(config, isReached("postgres"))));
  }
  if (config.writeBehind && role !== "reader" && role !== "applier") {
    const flushes = (role === undefined || role === "flusher") && isReached("postgres");
    sections.push(await sectionOf("writes", checkWriteBehind(config, flushes)));
  }
  if (isReached("postgres") && isReached(sectionFor("redis", config.store))) {
    // Whether marks arrive can be told without Kafka and the queue.
    const seen: Config = Object.create(config, {
      usesKafka: { value: isReached("kafka") },
      writeBehind: { value: undefined },
    });
    sections.push(await sectionOf("marks", checkMarks(seen, logger)));
  }
  return { ok: sections.every(({ findings }) => findings.every(({ level }) => level !== "error")), sections };
}

export function formatDiagnosis({ sections }: Diagnosis): string {
  const count = (wanted: Finding["level"]): string => {
    const found = sections.flatMap(({ findings }) => findings).filter(({ level }) => level === wanted).length;
    return `${found} ${wanted}${found === 1 ? "" : "s"}`;
  };
  const lines = sections.flatMap(({ name, summary, findings }) => [
    `${name.padEnd(11)}${summary ?? "not reached"}${findings.length === 0 ? ": ok" : ""}`,
    ...findings.flatMap(({ level, code, reason, remedy }) =>
      `${code}  ${reason}\n${remedy}`
        .trimEnd()
        .split("\n")
        .map((line, index) => `  ${(index === 0 ? level : "").padEnd(9)}${line}`),
    ),
  ]);
  return [...lines.map(printable), "", `${count("error")}, ${count("warning")}. Nothing was changed.`].join("\n");
}
