import ms, { type StringValue } from "ms";
import { z } from "zod";
import { suggest } from "./names.ts";

/** Stands where a config file names an environment variable that is not set. */
export class UnsetVariable {
  readonly variable: string;

  constructor(variable: string) {
    this.variable = variable;
  }
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A schema that tidies its input first, and keeps the input type of the schema inside. */
function tidied<T extends z.ZodType>(
  tidy: (value: unknown, context: z.RefinementCtx) => unknown,
  schema: T,
): z.ZodType<z.output<T>, z.input<T>> {
  return z.preprocess(tidy, schema) as never;
}

type Options<Shape extends z.ZodRawShape> = z.ZodObject<Shape, z.core.$strict>;

/**
 * A set of options. Letter case and separators in their names do not matter, an empty one counts as left out, and an
 * unknown one is an error. With `shorthand`, a lone string or list stands for that option.
 */
export function options<Shape extends z.ZodRawShape, Short = never>(
  shape: Shape,
  shorthand?: keyof Shape & string,
): z.ZodType<z.output<Options<Shape>>, z.input<Options<Shape>> | Short> {
  const names = Object.keys(shape);
  const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  return tidied((value, context) => {
    if (shorthand && (typeof value === "string" || Array.isArray(value))) return { [shorthand]: value };
    if (!isPlainObject(value)) return value;
    const known: Record<string, unknown> = {};
    for (const [written, option] of Object.entries(value)) {
      const name = names.find((each) => fold(each) === fold(written));
      const fail = (message: string): void => context.addIssue({ code: "custom", path: [written], message });
      if (name === undefined && option === null && "password" in shape) {
        // In `{ password: a,b }`, YAML takes the password's second half for a name, so it is not repeated here.
        context.addIssue({ code: "custom", message: "has a name with no value. Put a value with a comma in quotes." });
      } else if (name === undefined) fail(`is not an option. ${suggest(written, names)}`);
      else if (name in known) fail(`repeats ${name}. Keep one of them.`);
      else if (option !== null && option !== "") known[name] = option;
    }
    return known;
  }, z.strictObject(shape));
}

/** Picks the schema by the value's form, so that errors speak of the one that was meant. */
export function either<A extends z.ZodType, B extends z.ZodType>(
  isFirst: (value: unknown) => boolean,
  first: A,
  second: B,
): z.ZodType<z.output<A> | z.output<B>, z.input<A> | z.input<B>> {
  return z.any().transform((value, context) => {
    const result = (isFirst(value) ? first : second).safeParse(value, { reportInput: true });
    for (const issue of result.error?.issues ?? []) context.addIssue(issue as never);
    return result.data;
  }) as never;
}

export function choice<const T extends string>(choices: readonly [T, ...T[]]): z.ZodType<T, T> {
  return tidied(
    (value) => (typeof value === "string" ? value.trim().toLowerCase() : value),
    z.enum(choices, {
      error: (issue) => `is not a choice here. ${suggest(typeof issue.input === "string" ? issue.input : "", choices)}`,
    }),
  ) as never;
}

export const text = z.string().trim().min(1, "is empty. Give it a value, or leave it out.");

export const flag = tidied(
  (value) => (typeof value === "string" ? (z.stringbool().safeParse(value.trim()).data ?? value) : value),
  z.boolean("must be true or false."),
);

function fromDigits(value: unknown): unknown {
  return typeof value === "string" && /^\s*\d[\d_]*(\.\d+)?\s*$/.test(value)
    ? Number(value.replaceAll("_", ""))
    : value;
}

export function whole(min: number, max: number): z.ZodType<number, number> {
  const message = `must be a whole number from ${min} to ${max}.`;
  return tidied(fromDigits, z.int(message).min(min, message).max(max, message));
}

const SHARE = "must be a number from 0 to 1.";
export const share = tidied(fromDigits, z.number(SHARE).min(0, SHARE).max(1, SHARE));

/** Milliseconds in text such as `250ms` or `1 hour`. A bare number has no unit, so it gives undefined. */
export function parseDuration(value: string): number | undefined {
  return /\d\s*[a-z]+$/i.test(value.trim()) ? ms(value.trim() as StringValue) : undefined;
}

export function duration(min: StringValue, max: StringValue): z.ZodType<number, string> {
  const message = `must be a time from ${min} to ${max}, with its unit, such as 500ms, 10s, 5m or 1h.`;
  return z.string(message).transform((value, context) => {
    const parsed = parseDuration(value);
    if (parsed !== undefined && parsed >= ms(min) && parsed <= ms(max)) return Math.round(parsed);
    context.addIssue({ code: "custom", message });
    return z.NEVER;
  });
}

/** A list. One string with commas, as an environment variable holds it, is a list too. */
export function list<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[], readonly z.input<T>[] | string> {
  return tidied(
    (value) => (typeof value === "string" ? value.split(",") : value),
    z.array(item).min(1, "is empty. List at least one, or leave it out."),
  );
}

/** A list, or a lone string as a list of one. A comma is part of the string. */
export function oneOrMore<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[], readonly z.input<T>[] | string> {
  return tidied((value) => (typeof value === "string" ? [value] : value), list(item));
}

export function callback<T>(): z.ZodType<T, T> {
  return z.custom<T>((value) => typeof value === "function", "must be a function, which needs a TypeScript config.");
}

/** A password, or a function that is asked for one at each new connection. */
export type Secret = string | (() => string | Promise<string>);

export const secret = z.custom<Secret>(
  (value) => typeof value === "string" || typeof value === "function",
  "must be text. Put it in quotes.",
) as z.ZodType<Secret, Secret>;
