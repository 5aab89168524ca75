/** The parts of a workbook that its tabs share. */
import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { openText } from "../encoding.ts";
import { exceeds, SHEET_LIMITS, SheetError } from "../problems.ts";
import { type Archive, damaged } from "./archive.ts";
import { attribute, element, elements, unescaped } from "./xml.ts";

export interface Tab {
  readonly name: string;
  readonly hidden: boolean;
  readonly path: string;
}

export interface Workbook {
  readonly archive: Archive;
  readonly path: string;
  readonly tabs: readonly Tab[];
  readonly links: readonly Link[];
  sharedText(index: number): string;
  /** Whether it says that its saved results are not to be trusted, as programs do that change cells and calculate nothing. */
  readonly uncalculated: boolean;
  /** The cell styles that show a number as a date or a time. */
  readonly dateStyles: ReadonlySet<number>;
  readonly percentStyles: ReadonlySet<number>;
  /** The day that dates count from, in milliseconds. */
  readonly epoch: number;
}

interface Link {
  readonly id: string;
  /** The last word of its type, such as "worksheet". */
  readonly kind: string;
  readonly path: string;
}

/** XML is UTF-8 unless a byte-order mark says otherwise. */
const openPart = (part: Uint8Array) => openText(part, getBOMEncoding(part) ?? "utf-8");

export function xmlAt(archive: Archive, path: string | undefined): string {
  const part = archive.get(path ?? "");
  return part ? openPart(part).text : "";
}

/** New text for a part, in the encoding that the part declares. */
export function partFrom(archive: Archive, path: string, xml: string): Uint8Array {
  return openPart(archive.get(path) ?? damaged()).saved(xml);
}

export function linksPath(owner: string): string {
  return owner.replace(/[^/]*$/, (file) => `_rels/${file}.rels`);
}

export function linksOf(archive: Archive, owner: string): Link[] {
  const paths = new Map([...archive.keys()].map((path) => [path.toLowerCase(), path]));
  return [...elements(xmlAt(archive, linksPath(owner)), "Relationship")].map((link) => {
    const target = attribute(link, "Target") ?? "";
    const steps = target.startsWith("/") ? [] : owner.split("/").slice(0, -1);
    for (const step of target.split("/")) {
      if (step === "..") steps.pop();
      else if (step !== "" && step !== ".") steps.push(step);
    }
    const kind = attribute(link, "Type")?.split("/").at(-1) ?? "";
    return { id: attribute(link, "Id") ?? "", kind, path: paths.get(steps.join("/").toLowerCase()) ?? "" };
  });
}

/** The number formats that every spreadsheet has built in for dates and times, East Asian ones included. */
const DATE_FORMATS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
];

const PERCENT_FORMATS = [9, 10];

function stylesIn(styles: string): Pick<Workbook, "dateStyles" | "percentStyles"> {
  const codes = new Map<number, string>();
  for (const format of elements(element(styles, "numFmts")?.inner ?? "", "numFmt")) {
    codes.set(Number(attribute(format, "numFmtId")), attribute(format, "formatCode")?.slice(0, 255) ?? "");
  }
  const [dateStyles, percentStyles] = [new Set<number>(), new Set<number>()];
  let style = 0;
  for (const format of elements(element(styles, "cellXfs")?.inner ?? "", "xf")) {
    const id = Number(attribute(format, "numFmtId"));
    const code = codes.get(id)?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, "");
    const isDate =
      code === undefined ? DATE_FORMATS.some(([from, to]) => id >= from && id <= to) : /[dmyhs]/i.test(code);
    if (isDate) dateStyles.add(style);
    if (code?.includes("%") ?? PERCENT_FORMATS.includes(id)) percentStyles.add(style);
    style++;
  }
  return { dateStyles, percentStyles };
}

/** The text of a shared or inline string: its runs, without the reading aids of Japanese text. */
export function textOf(xml: string): string {
  const runs = xml.includes("rPh") ? xml.slice(0, element(xml, "rPh")?.start) : xml;
  const text = [...elements(runs, "t")].map(({ inner }) => unescaped(inner)).join("");
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function openWorkbook(archive: Archive): Workbook {
  const path = linksOf(archive, "").find(({ kind }) => kind === "officeDocument")?.path ?? "xl/workbook.xml";
  const xml = path.endsWith(".xml") ? xmlAt(archive, path) : "";
  const sheets = element(xml, "sheets");
  if (sheets === undefined) {
    throw new SheetError(
      "This is a zip archive, but not an xlsx workbook. If it is an ods or Numbers file, save it as xlsx or CSV.",
    );
  }
  const links = linksOf(archive, path);
  const byId = new Map(links.map((link) => [link.id, link]));
  const linked = (wanted: string): string => xmlAt(archive, links.find(({ kind }) => kind === wanted)?.path);
  const tabs = [...elements(sheets.inner, "sheet")].flatMap((sheet) => {
    const link = byId.get(attribute(sheet, "id") ?? "") ?? damaged();
    const hidden = (attribute(sheet, "state") ?? "visible") !== "visible";
    return link.kind === "worksheet" ? [{ name: attribute(sheet, "name") ?? "", hidden, path: link.path }] : [];
  });
  if (tabs.length > SHEET_LIMITS.tabs) exceeds("The workbook has", "tabs");
  if (new Set(tabs.map((tab) => tab.path)).size < tabs.length) damaged();
  const flag = (owner: string, name: string): boolean | undefined => {
    const settings = element(xml, owner);
    const value = settings && attribute(settings, name);
    return value === undefined ? undefined : /^(1|true)$/.test(value);
  };
  const strings = Array.from(elements(linked("sharedStrings"), "si"), ({ inner }) => inner);
  const texts: string[] = [];
  return {
    archive,
    path,
    tabs,
    links,
    sharedText(index) {
      texts[index] ??= textOf(strings[index] ?? damaged());
      return texts[index];
    },
    uncalculated: flag("calcPr", "fullCalcOnLoad") === true || flag("calcPr", "calcCompleted") === false,
    ...stylesIn(linked("styles")),
    epoch: flag("workbookPr", "date1904") ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
}
