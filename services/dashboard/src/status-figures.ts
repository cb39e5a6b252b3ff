import type { Figure, Labels, MetricName } from "@tidemark/metrics";
import type { Stage, Status } from "./wire.ts";

const STAGES: Stage[] = ["postgres", "reader", "kafka", "applier", "redis", "schema"];

/** A status as gauges. What could not be seen is left out, and never given as zero. */
export function statusFigures({ fresh, fault, maxStalenessMs, slot, partitions, families, writes }: Status): Figure[] {
  const figures: Figure[] = [];
  const add = (name: MetricName, labels: Labels, value: number | boolean | null | undefined): void => {
    if (value !== null && value !== undefined) figures.push([name, labels, Number(value)]);
  };
  add("fresh", {}, fresh);
  add("max_staleness_seconds", {}, maxStalenessMs / 1000);
  add("slot_lag_bytes", {}, slot?.lagBytes);
  add("slot_retained_bytes", {}, slot?.retainedBytes);
  add("slot_cap_bytes", {}, slot?.capBytes);
  add("writes_pending", {}, writes?.pending);
  add("writes_max_pending", {}, writes?.maxPending);
  add("writes_oldest_seconds", {}, writes?.oldestMs && writes.oldestMs / 1000);
  add("writes_set_aside", {}, writes?.setAside);
  for (const stage of STAGES) add("fault", { stage }, fault?.stage === stage);
  for (const { name, cached } of families) add("family_cached", { family: name }, cached);
  for (const { partition, ageMs, lagRecords } of partitions) {
    add("heartbeat_age_seconds", { partition: `${partition}` }, ageMs && ageMs / 1000);
    add("log_lag_records", { partition: `${partition}` }, lagRecords);
  }
  return figures;
}
