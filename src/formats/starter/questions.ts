/** What must be asked of a sheet before rules are guessed from it. A wrong guess at any of these would mislead. */
import { UNITS } from "../../domain/core/ledger.ts";
import { ITEMS, isEntrants, OPPONENTS } from "../../domain/core/lists.ts";
import { median } from "../../domain/core/statistics/median.ts";
import { firstFew, quoted } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import type { Source } from "../project/types.ts";
import { filtersOf } from "../sheets/body.ts";
import { columnType, isNumeric, valuesOf } from "../sheets/cells.ts";
import { columnNamed, labelsOf, OF_ANOTHER } from "../sheets/columns.ts";
import { ownAnswers, type Source as Sheet, sourceName, withOptions } from "../sheets/lists.ts";
import { someOf } from "../sheets/problems.ts";
import { KEY_HEADER } from "../sheets/records.ts";
import { areSlotWords, isWorn } from "../sheets/slots.ts";
import { cellsUnder, filledUnder, survey } from "../sheets/survey.ts";
import type { Entry, SheetProblem } from "../sheets/types.ts";
import { isUnworn, keyOf, listNamed, slotKey, textIn, wordsOf } from "../sheets/vocabulary.ts";
import { isShare } from "./formula.ts";
import { BOOKKEEPING, isPace, type Role, rolesIn, type Stat } from "./stats.ts";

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

const asking = (field: string, detail: string, values: readonly string[]): SheetProblem => ({
  detail,
  choice: { option: "column", field, values, likely: true },
});

/** Whether every word that says what the sheet holds is of this kind. */
function holdsOnly(sheet: Sheet, kind: RegExp): boolean {
  const words = wordsOf(sourceName(sheet)).filter((word) => listNamed(word) && !/^items?$/.test(word));
  return words.length > 0 && words.every((word) => kind.test(slotKey(word)));
}

/** Where more of a column's names than this are blank, another column may be the one that has them. */
const MAX_UNNAMED = 0.2;

/** The column of the names, where the reader has found none. Or else the question which it is. */
function namesOf(sheet: Sheet, isGear: boolean): string | SheetProblem | undefined {
  const { headers, columns } = sheet.reading;
  const labels = labelsOf(headers);
  const telling = [...labels.keys()].filter((column) => !BOOKKEEPING.test(wordsOf(headers[column]).join(" ")));
  const texts = telling.filter((column) => columnType(cellsUnder(sheet, column)) === "text");
  // Without their names, rows are no entries, so all are counted.
  const filled = (column: number): string[] =>
    filledUnder({ ...sheet, reading: { ...sheet.reading, body: [] } }, column);
  if (columns.name !== undefined) {
    const named = filled(columns.name).length;
    const full = texts.filter((column) => new Set(filled(column)).size * (1 - MAX_UNNAMED) > named);
    if (headers[0] === KEY_HEADER || full.length === 0) return undefined;
    const detail = `Which column has the names? ${quoted(labels[columns.name])} has only ${named} of ${filled(full[0]).length}.`;
    const values = [...full, columns.name].map((column) => labels[column]);
    return asking("name", detail, values);
  }
  const [first] = telling;
  const leading = filledUnder(sheet, first);
  const isKey = new Set(leading).size === leading.length && (texts[0] === first || (texts.length === 0 && isGear));
  const isNames = (header: string): boolean => /name$|^(?:ref|key|slug)$/i.test(header) && !OF_ANOTHER.test(header);
  const name = texts.find((column) => isNames(headers[column])) ?? (isKey ? first : -1);
  if (name >= 0 || texts.length === 0) return labels[name];
  const values = [...texts.map((column) => labels[column]), ...(isGear ? [] : [""])];
  return asking("name", "No header says which column has the names.", values);
}

/** The column of the slots, where their cells show it, or "" for a sheet that is all one slot. */
function slotsOf(sheet: Sheet): string | undefined {
  const { problems, headers, columns } = sheet.reading;
  const holdsSlots = (column: number | string): boolean =>
    typeof column === "number" && areSlotWords(filledUnder(sheet, column), sheet.kind);
  const slot = problems
    .flatMap(({ choice }) => (choice?.option === "column" && choice.field === "slot" ? choice.values : []))
    .find((label) => label !== "" && holdsSlots(columnNamed(headers, label)));
  // A "Type" of 1 in every row only says that they are gear.
  const kinds = new Set(filledUnder(sheet, columns.slot));
  const finer = headers.find((header) => /sub.?(?:type|category)$/i.test(header));
  if (kinds.size === 1 && !holdsSlots(columns.slot) && finer && !holdsOnly(sheet, /^weapon$/)) return finer;
  // In a sheet of weapons, "Type" tells swords from axes, and in one of armour light from heavy. Nobody has one of each.
  const isOneSlot =
    holdsOnly(sheet, /^weapon$/) || (holdsOnly(sheet, /^armou?r$/) && !slot && !holdsSlots(columns.slot));
  return isOneSlot && !/slot/i.test(headers[columns.slot] ?? "") ? "" : slot;
}

const MOSTLY_BLANK = "Is this the slot? Most rows have nothing there, and would be left out.";
const USED = /^(?:heal|restor|reviv|cure|draw|block)/i;

/** Among mere items or cards, the column that says what each does, if some do what no gear does. A potion's power is no blow's. */
function usesOf(sheet: Sheet): number | undefined {
  if (!/\b(?:item|card)s?\b/.test(wordsOf(sourceName(sheet)).join(" "))) return undefined;
  const says = sheet.reading.headers.map((header) =>
    /\b(?:effect|action|use)(?:type)?\b/.test(wordsOf(header).join(" ")),
  );
  return [...says.keys()].find((column) => says[column] && filledUnder(sheet, column).some((cell) => USED.test(cell)));
}

export function lookAt(source: Listed, game: GameDescription): Look {
  const { list, options = {} } = source;
  const first = survey(source, list, game);
  const names = first.reading.sheet && options.column?.name === undefined ? namesOf(first, list === ITEMS) : undefined;
  const isFighters = list === UNITS || (isEntrants(list) && !first.kind.counted?.length);
  const look = { source, sheet: first, isFighters, questions: [], notes: [], taken: new Map() };
  if (typeof names === "object") return { ...look, questions: [names] };
  const slots = list === ITEMS ? slotsOf(first) : undefined;
  const column = { ...(names && { name: names }), ...(slots !== undefined && { slot: slots }), ...options.column };
  const sheet = survey(withOptions(source, { column }), list, game);

  // A "Type" has food and money beside the gear, and a code says nothing of which is which.
  const { headers, columns } = sheet.reading;
  const slot = columns.slot ?? (list === ITEMS ? usesOf(sheet) : undefined);
  if (slot === undefined || filtersOf(sheet.reading, options).some((filter) => filter.column === slot))
    return { ...look, sheet };
  const [key, kinds] = [
    labelsOf(headers)[slot],
    [...new Set(filledUnder(sheet, slot))].filter((kind) => !isUnworn(kind)),
  ];
  const all = cellsUnder({ ...sheet, reading: { ...sheet.reading, body: [] } }, slot).map(textIn);
  const isSparse = "slot" in columns && all.filter(Boolean).length * 2 < all.length && !/slot/i.test(key);
  if (isSparse && options.column?.slot === undefined)
    return { ...look, sheet, questions: [asking("slot", `${quoted(key)}: ${MOSTLY_BLANK}`, [key, ""])] };
  const worn = kinds.filter((kind) => isWorn(kind, sheet.kind) || (/slot/i.test(key) && /\p{L}/u.test(kind)));
  if (kinds.length < 2 || worn.length === kinds.length) return { ...look, sheet };
  const [slotCells, nameCells] = [slot, columns.name].map((each) => cellsUnder(sheet, each).map(textIn));
  const examples = (kind: string): string[] => nameCells.filter((_, at) => slotCells[at] === kind).slice(0, 2);
  const others = kinds.filter((kind) => !worn.includes(kind));
  const shown = someOf(others.map((kind) => `${quoted(kind)} (${examples(kind).map(quoted).join(", ")})`));
  if (worn.length === 0) {
    const detail = `Which kinds of row are worn?${"slot" in columns ? " Each becomes a slot." : ""} ${quoted(key)} has ${shown}.`;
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

/** The source with a column, or none, for each of these stats. No hit points are made up where a column has them. */
export function answered({ source, sheet, taken, isFighters }: Look, stats: readonly string[]): Listed {
  const own = sheet.reading.body.length > 0 ? stats.map((name) => [name, ""]) : [];
  const columns = [...own, ...Array.from(taken, ([{ name }, label]) => [name, label])];
  const { column, where } = sheet.options;
  const needs = isFighters ? ["hp"] : [];
  return withOptions(source, { column: { ...column, ...Object.fromEntries(columns) }, where, needs });
}

export const hasRole = ({ taken }: Look, roles: readonly Role[]): boolean =>
  [...taken.keys()].some(({ role }) => role !== undefined && roles.includes(role));

const isHeld = (text: string): boolean => /^(?:weapons?|(?:main.?)?hand)$/i.test(text);
const FOE = /^(?:is)?(?:enem(?:y|ies|igos?)|(?:opponent|hostile|inimigo|foe|monster|mob)s?|(?:mini)?boss(?:es)?)$/u;
/** Whole headers only, since the type of a row's target or effect is not its own. */
const SIDE = /^(?:unit|character|entity|actor|stats)?(?:type|side|team|faction|kind|role|category|rank|group|class)$/;

/** The entries that a column such as "Side" or "Is enemy" calls enemies, and that column's words for them and for the rest. */
export function foesIn(sheet: Sheet): { key: string; foes: Entry[]; words: string[][] } | undefined {
  const { headers, entries, sources, sheet: table } = sheet.reading;
  // Among heroes, a boss is only a mighty one.
  const isRank = (text: string): boolean => /boss/i.test(text) && /hero|party|allies/i.test(sourceName(sheet));
  const found = labelsOf(headers).map((key, column) => {
    const [header, texts] = [keyOf(headers[column]), sources.map((row) => textIn(table?.rows[row][column]))];
    const isFoe = (text: string): boolean =>
      !isRank(header + text) &&
      (FOE.test(header) ? /^(?:true|yes|1)$/i.test(text) : SIDE.test(header) && FOE.test(keyOf(text)));
    const kinds = [...new Set(cellsUnder(sheet, column).map(textIn))];
    const words = [true, false].map((side) => kinds.filter((text) => isFoe(text) === side));
    return { key, foes: entries.filter((_, at) => isFoe(texts[at])), words };
  });
  return found.sort((a, b) => b.foes.length - a.foes.length).find(({ foes }) => foes.length > 0);
}

/** Whether most of a sheet's weapons have a stat that may be no bonus: hit points, or a pace of half a wearer's or more. */
export function isOwn(weapons: Look, stat: Stat, looks: readonly Look[]): boolean {
  function amountIn({ sheet, taken, isFighters }: Look): number {
    const [{ headers, body, sheet: table }, label] = [sheet.reading, taken.get(stat)];
    if (!label || /bonus|mod|boost/i.test(label)) return 0;
    const [column, isAll] = [Number(columnNamed(headers, label)), isFighters || holdsOnly(sheet, /^weapon$/)];
    const own = body.map((row) => table?.rows[row].map(textIn) ?? []).filter((cells) => isAll || cells.some(isHeld));
    return median(own.map((cells) => valuesOf(cells[column] ?? "")[0] ?? 0));
  }
  const amount = weapons.source.list === ITEMS && (stat.role === "hp" || isPace(stat)) ? amountIn(weapons) : 0;
  const isNear = (look: Look): boolean => look.source.list !== OPPONENTS && amount * 2 >= (amountIn(look) || Infinity);
  return amount > 0 && (stat.role === "hp" || looks.some((look) => look.isFighters && isNear(look)));
}

function amountsOf({ sheet, taken }: Look, stat: Stat): number[] {
  const cells = filledUnder(sheet, Number(columnNamed(sheet.reading.headers, taken.get(stat) ?? "")));
  return cells.flatMap((text) => valuesOf(text)[0] || []);
}

/** Takes from gear the columns that hold only shares, such as 0.15, of a stat that fighters have in whole amounts. */
export function dropShares(looks: readonly Look[]): void {
  for (const look of looks.filter(({ source }) => source.list === ITEMS))
    for (const stat of [...look.taken.keys()].filter((each) => each.role && !isPace(each))) {
      const own = looks.flatMap((each) => (each.isFighters && each.taken.has(stat) ? amountsOf(each, stat) : []));
      const worn = look.source.options?.column?.[stat.name] ? [] : amountsOf(look, stat);
      if (own.length > 0 && worn.length > 0 && !own.some(isShare) && worn.every(isShare)) look.taken.delete(stat);
    }
}

/** Numbers that are neither hit points nor damage, whatever the game. */
export const NO_COMBAT =
  /\b(?:id|index|no|level|lvl?|e?xp|experience|price|cost|gold|loot|drops?|rewards?|score|tier|rank|rarity|weight|icon|sprite|colou?r|scale|[xyz]|width|height|size|radius|range|distance|speed|time|chance|mp|mana)\b/;

export const HINTS = {
  hp: /^(?!.*(?:threshold|regen|mult)).*(?:hp|health|life|hit[ _]?(?:point|di|s$)|vit|tough)/i,
  damage: /dmg|dam|dps|at[tk]|pow|\bstr|strength|hit|dice/i,
};

const WHOSE = "Does this add to the wearer's? If it is the weapon's own, as durability is, choose no column.";
const BELOW_ZERO = "Are these the hit points? Some are below 0. If they only modify those, choose no column.";
const WORDING = {
  hp: ["hit points", "all have the same"],
  damage: ["damage", "a blow does the least that it can"],
};

function columnQuestions({ sheet: { reading }, source }: Look, field: keyof typeof HINTS): SheetProblem[] {
  const [{ headers, unused }, given] = [reading, source.options?.column ?? {}];
  const [labels, roles, hint] = [labelsOf(headers), rolesIn(headers), HINTS[field]];
  const isOpen = (header: string, column: number): boolean =>
    hint.test(header)
      ? field === "hp" || !/^(?:hp|rate|delay|hit)$/.test(roles[column] ?? "")
      : !roles[column] && !NO_COMBAT.test(wordsOf(header).join(" ")) && keyOf(header) !== "value";
  const values = unused
    .flatMap(({ column, header, type }) => (isNumeric(type) && isOpen(header, column) ? labels[column] : []))
    .filter((label) => !Object.values(given).includes(label))
    .sort((a, b) => Number(hint.test(b)) - Number(hint.test(a)));
  if (values.length === 0 || given[field] !== undefined) return [];
  const [lack, [what, instead]] = [
    headers.some(Boolean) ? "No header says" : "The sheet has no header to say",
    WORDING[field],
  ];
  const detail = `${lack} which column is the ${what}. It could be ${firstFew(values.map(quoted), 8, "or")}. With none, ${instead}.`;
  return [asking(field, detail, values.toSpliced(Math.min(values.length, 10), 0, ""))];
}

/** Asks for the damage where some rows have none in the columns that were taken, but have dice or damage in others. */
function strayDamage({ sheet, source, taken }: Look, powers: readonly Role[]): SheetProblem[] {
  const [{ headers, unused, columns }, labels] = [sheet.reading, labelsOf(sheet.reading.headers)];
  const filled = (column: number): boolean[] => cellsUnder(sheet, column).map((cell) => /[1-9]/.test(textIn(cell)));
  const read = [...taken].filter(([{ role }]) => role && powers.includes(role));
  const dealt = read.map(([, label]) => filled(Number(columnNamed(headers, label))));
  const idleIn = (column: number): number =>
    filled(column).findIndex((has, at) => has && !dealt.some((all) => all[at]));
  const strays = unused
    .filter(({ header, type }) => type === "dice" || (type === "number" && /(?:dmg|damage)$/i.test(header)))
    .filter(({ header }) => !HINTS.hp.test(header) && !NO_COMBAT.test(wordsOf(header).join(" ")))
    .flatMap(({ column }) => (idleIn(column) < 0 ? [] : column));
  if (read.length === 0 || strays.length === 0 || source.options?.column?.damage !== undefined) return [];
  const name = quoted(textIn(cellsUnder(sheet, columns.name)[idleIn(strays[0])]));
  const detail = `Which column is the damage? ${name} has none in ${someOf(read.map(([, label]) => quoted(label)))}, but has some in ${quoted(labels[strays[0]])}.`;
  const own = read.flatMap(([{ role }, label]) => (role === "damage" ? label : []));
  return [asking("damage", detail, [...own, ...strays.slice(0, 8).map((column) => labels[column]), ""])];
}

/** By look. `powers` are the roles that say how hard a blow is. With none, no damage is asked for. */
export function questionsOf(looks: readonly Look[], powers: readonly Role[]): (readonly SheetProblem[])[] {
  // Players get their blows from their own columns or from their gear, so one sheet of those is enough.
  const armed = looks.filter(({ source: { list }, isFighters }) =>
    isFighters ? list !== OPPONENTS : !isEntrants(list),
  );
  const isSettled = armed.some((look) => hasRole(look, powers) || look.source.options?.column?.damage === "");
  const open = isSettled ? [] : armed.filter((look) => columnQuestions(look, "damage").length > 0);
  const chosen = open.find(({ sheet }) => holdsOnly(sheet, /^weapon$/)) ?? open[0];
  const [heard, isGeared] = [new Set<string>(), armed.some((look) => !look.isFighters && hasRole(look, powers))];
  return looks.map((look) => {
    const [{ unused, problems }, { options }] = [look.sheet.reading, look.source];
    const lacksPower = look === chosen || (look.isFighters && !armed.includes(look) && !hasRole(look, powers));
    const isDoubted = (stat: Stat): boolean =>
      look.isFighters ? stat.role === "hp" && amountsOf(look, stat).some((hp) => hp < 0) : isOwn(look, stat, looks);
    const own = [...look.taken].filter(([stat]) => !options?.column?.[stat.name] && isDoubted(stat));
    const asked = [
      ...look.questions,
      ...(look.isFighters && !hasRole(look, ["hp"]) ? columnQuestions(look, "hp") : []),
      ...own.map(([{ name }, label]) =>
        asking(name, `${quoted(label)}: ${look.isFighters ? BELOW_ZERO : WHOSE}`, [label, ""]),
      ),
      ...(lacksPower && powers.length > 0 ? columnQuestions(look, "damage") : []),
      ...(look.isFighters && !(isGeared && armed.includes(look)) ? strayDamage(look, powers) : []),
    ];
    // A sheet whose columns are unknown is not played by the stats of the others.
    if (asked.length === 0) return unused.length === 0 ? problems.filter(({ row }) => row === undefined) : [];
    // An answer holds for later sheets with the same header, so theirs wait for it.
    return asked.filter(({ choice }) => {
      const likeliest = choice?.option === "column" && choice.field in HINTS && `${choice.field} ${choice.values[0]}`;
      return !likeliest || heard.size < heard.add(likeliest).size;
    });
  });
}
