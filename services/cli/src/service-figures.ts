import type { Applied } from "@tidemark/applier";
import { Histogram } from "@tidemark/common";
import type { Flushed } from "@tidemark/flusher";
import type { Figure } from "@tidemark/metrics";
import type { Published } from "@tidemark/wal-reader";

/** Commit times are Postgres's, so a host whose clock is slow could see a commit in its future. */
const since = (committedAtMs: number): number => Math.max(0, Date.now() - committedAtMs);

export class ReaderFigures {
  isStreaming = false;
  #transactions = 0;
  #changes = 0;
  readonly #delays = new Histogram();

  readonly count = ({ transactions, changes, committedAtMs }: Published): void => {
    this.#transactions += transactions;
    this.#changes += changes;
    if (transactions > 0) this.#delays.observe(since(committedAtMs));
  };

  collect(): Figure[] {
    return [
      ["reader_streaming", {}, Number(this.isStreaming)],
      ["reader_transactions_total", {}, this.#transactions],
      ["reader_changes_total", {}, this.#changes],
      ["reader_commit_to_log_seconds", {}, this.#delays],
    ];
  }
}

export class ApplierFigures {
  partitions = 0;
  #changes = 0;
  #voids = 0;
  #badRecords = 0;
  readonly #delays = new Histogram();

  count({ changes, committedAtMs, voids, badRecords }: Applied): void {
    this.#changes += changes;
    this.#voids += voids.length;
    this.#badRecords += badRecords;
    if (committedAtMs !== undefined) this.#delays.observe(since(committedAtMs), changes);
  }

  collect(): Figure[] {
    return [
      ["applier_partitions", {}, this.partitions],
      ["applier_changes_total", {}, this.#changes],
      ["applier_voids_total", {}, this.#voids],
      ["applier_bad_records_total", {}, this.#badRecords],
      ["applier_commit_to_redis_seconds", {}, this.#delays],
    ];
  }
}

export class FlusherFigures {
  readonly #total: Flushed = { applied: 0, setAside: 0 };

  readonly count = ({ applied, setAside }: Flushed): void => {
    this.#total.applied += applied;
    this.#total.setAside += setAside;
  };

  collect(): Figure[] {
    return Object.entries(this.#total).map(([outcome, count]) => ["flusher_writes_total", { outcome }, count]);
  }
}

export class AuditFigures {
  readonly #families: Map<string, { checked: number; wrong: number }>;

  /** Every series starts at zero, or Prometheus would miss its first rise. */
  constructor(families: Iterable<string>) {
    this.#families = new Map([...families].map((family) => [family, { checked: 0, wrong: 0 }]));
  }

  readonly count = ({ family, checked, wrong }: { family: string; checked: number; wrong: number }): void => {
    const counts = this.#families.get(family)!;
    counts.checked += checked;
    counts.wrong += wrong;
  };

  collect(): Figure[] {
    return [...this.#families].flatMap(([family, { checked, wrong }]): Figure[] => [
      ["audit_checked_total", { family }, checked],
      ["audit_wrong_total", { family }, wrong],
    ]);
  }
}
