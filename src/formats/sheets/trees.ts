/** Sets values in JSON or YAML by changing their own text alone, and reads the text back to see that nothing else moved. */
import { quoted } from "../../domain/core/text.ts";
import { SHEET_LIMITS, SheetError } from "./problems.ts";
import { insertion, type Splice, spliced } from "./splice.ts";
import type { Cell } from "./types.ts";

/** A scalar, a list or an object. */
interface Value {
  readonly value?: Cell | boolean | null;
  /** How a scalar of YAML is spelt. 007 and an id of 19 digits say more than their values do. */
  readonly source?: string;
  readonly fields?: ReadonlyMap<string, Member>;
  readonly entries?: readonly Value[];
}

interface Member {
  /** An entry of a list has none. */
  readonly key?: Value;
  readonly value: Value;
}

/** A value and where it stands in the text, so that it can be replaced and the rest left as it is. */
export interface Tree extends Value {
  readonly start: number;
  readonly end: number;
  readonly fields?: ReadonlyMap<string, { readonly key: Tree; readonly value: Tree }>;
  readonly entries?: readonly Tree[];
  /** For a collection that has no brackets. */
  readonly layout?: "block" | "documents" | "section";
  /** Its content is written elsewhere. An alias stands at its place in the text, and nothing at a merged value's. */
  readonly borrowed?: "alias" | "merged";
}

export interface Syntax {
  readonly format: "json" | "yaml" | "tres";
  parse(text: string): Tree;
  literal(value: Cell | boolean | null): string;
}

type Key = string | number;

export type Path = readonly Key[];

export type Setting = readonly [Path, Value];

/** Settings gathered by the keys that they share. */
type Branch = Map<Key, Branch | Value>;

/** Aliases of aliases multiply, so only so many values are kept from following an edit. */
const MAX_KEPT = 10_000;

function branchOf(settings: readonly Setting[]): Branch {
  const root: Branch = new Map();
  for (const [path, value] of settings) {
    const holder = path.slice(0, -1).reduce((branch: Branch, key) => {
      if (!(branch.get(key) instanceof Map)) branch.set(key, new Map());
      return branch.get(key) as Branch;
    }, root);
    holder.set(path[path.length - 1], value);
  }
  return root;
}

export function childOf<Node extends Value>(holder: Node | undefined, key: Key): Node | undefined {
  return (holder?.fields ? holder.fields.get(String(key))?.value : holder?.entries?.[Number(key)]) as Node | undefined;
}

function membersOf({ fields, entries = [] }: Value): Member[] {
  return fields ? [...fields.values()] : entries.map((value) => ({ value }));
}

/** What a value becomes. A gap in a list is filled with `null`. */
function changed(old: Value | undefined, change: Branch | Value): Value {
  if (!(change instanceof Map)) return change;
  const [entries, fields] = [[...(old?.entries ?? [])], new Map(old?.fields)];
  for (const [key, inner] of change) {
    const value = changed(childOf(old, key), inner);
    if (typeof key === "number") entries[key] = value;
    else fields.set(key, { key: fields.get(key)?.key ?? { value: key }, value });
  }
  return fields.size > 0 ? { fields } : { entries: Array.from(entries, (entry) => entry ?? { value: null }) };
}

/** Writes new text in the manner of the file's own. */
class Writer {
  readonly splices: Splice[] = [];
  readonly #text: string;
  readonly #syntax: Syntax;
  readonly #newline: string;
  readonly #indent: string;
  readonly #space: string;
  #written = 0;

  constructor(text: string, syntax: Syntax) {
    this.#text = text;
    this.#syntax = syntax;
    this.#newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    this.#indent = /^[ \t]+(?=["[{])/m.exec(text)?.[0] ?? "  ";
    this.#space = syntax.format === "yaml" || /"[:,] /.test(text) ? " " : "";
  }

  set(holder: Tree, branch: Branch): void {
    const added: Branch = new Map();
    for (const [key, change] of branch) {
      const old = childOf(holder, key);
      const isOwnCollection = old && !old.borrowed && (old.fields ?? old.entries);
      if (old === undefined || old.borrowed === "merged") added.set(key, change);
      else if (isOwnCollection && change instanceof Map) this.set(old, change);
      else this.#replace(old, changed(old, change));
    }
    if (added.size === 0) return;
    const { fields, entries = [] } = changed(holder, added);
    const members = fields
      ? [...added.keys()].flatMap((key) => fields.get(String(key)) ?? [])
      : membersOf({ entries: entries.slice(holder.entries?.length) });
    if (holder.layout) this.#appendLines(holder, members);
    else this.#appendInBrackets(holder, members);
  }

  #replace({ start, end }: Tree, value: Value): void {
    // A value that is left out has no spaces around it yet, and a block of text ends in its line break.
    const before = start === end && this.#text[start - 1] !== " " ? " " : "";
    const after = this.#text[end] === "#" ? " " : "";
    const { length } = this.#text.slice(start, end).trimEnd();
    this.splices.push({ start, end: start + length, text: before + this.#bracketed(value) + after });
  }

  #member({ key, value }: Member, margin?: string): string {
    return (key ? `${this.#bracketed(key)}:${this.#space}` : "") + this.#bracketed(value, margin);
  }

  /** On one line, or with a `margin` on a line for each member. */
  #bracketed(value: Value, margin?: string): string {
    if (++this.#written > SHEET_LIMITS.cells) throw new SheetError("An edited alias stands for too much to write out.");
    if (!value.fields && !value.entries) {
      const { source = "" } = value;
      return /^(?:["'].*|[^|>,[\]{}\r\n]+)$/.test(source) ? source : this.#syntax.literal(value.value ?? null);
    }
    const [open, close] = value.fields ? "{}" : "[]";
    const inner = margin && margin + this.#indent;
    const members = membersOf(value).map((member) => this.#member(member, inner));
    return open + (inner ?? "") + members.join(`,${inner ?? this.#space}`) + (margin ?? "") + close;
  }

  #lineEnd(from: number): number {
    const breaks = /[\r\n]|$/g;
    breaks.lastIndex = from;
    return breaks.exec(this.#text)?.index ?? from;
  }

  /** What stands before this place on its line. */
  #lineTo(at: number): string {
    let start = at;
    while (start > 0 && !"\r\n".includes(this.#text[start - 1])) start--;
    return this.#text.slice(start, at);
  }

  #appendInBrackets(holder: Tree, members: readonly Member[]): void {
    const own = (membersOf(holder) as { key?: Tree; value: Tree }[]).filter(({ value }) => value.borrowed !== "merged");
    const last = own.toSorted((a, b) => a.value.end - b.value.end).at(-1);
    if (!last) {
      const texts = members.map((member) => `${this.#member(member)},${this.#space}`).join("");
      // Where all that it has is merged in, the new members go first. They win wherever they stand.
      this.splices.push(insertion(holder.start + 1, holder.fields?.size ? texts : texts.replace(/, ?$/, "")));
      return;
    }
    const { start, end } = last.value;
    const lead = this.#lineTo(last.key?.start ?? start);
    const margin = lead.trim() === "" ? this.#newline + lead : undefined;
    // Records that stand on one line each are not spread out.
    const isSpread = holder.fields || /[\r\n]/.test(this.#text.slice(start, end));
    const texts = members.map(
      (member) => (margin ?? this.#space) + this.#member(member, isSpread ? margin : undefined),
    );
    // A comment stays on the line that it is about.
    const remark = margin && /^[ \t]*(,?)[ \t]*(?:\/\/|#).*/.exec(this.#text.slice(end, this.#lineEnd(end)));
    const comma = remark ? remark[1] : "";
    if (!comma) this.splices.push(insertion(end, ","));
    this.splices.push(insertion(end + (remark ? remark[0].length : 0), texts.join(",") + comma));
  }

  #lines({ key, value }: Member, model: Tree | undefined): string[] {
    const isBlock = value.fields?.size && (model === undefined || model.layout || model.borrowed);
    if (!isBlock) return [(key ? "" : "- ") + this.#member({ key, value })];
    const inner = membersOf(value).flatMap((member) => this.#lines(member, undefined));
    if (key) return [`${this.#bracketed(key)}:`, ...inner.map((line) => `  ${line}`)];
    return inner.map((line, at) => (at === 0 ? "- " : "  ") + line);
  }

  #appendLines(holder: Tree, members: readonly Member[]): void {
    const last = membersOf(holder).at(-1)?.value as Tree | undefined;
    const model = last?.fields ? last : undefined;
    if (holder.layout === "section") {
      const lines = members.map(({ key, value }) => `${this.#newline}${key?.value} = ${this.#bracketed(value)}`);
      return void this.splices.push(insertion(this.#lineEnd(holder.end), lines.join("")));
    }
    const lines =
      holder.layout === "documents"
        ? members.flatMap(({ value }) => ["---", ...membersOf(value).flatMap((each) => this.#lines(each, undefined))])
        : members.flatMap((member) => this.#lines(member, model));
    const margin = this.#newline + " ".repeat(this.#lineTo(holder.start).length);
    const ending = /(?:\r\n?|\n)$/.exec(this.#text.slice(Math.max(0, holder.end - 2), holder.end))?.[0] ?? "";
    this.splices.push(insertion(this.#lineEnd(holder.end - ending.length), margin + lines.join(margin)));
  }
}

/** The places where a text does not read as it should, each with what should be there. */
function* differences(
  wanted: Value | undefined,
  got: Value | undefined,
  path: Path = [],
  alike = new Map<unknown, unknown>(),
): Generator<readonly [Path, Value | undefined]> {
  const [ours, theirs] = [wanted, got].map((each) => each?.fields ?? each?.entries);
  if (!wanted || !got || !ours || !theirs || !wanted.fields !== !got.fields) {
    const isSpeltAlike = typeof wanted?.value !== "number" || (wanted.source ?? got?.source) === got?.source;
    if (ours || theirs || wanted?.value !== got?.value || !isSpeltAlike) yield [path, wanted];
    return;
  }
  // What aliases share is compared once.
  if (alike.get(ours) === theirs) return;
  let isAlike = true;
  for (const key of new Set<Key>([...ours.keys(), ...theirs.keys()])) {
    for (const found of differences(childOf(wanted, key), childOf(got, key), [...path, key], alike)) {
      isAlike = false;
      yield found;
    }
  }
  if (isAlike) alike.set(ours, theirs);
}

function named(path: Path): string {
  return quoted(path.map((key) => (typeof key === "number" ? `entry ${key + 1}` : key)).join(", "));
}

/** A value that shares an edited one through an anchor is given its old value as its own. Throws `SheetError`. */
export function withValues(original: string, syntax: Syntax, settings: readonly Setting[]): string {
  if (settings.length === 0) return original;
  let [text, tree, due] = [original, syntax.parse(original), settings];
  const wanted = changed(tree, branchOf(settings));
  for (let pass = 0; pass < 3; pass++) {
    const writer = new Writer(text, syntax);
    writer.set(tree, branchOf(due));
    text = spliced(text, writer.splices);
    try {
      tree = syntax.parse(text);
    } catch {
      break;
    }
    const kept: Setting[] = [];
    for (const [path, value] of differences(wanted, tree)) {
      if (value === undefined || kept.push([path, value]) > MAX_KEPT) {
        throw new SheetError(`The edits would change ${named(path)} too. Give it a value of its own in the file.`);
      }
    }
    if (kept.length === 0) return text;
    due = kept;
  }
  throw new SheetError(
    `${named(due[0][0])} cannot be changed alone as it is written, and must be changed in the file.`,
  );
}
