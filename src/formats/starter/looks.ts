/** A first look at each sheet of a start: which column has its names and its slots, and which of its rows play. */
import { UNITS } from "../../domain/core/ledger.ts";
import { ITEMS, isEntrants } from "../../domain/core/lists.ts";
import { quoted } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import type { Source } from "../project/types.ts";
import { COMMENT, filtersOf } from "../sheets/body.ts";
import { columnType, valuesOf } from "../sheets/cells.ts";
import { columnNamed, labelsOf, OF_ANOTHER } from "../sheets/columns.ts";
import { ownAnswers, type Source as Sheet, sourceName, withOptions } from "../sheets/lists.ts";
import { someOf } from "../sheets/problems.ts";
import { KEY_HEADER } from "../sheets/records.ts";
import { areSlotWords, isWorn } from "../sheets/slots.ts";
import { cellsUnder, filledUnder, survey } from "../sheets/survey.ts";
import type { Entry, SheetProblem } from "../sheets/types.ts";
import { isUnworn, keyOf, listNamed, slotKey, textIn, wordsOf } from "../sheets/vocabulary.ts";
import { type Role, rolesIn } from "./roles.ts";
import { BOOKKEEPING, type Stat } from "./stats.ts";

export type Listed = Source & { readonly list: string };

/** A sheet whose names and slots are read, as far as they are plain. */
export interface Look {
  /** With the designer's own answers alone. */
  readonly source: Listed;
  readonly sheet: Sheet;
  readonly isFighters: boolean;
  /** About its names and its slots. */
  readonly questions: readonly SheetProblem[];
  readonly notes: readonly string[];
  /** The column of each stat, once those are found. */
  taken: Map<Stat, string>;
}

export const asking = (field: string, detail: string, values: readonly string[]): SheetProblem => ({
  detail,
  choice: { option: "column", field, values, likely: true },
});

/** Whether every word that says what the sheet holds is of this kind. */
export function holdsOnly(sheet: Sheet, kind: RegExp): boolean {
  const words = wordsOf(sourceName(sheet)).filter((word) => listNamed(word) && !/^items?$/.test(word));
  return words.length > 0 && words.every((word) => kind.test(slotKey(word)));
}

/** Where more of a column's names than this are blank, another column may be the one that has them. */
const MAX_UNNAMED = 0.2;

/** A few words, and no path, sentence or lone letter. */
const SHORT = /^(?=.{2,40}$)[^\s/:.。]+(?: [^\s/:.]+){0,3}$/;

/** The sheet with every row that is no comment, though it may be no entry as the sheet is read so far. */
function unsifted(sheet: Sheet): Sheet {
  const { header, sheet: table } = sheet.reading;
  const body = (table?.rows ?? []).flatMap((cells, row) =>
    row > (header ?? 0) && !COMMENT.test(textIn(cells[0])) ? row : [],
  );
  return { ...sheet, reading: { ...sheet.reading, body } };
}

const isNames = (header: string): boolean => /name$|^(?:ref|key|slug)$/i.test(header) && !OF_ANOTHER.test(header);

/** The column of the names, where the reader has found none. Or else the question which it is. */
function namesOf(sheet: Sheet, isGear: boolean): string | SheetProblem | undefined {
  const { headers, columns } = sheet.reading;
  const labels = labelsOf(headers);
  const telling = [...labels.keys()].filter((column) => !BOOKKEEPING.test(wordsOf(headers[column]).join(" ")));
  const isText = (column: number): boolean => columnType(cellsUnder(sheet, column)) === "text";
  const texts = telling.filter(isText);
  // Without their names, rows are no entries, so all are counted.
  const whole = unsifted(sheet);
  const filled = (column: number): string[] => filledUnder(whole, column);
  const variety = (column: number): number => new Set(filled(column)).size;
  const mayName = (column: number): boolean =>
    !OF_ANOTHER.test(headers[column]) &&
    !/desc|slot|type|kind|class/i.test(headers[column]) &&
    filled(column).join() !== filled(columns.name).join() &&
    variety(column) === filled(columns.name).length &&
    filled(column).every((text) => SHORT.test(text));
  if (columns.name !== undefined) {
    // Numbered ids name the rows only where no words tell them apart.
    const isNumbered = !telling.includes(columns.name) && columnType(cellsUnder(sheet, columns.name)) === "number";
    if (isNumbered && texts[0] === telling[0] && variety(texts[0]) === filled(columns.name).length)
      return labels[texts[0]];
    const named = filled(columns.name).length;
    const full = [...texts, ...[columns.id ?? headers.indexOf("id")].filter(isText)]
      .filter((column) => filled(column).length * (1 - MAX_UNNAMED) > named && variety(column) > 2)
      .sort((a, b) => variety(b) - variety(a));
    // A record's key stands for its name only where no field such as "job_name" gives one.
    const isOwn = (column: number): boolean => isNames(headers[column]) && variety(column) === variety(0);
    const own = columns.name === 0 ? labels[texts.find(isOwn) ?? -1] : undefined;
    if (headers[0] === KEY_HEADER) return named === 0 ? KEY_HEADER : own;
    // Neither an id nor a word that many rows share, as a side is, comes before a column that tells them all apart.
    const isWeak =
      keyOf(headers[columns.name]) === "id" || (!isNames(headers[columns.name]) && variety(columns.name) * 2 < named);
    const rivals = texts
      .filter((column) => column !== columns.name)
      .filter((column, at) => isWeak && at === 0 && mayName(column));
    const offered = [...rivals, columns.name].map((column) => labels[column]);
    if (full.length === 0)
      return rivals.length > 0 ? asking("name", "No header says which column has the names.", offered) : undefined;
    const detail = `Which column has the names? ${quoted(labels[columns.name])} has only ${named} of ${filled(full[0]).length}.`;
    const values = [...full, columns.name].map((column) => labels[column]);
    return asking("name", detail, values);
  }
  const [first] = telling;
  const leading = filledUnder(sheet, first);
  const isNumbering = texts.length === 0 && isGear && !rolesIn(headers)[first];
  const isKey = new Set(leading).size === leading.length && (texts[0] === first || isNumbering);
  // Of several, the rows' own names repeat least.
  const [name = isKey ? first : -1] = texts
    .filter((column) => isNames(headers[column]))
    .sort((a, b) => variety(b) - variety(a));
  if (name >= 0 || texts.length === 0) return labels[name] ?? (isGear ? undefined : "");
  const values = [...texts.map((column) => labels[column]), ...(isGear ? [] : [""])];
  return asking("name", "No header says which column has the names.", values);
}

/** Numbers under "Slots" say how many a row has or takes, and not which. */
export function countsSlots(sheet: Sheet): boolean {
  const { headers, columns } = sheet.reading;
  return /slots$/i.test(headers[columns.slot] ?? "") && columnType(cellsUnder(sheet, columns.slot)) === "number";
}

/** The column of the slots, where their cells show it, or "" for a sheet that is all one slot. */
function slotsOf(sheet: Sheet): string | undefined {
  const { problems, headers, columns } = sheet.reading;
  const holdsSlots = (column: number | string): boolean =>
    typeof column === "number" && areSlotWords(filledUnder(sheet, column), sheet.kind);
  const slot = problems
    .flatMap(({ choice }) => (choice?.option === "column" && choice.field === "slot" ? choice.values : []))
    .find((label) => label !== "" && holdsSlots(columnNamed(headers, label)));
  function namesPlaces(column: number): boolean {
    const cells = cellsUnder(sheet, column).map(textIn);
    const kinds = [...new Set(cells)];
    // Names such as "Iron ring" do not repeat.
    const worn = kinds.filter((kind) => wordsOf(kind).length === 1 && isWorn(kind, sheet.kind));
    return kinds.length < cells.length && worn.length > 1 && worn.length * 2 > kinds.length;
  }
  // One code in every row says less than the table's name does.
  const isOneCode = (column: number): boolean => /^[\d.]+$/.test([...new Set(filledUnder(sheet, column))].join());
  // A "Type" that is the same in every row only says that they are gear, and "slots" that are all blank are for gems.
  const isOneKind = columns.slot !== undefined && new Set(filledUnder(sheet, columns.slot)).size < 2;
  const isCount = countsSlots(sheet);
  const places = isOneKind || isCount ? headers.find((_, column) => namesPlaces(column)) : undefined;
  const finer =
    places ??
    headers.find(
      (header, column) => !holdsSlots(columns.slot) && /sub.?(?:type|category)$/i.test(header) && !isOneCode(column),
    );
  if (isCount) return holdsOnly(sheet, /^weapon$/) ? "" : (finer ?? "");
  if (!finer && isOneCode(columns.slot)) return "";
  if (isOneKind && finer && !holdsOnly(sheet, /^weapon$/)) return finer;
  const region =
    columns.slot === undefined && holdsOnly(sheet, /^armou?r$/) && headers.find((_, at) => namesPlaces(at));
  if (region) return region;
  // In a sheet of weapons, "Type" tells swords from axes, and in one of armour light from heavy. Nobody has one of each.
  // Where it mostly says "Weapon", though, the other rows are none.
  const types = filledUnder(sheet, columns.slot);
  const saysWeapon = types.filter((type) => slotKey(type) === "weapon").length * 2 > types.length;
  const isOneSlot =
    (holdsOnly(sheet, /^weapon$/) && !saysWeapon) ||
    (holdsOnly(sheet, /^armou?r$/) && !slot && !holdsSlots(columns.slot) && !namesPlaces(columns.slot));
  return isOneSlot && !/slot/i.test(headers[columns.slot] ?? "") ? "" : slot;
}

/** Rows with no slot are left out, which is in doubt where they are most, or where another column says they are worn. */
function blankSlotQuestions(sheet: Sheet): SheetProblem[] {
  const [{ headers, columns }, labels] = [sheet.reading, labelsOf(sheet.reading.headers)];
  const whole = unsifted(sheet);
  const all = (column: number): string[] => cellsUnder(whole, column).map(textIn);
  const [key, slots] = [labels[columns.slot], all(columns.slot)];
  const saysWorn = (column: number): boolean =>
    /(?:type|kind|category)$/i.test(headers[column]) &&
    all(column).some((text, at) => slots[at] === "" && isWorn(text, sheet.kind));
  const others = labels.filter((_, column) => saysWorn(column));
  const isSparse = slots.filter(Boolean).length * 2 < slots.length && !/slot/i.test(key);
  const lost = others[0] ? `Rows that ${quoted(others[0])} calls gear` : "Most rows";
  const detail = `${quoted(key)}: Is this the slot? ${lost} have nothing there, and would be left out.`;
  return others[0] || isSparse ? [asking("slot", detail, [...others, key, ""])] : [];
}

export const USED = /^(?:heal|restor|reviv|cure|draw|block|buff)/i;

/** Among mere items or cards, the column that says what each does, if some do what no gear does. A potion's power is no blow's. */
function usesOf(sheet: Sheet): number | undefined {
  if (!/\b(?:item|card)s?\b/.test(wordsOf(sourceName(sheet)).join(" "))) return undefined;
  const says = sheet.reading.headers.map((header) =>
    /\b(?:effect|action|use)(?:type)?\b/.test(wordsOf(header).join(" ")),
  );
  return [...says.keys()].find((column) => says[column] && filledUnder(sheet, column).some((cell) => USED.test(cell)));
}

/** From this many rows on, a column of a few words may well sort them. */
const MIN_SORTED = 8;
const GRADES = /rarity|tier|grade|quality|rank|element|damage|material|class|source|effect|desc|icon|sprite/i;

/** Gear of all kinds may have its slots under a header of any language. */
function slotQuestions(sheet: Sheet): SheetProblem[] {
  const { unused, headers, body } = sheet.reading;
  const values = unused.flatMap(({ column, header, type }) => {
    const [cells, label] = [filledUnder(sheet, column), labelsOf(headers)[column]];
    const kinds = new Set(cells).size;
    const sorts = cells.length * 2 > body.length && kinds > 1 && kinds * 2 <= cells.length;
    return type === "text" && sorts && !GRADES.test(header) && !header.includes(".") ? label : [];
  });
  const detail = "No header says which column has the slots. With none, a fighter wears one of these items at a time.";
  return body.length >= MIN_SORTED && values.length > 0 ? [asking("slot", detail, [...values, ""])] : [];
}

/** With no column of kinds, names alone tell what no hero wears: an enemy's own weapon, or a potion among mixed items. */
function withoutUnworn(look: Look, isMixed: boolean, game: GameDescription): Look {
  const { sheet, source } = look;
  const { headers, columns, body } = sheet.reading;
  // A record's key or file may be in English where its name is not.
  const [names, keys] = [columns.name, headers.indexOf(KEY_HEADER)].map((each) => cellsUnder(sheet, each).map(textIn));
  const called = (tells: (words: string, at: number) => boolean): string[] =>
    names.filter((name, at) => [name, keys[at]].some((text) => tells(wordsOf(text).join(" "), at)));
  const stats = rolesIn(headers).flatMap((role, column) => (role ? [cellsUnder(sheet, column)] : []));
  // A key or a scroll with stats may be held.
  const isIdle = (at: number): boolean => !stats.some((cells) => /[1-9]/.test(textIn(cells[at])));
  const foes = called((words) => /^(?:enemy|npc) /.test(words));
  const used = called(
    (words, at) =>
      isMixed && isUnworn(words.replace(/ of .*| \d+$/, "")) && (/potion|elixir/.test(words) || isIdle(at)),
  );
  // A lone "Enemy slayer" is named for whom it slays.
  const [key, unworn] = [labelsOf(headers)[columns.name], [...(foes.length > 1 ? foes : []), ...used]];
  const isChosen = filtersOf(sheet.reading, source.options ?? {}).length > 0;
  if (isChosen || unworn.length === 0 || unworn.length >= body.length) return look;
  const kept = withOptions(source, { ...sheet.options, where: { [`${key} !=`]: unworn } });
  const note = `${sourceName(sheet)}: Going by their names, no hero wears ${someOf(unworn.map(quoted))}. To choose the rows, filter them (--where).`;
  return { ...look, sheet: survey(kept, source.list, game), notes: [note] };
}

export function lookAt(source: Listed, game: GameDescription): Look {
  const { list, options = {} } = source;
  const first = survey(source, list, game);
  const names = first.reading.sheet && options.column?.name === undefined ? namesOf(first, list === ITEMS) : undefined;
  const isFighters = list === UNITS || (isEntrants(list) && !first.kind.counted?.length);
  const look = { source, sheet: first, isFighters, questions: [], notes: [], taken: new Map() };
  if (typeof names === "object") return { ...look, questions: [names] };
  const slots = list === ITEMS ? slotsOf(first) : undefined;
  // A start needs no ids, unless they are the names or other rows refer to them.
  const { problems, columns: found } = first.reading;
  const areTwins = problems.some(
    ({ choice }) => choice?.option === "column" && choice.field === "id" && !choice.values[0],
  );
  const column = {
    ...(areTwins && (isFighters || list === ITEMS) && list !== UNITS && found.id !== found.name && { id: "" }),
    ...(names !== undefined && { name: names }),
    ...(slots !== undefined && { slot: slots }),
    ...options.column,
  };
  const sheet = survey(withOptions(source, { column }), list, game);

  // A "Type" has food and money beside the gear, and a code says nothing of which is which.
  const { headers, columns } = sheet.reading;
  const slot = columns.slot ?? (list === ITEMS ? usesOf(sheet) : undefined);
  if (list === ITEMS && slot === undefined) {
    const isMixed = !isWorn(String(sheet.reading.entries[0]?.slot), sheet.kind);
    const questions = isMixed && column.slot === undefined ? slotQuestions(sheet) : [];
    return withoutUnworn({ ...look, sheet, questions }, isMixed, game);
  }
  if (slot === undefined || filtersOf(sheet.reading, options).some((filter) => filter.column === slot))
    return { ...look, sheet };
  const [key, kinds] = [
    labelsOf(headers)[slot],
    [...new Set(filledUnder(sheet, slot))].filter((kind) => !isUnworn(kind)),
  ];
  const doubts = "slot" in columns && options.column?.slot === undefined ? blankSlotQuestions(sheet) : [];
  if (doubts.length > 0) return { ...look, sheet, questions: doubts };
  const worn = kinds
    .filter((kind) => isWorn(kind, sheet.kind) || (/slot/i.test(key) && /\p{L}/u.test(kind)))
    .filter((kind) => !wordsOf(kind).some((word) => word === "npc" || FOE.test(word)));
  if (kinds.length < 2 || worn.length === kinds.length) return { ...look, sheet };
  const [slotCells, nameCells] = [slot, columns.name].map((each) => cellsUnder(sheet, each).map(textIn));
  const examples = (kind: string): string[] => nameCells.filter((_, at) => slotCells[at] === kind).slice(0, 2);
  const others = kinds.filter((kind) => !worn.includes(kind));
  const shown = someOf(others.map((kind) => `${quoted(kind)} (${examples(kind).map(quoted).join(", ")})`));
  if (worn.length === 0) {
    const detail = `Which kinds of row are worn?${"slot" in columns ? " Each becomes a slot, unless no column is taken for those (--column slot=)." : ""} ${quoted(key)} has ${shown}.`;
    return { ...look, sheet, questions: [{ detail, choice: { option: "where", key, values: kinds } }] };
  }
  const kept = withOptions(source, { column, where: { ...options.where, [key]: worn } });
  const note = `${sourceName(sheet)}: Nobody wears ${shown}. To choose the kinds, filter by ${quoted(key)} (--where).`;
  return { ...look, sheet: survey(kept, list, game), notes: [note] };
}

/** An answer that names a header is for the sheets that have it, if any does. */
export function looksAt(sources: readonly Listed[], game: GameDescription): Look[] {
  const headers = sources.map(
    (source) => survey({ ...source, options: ownAnswers(source.options ?? {}, []) }, source.list, game).reading.headers,
  );
  return sources.map((source, at) =>
    lookAt({ ...source, options: ownAnswers(source.options ?? {}, headers[at], headers) }, game),
  );
}

/** The column of a sheet's hit points, with the amount in each of its rows. */
export function hitPointsOf({ sheet, taken }: Look): { label?: string; amounts: number[] } {
  const [, label] = [...taken].find(([{ role }]) => role === "hp") ?? [];
  const cells = label === undefined ? [] : cellsUnder(sheet, Number(columnNamed(sheet.reading.headers, label)));
  return { label, amounts: cells.map((cell) => valuesOf(textIn(cell))[0] ?? Number.NaN) };
}

/** The names of a side's rows with no hit points, which are placeholders or headings unless they are all like that. */
export function lifeless(look: Look): string[] {
  const [{ amounts }, names] = [hitPointsOf(look), cellsUnder(look.sheet, look.sheet.reading.columns.name)];
  const hasLife = isEntrants(look.source.list) && amounts.some((hp) => hp > 0);
  return hasLife ? names.flatMap((name, at) => (amounts[at] <= 0 ? quoted(textIn(name)) : [])) : [];
}

/** The source with a column, or none, for each of these stats. No hit points are made up where a column has them. */
export function answered(look: Look, stats: readonly string[]): Listed {
  const { source, sheet, taken, isFighters } = look;
  const own = sheet.reading.body.length > 0 ? stats.map((name) => [name, ""]) : [];
  const columns = [...own, ...Array.from(taken, ([{ name }, label]) => [name, label])];
  const column = { ...sheet.options.column, ...Object.fromEntries(columns) };
  const { label, amounts } = hitPointsOf(look);
  const none = [...new Set(amounts.filter((hp) => hp <= 0))].map(String);
  const where = { ...sheet.options.where, ...(lifeless(look)[0] && { [`${label} !=`]: none }) };
  return withOptions(source, { column, where, needs: isFighters ? ["hp"] : [] });
}

export const hasRole = ({ taken }: Look, roles: readonly Role[]): boolean =>
  [...taken.keys()].some(({ role }) => role !== undefined && roles.includes(role));

const FOE = /^(?:is)?(?:enem(?:y|ies|igos?)|(?:opponent|hostile|inimigo|foe|monster|mob)s?|(?:mini)?boss(?:es)?)$/u;
/** Whole headers only, since the type of a row's target or effect is not its own. */
const SIDE = /^(?:unit|character|entity|actor|stats)?(?:type|side|team|faction|kind|role|category|rank|group|class)$/;

/** The entries that a column such as "Side" or "Is enemy" calls enemies, and that column's words for them and for the rest. */
export function foesIn(sheet: Sheet): { key: string; foes: Entry[]; words: string[][] } | undefined {
  const { headers, entries, sources, sheet: table } = sheet.reading;
  const areHeroes = /hero|party|allies/i.test(sourceName(sheet));
  const found = labelsOf(headers).map((key, column) => {
    const [header, texts] = [keyOf(headers[column]), sources.map((row) => textIn(table?.rows[row][column]))];
    const kinds = [...new Set(cellsUnder(sheet, column).map(textIn))];
    // Among heroes or beasts, a boss is only a mighty one.
    const hasSides =
      !areHeroes &&
      [sourceName(sheet), ...kinds].some((text) => !/boss/i.test(text) && isEntrants(listNamed(text) ?? ""));
    const isFoe = (text: string): boolean =>
      (hasSides || !/boss/i.test(header + text)) &&
      (FOE.test(header) ? /^(?:true|yes|1)$/i.test(text) : SIDE.test(header) && FOE.test(keyOf(text)));
    const words = [true, false].map((side) => kinds.filter((text) => isFoe(text) === side));
    return { key, foes: entries.filter((_, at) => isFoe(texts[at])), words };
  });
  return found.sort((a, b) => b.foes.length - a.foes.length).find(({ foes }) => foes.length > 0);
}
