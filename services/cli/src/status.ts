import { ignore, type Logger, sleep } from "@tidemark/common";
import { Monitor, type Status } from "@tidemark/dashboard";
import type { Config } from "@tidemark/key-schema";
import { openStore } from "@tidemark/store";

const POLL_MS = 50;

/** With `waitMs`, waits up to that long for the cache to be fresh and to hold every commit made before the call. */
export async function awaitStatus(
  config: Config,
  logger: Logger,
  waitMs: number,
  signal: AbortSignal,
): Promise<Status> {
  const store = openStore(config);
  const monitor = new Monitor({ config, store, logger });
  const deadline = performance.now() + waitMs;
  try {
    await store.ready().catch(ignore);
    if (waitMs === 0) return await monitor.settledLook();
    let start = null as Status["position"];
    for (; ; await sleep(POLL_MS, signal)) {
      const status = await monitor.look();
      if (start?.source !== status.position?.source) start = status.position;
      const hasCaughtUp = status.partitions.every(({ verified }) => (verified ?? 0) > (start?.lsn ?? Infinity));
      if (status.fresh && hasCaughtUp) return status;
      if (signal.aborted || performance.now() > deadline) return { ...status, fresh: false };
    }
  } finally {
    monitor.close();
    store.close();
  }
}

export function formatStatus({ fresh, fault, warnings, namespace, stages, families, writes }: Status): string {
  const row = (name: string, text: string): string => `  ${name.padEnd(10)}${text}`;
  const verdict = fresh ? (fault ? "fresh for now" : "fresh") : "NOT FRESH";
  return [
    `${namespace}: ${verdict}${fault ? `. ${fault.title}. ${fault.reason} ${fault.remedy}` : ""}`,
    ...stages.map(({ stage, figure, unit, detail }) => row(stage, unit ? `${figure} ${unit}, ${detail}` : detail)),
    row("families", `${families.filter((each) => each.cached).length} of ${families.length} cached`),
    ...(writes ? [row("writes", `${writes.pending ?? "?"} queued, ${writes.setAside ?? "?"} set aside`)] : []),
    ...warnings.map((warning) => row("warning", warning)),
  ].join("\n");
}
