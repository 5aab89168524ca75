/** A value of the draft, with the way to change it. Every control takes one, and `at` leads from one to its parts. */
import { valueAt } from "../../../../src/domain/core/cells.ts";
import { type Problem, pointerTo } from "../../../../src/domain/core/errors.ts";
import { isSameJson } from "../../../../src/domain/core/json.ts";
import type { Suspect } from "../../../../src/domain/lab/suspect-schema.ts";
import { merged } from "../../../../src/formats/project/edits.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import type { FormField } from "../model/forms.ts";
import { labelOf } from "../model/wording.ts";

/** Each is a value, or a value and its text. */
export type Choices = readonly (string | number | readonly [unknown, string])[];

export interface Binding extends Partial<Omit<FormField, "choices">> {
  readonly label: string;
  readonly value: unknown;
  readonly choices?: Choices;
  /** In the game as it was. Only where a value is `edited` may its parts be. */
  readonly was?: unknown;
  readonly edited?: boolean;
  /** Its place in the request, and the errors there and beneath it. */
  readonly pointer?: string;
  readonly problems?: readonly Problem[];
  /** Set where the last run took the value for a slip. */
  readonly suspect?: Suspect;
  readonly disabled?: boolean;
  /** What it means to leave it empty. Among choices, that is then the first. */
  readonly placeholder?: string;
  /** `undefined` takes it out of its holder. `done` says what was done. */
  set(value: unknown, done?: string): void;
}

export function isUnder({ pointer }: Problem, place?: string): boolean {
  return `${pointer}/`.startsWith(`${place}/`);
}

/** Sets several parts as one step. */
export function change({ value, set }: Binding, changes: Values, done?: string): void {
  set(merged(Object(value), changes), done);
}

export function at(holder: Binding, key: string | number, field: Partial<Binding> = {}): Binding {
  const [value, was] = [holder.value, holder.was].map((each) => valueAt(each, [key]));
  const [pointer, edited] = [holder.pointer + pointerTo(key), holder.edited && !isSameJson(value, was)];
  function set(next: unknown, done?: string): void {
    if (!Array.isArray(holder.value)) change(holder, { [key]: next }, done);
    else holder.set(holder.value.toSpliced(Number(key), 1, ...(next === undefined ? [] : [next])), done);
  }
  const problems = holder.problems?.filter((problem) => isUnder(problem, pointer));
  return { label: labelOf(String(key)), value, was, edited, pointer, problems, set, ...field };
}

/** The parts that a designer has named. */
export function entriesOf(holder: Binding): Binding[] {
  return Object.keys(Object(holder.value)).map((key) => at(holder, key, { key, label: key }));
}

/** An object or a list that goes with its last part. */
export function optional(binding: Binding): Binding {
  return {
    ...binding,
    set: (next, done) => binding.set(Object.keys(Object(next)).length > 0 ? next : undefined, done),
  };
}

/** A part that is there already keeps its value. */
export function add(holder: Binding, name: string, first: unknown): void {
  change(holder, { [name]: valueAt(holder.value, [name]) ?? first }, `Added ${name}.`);
}
