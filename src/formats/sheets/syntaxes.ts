/** JSON and YAML as trees of records. A YAML file of several documents is a list of them. */
import { type Node, parseTree } from "jsonc-parser";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments, stringify } from "yaml";
import { checkJson } from "../json.ts";
import { exceeds, SHEET_LIMITS, SheetError } from "./problems.ts";
import type { Syntax, Tree } from "./trees.ts";

function jsonTree({ type, offset, length, value, children = [] }: Node): Tree {
  const span = { start: offset, end: offset + length };
  if (type === "array") return { ...span, entries: children.map(jsonTree) };
  if (type !== "object") return { ...span, value };
  const members = children.map(({ children: pair = [] }) => pair.map(jsonTree));
  return { ...span, fields: new Map(members.map(([key, value]) => [String(key.value), { key, value }])) };
}

/** A code fence comes along when text is copied from a page. Spaces in its place keep every offset. */
const unfenced = (text: string): string => text.replace(/^```\w*/gm, (fence) => " ".repeat(fence.length));

export const JSON_SYNTAX: Syntax = {
  format: "json",
  parse(text) {
    checkJson(unfenced(text), { allowTrailingComma: true });
    return jsonTree(parseTree(unfenced(text), [], { allowTrailingComma: true }) as Node);
  },
  literal: (value) => JSON.stringify(value),
};

function documentsIn(text: string): Document[] {
  if (text.length > SHEET_LIMITS.yamlLength) exceeds("The YAML has", "yamlLength", "characters");
  // Unity tags every document, but declares the tag for the first alone. Spaces in its place keep every offset.
  const plain = text.replace(/\r(?!\n)/g, "\n").replace(/(?<=^--- )!u!.*/gm, (tag) => " ".repeat(tag.length));
  const documents = parseAllDocuments(plain, { logLevel: "error", uniqueKeys: false });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new SheetError(`Invalid YAML. ${error.message.split(":\n")[0].slice(0, 200)}.`);
  return documents;
}

function yamlTree(document: Document, text: string): Tree {
  // An anchor's tree is built once and shared, so aliases of aliases cannot multiply the work.
  const anchors = new Map<string, Tree>();
  function build(node: unknown): Tree {
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw new SheetError(`Invalid YAML. No anchor comes before the alias *${node.source.slice(0, 60)}.`);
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
    const [fields, own] = [new Map<string, { key: Tree; value: Tree }>(), new Set<string>()];
    for (const pair of node.items) {
      const [key, value] = [build(pair.key), build(pair.value)];
      const name = String(key.value);
      end = Math.max(key.end, value.end);
      if (name !== "<<") {
        if (own.has(name)) throw new SheetError(`Invalid YAML. The field "${name.slice(0, 60)}" is given twice.`);
        fields.set(name, { key, value });
        own.add(name);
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
