/** The notes that call a new duel's rules a guess. A request keeps them as text, so they are known by how they open. */
import { formatList } from "../../domain/core/text.ts";
import { someOf } from "../sheets/problems.ts";

/** Saved requests and drafts hold these words, so they stay as they are. What follows them may change. */
const OPENINGS = { rules: "The rules are a first guess", idle: "The first rules do not use" };

/** For someone who edits the request as a file. */
export const GUESS_ADVICE = "Put the game's own in config.damage, and then delete this note.";

export function guessNotes(used: readonly string[], idle: readonly string[]): string[] {
  return [
    `${OPENINGS.rules} from the names of the columns, and use ${formatList(used)}. ${GUESS_ADVICE}`,
    ...(idle.length > 0 ? [`${OPENINGS.idle} ${someOf(idle)}, so nothing there changes a fight yet.`] : []),
  ];
}

export function isGuessNote(note: string): boolean {
  return Object.values(OPENINGS).some((opening) => note.startsWith(opening));
}
