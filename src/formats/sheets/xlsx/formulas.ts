/** Which cells a workbook's formulas read. Nothing is calculated, so a formula that might read a cell counts as reading it. */
import { groupedBy } from "../../../domain/lab/traits.ts";
import { columnLetters, columnOf } from "../address.ts";
import type { Formulas, Place } from "../types.ts";
import { cellsOf, type Range, rangeFilledBy, rangeIn, rangeOf } from "./cells.ts";
import { linksOf, type Workbook, xmlAt } from "./workbook.ts";
import { element, elements, type XmlElement } from "./xml.ts";

interface Area extends Range {
  readonly tab: string;
}

/** It fills one cell, or several if it is an array formula. */
interface Formula extends Area {
  readonly text: string;
  /** With its offsets in the tab's XML. */
  readonly source: XmlElement;
  /** For one that was filled down or across: the one that it is stored in. */
  readonly first?: Formula;
}

interface ListObject extends Area {
  readonly headers: readonly string[];
}

const CELLS = String.raw`\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+`;
const WORD = String.raw`[\p{L}\p{N}_\\][\p{L}\p{M}\p{N}_.?\\]*`;
const BRACKETS = String.raw`\[(?:'.|\[(?:'.|[^[\]'])*\]|[^[\]'])*\]`;

/** Text, to be passed over; cells; a function, a name or a table's columns; and a colon that makes a range of others. */
const TOKEN = new RegExp(
  String.raw`"[^"]*"|(?:(?<tab>'(?:[^']|'')+'|${WORD})!)?(?:(?<cells>${CELLS})(?![\p{L}\p{N}_.([!])|(?<word>${WORD}|(?=\[))(?<after>\(|${BRACKETS})?)|:`,
  "gu",
);

/** Their arguments do not show which cells they read. */
const ROAMING = /^(?:INDIRECT|OFFSET|EVALUATE)$/i;
/** They take the size of one range from another. */
const RESIZING = /\b(?:SUMIF|AVERAGEIF)\(/i;

/** Excel's own limit on a formula's length. */
const LONGEST = 8192;

/** The formula as it reads when copied so many rows down and columns across. */
function moved(formula: string, rows: number, columns: number): string {
  const shift = (part: string): string => {
    if (part.startsWith("$")) return part;
    return /\d/.test(part) ? String(Number(part) + rows) : columnLetters(columnOf(part) + columns);
  };
  if (formula.length > LONGEST) return formula;
  return formula.replace(TOKEN, (text, _tab, cells?: string) =>
    cells ? text.slice(0, -cells.length) + cells.replace(/\$?(?:[A-Z]+|\d+)/g, shift) : text,
  );
}

function overlap(a: Area, b: Area): boolean {
  return a.tab === b.tab && a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

function areaAt({ tab, row, column }: Place): Area {
  return { tab, top: row, bottom: row, left: column, right: column };
}

export function formulasIn(tab: string, xml: string): Formula[] {
  const formulas: Formula[] = [];
  const shared = new Map<string | undefined, Formula>();
  for (const [row, column, cell, at] of element(xml, "f") ? cellsOf(xml) : []) {
    const found = element(cell.inner, "f");
    if (!found) continue;
    const { t: type, si: group, ref } = found.attributes;
    const first = type === "shared" && !(found.content && ref) ? shared.get(group) : undefined;
    const text = found.content || (first ? moved(first.text, row - first.top, column - first.left) : "");
    const source = { ...found, start: at + cell.innerStart + found.start, end: at + cell.innerStart + found.end };
    formulas.push({ ...areaAt({ tab, row, column }), ...rangeFilledBy(found), text, source, first });
    if (type === "shared" && !first) shared.set(group, formulas[formulas.length - 1]);
  }
  return formulas;
}

/** The part of an Excel Table that the likes of `[[#This Row],[Level]]` mean. */
function partOf(table: ListObject, brackets: string, reader: Formula): Area {
  const words = [...brackets.matchAll(/\[@?((?:'.|[^[\]'])*)\]/g)].map(([, word]) => word);
  const columns = words
    .filter((word) => !word.startsWith("#"))
    .map((word) => table.left + table.headers.indexOf(word.replace(/'(.)/g, "$1").toLowerCase()));
  const areKnown = columns.length > 0 && columns.every((column) => column >= table.left);
  return {
    ...table,
    ...(areKnown && { left: Math.min(...columns), right: Math.max(...columns) }),
    ...(/^\[@|\[#This Row\]/i.test(brackets) && { top: reader.top, bottom: reader.bottom }),
  };
}

/** Gives the areas that a formula reads, or `null` if it may read anything. Names are alike in any letter case. */
function areaFinder({ archive, path, tabs }: Workbook): (formula: Formula) => Area[] | null {
  const tabNames = new Map(tabs.map(({ name }) => [name.toLowerCase(), name]));
  const nameOf = ({ attributes: { displayName, name = "" } }: XmlElement): string =>
    (displayName ?? name).toLowerCase();
  const names = new Map<string, string>();
  // Each tab may give a name a meaning of its own, and all of them count.
  for (const defined of elements(xmlAt(archive, path), "definedName"))
    names.set(nameOf(defined), `${names.get(nameOf(defined)) ?? ""},${defined.content}`);
  const tables = new Map<string, ListObject>();
  for (const tab of tabs) {
    for (const link of linksOf(archive, tab.path).filter(({ kind }) => kind === "table")) {
      for (const table of elements(xmlAt(archive, link.path), "table")) {
        const headers = Array.from(elements(table.inner, "tableColumn"), nameOf);
        tables.set(nameOf(table), { tab: tab.name, ...rangeOf(table), headers });
      }
    }
  }
  return (formula) => {
    const areas: Area[] = [];
    // A set takes in the names that are met on the way, each of them once.
    const texts = new Set([formula.text]);
    for (const text of texts) {
      if (text === "" || text.length > LONGEST) return null;
      for (const { 0: token, groups: { tab, cells, word = "", after = "" } = {} } of text.matchAll(TOKEN)) {
        const [table, definition] = [tables.get(word.toLowerCase()), names.get(word.toLowerCase())];
        const isRelativeName = cells && text !== formula.text && /(?:^|:)[^$]|[A-Z]\d/.test(cells);
        const isOfNoTable = after.startsWith("[") && !table && !/^\[\d+\]$/.test(after);
        if (token === ":" || tab?.includes(":") || isRelativeName || isOfNoTable) return null;
        if (after === "(" && ROAMING.test(word)) return null;
        if (table) areas.push(partOf(table, after, formula));
        if (definition) texts.add(definition);
        if (!cells) continue;
        const name = tab ? tabNames.get(tab.replace(/^'|'$|'(')/g, "$1").toLowerCase()) : formula.tab;
        if (name !== undefined) areas.push({ tab: name, ...rangeIn(cells) });
      }
    }
    if (!RESIZING.test(formula.text)) return areas;
    const height = Math.max(...areas.map(({ top, bottom }) => bottom - top));
    return areas.map((area) => ({ ...area, bottom: area.top + height }));
  };
}

/** Gives the items of each area that overlaps one. Most areas are within one row, and are filed under it. */
function indexOf<Item>(placed: readonly (readonly [Area, Item])[]): (wanted: Area) => Generator<readonly Item[]> {
  const rowOf = ({ tab, top, bottom }: Area): string => `${top === bottom ? top : ""} ${tab}`;
  const alike = groupedBy(placed, ([{ tab, top, left, bottom, right }]) => [top, left, bottom, right, tab].join());
  const all = alike.map((same) => ({ area: same[0][0], items: same.map(([, item]) => item) }));
  const rows = new Map(groupedBy(all, ({ area }) => rowOf(area)).map((row) => [rowOf(row[0].area), row]));
  return function* (wanted) {
    for (const near of wanted.top === wanted.bottom ? [rows.get(rowOf(wanted)), rows.get(` ${wanted.tab}`)] : [all])
      for (const { area, items } of near ?? []) if (overlap(area, wanted)) yield items;
  };
}

function within(areas: readonly Area[]): (area: Area) => boolean {
  const over = indexOf(areas.map((area) => [area, area]));
  return (area) => !over(area).next().done;
}

/** Gives the formulas that some cells lead to, through any others. Groups of readers in `seen` are passed over. */
function dependentsIn(workbook: Workbook): (cells: readonly Area[], seen?: Set<unknown>) => Generator<Area> {
  const formulas = workbook.tabs.flatMap(({ name, path }) => formulasIn(name, xmlAt(workbook.archive, path)));
  const read = formulas.map(areaFinder(workbook));
  const roaming = formulas.filter((_, at) => read[at] === null);
  const readersOf = indexOf(formulas.flatMap((formula, at) => read[at]?.map((area) => [area, formula] as const) ?? []));
  return function* (cells, seen = new Set()) {
    const reached = new Set(cells);
    for (const area of reached) {
      for (const group of [roaming, ...readersOf(area)]) {
        if (seen.has(group)) continue;
        seen.add(group);
        for (const formula of group) if (reached.size < reached.add(formula).size) yield formula;
      }
    }
  };
}

/** Worked out when first asked for, since most readings never ask. */
export function formulasOf(workbook: Workbook, tab: string, xml: string): Formulas {
  let isFormula: ((area: Area) => boolean) | undefined;
  return {
    has(row, column) {
      isFormula ??= within(formulasIn(tab, xml));
      return isFormula(areaAt({ tab, row, column }));
    },
    feeding(cells) {
      const [dependents, isWatched] = [dependentsIn(workbook), cells ? within(cells.map(areaAt)) : () => true];
      let harmless = new Set<unknown>();
      return (row, column) => {
        for (const formula of dependents([areaAt({ tab, row, column })], harmless)) {
          if (!isWatched(formula)) continue;
          harmless = new Set();
          return true;
        }
        return false;
      };
    },
  };
}

/** The tabs with saved results that are out of date now that these cells have changed, and a test for those. */
export function outdatedBy(workbook: Workbook, cells: readonly Place[]): [tabs: Set<string>, (cell: Place) => boolean] {
  const outdated = [...dependentsIn(workbook)(cells.map(areaAt))];
  const isOutdated = within(outdated);
  return [new Set(outdated.map(({ tab }) => tab)), (cell) => isOutdated(areaAt(cell))];
}
