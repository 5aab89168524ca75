/** The pieces that every request schema is made of. Each says what it expected and what it got. */
import * as v from "valibot";
import { InputError, pointerTo } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { unknownName } from "./suggest.ts";
import { formatList, formatNumber, pluralize, quoted } from "./text.ts";

export type Schema<Output, Input = Output> = v.GenericSchema<Input, Output>;

/** What a schema gives. Nothing changes a checked request or a state in place. */
export type Checked<S extends v.GenericSchema> = Frozen<v.InferOutput<S>>;
export type CheckedEntries<Entries extends v.ObjectEntries> = Checked<Plain<Entries>>;
type Frozen<Value> = Value extends object ? { readonly [Key in keyof Value]: Frozen<Value[Key]> } : Value;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function shown(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) return `a list of ${formatNumber(value.length)}`;
  return isObject(value) ? "an object" : String(value);
}

export function expected(what: string): (issue: { readonly input: unknown }) => string {
  return ({ input }) => `Expected ${what}, but got ${shown(input)}.`;
}

/** Looks at the raw value first. Valibot takes a list for an object, and walks a whole list before it checks the length. */
function guarded<Output, Input>(
  schema: Schema<Output, Input>,
  objection: (input: unknown) => string | null,
): Schema<Output, Input> {
  const guard = v.custom<Input>(
    (input) => objection(input) === null,
    ({ input }) => String(objection(input)),
  );
  return v.pipe(guard, schema);
}

function unlessObject(input: unknown): string | null {
  return isObject(input) ? null : expected("an object")({ input });
}

type Plain<Entries extends v.ObjectEntries> = v.StrictObjectSchema<Entries, undefined>;

/** An object with these fields and no others. */
export function strictObject<const Entries extends v.ObjectEntries>(
  entries: Entries,
): Schema<v.InferOutput<Plain<Entries>>, v.InferInput<Plain<Entries>>> & { readonly entries: Entries } {
  const message: v.ErrorMessage<v.StrictObjectIssue> = (issue) =>
    issue.expected === "never"
      ? unknownName("field", String(issue.input), Object.keys(entries))
      : `The field ${issue.expected} is missing.`;
  return Object.assign(guarded(v.strictObject(entries, message), unlessObject), { entries });
}

/** Names that valibot's record drops without a word. */
export const RESERVED_KEYS = ["__proto__", "prototype", "constructor"];

/** An object whose keys are the user's own names. Look a key up with `Object.hasOwn`. */
export function dictionary<Output, Input>(
  value: Schema<Output, Input>,
  most: number,
): Schema<Record<string, Output>, Record<string, Input>> {
  return guarded(v.record(name(), value), (input) => {
    if (!isObject(input)) return unlessObject(input);
    const reserved = RESERVED_KEYS.find((key) => Object.hasOwn(input, key));
    if (reserved) return `${quoted(reserved)} is reserved, and cannot be a name here.`;
    const size = Object.keys(input).length;
    return size > most
      ? `Expected at most ${pluralize(most, "entry", "entries")}, but got ${formatNumber(size)}.`
      : null;
  });
}

export function list<Output, Input>(
  entry: Schema<Output, Input>,
  least: number,
  most: number,
): Schema<Output[], readonly Input[]> {
  const size = least === most ? `${least}` : `${least > 0 ? `${least} to` : "at most"} ${formatNumber(most)}`;
  const schema = v.pipe(v.array(entry), v.minLength(least), v.maxLength(most));
  return guarded(schema, (input) =>
    Array.isArray(input) && input.length >= least && input.length <= most
      ? null
      : expected(`a list of ${size}`)({ input }),
  );
}

/** A union would hide what is wrong inside an object. With no input, as for the API reference, it is the union. */
export function objectOr<Output>(object: v.GenericSchema, other: v.GenericSchema): Schema<Output> {
  return v.lazy((input) =>
    input === undefined ? v.union([object, other]) : isObject(input) ? object : other,
  ) as Schema<Output>;
}

export function integer(least: number, most: number): Schema<number> {
  const message = expected(`a whole number from ${formatNumber(least)} to ${formatNumber(most)}`);
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

export function decimal(least: number, most: number): Schema<number> {
  const message = expected(`a number from ${formatNumber(least)} to ${formatNumber(most)}`);
  return v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message));
}

export function oneOf<const Option extends string>(kind: string, options: readonly Option[]): Schema<Option> {
  return v.picklist(options, ({ input }) =>
    typeof input === "string"
      ? unknownName(kind, input, options)
      : expected(formatList(options.map(quoted), "or"))({ input }),
  );
}

export function text(longest: number): Schema<string> {
  const message = expected(`text of at most ${longest} characters`);
  return v.pipe(v.string(message), v.maxLength(longest, message));
}

export function name(): Schema<string> {
  const message = expected(`text of 1 to ${LIMITS.nameLength} characters`);
  return v.pipe(v.string(message), v.maxLength(LIMITS.nameLength, message), v.regex(/\S/, message));
}

/** Text or a whole number, kept as text, so that 7 equals "7". */
export function label(longest: number): Schema<string, string | number> {
  const message = expected(`a whole number, or text of at most ${longest} characters`);
  const short = v.pipe(v.string(), v.maxLength(longest, message));
  const whole = v.pipe(v.number(), v.safeInteger(message));
  return v.pipe(v.union([short, whole], message), v.transform<string | number, string>(String));
}

/** Adds the description that the API reference shows. */
export function about<S extends v.GenericSchema>(description: string, schema: S): Described<S> {
  return v.pipe(schema, v.description(description));
}

type Described<S extends v.GenericSchema> = Schema<v.InferOutput<S>, v.InferInput<S>>;

/** A field that may be left out, with its description. */
export function optional<
  S extends v.GenericSchema,
  const Default extends v.Default<Described<S>, undefined> = undefined,
>(description: string, schema: S, fallback?: Default): v.OptionalSchema<Described<S>, NoInfer<Default>> {
  return v.optional(about(description, schema), fallback as Default);
}

export const flag = v.boolean(expected("true or false"));

/** `at` is the value's own place in the request, when it is not the whole of it. */
export function parse<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown, at = ""): Output {
  const result = v.safeParse(schema, value, { abortPipeEarly: true });
  if (result.success) return result.output;
  throw new InputError(
    result.issues.map((issue) => ({
      pointer: at + pointerTo(...(issue.path ?? []).map(({ key }) => key)),
      detail: issue.message,
    })),
  );
}

export function botSchema({ bots }: { readonly bots: object }): Schema<string> {
  return oneOf("bot", Object.keys(bots));
}
