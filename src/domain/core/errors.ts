import { LIMITS } from "./limits.ts";
import { pluralize, printable, quoted } from "./text.ts";

/** One thing wrong with a request. */
export interface Problem {
  /** The place, as a JSON Pointer (RFC 6901). Empty for the whole request. */
  readonly pointer: string;
  readonly detail: string;
}

/** A request that cannot be played as it is. `errors` says where and why. */
export class InputError extends Error {
  override readonly name: string = "InputError";
  readonly errors: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const unlisted = problems.length - LIMITS.problems;
    const errors = problems.slice(0, LIMITS.problems);
    if (unlisted > 0) errors.push({ pointer: "", detail: `${pluralize(unlisted, "more problem")} not listed.` });
    super(errors.map(({ pointer, detail }) => (pointer ? `${printable(pointer)}: ${detail}` : detail)).join("\n"));
    this.errors = errors;
  }
}

export function pointerTo(...path: readonly unknown[]): string {
  return path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function refuse(pointer: string, detail: string): never {
  throw new InputError([{ pointer, detail }]);
}

/** Each is whether it applies, a place in the request, and what is wrong there. */
export type Conflict = [applies: unknown, pointer: string, detail: string];

export function problemsIn(conflicts: readonly Conflict[]): Problem[] {
  return conflicts.filter(([applies]) => applies).map(([, pointer, detail]) => ({ pointer, detail }));
}
export function refuseAny(problems: readonly Problem[]): void {
  if (problems.length > 0) throw new InputError(problems);
}

/** A request that proves unplayable only in some round, as a formula does that divides by zero. */
export class RoundError extends InputError {
  constructor(
    problems: readonly Problem[],
    readonly round: number,
  ) {
    super(problems);
  }
}

/** A mistake in a game's own code. `cause` is what it threw, if it threw. */
export class GameError extends Error {
  override readonly name: string = "GameError";

  constructor(
    game: string,
    member: string,
    readonly round: number,
    detail: string,
    cause?: unknown,
  ) {
    super(`The game ${quoted(game)} went wrong in \`${member}\`, in round ${round}. ${detail}`, { cause });
    // The frames that matter are the game's own. In the stack they are printed, and survive being sent between threads.
    const frames = cause instanceof Error && cause.stack?.match(/\n\s+at .*/g);
    if (frames) this.stack = `${this.name}: ${this.message}${frames.join("")}`;
  }
}

/** Whether the request or its game is at fault, so that trying again would change nothing. */
export function isMistake(error: unknown): error is InputError | GameError {
  return error instanceof InputError || error instanceof GameError;
}
