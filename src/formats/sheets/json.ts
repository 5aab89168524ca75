/** JSON as a tree of records. */
import { applyEdits, modify, type Node, parseTree } from "jsonc-parser";
import { checkJson } from "../json.ts";
import type { Syntax, Tree } from "./records.ts";

function treeOf({ type, offset, length, value, children = [] }: Node): Tree {
  const span = { start: offset, end: offset + length };
  if (type === "array") return { ...span, entries: children.map(treeOf) };
  if (type !== "object") return { ...span, value };
  const members = children.map(({ children: pair = [] }) => pair.map(treeOf));
  return { ...span, fields: new Map(members.map(([key, value]) => [String(key.value), { key, value }])) };
}

export const JSON_SYNTAX: Syntax = {
  format: "json",
  parse(text) {
    checkJson(text, { allowTrailingComma: true });
    return treeOf(parseTree(text, [], { allowTrailingComma: true }) as Node);
  },
  literal: (value) => JSON.stringify(value),
  added(text, additions, model) {
    // Records that stand on one line each are not spread out.
    const indent = /\n/.test(text.slice(model.start, model.end)) ? /^[ \t]+/m.exec(text)?.[0] : undefined;
    const options = indent ? { formattingOptions: { insertSpaces: indent[0] === " ", tabSize: indent.length } } : {};
    return additions.reduce((now, { path, value }) => applyEdits(now, modify(now, [...path], value, options)), text);
  },
};
