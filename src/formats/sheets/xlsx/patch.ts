/** Changes cells in a tab's XML and sees to the formulas that this touches. The rest of the text stays as it is. */
import { columnLetters } from "../address.ts";
import { SheetError } from "../problems.ts";
import { byCell, type Changes, insertion, type Splice, spliced } from "../splice.ts";
import type { CellEdit, Place, Row } from "../types.ts";
import { damaged, repacked } from "./archive.ts";
import { cellsIn, cellsOf, type Range, rangeOf, rowsIn } from "./cells.ts";
import { formulasIn, outdatedBy } from "./formulas.ts";
import { linksOf, linksPath, openPart, type Tab, type Workbook } from "./workbook.ts";
import { element, elements, escaped, fresh, replaced, rewritten, type XmlElement } from "./xml.ts";

function touches({ top, left, bottom, right }: Range, edits: readonly CellEdit[]): boolean {
  return edits.some(({ row, column }) => row >= top && row <= bottom && column >= left && column <= right);
}

/** A formula filled down a column is stored once, in its first cell. When that cell changes, the rest get their own. */
function withFormulasUnshared(xml: string, edits: readonly CellEdit[]): string {
  const changes = byCell(edits);
  const splices = formulasIn("", xml).flatMap(({ source, first, text, ...range }): Splice[] => {
    if ((range.top < range.bottom || range.left < range.right) && touches(range, edits))
      throw new SheetError(`The cells ${refTo(range)} hold one array formula, so none can change alone.`);
    const isLost = first && changes.get(first.top)?.has(first.left);
    return isLost ? [{ ...source, text: rewritten(source, { t: undefined, si: undefined }, escaped(text)) }] : [];
  });
  return spliced(xml, splices);
}

function without(xml: string, unwanted: readonly XmlElement[]): string {
  const removals = unwanted.map((found) => ({ ...found, text: "" }));
  return spliced(xml, removals);
}

/** A cell without a result is calculated by every spreadsheet that opens it, and refused by every reading till then. */
function withoutResults(xml: string, tab: string, isOutdated: (cell: Place) => boolean): string {
  const splices: Splice[] = [];
  for (const [row, column, cell, at] of cellsOf(xml)) {
    if (!isOutdated({ tab, row, column })) continue;
    const text = rewritten(cell, { t: undefined, vm: undefined }, without(cell.inner, [...elements(cell.inner, "v")]));
    splices.push({ start: at + cell.start, end: at + cell.end, text });
  }
  return spliced(xml, splices);
}

/** What XML cannot hold, and what would be taken for the escape of such a character. */
const UNWRITABLE = /[^\P{Cc}\t\n]|[\ufffe\uffff]|\p{Cs}|_(?=[xX][\da-fA-F]{4})/gu;

/** Text goes in the cell itself, so that the shared strings, which other cells use, stay as they are. */
function cellXml(old: XmlElement, { row, column, value }: CellEdit, { styles }: Workbook): string {
  const kept = { r: `${columnLetters(column)}${row + 1}`, t: undefined, cm: undefined, vm: undefined };
  if (value === "") return rewritten(old, kept, "");
  if (typeof value === "number") {
    const style = styles[Number(old.attributes.s)] === "date" ? undefined : old.attributes.s;
    return rewritten(old, { ...kept, s: style }, rewritten(fresh(old, "v"), {}, String(value)));
  }
  const safe = String(value).replace(UNWRITABLE, (unit) => `_x${unit.charCodeAt(0).toString(16).padStart(4, "0")}_`);
  const text = rewritten(fresh(old, "t"), { "xml:space": "preserve" }, escaped(safe));
  return rewritten(old, { ...kept, t: "inlineStr" }, rewritten(fresh(old, "is"), {}, text));
}

/** Rewrites the wanted children of `parent`, and puts those that it lacks in their places. */
function merged<Wanted>(
  parent: XmlElement,
  children: Iterable<[number, XmlElement]>,
  wanted: ReadonlyMap<number, Wanted>,
  write: (index: number, change: Wanted, old: XmlElement | undefined) => string,
): string {
  const present = [...children];
  const byIndex = new Map(present);
  const splices = [...wanted].map(([index, change]): Splice => {
    const old = byIndex.get(index);
    const text = write(index, change, old);
    if (old) return { ...old, text };
    return insertion(present.findLast(([other]) => other < index)?.[1].end ?? 0, text);
  });
  return spliced(parent.inner, splices);
}

function withCells(xml: string, rows: readonly Row[], changes: Changes, workbook: Workbook): string {
  const data = element(xml, "sheetData") ?? damaged();
  const lines = new Map(rowsIn(data.inner));
  const lastLine = lines.get(rows.length - 1);
  const lastCells = new Map(lastLine ? cellsIn(lastLine) : []);
  // An added row looks like the last one.
  const blank = (row: number, column: number): XmlElement =>
    fresh(data, "c", { s: row >= rows.length ? lastCells.get(column)?.attributes.s : undefined });
  const inner = merged(data, lines, changes, (row, values, line = fresh(data, "row")) => {
    const cells = merged(line, cellsIn(line), values, (column, value, old = blank(row, column)) =>
      cellXml(old, { row, column, value }, workbook),
    );
    const grows = [...values.keys()].some((column) => column >= (rows[row]?.length ?? 0));
    return rewritten(line, { r: String(row + 1), ...(grows && { spans: undefined }) }, cells);
  });
  return replaced(xml, data, {}, inner);
}

function refTo({ top, left, bottom, right }: Range): string {
  return `${columnLetters(left)}${top + 1}:${columnLetters(right)}${bottom + 1}`;
}

/** Some programs read only as far as the tab says that it reaches. It need not say, and so stops once a blank is filled. */
function withoutDimension(xml: string, rows: readonly Row[], edits: readonly CellEdit[]): string {
  const dimension = edits.some(({ row, column }) => (rows[row]?.[column] ?? "") === "") && element(xml, "dimension");
  return dimension ? without(xml, [dimension]) : xml;
}

/** An Excel Table takes in the rows that are added just under it, as it would if they were typed. */
function grownTable(xml: string, edits: readonly CellEdit[]): string {
  const table = element(xml, "table");
  if (table === undefined || Number(table.attributes.totalsRowCount) > 0) return xml;
  const range = rangeOf(table);
  let { bottom } = range;
  while (touches({ ...range, top: bottom + 1, bottom: bottom + 1 }, edits)) bottom++;
  if (bottom === range.bottom) return xml;
  const [ref, filter] = [refTo({ ...range, bottom }), element(table.inner, "autoFilter")];
  return replaced(xml, table, { ref }, filter && replaced(table.inner, filter, { ref }));
}

/** Merged cells hold one value, so they are parted when one of them changes. `copies` keep the others as they read. */
function unmerged(xml: string, rows: readonly Row[], edits: readonly CellEdit[]): { xml: string; copies: CellEdit[] } {
  const list = element(xml, "mergeCells");
  const merges = [...elements(list?.inner ?? "", "mergeCell")];
  const parted = merges.filter((merge) => {
    const range = rangeOf(merge);
    // The first cell of a title merged across can change as it is.
    return touches(range.top === range.bottom ? { ...range, left: range.left + 1 } : range, edits);
  });
  if (list === undefined || parted.length === 0) return { xml, copies: [] };
  const copies = parted.map(rangeOf).flatMap(({ top, left, bottom, right }) =>
    rows
      .slice(top, bottom + 1)
      .flatMap((cells, down) =>
        cells.slice(left, right + 1).map((value, across) => ({ row: top + down, column: left + across, value })),
      )
      .slice(1),
  );
  const count = merges.length - parted.length;
  const text = count === 0 ? "" : rewritten(list, { count: String(count) }, without(list.inner, parted));
  return { xml: spliced(xml, [{ ...list, text }]), copies };
}

/** The workbook with these cells of a tab changed. The formulas that depend on them lose their results. */
export function patched(workbook: Workbook, tab: Tab, rows: readonly Row[], changes: Changes): Uint8Array {
  const archive = new Map(workbook.archive);
  const change = (path: string, edit: (xml: string) => string): void => {
    const part = archive.has(path) && openPart(archive.get(path) ?? damaged());
    if (part) archive.set(path, part.saved(edit(part.text)));
  };
  const edits = [...changes].flatMap(([row, cells]) =>
    [...cells].map(([column, value]) => ({ tab: tab.name, row, column, value })),
  );
  change(tab.path, (original) => {
    const { xml, copies } = unmerged(original, rows, edits);
    const all = [...copies, ...edits];
    return withoutDimension(withCells(withFormulasUnshared(xml, all), rows, byCell(all), workbook), rows, edits);
  });
  const [tabs, isOutdated] = outdatedBy({ ...workbook, archive }, edits);
  for (const { name, path } of workbook.tabs)
    if (tabs.has(name)) change(path, (xml) => withoutResults(xml, name, isOutdated));
  for (const { kind, path } of linksOf(archive, tab.path))
    if (kind === "table") change(path, (xml) => grownTable(xml, edits));
  // The calculation chain may not list a cell without a formula. It is only a cache, so it goes.
  const chain = workbook.links.find(({ kind }) => kind === "calcChain");
  if (chain) {
    archive.delete(chain.path);
    const drop = (part: string, name: string, key: string, value: string): void => {
      const isChain = (found: XmlElement): boolean => found.attributes[key] === value;
      change(part, (xml) => without(xml, [...elements(xml, name)].filter(isChain)));
    };
    drop(linksPath(workbook.path), "Relationship", "Id", chain.id);
    drop("[Content_Types].xml", "Override", "PartName", `/${chain.path}`);
  }
  return repacked(archive);
}
