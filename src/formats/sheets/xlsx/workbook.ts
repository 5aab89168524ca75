/** The parts of a workbook that its tabs share. */
import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { openText } from "../encoding.ts";
import { exceeds, SHEET_LIMITS, SheetError } from "../problems.ts";
import type { TextFile } from "../types.ts";
import { type Archive, damaged } from "./archive.ts";
import { element, elements, elementsIn } from "./xml.ts";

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
  readonly sharedTexts: readonly string[];
  /** Whether it says that its saved results are not to be trusted, as programs do that change cells and calculate nothing. */
  readonly uncalculated: boolean;
  /** By cell style: what it shows a number as. A time counts as a date. */
  readonly styles: readonly ("date" | "percent" | "number")[];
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
export const openPart = (part: Uint8Array): TextFile => openText(part, getBOMEncoding(part) ?? "utf-8");

export function xmlAt(archive: Archive, path: string | undefined): string {
  return openPart(archive.get(path ?? "") ?? new Uint8Array()).text;
}

export function linksPath(owner: string): string {
  return owner.replace(/[^/]*$/, (file) => `_rels/${file}.rels`);
}

export function linksOf(archive: Archive, owner: string): Link[] {
  const paths = new Map([...archive.keys()].map((path) => [path.toLowerCase(), path]));
  return Array.from(elements(xmlAt(archive, linksPath(owner)), "Relationship"), ({ attributes }) => {
    const { Id: id = "", Type: type = "", Target: target = "" } = attributes;
    const steps = target.startsWith("/") ? [] : owner.split("/").slice(0, -1);
    for (const step of target.split("/")) {
      if (step === "..") steps.pop();
      else if (step !== "" && step !== ".") steps.push(step);
    }
    return { id, kind: type.split("/").at(-1) ?? "", path: paths.get(steps.join("/").toLowerCase()) ?? "" };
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

function stylesIn(xml: string): Workbook["styles"] {
  const formats = elementsIn(xml, "numFmts", "numFmt").map(({ attributes }) => attributes);
  const codes = new Map(formats.map(({ numFmtId, formatCode = "" }) => [Number(numFmtId), formatCode.slice(0, 255)]));
  return elementsIn(xml, "cellXfs", "xf").map(({ attributes }) => {
    const id = Number(attributes.numFmtId);
    const code = codes.get(id)?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, "");
    if (code !== undefined) return /[dmyhs]/i.test(code) ? "date" : code.includes("%") ? "percent" : "number";
    if (DATE_FORMATS.some(([from, to]) => id >= from && id <= to)) return "date";
    return PERCENT_FORMATS.includes(id) ? "percent" : "number";
  });
}

/** The text of a shared or inline string: its runs, without the reading aids of Japanese text. */
export function textOf(xml: string): string {
  const runs = xml.includes("rPh") ? xml.slice(0, element(xml, "rPh")?.start) : xml;
  const text = Array.from(elements(runs, "t"), ({ content }) => content).join("");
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
  const tabs = [...elements(sheets.inner, "sheet")].flatMap(
    ({ attributes: { name = "", state = "visible", ...rest } }) => {
      const [, id = ""] = Object.entries(rest).find(([key]) => /^(?!xmlns:)(?:.*:)?id$/.test(key)) ?? [];
      const link = byId.get(id) ?? damaged();
      return link.kind === "worksheet" ? [{ name, hidden: state !== "visible", path: link.path }] : [];
    },
  );
  if (tabs.length > SHEET_LIMITS.tabs) exceeds("The workbook has", "tabs");
  if (new Set(tabs.map((tab) => tab.path)).size < tabs.length) damaged();
  const { fullCalcOnLoad, calcCompleted = "1" } = element(xml, "calcPr")?.attributes ?? {};
  const isOn = (flag?: string): boolean => flag === "1" || flag === "true";
  return {
    archive,
    path,
    tabs,
    links,
    sharedTexts: Array.from(elements(linked("sharedStrings"), "si"), ({ inner }) => textOf(inner)),
    uncalculated: isOn(fullCalcOnLoad) || !isOn(calcCompleted),
    styles: stylesIn(linked("styles")),
    epoch: isOn(element(xml, "workbookPr")?.attributes.date1904) ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
}
