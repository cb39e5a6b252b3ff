import { BYPASS_REASONS, type BypassReason } from "@tidemark/cache";
import type { Slot } from "@tidemark/postgres";
import { counted, formatBytes, formatMs, formatShare } from "./format.ts";
import type { Fault, PartitionStatus, Stage, Status } from "./wire.ts";

/** A record that has waited this long shows that the applier is what holds its partition up. */
export const WAITED_MS = 700;
const WAL_WARNING_SHARE = 0.5;

export interface PartitionEvidence extends PartitionStatus {
  whyNot: BypassReason | undefined;
  /** How long its oldest record has waited in the topic, and how long its offset has stood still. */
  waitedMs: number;
  stillMs: number;
}

/** Why the roles in this process cannot work now, by the part that is in their way. */
export type Hindrances = Partial<Record<"reader" | "kafka" | "applier" | "redis" | "flusher", string>>;

/** All that one look found. */
export interface Evidence {
  usesKafka: boolean;
  /** Why a server could not be read. */
  errors: Partial<Record<"postgres" | "kafka" | "redis", string>>;
  hindrances: Hindrances;
  slot: Slot | undefined;
  /** How long the oldest WAL that the reader has not confirmed has waited. */
  slotWaitedMs: number;
  partitions: PartitionEvidence[];
  families: Status["families"];
}

function fault(stage: Stage, title: string, reason: string, remedy: string): Fault {
  return { stage, title, reason: `${reason[0]!.toUpperCase()}${reason.slice(1).replace(/\.$/, "")}.`, remedy };
}

/** Names the stage at fault. A stopped stage starves those after it and holds up those before it, so order matters. */
export function diagnose(evidence: Evidence): Fault | null {
  const { errors, hindrances, families } = evidence;
  const late = evidence.partitions.filter((each) => each.late);
  // While heartbeats get through, Postgres and Kafka work, whatever this process sees of them.
  if (errors.postgres && late.length > 0) {
    const remedy = "Check Postgres and the way to it. The reader reconnects by itself.";
    return fault("postgres", "Postgres is unreachable", `Reading it failed: ${errors.postgres}`, remedy);
  }
  if (errors.redis) {
    const remedy = "Check Redis and the way to it. Apps read Postgres while they cannot reach it.";
    return fault("redis", "Redis is unreachable", `Reading it failed: ${errors.redis}`, remedy);
  }
  // With no slot, `setup` has not been run, and so there is no topic either.
  if (errors.kafka && late.length > 0 && evidence.slot) {
    const remedy = "Check the brokers and the topic. The slot keeps every change until Kafka is back.";
    return fault("kafka", "Kafka is unreachable", `Reading the topic failed: ${errors.kafka}`, remedy);
  }
  if (late.length > 0 && hindrances.redis) {
    return fault("redis", "Redis refuses writes", hindrances.redis, "Check Redis's role, memory and disk.");
  }
  if (late.length > 0 && hindrances.kafka) {
    return fault("kafka", "Kafka refuses writes", hindrances.kafka, "Check the topic's leaders and in-sync replicas.");
  }
  const found = slotFault(evidence) ?? (late.length > 0 ? lagFault(evidence, late) : undefined);
  if (found) return found;
  const uncached = families.filter((family) => !family.cached);
  if (uncached.length === 0) return null;
  const { name, problem, external } = uncached[0]!;
  const title = uncached.length === 1 ? `${name} is not cached` : `${uncached.length} families are not cached`;
  const effect = external ? `The keys of ${name} may not be deleted` : `Reads of ${name} go to Postgres`;
  return fault("schema", title, `${effect}: ${problem}`, "Run `tidemark doctor` if this lasts.");
}

function slotFault({ errors, slot, hindrances }: Evidence): Fault | undefined {
  if (errors.postgres) return undefined;
  if (!slot) {
    return fault(
      "reader",
      "The reader has no slot",
      "Postgres has none for this namespace",
      "Run `tidemark setup`, then `tidemark run`.",
    );
  }
  if (slot.isLost) {
    const remedy = "Start `tidemark run`: the reader makes a new slot, which voids the cache.";
    return fault("reader", "The reader's slot is lost", "Postgres dropped WAL that the reader had not read", remedy);
  }
  if (slot.isActive) return undefined;
  const reason = `No reader holds the slot${hindrances.reader ? `: ${hindrances.reader}` : ""}`;
  return fault("reader", "The reader has stopped", reason, "Start `tidemark run`, or see the reader's log.");
}

function lagFault({ usesKafka, partitions, slot }: Evidence, late: PartitionEvidence[]): Fault {
  const misfit = late.find(({ whyNot }) => whyNot === "partitions");
  if (misfit) {
    const reason = "The marks in Redis were made for another partition count";
    return fault("schema", "The configs differ", reason, "Give the service and the apps the same config.");
  }
  const waiting = late.filter(({ waitedMs }) => waitedMs >= WAITED_MS);
  if (waiting.length > 0) {
    const records = waiting.reduce((sum, { lagRecords }) => sum + (lagRecords ?? 0), 0);
    const where = `${waiting.length} of ${counted(partitions.length, "partition")}`;
    const reason =
      records > 0 ? `Kafka holds ${counted(records, "record")} for ${where}` : `There is no mark in ${where}`;
    return waiting.some(({ stillMs }) => stillMs >= WAITED_MS)
      ? fault("applier", "The applier has stopped", reason, "Start `tidemark run applier`, or see the applier's log.")
      : fault("applier", "The applier is behind", reason, "Let it catch up, or start more appliers.");
  }
  if (late.some(({ whyNot, ageMs }) => whyNot === "otherDatabase" && ageMs !== null)) {
    return fault(
      "reader",
      "The reader follows another database",
      BYPASS_REASONS.otherDatabase,
      "See the reader's log.",
    );
  }
  const behind = `It holds the slot, with ${formatBytes(slot?.lagBytes ?? 0)} of WAL to read`;
  const ageMs = Math.max(...late.map((each) => each.ageMs ?? 0));
  const heard =
    ageMs > 0 ? `the last heartbeat to get through is ${formatMs(ageMs)} old` : "no heartbeat has got through";
  const others = `a stalled synchronous standby${usesKafka ? "" : " or a Redis that refuses writes"}`;
  const remedy = `See the reader's log. A large transaction, a frozen process or ${others} holds it up.`;
  return fault("reader", "The reader is behind", `${behind}, and ${heard}`, remedy);
}

export function warningsOf({ errors, slot }: Evidence, found: Fault | null): string[] {
  const share = slot?.capBytes ? (slot.retainedBytes ?? 0) / slot.capBytes : 0;
  return [
    errors.postgres && found?.stage !== "postgres" && `Postgres cannot be read from here: ${errors.postgres}.`,
    errors.kafka && found?.stage !== "kafka" && `Kafka cannot be read from here: ${errors.kafka}.`,
    share > WAL_WARNING_SHARE &&
      `The slot keeps ${formatShare(share)} of its cap on WAL. At the cap Postgres drops it, which voids the cache.`,
  ].filter((text) => typeof text === "string");
}
