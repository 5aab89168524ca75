/** A party that runs, from sheets of units, skills, statuses and teams. Its notes say what was guessed. */
import { SKILLS, UNITS } from "../../domain/core/ledger.ts";
import { ITEMS, isEntrants, OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import { quoted, said } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import { NOT_SKILL_STATS, PARTY_LIMITS, RESERVED, STATUSES } from "../../domain/games/party/editor.ts";
import { titlesOf } from "../project/party-sorting.ts";
import type { Guess, Source, Values } from "../project/types.ts";
import { isNumeric, PERCENT } from "../sheets/cells.ts";
import { labelsOf } from "../sheets/columns.ts";
import { answerableFields } from "../sheets/kind.ts";
import { keysIn, type List, namesOf, readList, type Source as Sheet, withOptions } from "../sheets/lists.ts";
import { someOf } from "../sheets/problems.ts";
import { filledUnder, namesGiven } from "../sheets/survey.ts";
import type { Entry, SheetOptions } from "../sheets/types.ts";
import { listNamed } from "../sheets/vocabulary.ts";
import { powersAmong, wordsIn } from "./formula.ts";
import { answered, foesIn, hasRole, type Listed, type Look, looksAt } from "./looks.ts";
import { costsIn, firstPartyRules, HP_PER_TURN, isHostile, powerIn, STATUS } from "./party-rules.ts";
import { questionsOf } from "./questions.ts";
import { rolesIn } from "./roles.ts";
import { StatFinder, statNameOf } from "./stats.ts";

const ATTACK = "Attack";

const keyOf = ({ id, name = "" }: Entry): string => id ?? name;

/** By stat: the columns whose meaning comes from the list that they are in, and not from their header alone. */
function plainColumns(list: string, sheet: Sheet, statuses: readonly string[]): Record<string, string> {
  const { headers, unused } = sheet.reading;
  const labels = labelsOf(headers);
  const named = unused.flatMap(({ column, header, type }) => {
    const texts = filledUnder(sheet, column);
    const known = texts.filter((text) => statuses.includes(text));
    if (list === SKILLS) return known.length * 2 > texts.length ? [[STATUS, labels[column]]] : [];
    if (list !== STATUSES || !isNumeric(type)) return [];
    const [role] = rolesIn([header]);
    // A share of a stat is not to be added to it, as a chance is.
    const isShare = texts.some((text) => PERCENT.test(text)) && !["crit", "hit", "dodge"].includes(role ?? "");
    const name = isShare ? `${statNameOf(header)}Share` : { hp: HP_PER_TURN, damage: "damagePerTurn" }[String(role)];
    return name ? [[name, labels[column]]] : [];
  });
  return Object.fromEntries(named);
}

/** The column that other sheets refer to these rows by, where that is not their names. It then has their ids. */
function idsIn(sheet: Sheet, references: readonly string[]): { id?: string } {
  const { headers, entries } = sheet.reading;
  const strays = new Set(references);
  for (const key of keysIn(entries)) strays.delete(key);
  const isKey = (texts: string[]): boolean =>
    new Set(texts).size === texts.length && texts.some((text) => strays.has(text));
  const id = labelsOf(headers).find((_, column) => isKey(filledUnder(sheet, column)));
  return id === undefined ? {} : { id };
}

/** The column of the units' gear, where no header says so but all its cells name items. Without items there is none. */
function gearIn(sheet: Sheet, items: readonly Look[]): { gear?: string } {
  const { headers, unused, otherColumns } = sheet.reading;
  const names = new Set(items.flatMap((look) => keysIn(look.sheet.reading.entries)));
  const found = unused.find(
    ({ column, type }) => type === "text" && filledUnder(sheet, column).every((text) => names.has(text)),
  );
  if (items.length === 0) return { gear: "" };
  return found && !("gear" in otherColumns) ? { gear: labelsOf(headers)[found.column] } : {};
}

/** The teams that no sheet gives. Heroes are the units of a sheet that is called so, or else those in no troop. */
function missingTeams(sheets: readonly Sheet[], troops: List, hasPlayers: boolean): Values & { notes: string[] } {
  const from = (side: string, among = sheets): Entry[] =>
    among
      .filter((sheet) => [...titlesOf(sheet), sheet.name].flatMap((title) => listNamed(title) ?? [])[0] === side)
      .flatMap(({ reading }) => reading.entries);
  const all = sheets.flatMap(({ reading }) => reading.entries);
  const met = new Set<unknown>(troops.sources.flatMap((sheet) => namesGiven(sheet, UNITS)));
  const monsters = [...new Set([...from(OPPONENTS), ...sheets.flatMap((sheet) => foesIn(sheet)?.foes ?? [])])];
  const others = all.filter((unit) => !monsters.includes(unit) && !met.has(unit.id) && !met.has(unit.name));
  // Beside the heroes themselves, their classes are no further members.
  const people = sheets.filter((sheet) => !/class|job/i.test(titlesOf(sheet).join()));
  const named = [from(PLAYERS, people), from(PLAYERS)].find(({ length }) => length > 0);
  const heroes = named?.filter((unit) => others.includes(unit)) ?? others;
  const alone = (units: readonly Entry[]): Entry[] => units.map((unit) => ({ name: unit.name, units: [keyOf(unit)] }));
  const isAlone = met.size === 0 && monsters.length > 0 && (hasPlayers || heroes.length > 0);
  const notes = said(isAlone && "No sheet gives troops, so each monster is met alone.");
  const teams = isAlone ? { opponents: alone(monsters) } : {};
  if (hasPlayers) return { ...teams, notes };
  if (heroes.length === 0 || (met.size === 0 && !isAlone))
    return { players: alone(all), notes: ["No sheet gives the players' teams, so each unit fights alone."] };
  const party = heroes.slice(0, PARTY_LIMITS.fighters);
  notes.unshift(`No sheet gives the players' teams, so there is one, of ${namesOf(party)}.`);
  return { players: [{ name: "Party", units: party.map(keyOf) }], ...teams, notes };
}

/** The stats that the rules and the rows' own formulas read. A text counts where it picks one, as in `a[skill.stat]`. */
function statsRead(rules: Values, lists: readonly List[]): Set<string> {
  const rows = lists.flatMap(({ entries }) => entries);
  const fields = new Set(
    lists.flatMap(({ sources }) => sources[0]?.kind.formulas ?? []).map((field) => field.split(".")[0]),
  );
  const code = [rules, rows.map((row) => [...fields].map((field) => row[field]))];
  const pickers = new Set(JSON.stringify(code).match(/(?<=\[\s*\w+\.)[\p{L}\p{N}]+(?=\s*\])/gu));
  return new Set([...wordsIn(code), ...[...pickers].flatMap((name) => rows.map((row) => String(row[name])))]);
}

/** `describe` gives the party that a config makes. Bad rows are asked about when the sheets are read by these rules. */
export function guessParty(describe: (config: unknown) => GameDescription, given: readonly Source[]): Guess {
  const blank = describe({ stats: { hp: 1 } });
  const looks = looksAt(given as readonly Listed[], blank);
  const looksOf = (list: string): Look[] => looks.filter(({ source }) => source.list === list);
  const statusNames = keysIn(looksOf(STATUSES).flatMap(({ sheet }) => sheet.reading.entries));
  const [finder, skillFinder] = [new StatFinder(), new StatFinder()];
  const finderOf = (list: string): StatFinder => (list === SKILLS ? skillFinder : finder);
  for (const look of [UNITS, ITEMS, STATUSES, SKILLS].flatMap(looksOf)) {
    const { list, options } = look.source;
    const reserved = [...answerableFields(blank, list), ...(list === SKILLS ? NOT_SKILL_STATS : RESERVED.notStats)];
    const none = Object.fromEntries(reserved.flatMap((name) => (name === "hp" && list !== SKILLS ? [] : [[name, ""]])));
    const asked = { ...plainColumns(list, look.sheet, statusNames), ...options?.column, ...none };
    look.taken = finderOf(list).add(look.sheet, asked, list);
  }

  const game = describe({ stats: finder.declared(1), skillStats: skillFinder.declared() });
  const placed = looks.map((look) => {
    const { list } = look.source;
    const stats = isEntrants(list) ? {} : finderOf(list).fields(list === UNITS || list === ITEMS ? 1 : undefined);
    const source = answered(
      look,
      Object.keys(stats).filter((name) => list !== STATUSES || name !== "hp"),
    );
    const ids = idsIn(
      look.sheet,
      looks.flatMap(({ sheet }) => namesGiven(sheet, list)),
    );
    const gear = list === UNITS && gearIn(look.sheet, looksOf(ITEMS));
    return withOptions(source, { column: { ...gear, ...ids, ...source.options?.column } });
  });
  const read = (list: string, more: SheetOptions = {}): List =>
    readList(
      placed.flatMap((source) => (source.list === list ? withOptions(source, more) : [])),
      list,
      game,
    );
  const lists = [SKILLS, STATUSES, ITEMS].map((list) => read(list));
  const [listed, statuses, items] = lists.map(({ entries }) => entries);
  const hasSkills = looksOf(SKILLS).length > 0;
  const unitList = read(UNITS, { known: { ...(hasSkills && { [SKILLS]: keysIn(listed) }), [ITEMS]: keysIn(items) } });
  const units = unitList.entries;

  const unskilled = units.filter(({ skills }) => skills === undefined);
  const named = [...units, ...items].flatMap(({ skills = [] }) => skills as string[]);
  const skills = hasSkills
    ? listed
    : [...new Set([...named, ...(unskilled.length > 0 ? [ATTACK] : [])])].map((name): Entry => ({ name }));
  const costs = costsIn(finder.stats, skillFinder.stats);
  const free = skills.filter((skill) => isHostile(skill) && !costs.some(([{ name }]) => skill[name]));
  const basic =
    skills.find(({ name }) => name?.toLowerCase() === ATTACK.toLowerCase()) ??
    free.find((skill) => skill[powerIn(skillFinder.stats)?.name ?? ""]) ??
    free[0];
  const known = { [UNITS]: keysIn(units), [SKILLS]: keysIn(skills), [ITEMS]: keysIn(items) };
  const sources = placed.map((source) =>
    withOptions(source, { known, ...(source.list === UNITS && basic && { otherwise: { skills: [keyOf(basic)] } }) }),
  );

  const { rules, hp } = firstPartyRules(finder.stats, skillFinder.stats, { units, skills, statuses, items });
  const questions = questionsOf(looks, "effect" in rules ? powersAmong(finder.stats) : []);
  const words = statsRead(rules, [unitList, ...lists]);
  const unread = [...new Set([...finder.unread(words), ...skillFinder.unread(words)])];
  const troops = read(OPPONENTS, { units: known[UNITS] });
  const { notes: teamNotes, ...teams } = missingTeams(unitList.sources, troops, looksOf(PLAYERS).length > 0);
  // An edit of any marked rule ends the guess, so the lesser ones are marked only where no effect was guessed.
  const { start: _, effect, ...lesser } = rules;
  const [guessed, guessedToo] = effect ? [{ effect }, Object.keys(lesser)] : [lesser, []];
  const notes = said(
    ...teamNotes,
    guessedToo.length > 0 && `These rules in the config are guesses too: ${someOf(guessedToo.map(quoted))}.`,
    !hasSkills && "No sheet gives skills, so each is a plain blow at one enemy.",
    effect !== undefined &&
      looksOf(SKILLS).some(({ sheet }) => !("target" in sheet.reading.columns)) &&
      "Where no column gives the target, a skill aims at one enemy, even one that should guard or heal.",
    hasSkills &&
      basic &&
      unskilled.length > 0 &&
      `These have no skills, and are given ${quoted(basic.name ?? "")}: ${namesOf(unskilled)}.`,
    looksOf(UNITS).some((look) => !hasRole(look, ["hp"])) && `Where no column gives hit points, a unit has ${hp}.`,
    items.length > 0 &&
      !units.some(({ gear }) => gear) &&
      'Nobody wears an item. Name them in a column "Gear" of the units.',
    ...[...looks, finder, skillFinder].flatMap((each) => each.notes),
  );
  const request = {
    game: blank.name,
    ...(Object.keys(guessed).length > 0 && { guess: { rules: guessed, unread } }),
    notes,
    config: { ...rules, stats: finder.declared(hp), skillStats: skillFinder.declared(), ...(!hasSkills && { skills }) },
    ...teams,
  };
  const obstacle =
    "There is no sheet of units. A party needs one, with a row for each hero or monster and a column for its hit points.";
  return { request, sources, questions, ...(looksOf(UNITS).length === 0 && { obstacle }) };
}
