/** A duel that runs, from a designer's own files. It is a start to edit, and its notes say what was guessed. */
import { ITEMS, OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import { pluralize, said } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import type { Guess, Source } from "../project/types.ts";
import { isNumeric } from "../sheets/cells.ts";
import { namesOf, readList, sourceName } from "../sheets/lists.ts";
import { someOf } from "../sheets/problems.ts";
import { withStats } from "../sheets/survey.ts";
import type { Entry } from "../sheets/types.ts";
import { keyOf } from "../sheets/vocabulary.ts";
import { firstRules, powersAmong, wordsIn } from "./formula.ts";
import { answered, hasRole, type Look, lifeless, looksAt } from "./looks.ts";
import { questionsOf, stackQuestions } from "./questions.ts";
import { amountsIn, type Stat, StatFinder } from "./stats.ts";

const FIGHTER = { name: "Fighter" };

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

/** `duel` describes the built-in duel. Rows that cannot be read are asked about when the sheets are read by these rules. */
export function guessDuel(duel: GameDescription, given: readonly Source[]): Guess {
  const blank = { ...duel, defaults: { ...duel.defaults, config: {} } };
  const has = (wanted: string): boolean => given.some(({ list = ITEMS }) => list === wanted);
  // With no heroes or gear to face, monsters fight each other.
  const isBrawl = has(OPPONENTS) && !has(PLAYERS) && !has(ITEMS);
  const listed = given.map(({ list = ITEMS, ...source }) => ({ ...source, list: isBrawl ? PLAYERS : list }));
  const [looks, finder, lists] = [looksAt(listed, blank), new StatFinder(), [PLAYERS, OPPONENTS, ITEMS]];
  // An answer holds for the sheets after it, and gear is weighed against the fighters' own stats.
  const turnOf = ({ source: { list, options } }: Look): number =>
    list === ITEMS ? 4 : lists.indexOf(list) + (options?.column?.hp || options?.column?.damage ? 0 : 2);
  for (const look of looks.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    const { list, options } = look.source;
    look.taken = finder.add(look.sheet, options?.column ?? {}, list, list === PLAYERS && has(ITEMS));
  }
  const open = questionsOf(looks, powersAmong(finder.stats));
  const fields = finder.fields(1);
  const sources = looks.map((look) => answered(look, Object.keys(fields)));
  const [{ entries: players }, { entries: opponents }, { entries: items, slots = {}, sources: gear }] = lists.map(
    (list) => {
      const own = sources.filter((source) => source.list === list);
      return readList(own, list, withStats(blank, fields));
    },
  );
  const { blow, order, hp } = firstRules(finder.stats, { players, opponents, items, slots });

  const fallen = looks.flatMap(lifeless);
  const read = wordsIn([blow, order]);
  const worn = looks.filter(({ source }) => source.list === ITEMS);
  const questions = looks.map((look, at) =>
    open[at].length > 0 ? open[at] : stackQuestions(look, gear[worn.indexOf(look)]?.reading.entries ?? [], items, read),
  );
  const powers = finder.stats.filter(
    ({ name, role }) => read.has(name) && role && powersAmong(finder.stats).includes(role),
  );
  const isArmed = (row: Entry): boolean => powers.length === 0 || powers.some(({ name }) => row[name]);
  const heroes = players.length > 0 ? players : [FIGHTER];
  const unarmed = [...(items.some(isArmed) ? [] : heroes), ...opponents].filter((row) => !isArmed(row));
  function lackNote({ sheet, taken, isFighters }: Look): string | false {
    const lacks = (stat: Stat): boolean =>
      read.has(stat.name) && !taken.has(stat) && !amountsIn(items, stat)[0] && !powers.includes(stat);
    const names = isFighters ? finder.stats.filter(lacks).map(({ name }) => name) : [];
    return names.length > 0 && `${sourceName(sheet)}: No column gives ${someOf(names, "or")}, which the rules read.`;
  }
  const replaced = finder.stats.flatMap((stat) =>
    stat.type === "dice" && read.has(stat.name) && [players, items].every((rows) => amountsIn(rows, stat)[0])
      ? stat.name
      : [],
  );
  const nameless = [...players, ...opponents].filter(({ name }) => !name).length;
  const turns = Object.entries(order ?? {}).map((rule) => rule.join(" is "));
  const notes = said(
    players.length === 0 &&
      `No sheet gives players, so one fighter with ${hp} hit points meets ${opponents.length > 0 ? "the opponents" : "its double"}.`,
    isBrawl && "No sheet gives heroes, so the monsters fight each other.",
    looks.some((look) => look.isFighters && !hasRole(look, ["hp"])) &&
      `Where no column gives hit points, a fighter has ${hp}.`,
    order && `The order of blows is a guess too: ${turns.join(", and ")}.`,
    powers.length === 0 && "No column gives the damage, so all deal the same blow, which is made up.",
    unarmed.length > 0 &&
      `These have no damage in the columns that the rule reads, and deal the least that it allows: ${namesOf(unarmed)}.`,
    replaced.length > 0 && `Dice do not add up, so an item's ${someOf(replaced)} takes the place of its wearer's own.`,
    nameless > 0 && `No name is given for ${pluralize(nameless, "fighter")}, so reports number them.`,
    fallen.length > 0 && `These have no hit points, and are left out: ${someOf(fallen)}.`,
    ...looks.map(lackNote),
    ...looks.flatMap((look) => look.notes),
    ...finder.notes,
  );
  const request = {
    game: duel.name,
    guess: { rules: blow, unread: finder.unread(read) },
    notes,
    config: { ...blow, ...(order && { order }), stats: finder.declared(hp) },
    players: [FIGHTER],
    ...(items.length > 1 && { effects: true }),
  };
  // No answer helps rows without numbers.
  const isAsking = looks.some(
    ({ sheet: { reading } }, at) =>
      questions[at].some(
        ({ choice }) => choice?.option !== "column" || choice.field === "name" || choice.values.length > 0,
      ) &&
      (!reading.sheet?.rows[1] || reading.sheet.rows.some((cells) => /\d/.test(cells.join()))),
  );
  return { request, sources, questions, obstacle: isAsking ? undefined : obstacleIn(finder, given) };
}
