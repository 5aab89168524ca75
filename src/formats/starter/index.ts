/** A duel that runs, from a designer's own files. It is a start to edit, and its notes say what was guessed. */
import { ITEMS, OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import { said } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import type { Guess, Source } from "../project/types.ts";
import { isNumeric } from "../sheets/cells.ts";
import { namesOf, readList } from "../sheets/lists.ts";
import { someOf } from "../sheets/problems.ts";
import { withStats } from "../sheets/survey.ts";
import type { Entry } from "../sheets/types.ts";
import { keyOf } from "../sheets/vocabulary.ts";
import { firstRules, isShare, powersAmong, wordsIn } from "./formula.ts";
import { answered, dropShares, hasRole, isOwn, looksAt, questionsOf } from "./questions.ts";
import { amountsIn, isPace, type Stat, StatFinder } from "./stats.ts";

/** Why the stats that were found make no duel. */
function obstacleIn({ stats, notes }: StatFinder, sources: readonly Source[]): string | undefined {
  if (sources.length === 0) return "There is no sheet to make the stats from.";
  const names = someOf([...new Set(sources.map(({ name }) => name))]);
  if (stats.length === 1 && keyOf(stats[0].name) === "value") {
    return `${names} has a name and a value in each row, as a list of settings does. Expected a row for each item or fighter, and a column for each stat.`;
  }
  const isUnasked = sources.every(({ isFound, options }) => isFound && Object.keys(options?.column ?? {}).length === 0);
  if (isUnasked && !stats.some(({ role }) => role))
    return `Found no fighting stats, such as hit points or damage, in ${names}. Name a file by itself to have it read.`;
  if (stats.some(({ type }) => isNumeric(type))) return undefined;
  return [`No column of ${names} holds numbers or dice to make stats from.`, ...notes].join("\n");
}

/** Whether a sum of the wearer's and the item's is likely meant. Either may be a whole value, or the item's a share. */
function addsUp(stat: Stat, players: readonly Entry[], items: readonly Entry[]): boolean {
  const [own, worn] = [amountsIn(players, stat), amountsIn(items, stat)];
  if (own.length === 0 || worn.length === 0) return true;
  if (stat.role === "armorClass") return [own, worn].some((amounts) => amounts.every((amount) => amount < 10));
  return !isPace(stat) && (own.some(isShare) || !worn.some(isShare));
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
  dropShares(looks);
  // A player fills every slot, so a weapon's pace takes the place of its own.
  const paces = finder.stats.filter((stat) => isPace(stat) && looks.some((look) => isOwn(look, stat, looks)));
  for (const { source, taken } of looks) for (const stat of source.list === PLAYERS ? paces : []) taken.delete(stat);
  const questions = questionsOf(looks, powersAmong(finder.stats));
  const fields = finder.fields(1);
  const sources = looks.map((look) => answered(look, Object.keys(fields)));
  const [{ entries: players }, { entries: opponents }, { entries: items, slots = {} }] = lists.map((list) => {
    const own = sources.filter((source) => source.list === list);
    return readList(own, list, withStats(blank, fields));
  });
  // With no pace of the wearer's for them to add to, those of two items worn at once would be summed.
  const unsettled = finder.stats.filter((stat) => {
    const worn = new Set(items.filter((item) => item[stat.name]).map(({ slot }) => slots[String(slot)]));
    return isPace(stat) && !amountsIn(players, stat)[0] && (worn.size > 1 || [...worn][0]?.capacity > 1);
  });
  const settled = finder.stats.filter((stat) => !unsettled.includes(stat));
  const { blow, order, hp } = firstRules(settled, [players, opponents], items);

  const units = [...players, ...opponents];
  const fallen = units.filter((entry) => Number(entry.hp) <= 0);
  const read = wordsIn([blow, order]);
  const unsummed = finder.stats.filter((stat) => read.has(stat.name) && !addsUp(stat, players, items));
  const powers = settled.filter(({ name, role }) => read.has(name) && role && powersAmong(settled).includes(role));
  const isArmed = (row: Entry): boolean => powers.length === 0 || powers.some(({ name }) => row[name]);
  const unarmed = [...(items.some(isArmed) ? [] : players), ...opponents].filter((row) => !isArmed(row));
  const turns = Object.entries(order ?? {}).map((rule) => rule.join(" is "));
  const notes = said(
    players.length === 0 && `No sheet gives players, so one fighter with ${hp} hit points meets its double.`,
    !hasPlayers &&
      players.length > 0 &&
      `No sheet gives heroes, so the monsters fight each other${items.length > 0 ? ", and wear the items" : ""}.`,
    looks.some((look) => look.isFighters && !hasRole(look, ["hp"])) &&
      `Where no column gives hit points, a fighter has ${hp}.`,
    order && `The order of blows is a guess too: ${turns.join(", and ")}.`,
    ...unsummed.map(
      ({ name }) =>
        `An item's ${name} is added to its wearer's. If it should replace or multiply that, change the rule or the rows.`,
    ),
    ...unsettled.map(({ name }) => `No rule reads ${name}, since two items worn at once may each have their own.`),
    unarmed.length > 0 && `These have no damage in the columns that the rule reads: ${namesOf(unarmed)}.`,
    settled.some((stat) => stat.role === "armorClass" && amountsIn(units, stat).some((amount) => amount < 5)) &&
      "The rule takes a higher armour class for better. If lower is better, as with THAC0, change the rule.",
    fallen.length > 0 && `These have no hit points, and lose before the first blow: ${namesOf(fallen)}.`,
    ...looks.flatMap((look) => look.notes),
    ...finder.notes,
  );
  const request = {
    game: duel.name,
    guess: { rules: blow, unread: finder.unread(read) },
    notes,
    config: { ...blow, ...(order && { order }), stats: finder.declared(hp) },
    players: [{ name: "Fighter" }],
    ...(items.length > 1 && { effects: true }),
  };
  // No answer helps a sheet without numbers.
  const isAsking = looks.some(
    ({ sheet: { reading } }, at) =>
      questions[at].some(
        ({ choice }) => choice?.option !== "column" || choice.field === "name" || choice.values.length > 0,
      ) &&
      (reading.sheet?.rows.some((cells) => /\d/.test(cells.join())) ?? true),
  );
  return { request, sources, questions, obstacle: isAsking ? undefined : obstacleIn(finder, given) };
}
