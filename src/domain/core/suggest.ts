import { distance } from "fastest-levenshtein";
import { formatList, quoted } from "./text.ts";

const MAX_LISTED = 20;

function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let bestDistance = Number.POSITIVE_INFINITY;
  // A slip of the fingers changes a letter or swaps two. A word cut short or run on is close too.
  const slip = Math.max(typed.length > 4 ? 2 : 1, Math.floor(typed.length / 3));
  for (const candidate of known) {
    const meant = candidate.toLowerCase();
    const gap = distance(typed, meant);
    const isSwap = gap === 2 && [...typed].sort().join("") === [...meant].sort().join("");
    const isClose = gap <= slip || isSwap || (typed.length > 2 && (meant.startsWith(typed) || typed.startsWith(meant)));
    if (isClose && gap < bestDistance) [best, bestDistance] = [candidate, gap];
  }
  return best;
}

/** The message for a name that is not among the known ones, such as a misspelt field, bot or slot. */
export function unknownName(kind: string, word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  const sentences = [`Unknown ${kind} ${quoted(word)}.`];
  if (guess !== undefined) sentences.push(`Did you mean ${quoted(guess)}?`);
  if (known.length > 0 && known.length <= MAX_LISTED)
    sentences.push(`Expected ${formatList(known.map(quoted), "or")}.`);
  return sentences.join(" ");
}
