/** A duel that runs, from a designer's own files. It is a start to edit, and its notes say what was guessed. */
import { ITEMS, OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import { formatList, said } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import type { Guess, Source } from "../project/types.ts";
import { isNumeric } from "../sheets/cells.ts";
import { namesOf, readList } from "../sheets/lists.ts";
import { withStats } from "../sheets/survey.ts";
import { keyOf } from "../sheets/vocabulary.ts";
import { firstRules, powersAmong, wordsIn } from "./formula.ts";
import { answered, hasRole, looksAt, questionsOf } from "./questions.ts";
import { amountsIn, StatFinder } from "./stats.ts";

/** Why the stats that were found make no duel. */
function obstacleIn({ stats, notes }: StatFinder, sources: readonly Source[]): string | undefined {
  if (sources.length === 0) return "There is no sheet to make the stats from.";
  const names = formatList([...new Set(sources.map(({ name }) => name))]);
  if (stats.length === 1 && keyOf(stats[0].name) === "value") {
    return `${names} has a name and a value in each row, as a list of settings does. Expected a row for each item or fighter, and a column for each stat.`;
  }
  if (stats.some(({ type }) => isNumeric(type))) return undefined;
  return [`No column of ${names} holds numbers or dice to make stats from.`, ...notes].join("\n");
}

/** `duel` describes the built-in duel. Rows that cannot be read are asked about when the sheets are read by these rules. */
export function guessDuel(duel: GameDescription, given: readonly Source[]): Guess {
  const blank = { ...duel, defaults: { ...duel.defaults, config: {} } };
  // With no heroes to face, monsters fight each other.
  const hasPlayers = given.some(({ list }) => list === PLAYERS);
  const listed = given.map(({ list = ITEMS, ...source }) => ({
    ...source,
    list: list === OPPONENTS && !hasPlayers ? PLAYERS : list,
  }));
  const [looks, finder, lists] = [looksAt(listed, blank), new StatFinder(), [PLAYERS, OPPONENTS, ITEMS]];
  for (const look of lists.flatMap((list) => looks.filter(({ source }) => source.list === list)))
    look.taken = finder.add(look.sheet, look.source.options?.column ?? {}, look.isFighters);
  const questions = questionsOf(looks, powersAmong(finder.stats));
  const fields = finder.fields(1);
  const sources = looks.map((look) => answered(look, Object.keys(fields)));
  const [players, opponents, items] = lists.map((list) => {
    const own = sources.filter((source) => source.list === list);
    return readList(own, list, withStats(blank, fields)).entries;
  });
  const { blow, order, hp } = firstRules(finder.stats, [players, opponents], items);

  const fallen = [...players, ...opponents].filter((entry) => Number(entry.hp) <= 0);
  const isFoe = (value: unknown): boolean => /^(?:enem|foe|opponent|hostile|inimig)\p{L}*$/iu.test(String(value));
  const foes = players.filter(({ name: _, ...stats }) => hasPlayers && Object.values(stats).some(isFoe));
  const ac = finder.stats.find(({ role }) => role === "armorClass");
  const turns = Object.entries(order ?? {}).map((rule) => rule.join(" is "));
  const notes = said(
    players.length === 0 && `No sheet gives players, so one fighter with ${hp} hit points meets its double.`,
    !hasPlayers &&
      players.length > 0 &&
      `No sheet gives heroes, so the monsters fight each other${items.length > 0 ? ", and wear the items" : ""}.`,
    looks.some((look) => look.isFighters && !hasRole(look, ["hp"])) &&
      `Where no column gives hit points, a fighter has ${hp}.`,
    order && `The order of blows is a guess too: ${turns.join(", and ")}.`,
    foes.length > 0 && `These are played as players, though a cell calls them enemies: ${namesOf(foes)}.`,
    ac &&
      [players, items].every((rows) => amountsIn(rows, ac).some((amount) => amount >= 10)) &&
      "An item's armour class is added to its wearer's. If it should take its place, change the rule or the rows.",
    fallen.length > 0 && `These have no hit points, and lose before the first blow: ${namesOf(fallen)}.`,
    ...looks.flatMap((look) => look.notes),
    ...finder.notes,
  );
  const request = {
    game: duel.name,
    guess: { rules: blow, unread: finder.unread(wordsIn([blow, order])) },
    notes,
    config: { ...blow, ...(order && { order }), stats: finder.declared(hp) },
    players: [{ name: "Fighter" }],
    ...(items.length > 1 && { effects: true }),
  };
  return { request, sources, questions, obstacle: questions.flat().length > 0 ? undefined : obstacleIn(finder, given) };
}
