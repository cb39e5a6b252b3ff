import type { z } from "zod";
import type { ParamTypeName, ParamValues } from "./param-types.ts";
import type {
  Codec,
  externalSchema,
  querySchema,
  rowSchema,
  SERVER_SCHEMAS,
  Server,
  settingsSchema,
  writeBehindSchema,
} from "./schema.ts";

export type ParamTypes = Readonly<Record<string, ParamTypeName>>;
export type RowInput = z.input<typeof rowSchema>;
export type QueryInput = Omit<z.input<typeof querySchema>, "codec"> & { codec?: Codec<never, never> | Codec };

declare const TYPES: unique symbol;

/** A family's options, with the types of its params and value attached for the compiler. */
export interface Typed<Params, Value, Absent = never, Writes = NoParams> {
  readonly [TYPES]?: { params: Params; value: Value | Absent; writes: Writes };
  /** Declares the type of the value. It is not checked at run time. */
  returns<Declared>(): Typed<Params, Declared, Absent, Writes>;
}

type AnyTyped = Typed<unknown, unknown, unknown, unknown>;

export type ExternalInput = Omit<z.input<typeof externalSchema>, "redis"> & Pick<ServersInput, "redis">;

export type FamilyInput = RowInput | QueryInput | ExternalInput | AnyTyped;

type ServersInput = {
  /** `undefined` is allowed so that `process.env.X` fits. It is an error once a role needs the value. */
  [Name in Server]?: Loose<z.input<(typeof SERVER_SCHEMAS)[Name]>>;
};
type Loose<T> = T extends string | readonly unknown[] | ((...args: never) => unknown)
  ? T | undefined
  : T extends object
    ? { [Key in keyof T]: Loose<T[Key]> }
    : T;

/** A config as written. */
export interface ConfigInput
  extends Omit<z.input<typeof settingsSchema>, Server | "keys" | "previousKeys" | "scope" | "writeBehind">,
    ServersInput {
  scope?: ParamTypes;
  writeBehind?: Omit<z.input<typeof writeBehindSchema>, "redis"> & Pick<ServersInput, "redis">;
  keys: Readonly<Record<string, FamilyInput>>;
  previousKeys?: Readonly<Record<string, FamilyInput>>;
}

export type Row = Record<string, unknown>;
type NoParams = Record<never, never>;
type Values<Types> = { readonly [Name in keyof Types]: ParamValues[Types[Name] & ParamTypeName] };
type ParamsIn<Family> = Family extends { by: infer Types } | { params: infer Types } ? Types : NoParams;
type WritesIn<Family> = Family extends { writeBehind: infer Types } ? Types : NoParams;
type RowOf<Family> = Family extends { columns: readonly (infer Name extends string)[] } ? Record<Name, unknown> : Row;
type TypesOf<Family> = Family extends AnyTyped
  ? NonNullable<Family[typeof TYPES]>
  : {
      params: ParamsIn<Family>;
      writes: WritesIn<Family>;
      value: Family extends { table: string } ? RowOf<Family> | null : Family extends { sql: string } ? Row[] : unknown;
    };
type ScopeOf<Config> = Config extends { scope: infer Types } ? Types : NoParams;
type Exact<Params> = keyof Params extends never ? Record<string, never> : Params;

export type FamilyName<Config extends ConfigInput> = keyof Config["keys"] & string;

export type ParamsOf<Config extends ConfigInput, Name extends FamilyName<Config>> =
  string extends FamilyName<Config>
    ? Readonly<Record<string, unknown>>
    : Exact<Values<TypesOf<Config["keys"][Name]>["params"] & ScopeOf<Config>>>;

export type ValueOf<Config extends ConfigInput, Name extends FamilyName<Config>> =
  string extends FamilyName<Config>
    ? // biome-ignore lint/suspicious/noExplicitAny: a config read at run time has no types, as with `pg`'s own rows
      any
    : TypesOf<Config["keys"][Name]>["value"];

type Written<Types, Kinds, Empty> = Exact<{
  readonly [Name in keyof Types as Types[Name] extends Kinds ? Name : never]?:
    | ParamValues[Types[Name] & ParamTypeName]
    | Empty;
}>;

/** What `write` takes. */
export type WritesOf<Config extends ConfigInput, Name extends FamilyName<Config>> =
  string extends FamilyName<Config>
    ? Readonly<Record<string, unknown>>
    : Written<TypesOf<Config["keys"][Name]>["writes"], ParamTypeName, null>;

/** What `increment` takes. */
export type IncrementsOf<Config extends ConfigInput, Name extends FamilyName<Config>> =
  string extends FamilyName<Config>
    ? Readonly<Record<string, ParamValues["numeric"]>>
    : Written<TypesOf<Config["keys"][Name]>["writes"], "int" | "numeric", never>;

type NamesIn<Allowed> = Allowed extends object ? keyof Allowed : never;
type Under<Allowed, Name> = Allowed extends object ? (Name extends keyof Allowed ? Allowed[Name] : never) : never;
type Opaque = AnyTyped | Codec<never, never> | ((...args: never) => unknown);
type Known<Given, Allowed> = Given extends Opaque
  ? unknown
  : Given extends readonly unknown[]
    ? { [Index in keyof Given]: Known<Given[Index], Under<Allowed, number>> }
    : Given extends object
      ? { [Name in keyof Given]: Name extends NamesIn<Allowed> ? Known<Given[Name], Under<Allowed, Name>> : never }
      : unknown;

/** Makes an option that `Allowed` lacks a compile error, at any depth. */
type Only<Given, Allowed> = Given & NoInfer<Known<Given, Allowed>>;

function typed<T>(options: object): T {
  const family = { ...options };
  return Object.defineProperty(family, "returns", { value: () => family }) as T;
}

/** Keeps a config's family names, params and values known to the compiler. */
export function defineConfig<const Config extends ConfigInput>(config: Only<Config, ConfigInput>): Config {
  return config;
}

/** A family of single rows, which Tidemark selects. */
export function row<const Options extends RowInput>(
  options: Only<Options, RowInput>,
): Typed<Options["by"], RowOf<Options>, null, WritesIn<Options>> {
  return typed(options);
}

/** A family of query results, from `sql` or from a loader of your own. */
export function query<const Options extends QueryInput>(
  options: Only<Options, QueryInput>,
): Typed<ParamsIn<Options>, Options extends { sql: string } ? Row[] : unknown> {
  return typed(options);
}
