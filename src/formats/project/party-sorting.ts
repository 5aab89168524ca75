/** Tells a party's sheets by their columns and names: teams name their members, and skills and statuses are called so. */
import { SKILLS, UNITS } from "../../domain/core/ledger.ts";
import { OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import type { GameDescription } from "../../domain/description.ts";
import { baseName } from "../rpg-maker/files.ts";
import { namesGiven, survey } from "../sheets/survey.ts";
import type { SheetFile } from "../sheets/types.ts";
import { listNamed, wordsOf } from "../sheets/vocabulary.ts";
import { rolesIn } from "../starter/roles.ts";

const OWN_SIDE = /^(?:part(?:y|ies)|teams?|players?|hero(?:es)?|squads?|comps?)$/;

/** A place or a story may list monsters too, which are then no troop. */
const TEAMS = /^(?:troop|encounter|group|formation|battle|fight|wave|lineup|opponent)s?$/;

/** Whether a game's teams are made of units. */
export const hasTeams = ({ fields }: GameDescription): boolean => fields.lists?.[UNITS]?.isCounted === true;

/** The names of a table, its tab's first. */
export const titlesOf = (file: SheetFile): string[] => [file.options?.sheet ?? "", baseName(file)];

/** The list of a table of teams, skills or statuses. Those of fighters and items are told as for any game. */
export function partyListOf(file: SheetFile, game: GameDescription): string | undefined {
  if (!hasTeams(game)) return undefined;
  const [named] = titlesOf(file).flatMap((title) => listNamed(title, game.fields) ?? []);
  if (named === SKILLS || named === "statuses") return named;
  const words = wordsOf(titlesOf(file).find(Boolean) ?? "");
  if (file.isFound && !words.some((word) => TEAMS.test(word) || OWN_SIDE.test(word))) return undefined;
  const sheet = survey({ ...file, options: { ...file.options, where: {} } }, OPPONENTS, game);
  if (rolesIn(sheet.reading.headers).includes("hp") || namesGiven(sheet, UNITS).length === 0) return undefined;
  const isFoes = words.some((word) => listNamed(word) === OPPONENTS);
  return !isFoes && words.some((word) => OWN_SIDE.test(word)) ? PLAYERS : OPPONENTS;
}
