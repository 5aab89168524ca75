/** Sorts files into a game's lists: of all their tables, which are read, which are asked about and which are left out. */
import { cached } from "../../domain/core/cache.ts";
import { SKILLS, UNITS } from "../../domain/core/ledger.ts";
import { isEntrants, OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import { quoted } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import { groupedBy } from "../../domain/lab/traits.ts";
import { baseName, isProjectFile, isRpgMaker } from "../rpg-maker/files.ts";
import { holdsNumbers } from "../sheets/cells.ts";
import { withRecordsGathered } from "../sheets/folder.ts";
import { isSameFile, keysIn, type Source as Sheet, withOptions } from "../sheets/lists.ts";
import { readOneWay, tabbedIn, tabsOf } from "../sheets/open.ts";
import { someOf } from "../sheets/problems.ts";
import { cellsUnder, namesGiven, survey } from "../sheets/survey.ts";
import type { SheetFile } from "../sheets/types.ts";
import { keyOf, textIn } from "../sheets/vocabulary.ts";
import { foesIn, USED } from "../starter/looks.ts";
import { hasTeams } from "./party-sorting.ts";
import { type Found, found, listCalled, SIGNS } from "./signs.ts";
import type { Source } from "./types.ts";

function tablesIn(file: SheetFile, game: GameDescription): Found[] {
  const all = file.options?.sheet === undefined ? tabbedIn(file.bytes, file.options?.encoding) : [];
  if (all.length < 2) return [found(file, game, !file.isFound)];
  const tabs = readOneWay(all, hasTeams(game));
  // The lists inside a table's entries are no tables of their own.
  const isOwn = (tab: string): boolean =>
    listCalled(tab.split(".").at(-1) ?? "", game) !== undefined ||
    !tabs.some((other) => tab.startsWith(`${other.tab}.`));
  const outer = tabsOf(tabs).filter(isOwn);
  const tables = outer.map((sheet) => found(withOptions(file, { sheet }), game, !file.isFound && tabs.length === 1));
  // A lone fighter is a table, and also the one named row among the sections beside it.
  const isLoneOf = (table: Found, other: Found): boolean =>
    table.names?.length === 1 && table.names.join() === other.names?.join() && other.weight > table.weight;
  return tables.filter((table) => !tables.some((other) => isLoneOf(table, other)));
}

const isOfFighters = ({ source: { list } }: Found): boolean => isEntrants(list) || list === UNITS;

/** Of the tables that nobody named, each list takes its plainest. A file that was named gives at least one. */
function chosen(all: readonly Found[]): Found[] {
  const sound = all.filter(({ doubt, isAsked }) => doubt === undefined || isAsked);
  const hasFighters = (some: readonly Found[]): boolean =>
    some.some((table) => isOfFighters(table) && table.weight >= SIGNS.named);
  // Doubtful tables are read only for want of fighters, and gear among them only for want of anything else.
  const hasOthers = hasFighters(all) || sound.some(({ weight }) => weight >= SIGNS.named);
  const doubtful = hasOthers ? all.filter((table) => isOfFighters(table) || sound.includes(table)) : all;
  const tables = hasFighters(sound) ? sound : doubtful;
  const best = (some: readonly Found[]): number => Math.max(...some.map(({ weight }) => weight));
  const top = best(tables);
  return all.filter((table) => {
    const { weight, isAsked, source, named } = table;
    // Where no table is called the opponents', one of no telling name may be theirs.
    const isApart = named || (source.list === PLAYERS && !tables.some((other) => other.named === OPPONENTS));
    const rivals = tables.filter(
      (other) => other.source.list === source.list && (!isApart || (other.named ?? named) === named),
    );
    const tabs = all.filter((other) => other.source.bytes === source.bytes);
    const isPlainest = tables.includes(table) && weight === best(rivals) && weight >= Math.min(top, SIGNS.named);
    return isAsked || isPlainest || (!source.isFound && weight === best(tabs));
  });
}

/** Fighters of no telling name need a side once there are others. Nor may they be mere scenery among other tables. */
function withSideAsked(table: Found, kept: readonly Found[], all: readonly Found[]): Found {
  const { source, named, isAsked, isUntold, isUnsure, doubt } = table;
  const others = kept.filter((other) => other !== table && isOfFighters(other) && !(isUntold && other.isUntold));
  const isDoubted = others.length > 0 || (doubt !== undefined && all.length > 1);
  // Beside the heroes themselves, their classes may be only a table that those refer to.
  const isClasses = ({ title }: Found): boolean => /class|job/i.test(title);
  const isLookup =
    source.isFound &&
    named === PLAYERS &&
    isClasses(table) &&
    others.some((other) => other.named === PLAYERS && !isClasses(other));
  // A list of squads may take its side from the name of the file that it shares with their members.
  const isStray =
    table.isBare && !isAsked && isOfFighters(table) && others.some((other) => other.source.bytes === source.bytes);
  const isOpen = isUnsure || isLookup || isStray || (source.list === PLAYERS && !named && !isAsked && isDoubted);
  return isOpen && source.options?.side === undefined ? { ...table, source: withOptions(source, { side: "" }) } : table;
}

/** A folder may have a table twice, as a sheet and as its export. One with a file to itself is kept, or else the first. */
function withCopiesMarked(tables: readonly Found[]): Found[] {
  const keyOf = ({ source, names = [], weight }: Found): string =>
    JSON.stringify([source.list, weight, names.toSorted()]);
  const isTab = ({ source }: Found): number => Number(source.options?.sheet !== undefined);
  const sound = tables.filter(
    ({ names = [], weight, doubt }) => doubt === undefined && weight >= SIGNS.named && names[1],
  );
  const kept = new Map(
    sound
      .toSorted((a, b) => isTab(a) - isTab(b))
      .toReversed()
      .map((table) => [keyOf(table), table]),
  );
  return tables.map((table) => {
    const first = kept.get(keyOf(table)) ?? table;
    const doubt = `Its rows have the names of those in ${quoted(first.title)}, though their numbers may differ.`;
    return first !== table && table.source.isFound ? { ...table, doubt, weight: SIGNS.none } : table;
  });
}

/** Tabs that no name tells apart may be versions of one table. Their workbook is left whole, so that reading it asks. */
function unjoined(tables: readonly Found[]): Source[] {
  return tables.flatMap(({ source }): Source[] => {
    const rivals = tables.filter((other) => other.source.bytes === source.bytes && other.source.list === source.list);
    if (rivals.length < 2 || !rivals.every(({ isUntold }) => isUntold)) return [source];
    const { sheet: _, ...options } = source.options ?? {};
    return source === rivals[0].source ? [{ ...source, options }] : [];
  });
}

/** A table of characters that calls some of them enemies is read twice, once for each side. No flag spells a filter so. */
function bySide(source: Source, game: GameDescription): Source[] {
  const [where, isOpen] = [source.options?.where, source.list === PLAYERS && listCalled(OPPONENTS, game)];
  const { key, words = [] } = (isOpen && !hasTeams(game) && foesIn(survey(source, PLAYERS, game))) || {};
  if (key === undefined || words[1].length === 0) return [key === undefined ? source : { ...source, list: OPPONENTS }];
  const side = (at: number): Source =>
    withOptions(source, { where: { ...where, [`${key} !=`]: words[at] }, side: undefined });
  return [side(0), { ...side(1), list: OPPONENTS, note: undefined }];
}

/** The same files are sorted for a party and then for a duel, and their records are parsed for the first alone. */
const gatheredOnce = cached((files: readonly SheetFile[]) => withRecordsGathered(files));

/** Whether a table is one of those that have been given a list, and so must not be read again. */
function isAmong({ source, isAsked }: Found, placed: readonly Source[], game: GameDescription): boolean {
  const [same, tab] = [placed.filter((each) => isSameFile(each, source)), source.options?.sheet];
  const tabOf = (each: Source): unknown => survey(each, String(each.list), game).reading.sheet?.tab;
  return !isAsked && same.some((each) => tab === undefined || tab === tabOf(each));
}

/**
 * `known` are the project's sources so far, and `placed` those that came with these files, each for a list of its own.
 * Of a whole game's files, those that it does not read are passed over.
 */
export function sorted(
  files: readonly SheetFile[],
  game: GameDescription,
  known: readonly Source[] = [],
  placed: readonly Source[] = [],
): Source[] {
  const isWhole = [...files, ...known].some(isRpgMaker);
  const whole = files.filter(({ name }) => isWhole && /\.js(?:on)?$/i.test(name));
  const gathered = gatheredOnce(isWhole ? files.filter((file) => !whole.includes(file)) : files);
  const tables = withCopiesMarked(
    gathered.flatMap((file) => tablesIn(file, game)).filter((table) => !isAmong(table, placed, game)),
  );
  const kept = chosen(tables);
  const left = tables
    .filter((table) => !kept.includes(table))
    .sort((a, b) => Number(!a.named) - Number(!b.named) || b.weight - a.weight);
  const isUnused = ({ bytes }: Source): boolean => !kept.some(({ source }) => source.bytes === bytes);
  const placeOf = ({ title, source, doubt }: Found): string =>
    isUnused(source) && !(doubt && source.options?.sheet)
      ? quoted(baseName(source))
      : quoted(source.options?.sheet ?? title) + (gathered[1] ? ` in ${baseName(source)}` : "");
  const note = groupedBy(left, ({ doubt }) => doubt || "")
    .map((alike) => {
      const [{ doubt, source }] = alike;
      const names = someOf([...new Set(alike.map(placeOf))]);
      return doubt
        ? `Left out ${names}, until you give it as the ${source.list}: ${doubt}`
        : `Left out ${names}, which may be neither fighters nor worn. To have one read, give it as the players, opponents or items.`;
    })
    .join(" ");
  const asked = hasTeams(game) ? kept : kept.map((table) => withSideAsked(table, kept, tables));
  const sources = unjoined(asked).map((source, at) => ({ ...source, ...(at === 0 && note && { note }) }));
  return [...whole.filter(({ name }) => isProjectFile(name)), ...sources.flatMap((source) => bySide(source, game))];
}

const isSound = ({ reading }: Sheet): boolean => reading.problems.length === 0;

/**
 * Whether skills say what they do. With no numbers or effects they may be passive traits. Without targets every one is
 * played as a blow, which is wrong once one of them heals or guards.
 */
function arePlayable(skills: Sheet): boolean {
  const { columns, sheet, body, headers } = skills.reading;
  const heals = body.some((row) => sheet?.rows[row].some((cell) => USED.test(textIn(cell))));
  const hasNumbers = headers.some((_, column) => column !== columns.id && holdsNumbers(cellsUnder(skills, column)));
  return ("effect" in columns || hasNumbers) && ("target" in columns || !heals);
}

/**
 * Whether some files hold a party: teams that name their members, or units that name their skills, with those rows
 * there. In sheets that were named, a few names may be slips and are asked about. Tables that were only found, in a
 * folder or in a document, must be a party without a fault, since a duel can do without most of them.
 */
export function holdsParty(files: readonly SheetFile[], party: GameDescription): boolean {
  if (files.some(isRpgMaker)) return true;
  const sources = sorted(files, party);
  const sheetsOf = (list: string, units?: string[]): Sheet[] =>
    sources.flatMap(({ options, ...source }) =>
      source.list === list ? survey({ ...source, options: { ...options, where: {}, units } }, list, party) : [],
    );
  const [units, skills] = [sheetsOf(UNITS), sheetsOf(SKILLS)];
  const names = keysIn(units.flatMap(({ reading }) => reading.entries));
  const met = (naming: Sheet[], list: string, named: Sheet[]): boolean[] => {
    // Any column may have the ids.
    const rows = named.flatMap(({ reading }) => reading.sources.map((row) => reading.sheet?.rows[row] ?? []));
    const cells = new Set(rows.flat().map((cell) => keyOf(textIn(cell))));
    const given = named.length > 0 ? naming.flatMap((sheet) => namesGiven(sheet, list)) : [];
    return given.map((name) => cells.has(keyOf(name)));
  };
  const teams = [PLAYERS, OPPONENTS].flatMap((list) => sheetsOf(list, names));
  const references = [...met(teams, UNITS, units), ...met(units, SKILLS, skills)];
  const share = references.filter(Boolean).length / references.length;
  const found = [...teams, ...skills, ...sheetsOf("statuses")].filter(
    ({ isFound, options, reading }) => isFound || (options.sheet !== undefined && reading.sheet?.hasRecords),
  );
  if (found.length === 0) return share >= 0.5;
  const taught = keysIn(skills.flatMap(({ reading }) => reading.entries.map(({ id, name }) => ({ name: id ?? name }))));
  return share === 1 && new Set(taught).size === taught.length && found.every(isSound) && skills.every(arePlayable);
}
