import net from "node:net";
import type { Config } from "@tidemark/key-schema";
import {
  clientConfig,
  type Database,
  directUrl,
  hangUp,
  isSlotHeldBy,
  READER_NAME,
  TEXT_SETTINGS,
  textRow,
  withSettings,
} from "@tidemark/postgres";
import pg from "pg";
import { type CopySink, CopyStream } from "./copy-stream.ts";
import type { Lag } from "./lag.ts";

/** Postgres drops a frozen reader after this long, which frees the slot for a standby within `maxStaleness`. */
const SENDER_TIMEOUT = "5s";
const STATUS_EVERY_MS = 500;
/** After this much silence Postgres is asked for a reply, and whether it still streams. */
const SILENCE_MS = 2500;

/** In a backlog, a read of less than this is followed by a rest, so that the next one is a gulp. */
const GULP_BYTES = 32 << 10;
const REST_MS = 8;

type CopyConnection = pg.Connection & { sendCopyFromChunk(chunk: Buffer): void };

/** One replication connection. It alone confirms positions to Postgres. */
export class Replication {
  /** Resolves once this reader holds the slot. */
  readonly started: Promise<unknown>;
  readonly #slot: string;
  readonly #client: pg.Client;
  #senderPid = 0;
  #confirmed = 0;
  #isPaused = false;
  #isResting = false;
  #silentMs = 0;

  /** Runs until `scope` aborts, and aborts it on any failure. */
  constructor(config: Config, scope: AbortController, lag: Lag, sink: Omit<CopySink, "other">) {
    const { signal } = scope;
    const base = {
      ...clientConfig(config.postgres, directUrl(config.postgres), READER_NAME),
      replication: "database",
      // With no buffer of its own, a paused socket stops reading at once.
      stream: () => new net.Socket({ readableHighWaterMark: 1 } as net.SocketConstructorOpts),
    };
    const fail = (error: unknown): void => scope.abort(error);
    this.#slot = config.slot;
    this.#client = new pg.Client(
      withSettings(base, { ...TEXT_SETTINGS, wal_sender_timeout: SENDER_TIMEOUT, statement_timeout: "0" }),
    ).on("error", fail);
    this.started = new Promise((resolve) => this.#client.connection.once("replicationStart", resolve));

    let timer: NodeJS.Timeout | undefined;
    void this.started.then(() => {
      if (signal.aborted) return;
      // Sent while paused too, or Postgres would drop a reader that only waits for a slow log.
      timer = setInterval(() => {
        this.#silentMs = this.#isPaused ? 0 : this.#silentMs + STATUS_EVERY_MS;
        this.#sendStatus();
      }, STATUS_EVERY_MS);
    });
    // Hanging up at once also lets Postgres shut down, which would wait for this reader to confirm everything.
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      if (timer) this.#sendStatus();
      hangUp(this.#client);
    });
    this.#stream(scope, lag, sink).then(() => fail(new Error("Postgres ended the stream")), fail);
  }

  async #stream(scope: AbortController, lag: Lag, sink: Omit<CopySink, "other">): Promise<void> {
    const client = this.#client;
    scope.signal.throwIfAborted();
    await client.connect();
    this.#senderPid = Number((await textRow(client, "SELECT pg_backend_pid()"))[0]);

    // pg would make several objects and events of each change. From here on it sees only the other messages.
    const socket = client.connection.stream;
    const [other] = socket.listeners("data") as [CopySink["other"]];
    const copy = new CopyStream({ ...sink, other });
    socket.on("data", (bytes: Buffer) => {
      this.#silentMs = 0;
      try {
        if (!scope.signal.aborted) copy.push(bytes);
      } catch (error) {
        scope.abort(error);
      }
      if (bytes.length < GULP_BYTES && !this.#isResting && lag.isBehind) this.#rest();
    });
    socket.off("data", other);
    const wanted = `proto_version '1', publication_names '${this.#slot}', messages 'true'`;
    await client.query(`START_REPLICATION SLOT ${this.#slot} LOGICAL 0/0 (${wanted})`);
  }

  /** G8. Postgres will never send anything up to here again, so the log must already hold it. */
  confirm(lsn: number): void {
    this.#confirmed = lsn;
  }

  /**
   * Silence alone proves nothing: Postgres says nothing while it skips through a large table rewrite, and a new
   * connection would only start that again. If the link is dead, Postgres drops its end within `SENDER_TIMEOUT`.
   */
  async requireAlive(db: Database): Promise<void> {
    if (this.#silentMs <= SILENCE_MS || (await isSlotHeldBy(db, this.#slot, this.#senderPid))) return;
    throw new Error("the replication connection has gone silent, and Postgres has dropped it");
  }

  setPaused(isPaused: boolean): void {
    if (isPaused === this.#isPaused) return;
    this.#isPaused = isPaused;
    if (isPaused) this.#flow();
    // The batch that made room is sent first, so that the log works while the next one is decoded.
    else setImmediate(() => this.#flow());
  }

  /** Postgres sends each change by itself, and a reader that wakes for each one slows both sides several times over. */
  #rest(): void {
    this.#isResting = true;
    this.#flow();
    setTimeout(() => {
      this.#isResting = false;
      this.#flow();
    }, REST_MS);
  }

  #flow(): void {
    this.#client.connection.stream[this.#isPaused || this.#isResting ? "pause" : "resume"]();
  }

  #sendStatus(): void {
    const status = Buffer.alloc(34, 0);
    status.write("r");
    for (const at of [1, 9, 17]) status.writeBigUInt64BE(BigInt(this.#confirmed), at);
    status[33] = this.#silentMs > SILENCE_MS ? 1 : 0;
    (this.#client.connection as CopyConnection).sendCopyFromChunk(status);
  }
}
