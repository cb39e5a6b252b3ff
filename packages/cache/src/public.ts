export { type ErrorCode, type Logger, OverloadError, TidemarkError } from "@tidemark/common";
export { type LoadOptions, loadConfig } from "@tidemark/config";
export {
  type Codec,
  type ConfigInput as TidemarkConfig,
  defineConfig,
  type FamilyName,
  type IncrementsOf,
  type ParamsOf,
  query,
  type Row,
  row,
  type Typed,
  type ValueOf,
  type WritesOf,
} from "@tidemark/key-schema";
export type * from "./api.ts";
export { connect } from "./connect.ts";
export type { Counters, Stats } from "./stats.ts";
