/** What must be done for a workbook's formulas when some of its cells change. */
import { columnLetters, columnOf } from "../address.ts";
import { SheetError } from "../problems.ts";
import { type Changes, type Splice, spliced } from "../splice.ts";
import { cellsIn, dataIn, type Range, rangeOf, rowsIn } from "./cells.ts";
import { linksPath, partFrom, type Workbook, xmlAt } from "./workbook.ts";
import { attribute, element, elements, escaped, fresh, rewritten, unescaped, type XmlElement } from "./xml.ts";

/** Text, tab names and table columns come first, to be passed over. Then cells, whole columns and whole rows. */
const REFERENCE =
  /"[^"]*"|'[^']*'|\[[^\]]*\]|(?<![\w.$])(\$?[A-Z]{1,3}\$?\d+|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)(?![\w.(!])/g;

/** The formula as it reads when copied so many rows down and columns across. */
function moved(formula: string, rows: number, columns: number): string {
  const shift = (part: string): string => {
    if (part.startsWith("$")) return part;
    return /\d/.test(part) ? String(Number(part) + rows) : columnLetters(columnOf(part) + columns);
  };
  return formula.replace(
    REFERENCE,
    (text, reference?: string) => reference?.replace(/\$?(?:[A-Z]+|\d+)/g, shift) ?? text,
  );
}

export function touches({ top, left, bottom, right }: Range, changes: Changes): boolean {
  return [...changes].some(
    ([row, cells]) =>
      row >= top && row <= bottom && [...cells.keys()].some((column) => column >= left && column <= right),
  );
}

/** A formula filled down a column is stored once, in its first cell. When that cell changes, the rest get their own. */
export function withFormulasUnshared(xml: string, changes: Changes): string {
  const data = dataIn(xml);
  const lost = new Map<string | undefined, { row: number; column: number; text: string }>();
  const splices: Splice[] = [];
  for (const [row, line] of rowsIn(data)) {
    for (const [column, cell] of cellsIn(line)) {
      const formula = element(cell.inner, "f");
      if (formula === undefined) continue;
      const [type, group] = [attribute(formula, "t"), attribute(formula, "si")];
      if (type === "array" && attribute(formula, "ref")?.includes(":") && touches(rangeOf(formula), changes)) {
        throw new SheetError(
          `The cells ${attribute(formula, "ref")} hold one array formula, so none can change alone.`,
        );
      }
      if (type !== "shared") continue;
      const first = lost.get(group);
      if (first) {
        const at = data.innerStart + line.innerStart + cell.innerStart;
        const own = escaped(moved(first.text, row - first.row, column - first.column));
        const text = rewritten(formula, { t: null, si: null }, own);
        splices.push({ start: at + formula.start, end: at + formula.end, text });
      } else if (attribute(formula, "ref") && changes.get(row)?.has(column)) {
        lost.set(group, { row, column, text: unescaped(formula.inner) });
      }
    }
  }
  return spliced(xml, splices);
}

function askingToRecalculate(xml: string): string {
  const settings = element(xml, "calcPr");
  if (settings) return spliced(xml, [{ ...settings, text: rewritten(settings, { fullCalcOnLoad: "1" }) }]);
  // The schema fixes the order, and these are what may come before.
  const [last] = ["definedNames", "externalReferences", "functionGroups", "sheets"].flatMap(
    (name) => element(xml, name) ?? [],
  );
  const text = rewritten(fresh(last, "calcPr"), { fullCalcOnLoad: "1" });
  return spliced(xml, [{ start: last.end, end: last.end, text }]);
}

function without(xml: string, name: string, unwanted: (found: XmlElement) => boolean): string {
  return spliced(
    xml,
    [...elements(xml, name)].filter(unwanted).map((found) => ({ ...found, text: "" })),
  );
}

/**
 * The other parts that change with a tab. Saved results may now be stale, so the workbook asks to be recalculated.
 * Its calculation chain may not list a cell without a formula; it is only a cache, so it goes when a formula does.
 */
export function formulaUpkeep(workbook: Workbook, before: string, after: string): Map<string, Uint8Array | null> {
  const { archive, path, tabs, links } = workbook;
  const parts = new Map<string, Uint8Array | null>();
  const change = (part: string, edit: (xml: string) => string): void => {
    if (archive.has(part)) parts.set(part, partFrom(archive, part, edit(xmlAt(archive, part))));
  };
  const formulas = (xml: string): number => [...elements(dataIn(xml).inner, "f")].length;

  if (tabs.some((tab) => element(xmlAt(archive, tab.path), "f"))) change(path, askingToRecalculate);
  const chain = links.find(({ kind }) => kind === "calcChain");
  if (chain && formulas(after) < formulas(before)) {
    parts.set(chain.path, null);
    change(linksPath(path), (xml) => without(xml, "Relationship", (link) => attribute(link, "Id") === chain.id));
    change("[Content_Types].xml", (xml) =>
      without(xml, "Override", (type) => attribute(type, "PartName") === `/${chain.path}`),
    );
  }
  return parts;
}
