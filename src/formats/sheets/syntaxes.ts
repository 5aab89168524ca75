/** JSON and YAML as trees of records. A YAML file of several documents is a list of them. */
import { applyEdits, modify, type Node, parseTree } from "jsonc-parser";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments, stringify } from "yaml";
import { formatNumber } from "../../domain/core/text.ts";
import { checkJson } from "../json.ts";
import { SHEET_LIMITS, SheetError } from "./problems.ts";
import type { Syntax, Tree } from "./records.ts";

function jsonTree({ type, offset, length, value, children = [] }: Node): Tree {
  const span = { start: offset, end: offset + length };
  if (type === "array") return { ...span, entries: children.map(jsonTree) };
  if (type !== "object") return { ...span, value };
  const members = children.map(({ children: pair = [] }) => pair.map(jsonTree));
  return { ...span, fields: new Map(members.map(([key, value]) => [String(key.value), { key, value }])) };
}

export const JSON_SYNTAX: Syntax = {
  format: "json",
  parse(text) {
    checkJson(text, { allowTrailingComma: true });
    return jsonTree(parseTree(text, [], { allowTrailingComma: true }) as Node);
  },
  literal: (value) => JSON.stringify(value),
  added(text, additions, model) {
    // Records that stand on one line each are not spread out.
    const indent = /\n/.test(text.slice(model.start, model.end)) ? /^[ \t]+/m.exec(text)?.[0] : undefined;
    const options = indent ? { formattingOptions: { insertSpaces: indent[0] === " ", tabSize: indent.length } } : {};
    return additions.reduce((now, { path, value }) => applyEdits(now, modify(now, [...path], value, options)), text);
  },
};

function documentsIn(text: string): Document[] {
  if (text.length > SHEET_LIMITS.yamlLength) {
    throw new SheetError(
      `The YAML has more than ${formatNumber(SHEET_LIMITS.yamlLength)} characters, which is the limit.`,
    );
  }
  const documents = parseAllDocuments(text.replace(/\r(?!\n)/g, "\n"), { logLevel: "error", uniqueKeys: false });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new SheetError(`Invalid YAML. ${error.message.split(":\n")[0].slice(0, 200)}.`);
  return documents;
}

function yamlTree(document: Document): Tree {
  // An anchor's tree is built once and shared, so aliases of aliases cannot multiply the work.
  const anchors = new Map<string, Tree>();
  function build(node: unknown): Tree {
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw new SheetError(`Invalid YAML. No anchor comes before the alias *${node.source.slice(0, 60)}.`);
      return { ...target, start, end, borrowed: true };
    }
    const tree = { start, end, ...contentOf(node) };
    if (isNode(node) && node.anchor) anchors.set(node.anchor, tree);
    return tree;
  }
  function contentOf(node: unknown): Partial<Tree> {
    if (isSeq(node)) return { entries: node.items.map(build) };
    if (!isMap(node)) {
      const value = isScalar(node) ? node.value : null;
      const isPlain = value === null || typeof value === "boolean" || Number.isFinite(value);
      const borrowed = value === null || (isScalar(node) && node.type?.startsWith("BLOCK"));
      return { value: isPlain ? (value as Tree["value"]) : String(value), borrowed };
    }
    const [fields, own] = [new Map<string, { key: Tree; value: Tree }>(), new Set<string>()];
    for (const pair of node.items) {
      const [key, value] = [build(pair.key), build(pair.value)];
      const name = String(key.value);
      if (name !== "<<") {
        if (own.has(name)) throw new SheetError(`Invalid YAML. The field "${name.slice(0, 60)}" is given twice.`);
        fields.set(name, { key, value });
        own.add(name);
        continue;
      }
      for (const [other, member] of (value.entries ?? [value]).flatMap((base) => [...(base.fields ?? [])])) {
        if (!fields.has(other)) fields.set(other, { ...member, value: { ...member.value, borrowed: true } });
      }
    }
    return { fields };
  }
  return build(document.contents);
}

export const YAML_SYNTAX: Syntax = {
  format: "yaml",
  parse(text) {
    const trees = documentsIn(text).map(yamlTree);
    return trees.length === 1 ? trees[0] : { start: 0, end: text.length, entries: trees };
  },
  literal: (value) =>
    /^[\w .+-]*$/.test(String(value)) ? stringify(value, { lineWidth: 0 }).trim() : JSON.stringify(value),
  added(text, additions) {
    if (additions.length === 0) return text;
    const documents = documentsIn(text);
    const isList = documents.length > 1;
    for (const { path, value } of additions) {
      const index = isList ? Number(path[0]) : 0;
      if (index === documents.length) documents.push(...documentsIn("---\n"));
      const document = documents[index];
      if (isScalar(document.contents)) document.contents = null;
      try {
        document.setIn(keysOf(document, path.slice(isList ? 1 : 0)), value);
      } catch {
        throw new SheetError("A value that an alias shares with other entries must be changed in the file.");
      }
    }
    const style = { lineWidth: 0, flowCollectionPadding: /\{ /.test(text), indent: /^ {2}\S/m.test(text) ? 2 : 4 };
    const written = documents.map((document) => document.toString(style)).join("");
    return text.includes("\r\n") ? written.replace(/\r?\n/g, "\r\n") : written;
  },
};

/** A key such as 500 is a number in the document, and text in a path. */
function keysOf(document: Document, path: readonly (string | number)[]): unknown[] {
  const keys: unknown[] = [];
  for (const key of path) keys.push(document.hasIn([...keys, Number(key)]) ? Number(key) : key);
  return keys;
}
