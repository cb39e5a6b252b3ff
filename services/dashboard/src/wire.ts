// What the server sends to the page. Both import this file, so it imports nothing.

export type Stage = "postgres" | "reader" | "kafka" | "applier" | "redis" | "schema";

export interface Fault {
  stage: Stage;
  /** A few words that name what is wrong. */
  title: string;
  /** What was seen. */
  reason: string;
  remedy: string;
}

export interface StageStatus {
  stage: Stage;
  name: string;
  /** A stage is `waiting` when another one starves it or holds it up, and `unknown` when it cannot be seen. */
  state: "ok" | "fault" | "waiting" | "unknown";
  /** Its lag, as a figure and the words that follow it. */
  figure: string;
  unit: string;
  detail: string;
}

export interface PartitionStatus {
  partition: number;
  fresh: boolean;
  /** Its heartbeats have stopped coming on time, though it may be within `maxStaleness` yet. */
  late: boolean;
  /** How long ago the last heartbeat that reached it was committed. */
  ageMs: number | null;
  verified: number | null;
  /** Records in the topic that it has not applied. */
  lagRecords: number | null;
}

export interface VoidStatus {
  atMs: number;
  /** Null if every family was voided. */
  family: string | null;
  cause: string;
  partitions: number;
}

export interface SlotStatus {
  isActive: boolean;
  lagBytes: number | null;
  retainedBytes: number | null;
  capBytes: number | null;
}

/** Write-behind. What could not be seen is null. */
export interface WritesStatus {
  pending: number | null;
  maxPending: number;
  oldestMs: number | null;
  setAside: number | null;
}

export interface Status {
  /** Every partition passes the hit test, and every family is tracked. */
  fresh: boolean;
  /** The stage that holds things up. It is named while the cache is still fresh. */
  fault: Fault | null;
  /** What needs attention but holds nothing up. */
  warnings: string[];
  /** Those warnings that say that deletes of external keys, or purges, are behind. */
  overdue: string[];
  namespace: string;
  log: "kafka" | "direct";
  /** The tightest of any family. */
  maxStalenessMs: number;
  /** The oldest partition's. */
  ageMs: number | null;
  /** Where the WAL ended when this was read. */
  position: { source: string; lsn: number; timeMs: number } | null;
  slot: SlotStatus | null;
  stages: StageStatus[];
  partitions: PartitionStatus[];
  families: { name: string; cached: boolean; problem: string | null; external?: boolean }[];
  voids: VoidStatus[];
  /** Absent unless the config has write-behind. */
  writes?: WritesStatus;
}

/** The charts at one moment. A series that is absent was not measured, which is not the same as zero. */
export interface Point {
  atMs: number;
  values: Record<string, number>;
}

export interface State {
  status: Status;
  /** Those after the time that the page asked for. */
  points: Point[];
  nowMs: number;
  /** The app processes that are reporting. Null while their reports cannot be read. */
  apps: number | null;
  showsValues: boolean;
  params: Record<string, { name: string; type: string }[]>;
}

/** The part of an inspection that the page shows. */
export interface Inspected {
  key: string;
  partition: number;
  state: string;
  reason: string;
  mark: { version: string; ageMs: number } | null;
  entry: { ageMs: number; expiresInMs: number; loadMs: number; bytes: number } | null;
  dependencies: { family: string; key: string; kind: string; stands: boolean }[];
  value?: string;
}

export const HISTORY_MS = 15 * 60_000;
