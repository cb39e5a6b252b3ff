import { Bell, type Logger, unlessAborted } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import type { LogWriter } from "@tidemark/log";
import {
  connectDirect,
  type Database,
  emitHeartbeat,
  hangUp,
  parseSignal,
  READER_NAME,
  signalPrefix,
  survey,
} from "@tidemark/postgres";
import { Backfiller } from "./backfill/backfiller.ts";
import type { Batch, Shares } from "./batch.ts";
import { Batcher } from "./batcher.ts";
import { CatalogWatch } from "./catalog-watch.ts";
import { Gate } from "./gate.ts";
import { Lag } from "./lag.ts";
import { Pgoutput, type WalSink } from "./pgoutput.ts";
import { Publisher } from "./publisher.ts";
import { Replication } from "./replication.ts";
import { Router } from "./router.ts";
import { awaitSlot, joinStream, refuseToBeStandby, requireSetup } from "./stream.ts";

const QUERY_TIMEOUT_MS = 5000;
/** The longest that a batch waits to fill, which it does only in a backlog. */
const FILL_MS = 40;
/** Batches of this size die young, where larger ones would wait in memory for a full collection. */
const BATCH_BYTES = 512 << 10;
/** With many partitions a batch is larger even so, since each one's record has a cost of its own. */
const BATCH_BYTES_PER_PARTITION = 32 << 10;
/** The reader's own writes must not wait for a standby, and its snapshots must be new ones. */
const CONTROL_SETTINGS = {
  synchronous_commit: "local",
  default_transaction_isolation: "read committed",
  statement_timeout: "0",
  idle_session_timeout: "0",
};

export interface SessionOptions {
  config: Config;
  log: LogWriter;
  logger: Logger;
  hasStreamed: boolean;
  isSlotBroken: boolean;
  onStandby(): void;
  onStreaming(stream: string): void;
  onPublished(batch: Batch): void;
}

/** One connection's worth of reading. It ends only by throwing; the next session resumes from the slot. */
export class Session {
  readonly #options: SessionOptions;
  readonly #scope: AbortController;
  readonly #batcher: Batcher;
  readonly #router: Router;
  readonly #committed: Bell;
  readonly #beatDue: Bell;
  readonly #lag = new Lag();
  readonly #maxBatchBytes: () => number;
  #backfiller: Backfiller | undefined;

  constructor(options: SessionOptions, scope: AbortController) {
    const { config, log } = options;
    this.#options = options;
    this.#scope = scope;
    const wantedBytes = Math.max(BATCH_BYTES, BATCH_BYTES_PER_PARTITION * config.partitions);
    // Keys spread evenly, so a batch may be larger than one record.
    this.#maxBatchBytes = () => Math.min(wantedBytes, (log.maxRecordBytes / 2) * Math.min(config.partitions, 4));
    this.#batcher = new Batcher(this.#maxBatchBytes);
    this.#router = new Router(this.#batcher);
    this.#committed = new Bell(scope.signal);
    this.#beatDue = new Bell(scope.signal);
  }

  async run(): Promise<void> {
    const { config, log, logger, hasStreamed, isSlotBroken, onStandby } = this.#options;
    const { signal } = this.#scope;
    const db = await this.#connect();
    await requireSetup(db, config, !hasStreamed);
    await awaitSlot(db, config, { isBroken: isSlotBroken, logger, signal, onStandby });
    await refuseToBeStandby(db);
    const first = await survey(db, config);
    const catalog = new CatalogWatch(db, config, logger, first, (latest) => this.#router.follow(latest));

    const decoder = new Pgoutput(this.#sink(() => replication.setPaused(this.#batcher.isFull)));
    const replication: Replication = new Replication(config, this.#scope, this.#lag, {
      wal: (chunk, start, end) => decoder.decode(chunk, start, end),
      keepalive: () => {
        this.#lag.observeEnd();
        this.#committed.ring();
      },
    });
    await unlessAborted(signal, replication.started);
    const start = await joinStream(db, config);
    this.#options.onStreaming(start.stream);
    const publisher = new Publisher(log, catalog, config.partitions, start);
    const host = {
      config,
      catalog,
      signal,
      maxBatchBytes: this.#maxBatchBytes,
      publish: (shares: Shares) => publisher.publishRows(shares, signal),
      repeatCatalog: () => publisher.repeatCatalog(),
    };
    this.#backfiller = new Backfiller(host, logger);
    await Promise.all([
      this.#beat(replication),
      this.#backfiller.run(),
      this.#publish(new Gate(db), catalog, publisher, replication),
    ]);
  }

  async #connect(): Promise<Database> {
    const { signal } = this.#scope;
    const { postgres } = this.#options.config;
    const client = await connectDirect(postgres, `${READER_NAME}_control`, QUERY_TIMEOUT_MS, CONTROL_SETTINGS);
    client.on("error", (error) => this.#scope.abort(error));
    signal.addEventListener("abort", () => hangUp(client));
    if (signal.aborted) hangUp(client);
    return client;
  }

  #sink(onCommit: () => void): WalSink {
    const { config } = this.#options;
    const batcher = this.#batcher;
    const router = this.#router;
    const prefix = signalPrefix(config.namespace);
    return {
      begin: (xid) => batcher.begin(xid),
      relation: (relation) => router.relation(relation),
      table: (oid) => router.table(oid),
      commit: (endLsn, timeMs) => {
        batcher.commit(endLsn, timeMs);
        this.#lag.observeCommit(timeMs);
        onCommit();
        this.#committed.ring();
      },
      message: (messagePrefix, content) => {
        if (messagePrefix !== prefix) return;
        batcher.heartbeat();
        const signal = parseSignal(content());
        if (signal?.type === "backfill") return this.#backfiller?.wake(signal.family);
        const family = signal && config.watched.find(({ id }) => id === signal.family);
        if (!family) return;
        if (signal.keys) for (const key of signal.keys) batcher.del(family, key);
        else batcher.void(family, "it was invalidated on request");
      },
    };
  }

  /** On a connection of its own, so that a heartbeat's flush never delays a batch. */
  async #beat(replication: Replication): Promise<void> {
    const { config } = this.#options;
    const { signal } = this.#scope;
    const db = await this.#connect();
    const timer = setInterval(() => this.#beatDue.ring(), config.heartbeatMs);
    try {
      for (; !signal.aborted; await this.#beatDue.wait()) {
        await refuseToBeStandby(db);
        await replication.requireAlive(db);
        this.#lag.observeClock((await emitHeartbeat(db, config.namespace)).timeMs);
      }
    } finally {
      clearInterval(timer);
    }
  }

  get #isWorthFilling(): boolean {
    return this.#lag.isBehind && !this.#batcher.hasFullBatch;
  }

  /** A batch costs every stage something for each partition, so a backlog drains sooner in few and full ones. */
  async #fill(): Promise<void> {
    let isDue = false;
    const timer = setTimeout(() => {
      isDue = true;
      this.#committed.ring();
    }, FILL_MS);
    while (!isDue && this.#isWorthFilling && !this.#scope.signal.aborted) await this.#committed.wait();
    clearTimeout(timer);
  }

  async #publish(gate: Gate, catalog: CatalogWatch, publisher: Publisher, replication: Replication): Promise<void> {
    const { signal } = this.#scope;
    while (!signal.aborted) {
      if (this.#isWorthFilling) await this.#fill();
      const batch = this.#batcher.take();
      replication.setPaused(this.#batcher.isFull);
      if (!batch) {
        await this.#committed.wait();
        continue;
      }
      // Guard 1, gate. Postgres streams a commit before queries can see it:
      //   commit streamed → DEL → miss → load reads the old row → fill → commit becomes visible
      await gate.untilVisible(batch.xids, signal);
      if (batch.heartbeat && (await catalog.check())) this.#beatDue.ring();
      await publisher.publish(batch, signal);
      replication.confirm(publisher.held);
      this.#options.onPublished(batch);
      await this.#backfiller?.afterBatch(batch);
    }
  }
}
