import { type Logger, retry } from "@tidemark/common";
import { type LogHandler, type LogWriter, NO_OFFSET } from "./log.ts";

/** Hands records straight to an applier in the same process. The slot is the log: it is confirmed once Redis has them. */
export function directLog(handler: LogHandler, logger: Logger): LogWriter {
  return {
    // Redis sets a key more cheaply in a call of a thousand rows than in a larger one.
    maxRecordBytes: 512 << 10,
    async append(records, signal) {
      const apply = [...records].map(([partition, record]) =>
        retry({ what: "applying to Redis", logger, signal }, () => handler(partition, [{ offset: NO_OFFSET, record }])),
      );
      await Promise.all(apply);
    },
    async close() {},
  };
}
