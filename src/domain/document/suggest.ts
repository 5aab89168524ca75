import { distance } from "fastest-levenshtein";
import { listed, quoted } from "../words.ts";

const MOST_LISTED = 20;

function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 2)) + 1;
  for (const candidate of known) {
    const gap = distance(typed, candidate.toLowerCase());
    if (gap < bestDistance) [best, bestDistance] = [candidate, gap];
  }
  return best;
}

/** The message for a name that is not among the known ones, such as a misspelt field, bot or slot. */
export function unknownName(kind: string, word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  const sentences = [`Unknown ${kind} ${quoted(word)}.`];
  if (guess !== undefined) sentences.push(`Did you mean ${quoted(guess)}?`);
  if (known.length > 0 && known.length <= MOST_LISTED) sentences.push(`Expected ${listed(known.map(quoted), "or")}.`);
  return sentences.join(" ");
}
