import type { Logger } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import type { LogHandler } from "@tidemark/log";
import { LANES, type Store } from "@tidemark/store";
import { cdn } from "./cdn.ts";
import { externalKeys } from "./external-keys.ts";
import { Follower } from "./follower.ts";
import { Payer } from "./payer.ts";

export interface Outside {
  /** Stands in for the applier's handler. */
  handler: LogHandler;
  /** Settles once `signal` has aborted and the work has stopped. */
  done: Promise<unknown>;
}

/** Adds external keys and the CDN to an applier's work. With neither in the config, the handler is the applier's own. */
export function followOutside(
  apply: LogHandler,
  store: Store,
  { config, logger, signal }: { config: Config; logger: Logger; signal: AbortSignal },
): Outside {
  const { partitions, backlog, purge } = config;
  const targets = [
    ...config.external.map((group) => externalKeys(group, logger)),
    ...(purge ? [cdn(config, purge)] : []),
  ];
  const work: Promise<unknown>[] = [];
  const followers = targets.map((target) => {
    const outbox = store.outbox(target.name);
    const follower: Follower = new Follower({
      target,
      outbox,
      partitions,
      backlog,
      logger,
      onOwed: (partition, lane) => payers[LANES.indexOf(lane)]!.wake(partition),
    });
    const payers = LANES.map((lane) => new Payer({ target, outbox, follower, lane, logger, signal }));
    work.push(Promise.all(payers.map((payer) => payer.run())).finally(() => target.close()));
    return follower;
  });

  // Debts are noted after Redis has the change, or the CDN would fetch the old page again:
  //   purge → the CDN asks the app → a hit on the old entry → DEL
  // G8. The log is confirmed only after both. If it resumes past a debt even so, the follower sees the gap.
  const handler: LogHandler = async (partition, deliveries) => {
    const next = await apply(partition, deliveries);
    const applied = next === undefined ? deliveries : deliveries.filter(({ offset }) => offset < next);
    if (next !== undefined) for (const follower of followers) follower.forget(partition);
    if (applied.length > 0) await Promise.all(followers.map((follower) => follower.follow(partition, applied)));
    return next;
  };
  return { handler: targets.length > 0 ? handler : apply, done: Promise.all(work) };
}
