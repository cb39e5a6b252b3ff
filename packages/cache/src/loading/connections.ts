import { codeOf, ignore, messageOf, TidemarkError, within } from "@tidemark/common";
import { hangUp } from "@tidemark/postgres";
import pg from "pg";

/** Whether an error says that Postgres is out of reach, rather than that one query is wrong. */
export function isOutage(error: unknown): boolean {
  return (
    /^(TIMEOUT$|08|57P0|53300|E(CONN|PIPE|TIMEDOUT|NOTFOUND|HOSTUNREACH|AI_AGAIN))/.test(codeOf(error)) ||
    /^(Connection terminated|timeout expired|timeout exceeded when trying to connect)/.test(messageOf(error))
  );
}

type Keyed = pg.PoolClient & pg.Client & { processID: number; secretKey: number };
type Canceller = pg.Connection & {
  connect(portOrPath: number | string, host?: string): void;
  cancel(processID: number, secretKey: number): void;
};

/** Closing its socket does not stop a query that waits for a lock, and such queries would pile up past the cap. */
function cancel({ host, port, processID, secretKey }: Keyed): void {
  const connection = new pg.Connection() as Canceller;
  connection.on("error", ignore).once("connect", () => connection.cancel(processID, secretKey));
  if (host.startsWith("/")) connection.connect(`${host}/.s.PGSQL.${port}`);
  else connection.connect(port, host);
  setTimeout(() => connection.stream.destroy(), 2000).unref();
}

/** A pool whose work has a deadline. A pooler may stand behind it. */
export class Connections {
  readonly #pool: pg.Pool;

  constructor(config: pg.ClientConfig, max: number) {
    this.#pool = new pg.Pool({ ...config, max, idleTimeoutMillis: 30_000, allowExitOnIdle: true });
    this.#pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  }

  /** `work` may call `discard` to keep the connection from being used again. */
  async use<T>(timeoutMs: number, work: (client: pg.PoolClient, discard: () => void) => Promise<T>): Promise<T> {
    let client: Keyed | undefined;
    let isLate = false;
    let isSpoilt = false;
    const run = async (): Promise<T> => {
      const taken = (await this.#pool.connect()) as Keyed;
      try {
        if (isLate) throw new Error("too late");
        client = taken;
        return await work(taken, () => {
          isSpoilt = true;
        });
      } catch (error) {
        isSpoilt ||= !(error instanceof pg.DatabaseError) || isOutage(error);
        throw error;
      } finally {
        client = undefined;
        taken.release(isSpoilt);
      }
    };
    const late = (): Error =>
      new TidemarkError(
        "TIMEOUT",
        `Postgres did not answer within ${timeoutMs} ms.`,
        "Check its load, or raise loadTimeout.",
      );
    return within(timeoutMs, run(), late).catch((error: unknown) => {
      isLate = true;
      if (client) {
        cancel(client);
        hangUp(client);
      }
      throw error;
    });
  }

  end(): Promise<void> {
    return this.#pool.end();
  }
}
