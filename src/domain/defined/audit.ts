import type { Stream } from "../core/random.ts";
import { WrongResult } from "./outcome.ts";
import { expectedBut, shown, silence } from "./shown.ts";
import type { Context } from "./types.ts";

/** An enum, so that a bundler writes the numbers into the code. */
enum Audited {
  firstRounds = 16,
  /** A prime, so that the audits visit every table of a round in turn. */
  every = 8191,
}

/** It goes by the round alone, so that a run finds the same mistakes however it is split among threads. */
export function isAudited(round: number): boolean {
  return round < Audited.firstRounds || round % Audited.every === 0;
}

function deepFreeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** The first part of a value that JSON would not give back, and the path to it. A field that is `undefined` is absent. */
function notJson(value: unknown, holders: readonly unknown[] = []): { what: string; path: string } | null {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return null;
  if (typeof value !== "object" || value instanceof Promise)
    return { what: typeof value === "bigint" ? "a BigInt" : shown(value), path: "" };
  if (holders.includes(value)) return { what: "an object that holds itself", path: "" };
  const isList = Array.isArray(value);
  if (!isList && ![Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return { what: `an instance of ${value.constructor.name}`, path: "" };
  }
  const within = [...holders, value];
  for (const [key, part] of isList ? value.entries() : Object.entries(value)) {
    const fault = (isList || part !== undefined) && notJson(part, within);
    if (fault) return { what: fault.what, path: (isList ? `[${key}]` : `.${key}`) + fault.path };
  }
  return null;
}

/** The first place at which a value differs from some JSON, and what each has there. */
function firstDifference(json: unknown, value: unknown): { path: string; parts: unknown[] } {
  const [a, b] = [Object(json), Object(value)];
  const isList = Array.isArray(a);
  const areAlike = a === json && b === value && isList === Array.isArray(b);
  const key = areAlike
    ? Object.keys({ ...a, ...b }).find((each) => JSON.stringify(a[each]) !== JSON.stringify(b[each]))
    : undefined;
  if (key === undefined) return { path: "", parts: [json, value] };
  const { path, parts } = firstDifference(a[key], b[key]);
  return { path: (isList ? `[${key}]` : `.${key}`) + path, parts };
}

/** What a write to a frozen copy of the inputs throws. Its stack has the line that made the change. */
function lineOfChange(run: (...inputs: never[]) => unknown, snapshot: string, context: object): unknown {
  const [players, ...inputs] = deepFreeze(JSON.parse(snapshot));
  try {
    silence(run(...([...inputs, { ...context, players }] as never[])));
  } catch (error) {
    return error;
  }
}

/**
 * Calls a game's function twice with the same chance. It must leave its inputs alone, and give the same JSON twice.
 * Throws `WrongResult`.
 */
export function audited<Result>(
  run: (...inputs: never[]) => Result,
  inputs: unknown[],
  context: Context,
  stream: Stream,
): Result {
  const snapshot = (): string => JSON.stringify([context.players, ...inputs]);
  const before = snapshot();
  const position = { ...stream };
  const first = run(...([...inputs, context] as never[]));
  silence([first, inputs]);
  // The checks that every battle gets have better words for these.
  if (first === undefined || first instanceof Promise) return first;

  Object.assign(stream, position);
  if (snapshot() !== before) {
    const advice = "It changed what it was given. Change a copy, such as { ...state } or structuredClone(state).";
    throw new WrongResult(advice, { cause: lineOfChange(run, before, context) });
  }
  const fault = notJson(first);
  if (fault) throw new WrongResult(`Expected JSON with finite numbers, but result${fault.path} is ${fault.what}.`);
  const text = JSON.stringify(first);
  const second = run(...([...inputs, context] as never[]));
  if (!(second instanceof Promise) && JSON.stringify(second) === text) return second;
  const { path, parts } = firstDifference(JSON.parse(text), second);
  throw new WrongResult(
    `Two plays of one seed differ at result${path}. ${expectedBut(`${shown(parts[0])} again`, parts[1])} Keep nothing between calls, such as a counter of ids or a deck that the module shares, and take chance only from context.random or Math.random.`,
  );
}
