import { BYPASS_REASONS, Clock, type View, whyNotCurrent } from "@tidemark/cache";
import { type Logger, messageOf, sleep } from "@tidemark/common";
import type { Config, Family } from "@tidemark/key-schema";
import type { Store } from "@tidemark/store";
import { Backlog } from "./backlog.ts";
import { diagnose, type Evidence, type Hindrances, type PartitionEvidence, WAITED_MS, warningsOf } from "./diagnose.ts";
import { readOverdue } from "./overdue.ts";
import { type Probe, see } from "./probe.ts";
import { kafkaProbe, type PostgresSight, postgresProbe, readViews } from "./probes.ts";
import { stagesOf } from "./stages.ts";
import type { Status, VoidStatus } from "./wire.ts";
import { WritesMonitor } from "./writes.ts";

/** A heartbeat that is overdue by this much is late. It leaves time to name the stage long before `maxStaleness`. */
const OVERDUE_MS = 1750;
const PATIENCE_MS = 3000;
const RECENT_MS = 3000;
const VOIDS_SHOWN = 20;

export interface MonitorOptions {
  config: Config;
  store: Store;
  logger: Logger;
  /** How long a look waits for each server. */
  patienceMs?: number;
  hindrances?: () => Hindrances;
}

/** Looks at every stage as a client would. It does nothing between looks, but each one learns from those before. */
export class Monitor {
  readonly #options: MonitorOptions;
  readonly #boundMs: number;
  readonly #clock = new Clock();
  readonly #postgres: Probe<PostgresSight>;
  readonly #kafka: Probe<number[]> | undefined;
  readonly #writes: WritesMonitor | undefined;
  readonly #wal = new Backlog();
  readonly #topic: Backlog[];
  #views: View[] | undefined;
  #lookedAt = -Infinity;

  constructor(options: MonitorOptions) {
    const { config, logger } = options;
    this.#options = options;
    this.#boundMs = Math.min(...declaredOf(config).map((family) => family.maxStalenessMs));
    this.#postgres = postgresProbe(config, this.#clock);
    this.#kafka = config.usesKafka ? kafkaProbe(config, logger) : undefined;
    this.#writes = config.writeBehind && new WritesMonitor(config);
    this.#topic = Array.from({ length: config.partitions }, () => new Backlog());
  }

  /** A server that is down is part of the answer, never an error. */
  async look(): Promise<Status> {
    const { config, store, patienceMs = PATIENCE_MS, hindrances } = this.#options;
    const [postgres, kafka, behind] = await Promise.all([
      this.#postgres.look(patienceMs),
      this.#kafka?.look(patienceMs),
      this.#writes?.look(patienceMs, hindrances?.().flusher),
    ]);
    // Redis goes last, so that time spent waiting for the others does not count as lag.
    const [redis, { value: overdue = [] }] = await Promise.all([
      see(readViews(store, this.#views), patienceMs),
      see(readOverdue(config, store), patienceMs),
    ]);
    const views = redis.value;
    this.#views = views;
    const now = performance.now();
    this.#lookedAt = now;
    const slot = postgres.value?.slot;
    const confirmed = slot?.confirmed ?? 0;
    const evidence: Evidence = {
      usesKafka: config.usesKafka,
      errors: { postgres: postgres.error, kafka: kafka?.error, redis: redis.error },
      hindrances: hindrances?.() ?? {},
      slot,
      slotWaitedMs: slot ? this.#wal.observe(confirmed, confirmed + (slot.lagBytes ?? 0), now).waitedMs : 0,
      partitions: this.#topic.map((_, p) => this.#partition(p, views?.[p], kafka?.value?.[p], now)),
      families: familiesOf(config, views),
    };
    const { partitions, families } = evidence;
    const fault = diagnose(evidence);
    const ages = partitions.flatMap(({ ageMs }) => ageMs ?? []);
    return {
      fresh: partitions.every(({ fresh }) => fresh) && families.every(({ cached }) => cached),
      fault,
      warnings: [...warningsOf(evidence, fault), ...silentOf(store), ...overdue, ...(behind?.warnings ?? [])],
      overdue,
      namespace: config.namespace,
      log: config.usesKafka ? "kafka" : "direct",
      maxStalenessMs: this.#boundMs,
      ageMs: ages.length > 0 ? Math.max(...ages) : null,
      position: postgres.value?.position ?? null,
      slot: slot ?? null,
      stages: stagesOf(evidence, fault),
      partitions: partitions.map(({ whyNot, waitedMs, stillMs, ...shown }) => shown),
      families,
      voids: voidsOf(views ?? []),
      ...(behind && { writes: behind.writes }),
    };
  }

  /** For a caller who asks once. Only a second look can tell records that are stuck from records that flow. */
  async settledLook(): Promise<Status> {
    const hasLooked = performance.now() - this.#lookedAt < RECENT_MS;
    const status = await this.look();
    const isInDoubt = status.fault?.stage === "reader" && status.slot?.isActive && this.#kafka && !hasLooked;
    if (!isInDoubt) return status;
    await sleep(WAITED_MS + 50);
    return this.look();
  }

  #partition(partition: number, view: View | undefined, end: number | undefined, now: number): PartitionEvidence {
    const { config } = this.#options;
    const mark = view?.mark;
    const whyNot = whyNotCurrent(view, this.#clock, config.partitions, this.#boundMs, undefined, now);
    const ageMs = mark?.verifiedAtMs ? Math.max(0, Math.round(now + this.#clock.offsetMs - mark.verifiedAtMs)) : null;
    const backlog = view && end !== undefined && this.#topic[partition]!.observe(mark?.offset ?? 0, end, now);
    return {
      partition,
      fresh: whyNot === undefined,
      late: whyNot !== undefined || ageMs! > config.heartbeatMs + OVERDUE_MS,
      ageMs,
      verified: mark?.verified ?? null,
      lagRecords: mark && end !== undefined ? Math.max(0, end - mark.offset) : null,
      whyNot,
      ...(backlog || { waitedMs: 0, stillMs: 0 }),
    };
  }

  close(): void {
    this.#postgres.close();
    this.#kafka?.close();
    this.#writes?.close();
  }
}

/** One status, on connections of its own. */
export function readStatus(config: Config, store: Store, logger: Logger): Promise<Status> {
  const monitor = new Monitor({ config, store, logger });
  return monitor.settledLook().finally(() => monitor.close());
}

function silentOf(store: Store): string[] {
  return (store.silent?.() ?? []).map(
    ({ name, error }) => `${name} does not answer, so the ring's other servers hold its share: ${messageOf(error)}`,
  );
}

/** The families under `keys`, external ones too. */
function declaredOf(config: Config): Family[] {
  return [...config.families.values(), ...config.externalFamilies.values()];
}

function familiesOf(config: Config, views: View[] | undefined): Status["families"] {
  return declaredOf(config).map(({ name, id }) => {
    const family = { name, ...(!config.families.has(name) && { external: true }) };
    if (!views) return { ...family, cached: false, problem: BYPASS_REASONS.redisDown };
    const held = views.map((view) => view.epochs?.families[id]);
    if (held.every((each) => each?.epoch)) return { ...family, cached: true, problem: null };
    const absence = views.every((view) => view.mark) ? BYPASS_REASONS.untracked : BYPASS_REASONS.noMark;
    return { ...family, cached: false, problem: held.find((each) => each?.problem)?.problem ?? absence };
  });
}

/** Each partition notes a void for itself. Those of one cause within the same second are shown as one. */
function voidsOf(views: View[]): VoidStatus[] {
  const all = views.flatMap((view, partition) => (view.epochs?.voids ?? []).map((each) => ({ ...each, partition })));
  const merged: (Omit<VoidStatus, "partitions"> & { within: Set<number> })[] = [];
  for (const { atMs, family: id, cause, partition } of all.sort((a, b) => b.atMs - a.atMs)) {
    const family = id?.split(".")[0] ?? null;
    const same = merged.find(
      (each) =>
        each.family === family && each.cause === cause && each.atMs - atMs < 1000 && !each.within.has(partition),
    );
    if (same) same.within.add(partition);
    else if (merged.length < VOIDS_SHOWN) merged.push({ atMs, family, cause, within: new Set([partition]) });
  }
  return merged.map(({ within, ...shown }) => ({ ...shown, partitions: within.size }));
}
