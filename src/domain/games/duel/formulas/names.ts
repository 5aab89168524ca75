/** The names that formulas use, found before they are checked. */
import type { AnyNode } from "acorn";
import { Mistake } from "./mistake.ts";
import { FUNCTIONS } from "./operators.ts";
import { memberOf, nodesOf, parseText } from "./syntax.ts";
import { textOf, type Written } from "./tree.ts";

export const OWNERS: readonly string[] = ["a", "b", "item"];

export const COUNTERS: readonly string[] = ["turn", "strike", "time"];

/** The fields that players and items have beside their stats, and the names that an object cannot safely have. */
export const NOT_STATS: readonly string[] = [
  ...["id", "name", "bot", "gear", "slot", "places", "adjective"],
  ...["prototype", ...Object.getOwnPropertyNames(Object.prototype)],
];

const CONFIG_FIELDS: readonly string[] = [
  ...["stats", "options", "tables", "start", "order", "damage", "turnEnd", "maxTurns"],
  ...["items", "slots", "equip", "canUse", "players"],
];

/** JavaScript's own words, which a formula could not read as names. */
const KEYWORDS =
  `break case catch class const continue debugger default delete do else enum export extends false finally for
  function if import in instanceof new null return super switch this throw true try typeof var void while with`.split(
    /\s+/,
  );

/** What already has this name, where an option, a table or a local may not take it. */
export function meaningOf(name: string): string | null {
  if (Object.hasOwn(FUNCTIONS, name)) return "a function";
  if ([...OWNERS, ...COUNTERS, "Math", ...KEYWORDS].includes(name)) return "a word of the formulas";
  return CONFIG_FIELDS.includes(name) ? "a field of the request" : null;
}

/** A formula that cannot be parsed has no nodes here. Checking it says why. */
function nodesIn(written: unknown): AnyNode[] {
  if (![written].flat().every((line) => typeof line === "string")) return [];
  try {
    return nodesOf(parseText(textOf(written as Written)));
  } catch (error) {
    if (error instanceof Mistake) return [];
    throw error;
  }
}

/** The names that steps assign on either fighter. */
export function assignedStats(steps: unknown): string[] {
  const members = nodesIn(steps).map((node) => node.type === "AssignmentExpression" && memberOf(node.left));
  return [...new Set(members.flatMap((member) => (member && OWNERS.includes(member.owner) ? member.name : [])))];
}

interface NamedStat {
  readonly name: string;
  /** As far as its use shows. */
  readonly type: "number" | "text" | "dice";
}

/** The nodes inside this one that its use shows to be text or dice. */
function typedInside(node: AnyNode): [AnyNode, NamedStat["type"]][] {
  if (node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "roll") {
    return node.arguments.map((argument) => [argument, "dice"]);
  }
  if (node.type === "MemberExpression" && node.computed) return [[node.property, "text"]];
  if (node.type !== "BinaryExpression") return [];
  const sides = [node.left, node.right];
  const hasText = sides.some((side) => side.type === "Literal" && typeof side.value === "string");
  return hasText ? sides.map((side) => [side, "text"]) : [];
}

/** The stats that a config's formulas read and its `stats` lack. The config may be unchecked, and need not be sound. */
export function undeclaredStats(config: unknown): NamedStat[] {
  const { stats, start, strike, damage, turnEnd, canUse, order } = Object(config);
  const { strikes, priority, wait } = Object(order);
  const nodes = [start, strike, damage, turnEnd, canUse, strikes, priority, wait].flatMap(nodesIn);
  const typed = new Map(nodes.flatMap(typedInside));
  const known = new Set([...Object.keys(Object(stats)), ...assignedStats(start), ...NOT_STATS]);
  const types = new Map<string, NamedStat["type"]>(known.has("hp") ? [] : [["hp", "number"]]);
  for (const node of nodes) {
    const member = memberOf(node);
    if (!member || !OWNERS.includes(member.owner) || known.has(member.name)) continue;
    types.set(member.name, typed.get(node) ?? types.get(member.name) ?? "number");
  }
  return Array.from(types, ([name, type]) => ({ name, type }));
}
