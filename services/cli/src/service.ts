import { Applier, followOutside } from "@tidemark/applier";
import { explain, ignore, isLasting, type Logger, messageOf, TidemarkError, withAbort } from "@tidemark/common";
import { Dashboard, type Hindrances, History, requireTokenOffLoopback, serve } from "@tidemark/dashboard";
import { runAudit } from "@tidemark/dashboard/trust";
import { runFlusher } from "@tidemark/flusher";
import { type Config, type Server, sectionFor } from "@tidemark/key-schema";
import { directLog, type Feed, type LogHandler, type LogWriter, loadKafka } from "@tidemark/log";
import { type Figure, Reporter } from "@tidemark/metrics";
import { openStore, type Store } from "@tidemark/store";
import { type ReaderState, runReader } from "@tidemark/wal-reader";
import { ApplierFigures, AuditFigures, FlusherFigures, ReaderFigures } from "./service-figures.ts";

export const ROLES = ["reader", "applier", "flusher", "dashboard"] as const;
export type Role = (typeof ROLES)[number];

export interface ServiceOptions {
  /** One role, or all of them if left out. */
  role?: Role | undefined;
  port?: number | undefined;
  logger: Logger;
  signal: AbortSignal;
}

/** The servers whose addresses and secrets a role needs. In direct mode the reader applies too. */
export function serversOf(role: Role | undefined, usesKafka: boolean): Server[] {
  if (role === "flusher") return ["postgres", "dashboard"];
  if (role === "applier") return ["kafka", "redis", "dashboard"];
  return role === "reader" && usesKafka
    ? ["postgres", "kafka", "dashboard"]
    : ["postgres", "redis", "kafka", "dashboard"];
}

/** Whether a role writes changes to Redis, and with them deletes external keys and purges the CDN. */
export function applies(role: Role | undefined, usesKafka: boolean): boolean {
  return role === undefined || role === (usesKafka ? "applier" : "reader");
}

/** Roles that run apart on one host each get a port of their own. */
function portOf(role: Role | undefined, base: number): number {
  return base === 0 ? 0 : base + { dashboard: 0, reader: 1, applier: 2, flusher: 3 }[role ?? "dashboard"];
}

/** Runs roles until `signal` aborts. It rejects on an error that will not mend itself, after stopping every role. */
export async function runService(config: Config, { role, port, logger, signal }: ServiceOptions): Promise<void> {
  if (role === "applier" && !config.usesKafka) {
    throw new TidemarkError(
      "USAGE",
      "Without kafka in the config, the reader applies its own changes.",
      "Use `tidemark run`.",
    );
  }
  if (role === "flusher" && !config.writeBehind) {
    const remedy = "Give a family writeBehind. To drain a queue that is left over, add `writeBehind: {}` at the top.";
    throw new TidemarkError("USAGE", "Nothing in the config is written behind.", remedy);
  }
  // Reading a section throws if one of its variables is not set.
  const servers = serversOf(role, config.usesKafka);
  for (const server of servers) config[sectionFor(server, config.store)];
  if (applies(role, config.usesKafka)) {
    config.purge;
    for (const group of config.external) group.redis();
  }
  if (role === undefined || role === "flusher") config.writeBehind?.redis();
  requireTokenOffLoopback(config.dashboard);

  const store = servers.includes("redis") ? openStore(config) : undefined;
  let failure: { error: unknown } | undefined;
  await withAbort(signal, async (scope) => {
    const service = new Service({ config, logger, signal: scope.signal }, store);
    const stopAll = (error: unknown): void => {
      if (!scope.signal.aborted) failure = { error };
      scope.abort();
    };
    await Promise.all(service.start(role, port).map((each) => each.catch(stopAll)));
  });
  store?.close();
  if (failure) throw explain(failure.error);
}

interface Context {
  config: Config;
  logger: Logger;
  signal: AbortSignal;
}

/** The roles of one process, and what they say of themselves: their figures, and what is in their way. */
class Service {
  readonly #context: Context;
  readonly #store: Store | undefined;
  readonly #hindrances: Hindrances = {};
  readonly #sources: { collect(): Figure[] }[] = [];
  readonly #applied = new ApplierFigures();
  #feed: Feed | undefined;

  constructor(context: Context, store: Store | undefined) {
    this.#context = context;
    this.#store = store;
  }

  start(role: Role | undefined, port: number | undefined): Promise<unknown>[] {
    const { config } = this.#context;
    const runs = (wanted: Role): boolean => role === undefined || role === wanted;
    const work: Promise<unknown>[] = [];
    const handler = applies(role, config.usesKafka) ? this.#applier(work) : undefined;
    // A dashboard on its own stays up to show such an error.
    if (handler) work.push(this.#store!.ready().catch((error: unknown) => isLasting(error) && Promise.reject(error)));
    if (handler && config.usesKafka) work.push(this.#consume(handler));
    if (runs("reader")) work.push(this.#read(handler));
    if (runs("flusher") && config.writeBehind) work.push(this.#flush());
    if (runs("dashboard") && config.audit) work.push(this.#audit(config.audit.perSecond));
    work.push(this.#serve(runs("dashboard"), port ?? portOf(role, config.dashboard.port)));
    return work;
  }

  #hinder(part: keyof Hindrances, cause?: string): void {
    if (cause === undefined) delete this.#hindrances[part];
    else this.#hindrances[part] = cause;
  }

  #applier(work: Promise<unknown>[]): LogHandler {
    const store = this.#store!;
    this.#sources.push(this.#applied);
    const applier = new Applier(store, this.#context.logger, (applied) => {
      this.#hinder("redis");
      this.#applied.count(applied);
    });
    const { handler, done } = followOutside(applier.handle, store, this.#context);
    work.push(done);
    return async (partition, deliveries) => {
      try {
        await store.ready().catch(ignore);
        return await handler(partition, deliveries);
      } catch (error) {
        this.#hinder("redis", messageOf(error));
        throw error;
      }
    };
  }

  async #consume(handler: LogHandler): Promise<void> {
    const onAssigned = (held: number[] | undefined): void => {
      this.#hinder("applier", held ? undefined : "it is not in the consumer group");
      this.#applied.partitions = held?.length ?? 0;
      if (held) this.#context.logger.info({ partitions: held }, "applying");
    };
    onAssigned(undefined);
    const { consumeKafka } = await loadKafka();
    await consumeKafka({ ...this.#context, handler, onAssigned, onFeed: (feed) => (this.#feed = feed) });
  }

  async #read(handler: LogHandler | undefined): Promise<void> {
    const { config, logger } = this.#context;
    const figures = new ReaderFigures();
    this.#sources.push(figures);
    const onState = (state: ReaderState): void => {
      const cause = state.is === "retrying" ? state.cause : state.is === "starting" ? "it is starting" : undefined;
      this.#hinder("reader", cause);
      figures.isStreaming = state.is === "streaming";
      // A standby writes nothing, so no success would ever clear its last failure.
      if (state.is === "standby") this.#hinder(config.usesKafka ? "kafka" : "redis");
      if (!config.usesKafka) this.#applied.partitions = figures.isStreaming ? config.partitions : 0;
    };
    onState({ is: "starting" });
    const log: LogWriter = config.usesKafka
      ? new (await loadKafka()).KafkaWriter(config, logger, {
          onHealth: (cause) => this.#hinder("kafka", cause),
          onWritten: (partition, message) => this.#feed?.written(partition, message),
        })
      : directLog(handler!, logger);
    await runReader({ ...this.#context, log, onState, onPublished: figures.count }).finally(() => log.close());
  }

  #flush(): Promise<void> {
    const figures = new FlusherFigures();
    this.#sources.push(figures);
    const onHindrance = (cause: string | undefined): void => this.#hinder("flusher", cause);
    return runFlusher({ ...this.#context, onFlushed: figures.count, onHindrance });
  }

  /** The audit only watches, so its failure stops no other work. */
  async #audit(perSecond: number): Promise<void> {
    const { config, logger } = this.#context;
    const figures = new AuditFigures(config.families.keys());
    this.#sources.push(figures);
    await runAudit({ ...this.#context, store: this.#store!, perSecond, onAudited: figures.count }).catch(
      (error: unknown) => logger.error({ cause: messageOf(explain(error)) }, "the audit has stopped"),
    );
  }

  async #serve(hasPage: boolean, port: number): Promise<void> {
    const store = this.#store;
    const hindrances = (): Hindrances => this.#hindrances;
    const figures = (): Figure[] => [
      ["ready", {}, Number(Object.keys(this.#hindrances).length === 0)],
      ...this.#sources.flatMap((source) => source.collect()),
    ];
    const reporter = store && new Reporter(store, "service", figures);
    // With no dashboard anywhere, somebody must still clear away the reports of processes that have gone.
    const history = store && new History(this.#context.config, store);
    const dashboard = hasPage ? new Dashboard({ ...this.#context, store: store!, hindrances }, history!) : undefined;
    try {
      await serve({ ...this.#context, port, hindrances, figures, dashboard });
    } finally {
      dashboard?.close();
      history?.close();
      await reporter?.close();
    }
  }
}
