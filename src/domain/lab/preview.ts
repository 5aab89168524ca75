/** Rules that were guessed from a sheet's headers give figures, and no verdict. */
import * as v from "valibot";
import { refuse } from "../core/errors.ts";
import { isSameJson } from "../core/json.ts";
import { about, dictionary, label, list, optional, strictObject } from "../core/schema.ts";
import { firstFew, said } from "../core/text.ts";

const MAX_RULES = 16;
const MAX_COLUMNS = 1000;
const MAX_HEADER = 200;
const MAX_NAMED = 12;

export const guessSchema = v.nullish(
  about(
    "Marks the rules as a guess, so that the result is a preview without verdicts. It lapses once the config differs.",
    strictObject({
      rules: about("Fields of the config, as they were guessed.", dictionary(v.unknown(), MAX_RULES)),
      unread: optional("The columns that those rules do not read.", list(label(MAX_HEADER), 0, MAX_COLUMNS)),
    }),
  ),
);

export type Guess = NonNullable<v.InferOutput<typeof guessSchema>>;

/** The guess, unless the designer has since edited one of its rules. */
export function standingGuess(guess: Guess | null | undefined, config: unknown): Guess | undefined {
  const isKept = ([field, rule]: [string, unknown]): boolean => isSameJson(Object(config)[field], rule);
  return guess && Object.entries(guess.rules).every(isKept) ? guess : undefined;
}

const CONFIRMING =
  'Edit the rules, or confirm them: on the lab page with "They are right", and in a request by deleting "guess".';

/** For the searches, which would fit a game to rules that are not its own. */
export function refuseGuess({ guess }: { readonly guess?: Guess }): void {
  if (guess) refuse("/guess", `These rules are only a guess, so nothing is tuned or searched by them. ${CONFIRMING}`);
}

function ruleText(rule: unknown): string {
  if (typeof rule !== "object" || rule === null) return String(rule);
  if (Array.isArray(rule))
    return rule
      .map((line) => `${line}`.trim())
      .join("; ")
      .replace(/([{;]);/g, "$1");
  return Object.entries(rule)
    .map(([key, value]) => `${key} ${ruleText(value)}`)
    .join(", ");
}

/** What every report of a guess opens with. */
export function guessFindings({ rules, unread = [] }: Guess, hasBands = false): string[] {
  const guessed = Object.entries(rules).map(([field, rule]) => `The guessed ${field} is ${ruleText(rule)}.`);
  return said(
    "Only a preview, since the rules are a guess.",
    guessed.length > 0 && guessed.join(" "),
    unread.length > 0 && `The rules do not read ${firstFew(unread, MAX_NAMED)}, so nothing there changes a fight.`,
    `Nothing is judged${hasBands ? ", and no band is passed," : ""} until the rules are the game's. ${CONFIRMING}`,
  );
}
