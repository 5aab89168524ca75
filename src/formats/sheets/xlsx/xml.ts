/** Just enough XML to find a workbook's elements and their offsets. It expands no entity of the file's own. */
import { damaged } from "./archive.ts";

export interface XmlElement {
  readonly start: number;
  readonly end: number;
  /** With its prefix, such as "x:row". */
  readonly name: string;
  readonly attributes: string;
  readonly inner: string;
  readonly innerStart: number;
}

const patterns = new Map<string, RegExp>();

function compiled(source: string, flags?: string): RegExp {
  const pattern = patterns.get(source) ?? new RegExp(source, flags);
  patterns.set(source, pattern);
  return pattern;
}

const PREFIX = String.raw`(?:\w{1,20}:)?`;
const ATTRIBUTES = `[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,100}`;

/** The elements of this name, under any prefix. None of those that are looked for can hold another of its name. */
export function* elements(xml: string, localName: string): Generator<XmlElement> {
  const opening = compiled(String.raw`<(${PREFIX}${localName})(?=[\s/>])(${ATTRIBUTES})>`, "g");
  for (let at = 0; ; ) {
    opening.lastIndex = at;
    const match = opening.exec(xml);
    if (match === null) return;
    const [tag, name, attributes] = match;
    const [start, innerStart] = [match.index, match.index + tag.length];
    if (attributes.endsWith("/")) {
      at = innerStart;
      yield { start, end: at, name, attributes: attributes.slice(0, -1), inner: "", innerStart };
      continue;
    }
    const close = xml.indexOf(`</${name}>`, innerStart);
    if (close < 0) damaged();
    at = close + name.length + 3;
    yield { start, end: at, name, attributes, inner: xml.slice(innerStart, close), innerStart };
  }
}

export function element(xml: string, localName: string): XmlElement | undefined {
  return elements(xml, localName).next().value;
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export function unescaped(text: string): string {
  const cdata = /^<!\[CDATA\[(.*)\]\]>$/s.exec(text);
  if (cdata) return cdata[1];
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (_, name?: string, code?: string) => {
    const point = Number(`0${code}`);
    return name ? ENTITIES[name] : point <= 0x10ffff ? String.fromCodePoint(point) : damaged();
  });
}

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function attributePattern(localName: string): RegExp {
  return compiled(String.raw`\s${PREFIX}${localName}\s*=\s*(?:"([^"]*)"|'([^']*)')`);
}

export function attribute({ attributes }: XmlElement, localName: string): string | undefined {
  const match = attributePattern(localName).exec(attributes);
  return match ? unescaped(match[1] ?? match[2]) : undefined;
}

/** The element's text with attributes set, or removed where given as `null`. Values must need no escapes. */
export function rewritten(
  original: Pick<XmlElement, "name" | "attributes" | "inner">,
  changed: Readonly<Record<string, string | null>>,
  inner = original.inner,
): string {
  let { attributes } = original;
  for (const [name, value] of Object.entries(changed)) {
    const [pattern, pair] = [attributePattern(name), value === null ? "" : ` ${name}="${value}"`];
    attributes = pattern.test(attributes) ? attributes.replace(pattern, () => pair) : attributes + pair;
  }
  return inner === ""
    ? `<${original.name}${attributes}/>`
    : `<${original.name}${attributes}>${inner}</${original.name}>`;
}

/** An empty element to go inside or beside `relative`, under the same prefix. */
export function fresh(relative: Pick<XmlElement, "name">, localName: string): XmlElement {
  const name = relative.name.replace(/[^:]*$/, localName);
  return { start: 0, end: 0, name, attributes: "", inner: "", innerStart: 0 };
}
