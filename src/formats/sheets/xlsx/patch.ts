/** Changes cells in a tab's XML, and leaves the rest of the text as it is. */
import { columnLetters } from "../address.ts";
import { byCell, type Changes, insertion, type Splice, spliced } from "../splice.ts";
import type { Cell, CellEdit, Row } from "../types.ts";
import { cellsIn, dataIn, mergesIn, RANGE, type Range, rangeOf, rowsIn } from "./cells.ts";
import { touches, withFormulasUnshared } from "./formulas.ts";
import type { Workbook } from "./workbook.ts";
import { attribute, element, escaped, fresh, rewritten, type XmlElement } from "./xml.ts";

/** What XML cannot hold, and what would be taken for the escape of such a character. */
const UNWRITABLE = /[^\P{Cc}\t\n]|[\ufffe\uffff]|\p{Cs}|_(?=[xX][\da-fA-F]{4})/gu;

/** Text goes in the cell itself, so that the shared strings, which other cells use, stay as they are. */
function cellXml(
  old: XmlElement,
  row: number,
  column: number,
  value: Cell | boolean,
  { dateStyles }: Workbook,
): string {
  const kept = { r: `${columnLetters(column)}${row + 1}`, t: null, cm: null, vm: null };
  if (value === "") return rewritten(old, kept, "");
  if (typeof value === "number") {
    const style = dateStyles.has(Number(attribute(old, "s"))) ? { s: null } : undefined;
    return rewritten(old, { ...kept, ...style }, rewritten(fresh(old, "v"), {}, String(value)));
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
  const data = dataIn(xml);
  const lines = new Map(rowsIn(data));
  const lastLine = lines.get(rows.length - 1);
  const lastCells = new Map(lastLine ? cellsIn(lastLine) : []);
  // An added row looks like the last one.
  const blank = (row: number, column: number): XmlElement => {
    const above = row >= rows.length ? lastCells.get(column) : undefined;
    const style = above && attribute(above, "s");
    return { ...fresh(data, "c"), attributes: style ? ` s="${Number(style)}"` : "" };
  };
  const inner = merged(data, lines, changes, (row, values, line = fresh(data, "row")) => {
    const cells = merged(line, cellsIn(line), values, (column, value, old = blank(row, column)) =>
      cellXml(old, row, column, value, workbook),
    );
    const grows = [...values.keys()].some((column) => column >= (rows[row]?.length ?? 0));
    return rewritten(line, { r: String(row + 1), ...(grows && { spans: null }) }, cells);
  });
  return spliced(xml, [{ ...data, text: rewritten(data, {}, inner) }]);
}

function refTo({ top, left, bottom, right }: Range): string {
  return `${columnLetters(left)}${top + 1}:${columnLetters(right)}${bottom + 1}`;
}

/** Some programs read only as far as the tab says that it reaches. One that names whole rows, as in 1:4, is dropped. */
function withDimension(xml: string, changes: Changes): string {
  const dimension = element(xml, "dimension");
  if (dimension === undefined) return xml;
  if (!RANGE.test(attribute(dimension, "ref") ?? "")) return spliced(xml, [{ ...dimension, text: "" }]);
  let { top, left, bottom, right } = rangeOf(dimension);
  for (const [row, cells] of changes) {
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
    [left, right] = [Math.min(left, ...cells.keys()), Math.max(right, ...cells.keys())];
  }
  return spliced(xml, [{ ...dimension, text: rewritten(dimension, { ref: refTo({ top, left, bottom, right }) }) }]);
}

/** An Excel Table takes in the rows that are added just under it, as it would if they were typed. */
export function grownTable(xml: string, changes: Changes): string {
  const table = element(xml, "table");
  if (table === undefined || Number(attribute(table, "totalsRowCount")) > 0) return xml;
  const range = rangeOf(table);
  let { bottom } = range;
  while (touches({ ...range, top: bottom + 1, bottom: bottom + 1 }, changes)) bottom++;
  if (bottom === range.bottom) return xml;
  const [ref, filter] = [refTo({ ...range, bottom }), element(table.inner, "autoFilter")];
  const inner = filter ? spliced(table.inner, [{ ...filter, text: rewritten(filter, { ref }) }]) : table.inner;
  return spliced(xml, [{ ...table, text: rewritten(table, { ref }, inner) }]);
}

/** Merged cells hold one value, so they are parted when one of them changes. `copies` keep the others as they read. */
function unmerged(xml: string, rows: readonly Row[], changes: Changes): { xml: string; copies: CellEdit[] } {
  const [list, merges] = [element(xml, "mergeCells"), mergesIn(xml)];
  const parted = merges.filter((merge) => {
    const range = rangeOf(merge);
    // The first cell of a title merged across can change as it is.
    return touches(range.top === range.bottom ? { ...range, left: range.left + 1 } : range, changes);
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
  const rest = spliced(
    list.inner,
    parted.map((merge) => ({ ...merge, text: "" })),
  );
  const text = count === 0 ? "" : rewritten(list, { count: String(count) }, rest);
  return { xml: spliced(xml, [{ ...list, text }]), copies };
}

export function patchedTab(original: string, rows: readonly Row[], changes: Changes, workbook: Workbook): string {
  const { xml, copies } = unmerged(original, rows, changes);
  const edits = [...changes].flatMap(([row, cells]) => [...cells].map(([column, value]) => ({ row, column, value })));
  const all = byCell([...copies, ...edits]);
  return withDimension(withCells(withFormulasUnshared(xml, all), rows, all, workbook), all);
}
