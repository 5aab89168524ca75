/** JSON and YAML as trees of records. A YAML file of several documents is a list of them. */
import { type Node, parseTree } from "jsonc-parser";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments, stringify } from "yaml";
import { quoted } from "../../domain/core/text.ts";
import { checkJson } from "../json.ts";
import { exceeds, SHEET_LIMITS, SheetError } from "./problems.ts";
import { lineAt } from "./splice.ts";
import type { Syntax, Tree } from "./trees.ts";

function jsonTree({ type, offset, length, value, children = [] }: Node, text: string): Tree {
  const span = { start: offset, end: offset + length };
  const treesOf = (nodes: readonly Node[] = []): Tree[] => nodes.map((node) => jsonTree(node, text));
  if (type === "array") return { ...span, entries: treesOf(children) };
  if (type !== "object") {
    const source = text.slice(span.start, span.end);
    return { ...span, value: type === "string" ? JSON.parse(source) : /[IN]/.test(source) ? source : value };
  }
  const members = children.map((pair) => treesOf(pair.children));
  return { ...span, fields: new Map(members.map(([key, value]) => [String(key.value), { key, value }])) };
}

/** A code fence comes along when text is copied from a page. Spaces in its place keep every offset. */
const unfenced = (text: string): string => text.replace(/^```\w*/gm, (fence) => " ".repeat(fence.length));

export const JSON_SYNTAX: Syntax = {
  format: "json",
  parse(text) {
    // Python writes Infinity and NaN. The parser sees digits in their place, and the tree has them as text.
    const plain = unfenced(text).replace(/\b(?:Infinity|NaN)(?=\s*[,\]}/])/g, (word) => "1".repeat(word.length));
    checkJson(plain, { allowTrailingComma: true });
    return jsonTree(parseTree(plain, [], { allowTrailingComma: true }) as Node, text);
  },
  literal: (value) => JSON.stringify(value),
};

/** Slips that nobody can see, and that the parser words by what follows from them. */
const UNSEEN: readonly (readonly [RegExp, string])[] = [
  [/^[ -]*\t/, "It is indented with a tab, and YAML allows only spaces. Replace the tabs in the file with spaces."],
  [/(?:^[ -]*|:)\u00a0/, "It has a no-break space where YAML needs a plain one. Replace those in the file."],
];

function invalidYaml(line: number, cause: string): never {
  throw new SheetError(`Invalid YAML at line ${line}. ${cause}`);
}

function documentsIn(text: string): Document[] {
  if (text.length > SHEET_LIMITS.yamlLength) exceeds("The YAML has", "yamlLength", "characters");
  // Unity tags every document, but declares the tag for the first alone. Spaces in its place keep every offset.
  const plain = text
    .replace(/\r(?!\n)/g, "\n")
    .replace(/(?<=^--- )!u!.*/gm, (tag) => " ".repeat(tag.length))
    // It also leaves the quote that closes a text of several lines unindented, which YAML forbids.
    .replace(/(?<![\r\n])([\r\n]+)'$/gm, "'$1");
  const documents = parseAllDocuments(plain, { logLevel: "error", uniqueKeys: false, prettyErrors: false });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (!error) return documents;
  const line = lineAt(text, error.pos[0]);
  const [, cause] = UNSEEN.find(([slip]) => slip.test(plain.split("\n")[line - 1])) ?? [];
  return invalidYaml(line, cause ?? `${error.message.slice(0, 200)}.`);
}

function yamlTree(document: Document, text: string): Tree {
  // An anchor's tree is built once and shared, so aliases of aliases cannot multiply the work.
  const anchors = new Map<string, Tree>();
  function build(node: unknown): Tree {
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) invalidYaml(lineAt(text, start), `No anchor comes before the alias *${node.source.slice(0, 60)}.`);
      return { ...target, start, end, borrowed: "alias" };
    }
    const tree = { start, end, ...contentOf(node, text.slice(start, end)) };
    if (isNode(node) && node.anchor) anchors.set(node.anchor, tree);
    return tree;
  }
  function contentOf(node: unknown, source: string): Partial<Tree> {
    if (isSeq(node)) {
      const entries = node.items.map(build);
      return { entries, ...(!node.flow && { layout: "block", end: entries.at(-1)?.end }) };
    }
    if (!isMap(node)) {
      // Unity declares YAML 1.1, where `y` and `No` are true and false, and yet it means them as words.
      const isWord = isScalar(node) && typeof node.value === "boolean" && !/^(?:true|false)$/i.test(source);
      const value = isScalar(node) ? (isWord ? source : node.value) : null;
      const isPlain = value === null || typeof value === "boolean" || Number.isFinite(value);
      return { value: isPlain ? (value as Tree["value"]) : String(value), source };
    }
    let end = 0;
    const fields = new Map<string, { key: Tree; value: Tree }>();
    for (const pair of node.items) {
      const [key, value] = [build(pair.key), build(pair.value)];
      const name = String(key.value);
      end = Math.max(key.end, value.end);
      if (name !== "<<") {
        const twin = fields.get(name);
        if (twin && twin.value.borrowed !== "merged") {
          const cause = `${quoted(name)} is given twice, here and in line ${lineAt(text, twin.key.start)}.`;
          invalidYaml(lineAt(text, key.start), `${cause} Rename or delete one of the two.`);
        }
        fields.set(name, { key, value });
        continue;
      }
      for (const [other, member] of (value.entries ?? [value]).flatMap((base) => [...(base.fields ?? [])])) {
        if (!fields.has(other)) fields.set(other, { ...member, value: { ...member.value, borrowed: "merged" } });
      }
    }
    return { fields, ...(!node.flow && { layout: "block", end }) };
  }
  return build(document.contents);
}

export const YAML_SYNTAX: Syntax = {
  format: "yaml",
  parse(text) {
    const trees = documentsIn(unfenced(text)).map((document) => yamlTree(document, text));
    return trees.length === 1 ? trees[0] : { start: 0, end: text.length, entries: trees, layout: "documents" };
  },
  // Many games read YAML 1.1, where a plain `no` is false.
  literal: (value) =>
    /^[\w .+-]*$/.test(String(value))
      ? stringify(value, { lineWidth: 0, compat: "yaml-1.1" }).trim()
      : JSON.stringify(value),
};
