import { UNITS } from "../../domain/core/ledger.ts";
import { ITEMS, isEntrants, listsOf, OPPONENTS, PLAYERS } from "../../domain/core/lists.ts";
import type { GameDescription } from "../../domain/description.ts";
import { baseName } from "../rpg-maker/files.ts";
import { holdsNumbers } from "../sheets/cells.ts";
import { DATA_FILE } from "../sheets/folder.ts";
import { kindOf } from "../sheets/kind.ts";
import { type Source as Sheet, withOptions } from "../sheets/lists.ts";
import { TOP_LEVEL } from "../sheets/records.ts";
import { isWorn } from "../sheets/slots.ts";
import { cellsUnder, filledUnder, survey } from "../sheets/survey.ts";
import type { Cell, SheetFile } from "../sheets/types.ts";
import { isAside, isUnworn, listNamed, textIn, wordsOf } from "../sheets/vocabulary.ts";
import { countsSlots, lookAt } from "../starter/looks.ts";
import { HINTS, NO_COMBAT } from "../starter/questions.ts";
import { rolesIn } from "../starter/roles.ts";
import { isListed } from "../starter/stats.ts";
import { hasTeams, partyListOf } from "./party-sorting.ts";
import type { Source } from "./types.ts";

export function listCalled(name: string, { fields }: GameDescription): string | undefined {
  const named = listNamed(name, fields);
  return listsOf(fields).find((list) => list.name === named)?.name;
}

/** The list that the name of a file, or of its tab, says that it holds. */
export function listByName(file: SheetFile, game: GameDescription): string | undefined {
  return listCalled(file.options?.sheet?.split(".").at(-1) ?? "", game) ?? listCalled(baseName(file), game);
}

/** How plainly a table is about fights. Each step has more signs than the one before. */
export const SIGNS = { none: 0, numbers: 1, stats: 2, named: 3, ownName: 4, plain: 5, namedFighters: 6 } as const;

export interface Found {
  readonly source: Source & { readonly list: string };
  readonly title: string;
  /** The list that its name tells. A party has heroes and monsters in one list, and needs both. */
  readonly named?: string;
  /** One of the `SIGNS`. */
  readonly weight: number;
  /** One that was asked for is read whatever it holds. */
  readonly isAsked: boolean;
  /** A workbook's tab whose own name tells neither a list nor a slot. */
  readonly isUntold?: boolean;
  /** Neither its name nor its columns show that it belongs in its list. */
  readonly isUnsure?: boolean;
  /** No column suggests hit points or a blow. */
  readonly isBare?: boolean;
  /** Why it is left out where there are fighters without it. "" where its columns say nothing of fights. */
  readonly doubt?: string;
  /** Those of its rows that are more than numbers, which another version of the table would have too. */
  readonly names?: readonly string[];
}

/** Tables of what is cast, met or won, which may have a fighter's stats but are neither fighters nor worn. */
const OTHER_THINGS =
  /^(?:skill|spell|abilit|attack|move|action|effect|buff|status|projectile|bullet|wave|level|drop|spawn|upgrade|config|setting|template|schema|recipe|building|structure|terrain|tile)/;

/** As in "enemy_config". */
const UNTELLING =
  /^(?:data|\d+|table|list|stats|resource|config|settings?|templates?|def(?:inition)?s|values|params|attributes|properties|details|specs|sheets|(?:arche)?types|species)$/;

/** Things that are used or carried as often as worn, so that only their slots can tell. */
const BELONGINGS = /^(?:ite[mn]s?|loot|cards?|relics|objeto?s)$/;

/** What a table's file and tab are called. */
function namingOf(file: SheetFile, game: GameDescription) {
  const tab = file.options?.sheet ?? "";
  const title = tab === TOP_LEVEL || /^(?:data)?$/.test(tab) ? baseName(file) : tab;
  const words = wordsOf(title.replace(DATA_FILE, ""));
  const last = words.findLast((word) => !UNTELLING.test(word)) ?? words[0] ?? "";
  const isWornWord = (word: string): boolean => game.fields.slots !== undefined && isWorn(word, kindOf(game, ITEMS));
  const isSlot = isWornWord(tab.split(/[./]/).at(-1) ?? "");
  // These are bystanders as often as enemies, so they come last, and only where their side can be asked.
  const areNpcs = words.some((word) => /^npcs?$/.test(word));
  const isOther =
    (areNpcs && hasTeams(game)) ||
    /(?:loot|drop).?table/i.test(title) ||
    words.some(isAside) ||
    ((OTHER_THINGS.test(last) || isUnworn(words.join(" ")) || isUnworn(last)) && !listCalled(last, game));
  // A file of "weapon bonuses" may hold no weapons, and one of "monster affixes" no monsters.
  const isAbout = /[^s]s$/.test(last) && words.some((word) => !/s$/.test(word) && listNamed(word));
  return {
    tab,
    title,
    words,
    last,
    isWornWord,
    list: listByName(file, game) ?? (isSlot ? ITEMS : listCalled(file.name, game)),
    isOwnName: isSlot || listCalled(tab, game) !== undefined,
    isVague: areNpcs || (isAbout && !listNamed(last) && !isWornWord(last)),
    mostWeight: isOther ? SIGNS.numbers : areNpcs ? SIGNS.named : SIGNS.namedFighters,
    mayBeUsed: BELONGINGS.test(words.findLast((word) => listNamed(word)) ?? "") && !words.some(isWornWord),
    // No hero wears the "enemy weapons".
    isOthersGear: words.some((word) => listNamed(word) === OPPONENTS || /^(?:pet|mount)$/.test(word)),
  };
}

/** What a table's columns of numbers are, taken as those of fighters or of gear. Unless it `isTrusted`, zeros are none. */
function statsIn(look: Sheet, areFighters: boolean, isTrusted = true) {
  const { headers } = look.reading;
  // Records inherit fields that they have no use for, as a seed does an attack of 0.
  const counts = (cells: readonly Cell[]): boolean =>
    holdsNumbers(cells.slice(0, 200)) && (isTrusted || /[1-9]/.test(cells.join()));
  const numeric = headers.filter((_, column) => counts(cellsUnder(look, column)));
  const [roles, hp] = [rolesIn(numeric, areFighters), headers.indexOf(numeric[rolesIn(numeric, true).indexOf("hp")])];
  const lives = cellsUnder(look, hp).map(textIn);
  // Levels and places alone make a table of spawns, whatever it is called.
  const isStat = (header: string): boolean => !NO_COMBAT.test(wordsOf(header).join(" ")) && !/\.\d/.test(header);
  return {
    count: numeric.length,
    hasRoles: roles.some(Boolean),
    hasStats: numeric.some((header, at) => !areFighters || roles[at] || isStat(header)),
    hasLife: hp >= 0,
    mayLive: hp >= 0 || numeric.some((header) => HINTS.hp.test(header) && !isListed(header)),
    allLive: lives.every((text) => /^[^-]*\d/.test(text)) && /[1-9]/.test(lives.join()),
    strikes: roles.some((role) => role && role !== "hp") || numeric.some((header) => HINTS.damage.test(header)),
  };
}

export function found(file: SheetFile, game: GameDescription, isAsked: boolean): Found {
  const { tab, title, words, isWornWord, ...naming } = namingOf(file, game);
  const [ofParty, hasItems] = [partyListOf(file, game), game.fields.lists?.[ITEMS] !== undefined];
  if (ofParty) return { source: { ...file, list: ofParty }, title, isAsked, weight: SIGNS.namedFighters };

  const look = survey(withOptions(file, { where: {}, column: {} }), hasItems ? ITEMS : PLAYERS, game);
  const [{ headers, columns, sheet }, asFighters] = [look.reading, statsIn(look, true)];
  // "Units" are fighters of no particular side.
  const areUnits = /^units?$/.test(naming.last) && asFighters.mayLive;
  const { hasLife } = asFighters;
  const named = naming.list ?? (!hasLife && isWornWord(naming.last) ? ITEMS : undefined);
  const isSlotted = /slot/i.test(headers[columns.slot] ?? "") && !areUnits && !countsSlots(look);
  const [byWords] = [sheet?.tab ?? "", ...headers.slice(0, 2)].flatMap((text) => listCalled(text, game) ?? []);
  const list =
    named ?? (!hasItems ? PLAYERS : isSlotted ? ITEMS : (byWords ?? (hasLife || areUnits ? PLAYERS : ITEMS)));
  const isFighters = isEntrants(list) || list === UNITS;
  const source = { ...file, list: isFighters && hasTeams(game) ? UNITS : list };
  const { strikes, ...stats } = isFighters ? asFighters : statsIn(look, false, words.some(isWornWord));

  // An upgrade or a meal has hit points too, so a table of no name must have them in every row, and more.
  const isAlive = named || areUnits ? stats.mayLive : strikes && stats.allLive;
  // One code for every row is no slot.
  const kinds = "slot" in columns ? [...new Set(filledUnder(look, columns.slot))] : [];
  const isGear =
    kinds.length > 1 || [...kinds, naming.last].some(isWornWord)
      ? strikes || stats.hasLife
      : strikes && !naming.mayBeUsed;
  const fights = isFighters ? isAlive : isGear && !naming.isOthersGear;

  // A list inside an entry, such as its loot, needs stats as well as a name.
  // A file that cannot be opened is still read if its name tells, so that the cause is heard.
  const isNamed = named && (sheet ? stats.hasStats && !tab.includes(".") : !tab && listByName(file, game));
  // A workbook's other tabs are often old copies.
  const isUntold = sheet?.format === "xlsx" && tab !== "" && !naming.isOwnName;
  const isPlain = isFighters ? hasLife : (named !== undefined || isSlotted) && (strikes || stats.hasLife);
  const signs = [
    true,
    stats.count > 0,
    stats.hasRoles,
    isNamed || (isFighters && isAlive),
    isNamed && naming.isOwnName,
    isPlain && (named || !isUntold),
    isPlain && named && isFighters,
  ];
  const weight = signs.slice(0, naming.mostWeight + 1).findLastIndex(Boolean);

  const question = !isFighters && fights && file.isFound && weight >= SIGNS.named && lookAt(source, game).questions[0];
  const cause = sheet ? question : named && !tab && look.reading.problems[0];
  const doubt = cause ? cause.detail : fights ? undefined : "";
  const isUntoldGear = list === ITEMS && !named && !byWords && !isSlotted && ![...kinds, ...words].some(isWornWord);
  const isEmpty = list === ITEMS && !named && strikes && look.reading.body.length === 0 && "slot" in columns;
  const isUnsure = isEmpty || (isUntoldGear && (strikes || stats.count > 1)) || (file.isFound && naming.isVague);
  const names = filledUnder(look, columns.name).filter((name) => /\p{L}/u.test(name));
  return {
    source,
    title,
    named,
    isAsked,
    isUntold,
    isUnsure,
    isBare: !strikes && !stats.mayLive,
    weight,
    names,
    doubt,
  };
}
