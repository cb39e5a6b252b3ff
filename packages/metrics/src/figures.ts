/** Every metric, without its `tidemark_` prefix. One list serves Prometheus and the dashboard's own charts. */
export const METRICS = {
  fresh: ["gauge", "1 if every partition passes the hit test and every family is cached."],
  fault: ["gauge", "1 for the stage that holds the cache up."],
  max_staleness_seconds: ["gauge", "The tightest maxStaleness of any family."],
  heartbeat_age_seconds: ["gauge", "The age of the last heartbeat that reached a partition."],
  log_lag_records: ["gauge", "Records in the topic that a partition has not applied."],
  slot_lag_bytes: ["gauge", "WAL that the log does not hold yet."],
  slot_retained_bytes: ["gauge", "WAL that the slot keeps on disk."],
  slot_cap_bytes: ["gauge", "max_slot_wal_keep_size. Absent if there is no limit."],
  family_cached: ["gauge", "1 if every partition tracks the family."],
  writes_pending: ["gauge", "Queued writes that Postgres does not hold yet."],
  writes_max_pending: ["gauge", "writeBehind.maxPending."],
  writes_oldest_seconds: ["gauge", "How long the oldest queued write has waited."],
  writes_set_aside: ["gauge", "Writes that were rejected, and wait for a retry or discard."],
  audit_checked_total: ["counter", "Entries that the audit compared with Postgres."],
  audit_wrong_total: ["counter", "Entries that the audit found wrong."],

  ready: ["gauge", "1 if this process can do its work."],
  reader_streaming: ["gauge", "1 if this reader holds the slot."],
  reader_transactions_total: ["counter", "Transactions read, heartbeats among them."],
  reader_changes_total: ["counter", "Key changes written to the log."],
  reader_commit_to_log_seconds: ["histogram", "From a batch's last commit until the log held it."],
  applier_partitions: ["gauge", "Partitions that this applier holds."],
  applier_changes_total: ["counter", "Key changes written to Redis."],
  applier_commit_to_redis_seconds: ["histogram", "For each change, from its batch's first commit until Redis held it."],
  applier_voids_total: ["counter", "Voids, counted once in each partition."],
  applier_bad_records_total: ["counter", "Messages in the topic that could not be applied."],
  flusher_writes_total: ["counter", "Queued writes by outcome: applied or setAside."],

  client_reads_total: ["counter", "Reads by outcome: local, redis, stale, miss or bypass."],
  client_bypasses_total: ["counter", "Reads sent past the cache, by reason."],
  client_loads_total: ["counter", "SQL queries and loader calls."],
  client_load_errors_total: ["counter", "Loads that failed."],
  client_load_seconds: ["histogram", "How long loads took."],
  client_answer_age_seconds: ["histogram", "How far behind Postgres an answer from the cache could have been."],
  client_fills_refused_total: ["counter", "Loads that were not stored, because the key changed while they ran."],
  client_refreshes_total: ["counter", "Entries reloaded in the background."],
  client_overloads_total: ["counter", "Reads turned away to protect Postgres."],
  client_mismatches_total: ["counter", "Sampled hits that differed from a reload."],
} as const satisfies Record<string, readonly [type: "gauge" | "counter" | "histogram", help: string]>;

export type MetricName = keyof typeof METRICS;
export type Labels = Record<string, string>;

/** Counts in the buckets of `BUCKETS_MS`. */
export interface Buckets {
  counts: readonly number[];
  sumMs: number;
}

/** One series. Counters and histograms count from the start of the process. */
export type Figure = readonly [name: MetricName, labels: Labels, value: number | Buckets];
