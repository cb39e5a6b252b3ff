import { randomText, TidemarkError } from "@tidemark/common";
import { type Effect, type QueueConfig, type RowWrites, WRITES_FORMAT } from "@tidemark/key-schema";
import { type Client, Connection, parseInfo, primariesOf } from "./connection.ts";
import { evaluate } from "./evaluate.ts";
import { QUEUE_SCRIPTS } from "./scripts.ts";

/** One call of one writer. */
export interface QueueEntry {
  /** Counts the writes ever queued. After a rollback of Redis it is used again, so only `by` identifies an entry. */
  id: number;
  format: number;
  /** `writer:seq`. A writer's entries stand in the order of `seq`. */
  by: string;
  atMs: number;
  body: string;
}

/** The head of the queue, as a flusher found it. */
export interface Taken {
  entries: QueueEntry[];
  settled: number;
  /** Changes with every claim and settlement. */
  claim: string;
  /** Whether these entries are claimed already, by a flusher that may have committed them. */
  isClaimed: boolean;
  /** The last settled entry, if it is still kept, and the ledger that it went to. */
  settledBy: string | undefined;
  ledger: string | undefined;
}

export interface Pending {
  /** Who queued the last of these writes. */
  by: string;
  columns: Record<string, Effect>;
}

/** Where Postgres's WAL ended just after a flush. */
export interface FlushToken {
  source: string;
  lsn: number;
  timeMs: number;
}

/** One row in the queue. */
export interface Sight {
  pending: Pending | undefined;
  /** Taken after the row's last flush. It changes with each. */
  token: FlushToken | undefined;
  /** Whether Postgres may hold some of its pending writes already. */
  isClaimed: boolean;
  /** What is pending beyond the claim. */
  unclaimed: Pending | undefined;
}

/** Who queued the first entry that is not settled, the claim's last one, and the one after that. */
export type Landmarks = [head?: string | null, claimed?: string | null, next?: string | null];

type StreamEntry = [id: string, fields: string[]];
type Texts = (string | null)[];

function entryOf([id, fields]: StreamEntry): QueueEntry {
  const [, format, , by = "", , atMs, , body = ""] = fields;
  return { id: Number(id.slice(2)), format: Number(format), by, atMs: Number(atMs), body };
}

function pendingOf(text: string): Pending {
  const [, by, kind] = text.split(" ", 3);
  const columns = JSON.parse(text.slice(text.indexOf("{"))) as Record<string, unknown>;
  if (kind !== "all") for (const name in columns) columns[name] = { [kind!]: columns[name] };
  return { by: by!, columns: columns as Pending["columns"] };
}

function tokenOf(text: string): FlushToken {
  const [source, lsn, timeMs] = text.split(" ");
  return { source: source!, lsn: Number(lsn), timeMs: Number(timeMs) };
}

/** Reads INFO, which hosted servers allow where they hide CONFIG. */
async function requireDurable(client: Client): Promise<void> {
  for (const node of primariesOf(client)) {
    const info = parseInfo(await node.info());
    const refuse = (fault: string, setting: string): never => {
      const remedy = `Set \`${setting}\` there, or give the queue a Redis of its own under \`writeBehind.redis\`.`;
      throw new TidemarkError("CONFIG", `The write-behind queue's Redis ${fault}.`, remedy);
    };
    if (info.maxmemory !== "0" && info.maxmemory_policy !== "noeviction") {
      refuse(`may evict keys (${info.maxmemory_policy})`, "maxmemory-policy noeviction");
    }
    if (info.aof_enabled !== "1") refuse("keeps no append-only file, so a restart loses writes", "appendonly yes");
  }
}

/**
 * The write-behind queue: a stream, and beside it what its writes come to for each row. writes.lua gives the layout.
 * No key begins with `Layout.start`, so clearing the cache leaves the queue alone.
 */
export class WriteQueue {
  readonly #connection: Connection;
  readonly #prefix: string;
  readonly #keys: string[];
  readonly #maxPending: number;
  /** How often a connection has been made. Each may have reached a Redis that has gone back in time. */
  connections = 0;

  /** For a `writer`, every connection fails that reaches a Redis which could lose what it is given. */
  constructor({ namespace, redis, maxPending, timeoutMs }: QueueConfig, user?: "writer") {
    this.#connection = new Connection(redis(), timeoutMs, async (client) => {
      this.connections++;
      if (user === "writer") await this.#requireFit(client);
    });
    this.#prefix = `tidemark:${namespace}:writes:{${namespace}}:`;
    this.#keys = ["stream", "state", "pending", "claimed", "flushed"].map((name) => this.#prefix + name);
    this.#maxPending = maxPending;
  }

  /** Resolves once the first attempt to connect has ended, and rejects with its error. Later attempts follow anyway. */
  ready(): Promise<void> {
    return this.#connection.first;
  }

  /** Rejects, with the cause, if there is no connection now. It sends nothing. */
  requireConnected(): Promise<void> {
    return this.#connection.run(async () => undefined);
  }

  /** Rejects, with the setting to change, unless this Redis and its user can keep a queue. */
  requireFit(): Promise<void> {
    return this.#connection.run(this.#requireFit);
  }

  readonly #requireFit = async (client: Client): Promise<void> => {
    // A script that is denied a command stops halfway, and keeps what it has written.
    const denied = (await client.eval(QUEUE_SCRIPTS.denied.lua, 1, this.#keys[0]!)) as string[];
    if (denied.length === 0) return requireDurable(client);
    const reason = `The write-behind queue's Redis user may not run ${denied.join(", ")}.`;
    throw new TidemarkError("PERMISSION", reason, `Run there: ACL SETUSER <user> +${denied.join(" +")}`);
  };

  #run<Reply>(name: keyof typeof QUEUE_SCRIPTS, args: string[], keys: string[] = this.#keys): Promise<Reply> {
    return evaluate<Reply>(this.#connection, QUEUE_SCRIPTS[name], ["", `${keys.length}`, ...keys].concat(args));
  }

  /** Safe to repeat with the same `seq`. If the writes do not fit, none is queued, and it says how much room there is. */
  async append(writer: string, seq: number, size: number, body: string): Promise<"queued" | number> {
    const args = [writer, `${seq}`, `${size}`, `${this.#maxPending}`, `${WRITES_FORMAT}`, body];
    const room = await this.#run<number>("append", args, [...this.#keys, `${this.#prefix}writer:${writer}`]);
    return room < 0 ? "queued" : room;
  }

  async look(keys: string[], withLandmarks = false): Promise<{ sights: Sight[]; landmarks: Landmarks }> {
    const args = [withLandmarks ? "1" : ""].concat(keys);
    const [pendings, tokens, rests, landmarks] = await this.#run<[Texts, Texts, Texts, Landmarks]>("look", args);
    const sights = pendings.map((text, i): Sight => {
      const pending = text ? pendingOf(text) : undefined;
      const rest = rests[i];
      const isClaimed = typeof rest === "string";
      const unclaimed = rest ? pendingOf(rest) : isClaimed ? undefined : pending;
      return { pending, token: tokens[i] ? tokenOf(tokens[i]) : undefined, isClaimed, unclaimed };
    });
    return { sights, landmarks };
  }

  async take(limit: number): Promise<Taken> {
    const [entries, state] = await this.#run<[StreamEntry[], Texts]>("take", [`${limit}`]);
    const [settled, claim = "", through, settledBy, ledger] = state.map((each) => each ?? undefined);
    return {
      entries: entries.map(entryOf),
      settled: Number(settled ?? 0),
      claim,
      isClaimed: through !== undefined,
      settledBy,
      ledger,
    };
  }

  /** Claims the entries up to `last`, which write to these rows. Undefined if the queue is no longer as it was taken. */
  async claim(taken: Taken, last: QueueEntry, rows: Map<string, RowWrites>): Promise<string | undefined> {
    const name = randomText(16);
    const args = [taken.claim, name, `${last.id}`, last.by];
    for (const [key, { effects }] of rows) {
      const sums: Record<string, string | undefined> = {};
      for (const [column, { add }] of effects) sums[column] = add;
      args.push(key, JSON.stringify(sums));
    }
    return (await this.#run("claim", args)) === 1 ? name : undefined;
  }

  /** The entries stay in the stream, up to as many as may be pending, in case Postgres loses the commit. */
  async settle(claim: string, { source, lsn, timeMs }: FlushToken, ledger: string): Promise<void> {
    await this.#run("settle", [claim, `${source} ${lsn} ${timeMs}`, ledger, `${this.#maxPending}`]);
  }

  /** The entries that are kept with ids in `(after, through]`, up to `count` of them. */
  async range(after: number, through: number, count: number): Promise<QueueEntry[]> {
    const entries = await this.#connection.run((client) =>
      client.xrange(this.#keys[0]!, `0-${after + 1}`, `0-${through}`, "COUNT", count),
    );
    return entries.map(entryOf);
  }

  /** Drops the settled entries up to an id. */
  async forget(through: number): Promise<void> {
    await this.#run("forget", [`${through}`]);
  }

  /** How many writes are pending, and for how long the oldest has been. */
  async backlog(): Promise<{ pending: number; oldestMs: number }> {
    const [pending, oldestMs] = await this.#run<[number, number]>("backlog", []);
    return { pending, oldestMs };
  }

  /** Removes the queue unless writes are pending, and returns how many are. */
  remove(): Promise<number> {
    return this.#run("remove", []);
  }

  close(): void {
    this.#connection.close();
  }
}
