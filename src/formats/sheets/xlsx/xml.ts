/** A workbook's elements with their offsets, found without building a tree. No entity of the file's own is expanded. */
import { Parser } from "htmlparser2";
import { spliced } from "../splice.ts";
import { damaged } from "./archive.ts";

type Attributes = Readonly<Partial<Record<string, string>>>;

export interface XmlElement {
  readonly start: number;
  readonly end: number;
  /** With its prefix, such as "x:row". */
  readonly name: string;
  readonly attributes: Attributes;
  readonly inner: string;
  readonly innerStart: number;
  /** What its content stands for, apart from the elements in it. */
  readonly content: string;
}

/** The parser's time for each tag grows with its depth. */
const MAX_DEPTH = 64;

/** The outermost elements of this name, under any prefix. The parser stops after each, until the next is wanted. */
export function* elements(xml: string, localName: string): Generator<XmlElement> {
  if (!xml.includes(localName)) return;
  let [depth, openDepth, content] = [0, 0, ""];
  let open: Omit<XmlElement, "end" | "inner" | "content"> | undefined;
  const found: XmlElement[] = [];
  function onopentag(name: string, attributes: Attributes): void {
    if (++depth > MAX_DEPTH) damaged();
    if (open || name.slice(name.indexOf(":") + 1) !== localName) return;
    open = { name, attributes, start: xml.indexOf("<", parser.startIndex), innerStart: parser.endIndex + 1 };
    [openDepth, content] = [depth, ""];
  }
  function ontext(text: string): void {
    if (open && depth === openDepth) content += text;
  }
  function onclosetag(): void {
    if (depth-- !== openDepth || !open) return;
    const { name, attributes, start, innerStart } = open;
    const inner = xml.slice(innerStart, xml.lastIndexOf("<", parser.endIndex));
    found.push({ name, attributes, start, innerStart, inner, content, end: xml.indexOf(">", parser.endIndex) + 1 });
    open = undefined;
    parser.pause();
  }
  const parser = new Parser({ onopentag, ontext, onclosetag }, { xmlMode: true });
  for (parser.write(xml); found.length > 0; parser.resume()) yield found.pop() as XmlElement;
  if (depth > 0) damaged();
}

export const element = (xml: string, localName: string): XmlElement | undefined =>
  elements(xml, localName).next().value;

/** The elements of one name within the first of another. */
export const elementsIn = (xml: string, parent: string, localName: string): XmlElement[] => [
  ...elements(element(xml, parent)?.inner ?? "", localName),
];

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** The element's text with this content, and with these attributes set, or removed where they are `undefined`. */
export function rewritten({ name, attributes, inner: old }: XmlElement, changed: Attributes, inner = old): string {
  const written = Object.entries({ ...attributes, ...changed }).flatMap(([key, value]) =>
    value === undefined
      ? []
      : ` ${key}="${escaped(value).replace(/["\t\r\n]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`,
  );
  return `<${name}${written.join("")}${inner === "" ? "/>" : `>${inner}</${name}>`}`;
}

/** The XML with one of its elements rewritten. */
export function replaced(xml: string, old: XmlElement, changed: Attributes, inner?: string): string {
  return spliced(xml, [{ ...old, text: rewritten(old, changed, inner) }]);
}

/** An empty element to go inside or beside `relative`, under the same prefix. */
export function fresh(relative: XmlElement, localName: string, attributes: Attributes = {}): XmlElement {
  const name = relative.name.replace(/[^:]*$/, localName);
  return { start: 0, end: 0, name, attributes, inner: "", innerStart: 0, content: "" };
}
