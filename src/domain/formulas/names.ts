/** The names that are reserved, and those that formulas use, found before they are checked. */
import type { AnyNode } from "acorn";
import { Mistake } from "./mistake.ts";
import { FUNCTIONS } from "./operators.ts";
import { memberOf, nodesOf, parseText } from "./syntax.ts";
import { textOf, type Written } from "./tree.ts";

/** The names that a game keeps for itself, beside those that every game of formulas does. */
export interface Reserved {
  /** Of its formulas and of its config. No option, table or local may take one. */
  readonly words: readonly string[];
  readonly fields: readonly string[];
  readonly notStats: readonly string[];
}

export const OWNERS: readonly string[] = ["a", "b", "item"];

/** The names that an object cannot safely have. */
export const UNSAFE_KEYS: readonly string[] = ["prototype", ...Object.getOwnPropertyNames(Object.prototype)];

/** The fields that players and items have beside their stats. */
export const NOT_STATS: readonly string[] = [
  "id",
  "name",
  "bot",
  "gear",
  "slot",
  "places",
  "onlyOne",
  "adjective",
  ...UNSAFE_KEYS,
];

const CONFIG_FIELDS = "stats options tables start order maxTurns items slots equip canUse players".split(" ");

/** JavaScript's own words, which a formula could not read as names. */
const KEYWORDS =
  `break case catch class const continue debugger default delete do else enum export extends false finally for
  function if import in instanceof new null return super switch this throw true try typeof var void while with`.split(
    /\s+/,
  );

/** What already has this name, where an option, a table or a local may not take it. */
export function meaningOf(name: string, { words, fields }: Reserved): string | null {
  if (Object.hasOwn(FUNCTIONS, name)) return "a function";
  if ([...OWNERS, ...words, "Math", ...KEYWORDS].includes(name)) return "a word of the formulas";
  return [...CONFIG_FIELDS, ...fields].includes(name) ? "a field of the request" : null;
}

/** A formula that cannot be parsed has no nodes here. Checking it says why. */
export function nodesIn(written: unknown, mostLength?: number): AnyNode[] {
  if (![written].flat().every((line) => typeof line === "string")) return [];
  try {
    return nodesOf(parseText(textOf(written as Written), mostLength));
  } catch (error) {
    if (error instanceof Mistake) return [];
    throw error;
  }
}

/** The nodes inside this one that its use shows to be text or dice. */
export function typedInside(node: AnyNode): [AnyNode, "text" | "dice"][] {
  if (node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "roll") {
    return node.arguments.map((argument) => [argument, "dice"]);
  }
  if (node.type === "MemberExpression" && node.computed) return [[node.property, "text"]];
  if (node.type !== "BinaryExpression") return [];
  const sides = [node.left, node.right];
  const hasText = sides.some((side) => side.type === "Literal" && typeof side.value === "string");
  return hasText ? sides.map((side) => [side, "text"]) : [];
}

/** The names that steps assign on either fighter. */
export function assignedStats(steps: unknown): string[] {
  const members = nodesIn(steps).map((node) => node.type === "AssignmentExpression" && memberOf(node.left));
  return [...new Set(members.flatMap((member) => (member && OWNERS.includes(member.owner) ? member.name : [])))];
}
