/** Godot's text resources as trees of records. Godot saves only what differs from the script, so that is read too. */
import { SheetError } from "./problems.ts";
import { lineAt } from "./splice.ts";
import type { Syntax, Tree } from "./trees.ts";

type Members = Map<string, { key: Tree; value: Tree }>;

const TOKEN = /\s+|;.*|[&^]?"(?:[^"\\]|\\[\s\S])*"|[-+]?\.?\d[\w.]*(?:(?<=e)[-+]\d+)?|[\p{L}_][\p{L}\p{N}_/]*|[\s\S]/gu;
const CLOSING: Readonly<Record<string, string>> = { "[": "]", "(": ")", "{": "}" };
const WORDS: Readonly<Record<string, boolean | null>> = { true: true, false: false, null: null };
const MAX_DEPTH = 64;

/** Reads past the values of a text, one after another. */
class Reader {
  /** By id: the resources that are embedded in the file, and the paths of those that are not. */
  readonly embedded = new Map<unknown, Tree>();
  readonly paths = new Map<unknown, string>();
  readonly #tokens: RegExpExecArray[];
  #at = 0;

  constructor(readonly text: string) {
    this.#tokens = [...text.matchAll(TOKEN)].filter(([token]) => !/^[\s;]/.test(token));
  }

  get next(): string | undefined {
    return this.#tokens[this.#at]?.[0];
  }

  get end(): number {
    const last = this.#tokens[this.#at - 1];
    return last.index + last[0].length;
  }

  refuse(expected: string): never {
    const line = lineAt(this.text, this.#tokens[this.#at]?.index);
    throw new SheetError(`Invalid Godot resource. Expected ${expected} in line ${line}.`);
  }

  take(wanted?: string): Tree & { value: string } {
    if (this.next === undefined || (wanted ?? this.next) !== this.next) this.refuse(wanted ? `"${wanted}"` : "a value");
    const { 0: value, index: start } = this.#tokens[this.#at++];
    return { start, end: this.end, value };
  }

  /** `key = value`, up to a section's bracket. */
  members(until: string): Members {
    const members: Members = new Map();
    while (this.next !== undefined && this.next !== until) {
      const key = this.next.startsWith('"') ? this.value() : this.take();
      this.take("=");
      members.set(String(key.value), { key, value: this.value() });
    }
    return members;
  }

  #inside(opening: string, depth: number): Tree[] {
    const values: Tree[] = [];
    while (this.next !== CLOSING[opening]) {
      if (this.next === "," || this.next === ":") this.take();
      else values.push(this.value(depth + 1));
    }
    this.take();
    return values;
  }

  value(depth = 0): Tree {
    if (depth > MAX_DEPTH) this.refuse(`values nested at most ${MAX_DEPTH} deep`);
    const { start, end, value: token } = this.take();
    if (token.endsWith('"') && token.length > 1) {
      const text = token.slice(token.indexOf('"') + 1, -1);
      return { start, end, value: text.replace(/\\([\s\S])/g, (_, letter) => (letter === "n" ? "\n" : letter)) };
    }
    if (Number.isFinite(Number(token))) return { start, end, value: Number(token) };
    if (token === "[") return { entries: this.#inside(token, depth), start, end: this.end };
    if (token === "{") {
      const parts = this.#inside(token, depth);
      const members = parts.flatMap((key, at) => (at % 2 === 0 && parts[at + 1] ? { key, value: parts[at + 1] } : []));
      return { fields: new Map(members.map((member) => [String(member.key.value), member])), start, end: this.end };
    }
    // A typed collection names its types first, as in Array[int]([1, 2]).
    const isTyped = ["Array", "Dictionary"].includes(token) && this.next === "[";
    if (isTyped) this.#inside(this.take().value, depth);
    if (this.next !== "(") return { start, end, value: Object.hasOwn(WORDS, token) ? WORDS[token] : token };
    const entries = this.#inside(this.take().value, depth);
    const span = { start, end: this.end };
    if (token === "SubResource") return this.embedded.get(entries[0]?.value) ?? { ...span, value: null };
    if (token === "ExtResource") return { ...span, value: this.paths.get(entries[0]?.value) ?? null };
    return isTyped && entries[0] ? entries[0] : { ...span, entries };
  }
}

const EXPORTED =
  /^[ \t]*@?export\w*(?:\(.*?\))?\s+var\s+(\w+)\s*(?::\s*([\w.]*)\s*)?(?:=\s*("[^"\n]*"|[^\s#:;]+)(.*))?/gm;
const BLANKS: Readonly<Record<string, string>> = { int: "0", float: "0", bool: "false" };

/** Gives the text of the script at a path, or of the one that has a `class_name`. */
export type Scripts = (name: string) => string | undefined;

/** The scripts that a resource's defaults come from: its own, and those that it extends. */
export function lineageOf(script: string, scripts: Scripts): string[] {
  const texts = [scripts(script)].filter((text) => text !== undefined);
  for (const text of texts) {
    const parent = scripts(/\bextends\s+"?([^\s"]+)/.exec(text)?.[1] ?? "");
    if (parent !== undefined && !texts.includes(parent)) texts.push(parent);
  }
  return texts;
}

/** Only a number, a text, true or false. Any other default is code. */
function defaultsOf(script: string, scripts: Scripts): Members {
  const declared = lineageOf(script, scripts).flatMap((text) => [...text.matchAll(EXPORTED)]);
  const members = declared.flatMap(
    ([, name, type = "", written = Object.hasOwn(BLANKS, type) ? BLANKS[type] : "", rest = ""]) => {
      const isPlain = /^(?:-?\.?\d[\d_.]*|"[^"]*"|true|false)$/.test(written) && /^\s*(?:$|[#:;]|setget)/.test(rest);
      const value = isPlain && new Reader(written.startsWith('"') ? written : written.replaceAll("_", "")).value();
      return value
        ? [[name, { key: { ...value, value: name }, value: { ...value, borrowed: "merged" } }] as const]
        : [];
    },
  );
  return new Map(members);
}

export function godotSyntax(scripts: Scripts): Syntax {
  const known = new Map<string, Members>();
  function parse(text: string): Tree {
    const reader = new Reader(text);
    while (reader.next !== undefined) {
      const { start } = reader.take("[");
      const [section, attributes] = [reader.take().value, reader.members("]")];
      reader.take("]");
      const own = reader.members("[");
      const script = String(own.get("script")?.value.value ?? "");
      if (!known.has(script)) known.set(script, defaultsOf(script, scripts));
      const fields = new Map([...(known.get(script) ?? []), ...own]);
      const tree: Tree = { start, end: reader.end, fields, layout: "section" };
      if (section === "resource") return tree;
      const id = attributes.get("id")?.value.value;
      if (section === "sub_resource") reader.embedded.set(id, tree);
      else reader.paths.set(id, String(attributes.get("path")?.value.value));
    }
    return reader.refuse("a section [resource]");
  }
  return { format: "tres", parse, literal: (value) => JSON.stringify(value) };
}
