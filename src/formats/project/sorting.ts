/** Sorts files into a game's lists, going by their names, their tabs and their columns. */
import { SKILLS, UNITS } from "../../domain/core/ledger.ts";
import { ITEMS, isEntrants, listsOf, OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import { quoted } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import { groupedBy } from "../../domain/lab/traits.ts";
import { baseName, isProjectFile, isRpgMaker } from "../rpg-maker/files.ts";
import { holdsNumbers } from "../sheets/cells.ts";
import { DATA_FILE, withRecordsGathered } from "../sheets/folder.ts";
import { kindOf } from "../sheets/kind.ts";
import { keysIn, type Source as Sheet, withOptions } from "../sheets/lists.ts";
import { tabsIn } from "../sheets/open.ts";
import { someOf } from "../sheets/problems.ts";
import { TOP_LEVEL } from "../sheets/records.ts";
import { isWorn } from "../sheets/slots.ts";
import { cellsUnder, filledUnder, namesGiven, survey } from "../sheets/survey.ts";
import type { SheetFile } from "../sheets/types.ts";
import { isUnworn, keyOf, listNamed, textIn, wordsOf } from "../sheets/vocabulary.ts";
import { foesIn, lookAt, USED } from "../starter/looks.ts";
import { HINTS, NO_COMBAT } from "../starter/questions.ts";
import { rolesIn } from "../starter/roles.ts";
import { isListed } from "../starter/stats.ts";
import { hasTeams, partyListOf } from "./party-sorting.ts";
import type { Source } from "./types.ts";

function listCalled(name: string, { fields }: GameDescription): string | undefined {
  const named = listNamed(name, fields);
  return listsOf(fields).find((list) => list.name === named)?.name;
}

/** The list that the name of a file, or of its tab, says that it holds. */
export function listByName(file: SheetFile, game: GameDescription): string | undefined {
  return listCalled(file.options?.sheet?.split(".").at(-1) ?? "", game) ?? listCalled(baseName(file), game);
}

/** How plainly a table is about fights. Each step has more signs than the one before. */
const SIGNS = { none: 0, numbers: 1, stats: 2, named: 3, ownName: 4, plain: 5, namedFighters: 6 } as const;

interface Found {
  readonly source: Source & { readonly list: string };
  readonly title: string;
  /** The list that its name tells. A party has heroes and monsters in one list, and needs both. */
  readonly named?: string;
  readonly weight: (typeof SIGNS)[keyof typeof SIGNS];
  /** One that was asked for is read whatever it holds. */
  readonly isAsked: boolean;
  /** A workbook's tab whose own name tells neither a list nor a slot. */
  readonly isUntold?: boolean;
  /** Neither its name nor its columns show that it belongs in its list. */
  readonly isUnsure?: boolean;
  /** Why it is left out where there are fighters without it. "" where its columns say nothing of fights. */
  readonly doubt?: string;
  /** Those of its rows that are more than numbers, which another version of the table would have too. */
  readonly names?: readonly string[];
}

/** Tables of what is cast, met or won, which may have a fighter's stats but are neither fighters nor worn. */
const OTHER_THINGS =
  /^(?:skill|spell|abilit|attack|move|action|effect|buff|status|projectile|bullet|wave|level|drop|spawn|upgrade|config|setting|template|schema|recipe|building|structure|terrain|tile)/;

/** Another version of a table. */
const ASIDE = /^(?:unused|old|backup|bak|copy|saves?|debug)$/;

/** As in "enemy_config". */
const UNTELLING =
  /^(?:data|\d+|table|list|stats|resource|config|settings?|templates?|def(?:inition)?s|values|params|attributes|properties|details|specs|sheets|(?:arche)?types|species)$/;

/** Things that are used or carried as often as worn, so that only their slots can tell. */
const BELONGINGS = /^(?:ite[mn]s?|loot|cards?|relics|objeto?s)$/;

function found(file: SheetFile, game: GameDescription, isAsked: boolean): Found {
  const [tab, hasItems] = [file.options?.sheet ?? "", game.fields.lists?.[ITEMS] !== undefined];
  const title = tab === TOP_LEVEL || /^(?:data)?$/.test(tab) ? baseName(file) : tab;
  const ofParty = partyListOf(file, game);
  if (ofParty) return { source: { ...file, list: ofParty }, title, isAsked, weight: SIGNS.namedFighters };

  const look = survey(withOptions(file, { where: {}, column: {} }), hasItems ? ITEMS : PLAYERS, game);
  const { headers, columns, sheet } = look.reading;
  const numeric = headers.filter((_, column) => holdsNumbers(cellsUnder(look, column).slice(0, 200)));
  const hp = headers.indexOf(numeric[rolesIn(numeric, true).indexOf("hp")]);
  const words = wordsOf(title.replace(DATA_FILE, ""));
  const last = words.findLast((word) => !UNTELLING.test(word)) ?? words[0] ?? "";
  const isSlot = game.fields.slots !== undefined && isWorn(tab.split(/[./]/).at(-1) ?? "", kindOf(game, ITEMS));
  const isSlotted = /slot/i.test(headers[columns.slot] ?? "");
  const isWornWord = (word: string): boolean => game.fields.slots !== undefined && isWorn(word, look.kind);
  const named =
    listByName(file, game) ??
    (isSlot ? ITEMS : listCalled(file.name, game)) ??
    (hp < 0 && isWornWord(last) ? ITEMS : undefined);
  const [byWords] = [sheet?.tab ?? "", ...headers.slice(0, 2)].flatMap((text) => listCalled(text, game) ?? []);
  const list = named ?? (!hasItems ? PLAYERS : isSlotted ? ITEMS : (byWords ?? (hp < 0 ? ITEMS : PLAYERS)));
  const isFighters = isEntrants(list) || list === UNITS;
  const source = { ...file, list: isFighters && hasTeams(game) ? UNITS : list };

  const roles = rolesIn(numeric, isFighters);
  const strikes = roles.some((role) => role && role !== "hp") || numeric.some((header) => HINTS.damage.test(header));
  const mayLive = hp >= 0 || numeric.some((header) => HINTS.hp.test(header) && !isListed(header));
  // An upgrade or a meal has hit points too, so a table of no name must have them in every row, and more.
  const isAlive = named ? mayLive : strikes && filledUnder(look, hp).length === cellsUnder(look, hp).length;
  const mayBeUsed = BELONGINGS.test(words.findLast((word) => listNamed(word)) ?? "") && !isWornWord(words.at(-2) ?? "");
  // One code for every row is no slot.
  const kinds = "slot" in columns ? [...new Set(filledUnder(look, columns.slot))] : [];
  const isGear = kinds.length > 1 || kinds.some(isWornWord) ? strikes || hp >= 0 : strikes && !mayBeUsed;
  // No hero wears the "enemy weapons".
  const fights = isFighters ? isAlive : isGear && !words.some((word) => listNamed(word) === OPPONENTS);

  // These are bystanders as often as enemies, so they come last, and only where their side can be asked.
  const areNpcs = words.some((word) => /^npcs?$/.test(word));
  const isOther =
    (areNpcs && hasTeams(game)) ||
    /(?:loot|drop).?table/i.test(title) ||
    words.some((word) => ASIDE.test(word)) ||
    ((OTHER_THINGS.test(last) || isUnworn(last)) && !listCalled(last, game));
  // Levels and weights alone make a table of spawns, whatever it is called.
  const hasStats = numeric.some((header, at) => !isFighters || roles[at] || !NO_COMBAT.test(wordsOf(header).join(" ")));
  // A list inside an entry, such as its loot, needs stats as well as a name.
  // A file that cannot be opened is still read if its name tells, so that the cause is heard.
  const isNamed = named && (sheet ? hasStats && !tab.includes(".") : !tab && listByName(file, game));
  const isOwnName = isSlot || listCalled(tab, game) !== undefined;
  // A workbook's other tabs are often old copies.
  const isUntold = sheet?.format === "xlsx" && tab !== "" && !isOwnName;
  const isPlain = isFighters ? hp >= 0 : (named !== undefined || isSlotted) && (strikes || hp >= 0);
  const signs = [
    roles.some(Boolean),
    isNamed || (isFighters && isAlive),
    isNamed && isOwnName,
    isPlain && (named || !isUntold),
    isPlain && named && isFighters,
  ];
  const weight = [true, numeric.length > 0, ...signs.slice(0, isOther ? 0 : areNpcs ? 2 : undefined)].findLastIndex(
    Boolean,
  ) as Found["weight"];
  const question = !isFighters && fights && file.isFound && weight >= SIGNS.named && lookAt(source, game).questions[0];
  const cause = sheet ? question : named && !tab && look.reading.problems[0];
  const doubt = cause ? cause.detail : fights ? undefined : "";
  const names = filledUnder(look, columns.name).filter((name) => /\p{L}/u.test(name));
  const mayFight =
    list === ITEMS &&
    (strikes || (!file.isFound && numeric.length > 1)) &&
    !named &&
    !byWords &&
    !isSlotted &&
    ![...kinds, ...words].some(isWornWord);
  // A file of "weapon bonuses" may hold no weapons, and one of "monster affixes" no monsters.
  const isAbout = /[^s]s$/.test(last) && words.some((word) => !/s$/.test(word) && listNamed(word));
  const isUnsure = mayFight || (file.isFound && (areNpcs || (isAbout && !listNamed(last) && !isWornWord(last))));
  return { source, title, named, isAsked, isUntold, isUnsure, weight, names, doubt };
}

function tablesIn(file: SheetFile, game: GameDescription): Found[] {
  const tabs = file.options?.sheet === undefined ? tabsIn(file.bytes, file.options?.encoding) : [];
  if (tabs.length < 2) return [found(file, game, !file.isFound)];
  // The lists inside a table's entries are no tables of their own.
  const outer = tabs.filter(
    (tab) => listCalled(tab.split(".").at(-1) ?? "", game) || !tabs.some((other) => tab.startsWith(`${other}.`)),
  );
  return outer.map((sheet) => found(withOptions(file, { sheet }), game, false));
}

const isOfFighters = ({ source: { list } }: Found): boolean => isEntrants(list) || list === UNITS;

/** Of the tables that nobody named, each list takes its plainest. A file that was named gives at least one. */
function chosen(all: readonly Found[]): Found[] {
  const sound = all.filter(({ doubt, isAsked }) => doubt === undefined || isAsked);
  const hasFighters = (some: readonly Found[]): boolean =>
    some.some((table) => isOfFighters(table) && table.weight >= SIGNS.named);
  // Doubtful tables are read only for want of fighters, and gear among them only for want of any.
  const doubtful = hasFighters(all) ? all.filter((table) => isOfFighters(table) || sound.includes(table)) : all;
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
  const isOpen = isUnsure || (source.list === PLAYERS && !named && !isAsked && isDoubted);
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

/** `known` are the project's sources so far. Of a whole game's files, those that it does not read are passed over. */
export function sorted(files: readonly SheetFile[], game: GameDescription, known: readonly Source[] = []): Source[] {
  const isWhole = [...files, ...known].some(isRpgMaker);
  const whole = files.filter(({ name }) => isWhole && /\.js(?:on)?$/i.test(name));
  const gathered = withRecordsGathered(files.filter((file) => !whole.includes(file)));
  const tables = withCopiesMarked(gathered.flatMap((file) => tablesIn(file, game)));
  const kept = chosen(tables);
  const left = tables.filter((table) => !kept.includes(table)).sort((a, b) => b.weight - a.weight);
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
