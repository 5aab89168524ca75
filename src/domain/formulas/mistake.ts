import { InputError, type Problem } from "../core/errors.ts";
import { quoted } from "../core/text.ts";
import { type Source, type Span, textOf } from "./tree.ts";

/** Something wrong at one place in a formula, found when it is read or when it is worked out. */
export class Mistake extends Error {
  /** The text that `span` is in, where that is a function which the formula calls. */
  source?: Source;

  constructor(
    readonly span: Span,
    detail: string,
  ) {
    super(detail);
  }
}

/** Says of a mistake that `work` makes that it is in `source`, unless it is in a function further in. */
export function within<Result>(source: Source, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Mistake) error.source ??= source;
    throw error;
  }
}

/** A mistake of a whole formula. */
export function whole({ written }: Source, detail: string): Mistake {
  return new Mistake({ start: 0, end: textOf(written).length }, detail);
}

const causes = new WeakMap<Problem, Mistake>();

/** Names the place for someone who has only the request: the entry of a list of lines, the character, and its text. */
export function problemOf(formula: Source, mistake: Mistake, afterword = ""): Problem {
  const { pointer, written } = mistake.source ?? formula;
  const text = textOf(written);
  const { start, end } = mistake.span;
  const entries = typeof written === "object" ? written : [text];
  let entry = 0;
  let offset = start;
  while (entry < entries.length - 1 && offset > entries[entry].length) offset -= entries[entry++].length + 1;

  const lines = (entries[entry] ?? "").slice(0, offset).split("\n");
  const line = entries[entry]?.includes("\n") ? `line ${lines.length}, ` : "";
  const [excerpt] = text.slice(start, end).split("\n");
  const place = `At ${line}character ${lines[lines.length - 1].length + 1}${excerpt ? ` (${quoted(excerpt)})` : ""}`;
  const isList = typeof written === "object" && written.length > 0;
  const problem = {
    pointer: isList ? `${pointer}/${entry}` : pointer,
    detail: `${place}: ${mistake.message}${afterword}`,
  };
  causes.set(problem, mistake);
  return problem;
}

/** For an editor, which marks the mistakes that `read` refuses. A span is in a formula's lines, joined by newlines. */
export function mistakesIn(read: () => unknown): (Problem & Span)[] {
  try {
    read();
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.errors.flatMap((problem) => {
      const mistake = causes.get(problem);
      return mistake ? { ...mistake.span, pointer: problem.pointer, detail: mistake.message } : [];
    });
  }
}
