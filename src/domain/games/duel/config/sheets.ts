/** What a duel takes from a designer's sheets without being told. */
import type { AnyNode } from "acorn";
import type { Field } from "../../../core/fields.ts";
import { isObject } from "../../../core/schema.ts";
import { assignedStats, NOT_STATS, nodesIn, OWNERS, typedInside } from "../../../formulas/names.ts";
import { withSynonyms } from "../../../formulas/synonyms.ts";
import { memberOf } from "../../../formulas/syntax.ts";
import type { DuelSetup } from "../rules/types.ts";
import { RULES } from "./built-in.ts";

const DEFAULT_HP = 100;

interface NamedStat {
  readonly name: string;
  /** As far as its use shows. */
  readonly type: "number" | "text" | "dice";
}

/** Of all of a config's formulas. It may be unchecked. */
function formulaNodes(config: unknown): AnyNode[] {
  const { start, strike, damage, turnEnd, canUse, order, metrics } = Object(config);
  const { strikes, priority, wait } = Object(order);
  const formulas = [start, strike, damage, turnEnd, canUse, strikes, priority, wait, ...Object.values(Object(metrics))];
  return formulas.flatMap((written) => nodesIn(written));
}

/** See `Game.ignores`. */
export function ignores({ config }: DuelSetup, name: string): boolean {
  const isDeclared = [config.stats, config.options, config.tables].some((names) => Object.hasOwn(names, name));
  const isNamed = (node: AnyNode): boolean => (node.type === "Identifier" ? node.name : memberOf(node)?.name) === name;
  return isDeclared && name !== "hp" && !formulaNodes(config).some(isNamed);
}

/** The stats that a config's formulas read and its `stats` lack. The config may be unchecked, and need not be sound. */
export function undeclaredStats(config: unknown): NamedStat[] {
  const { stats, start } = Object(config);
  const nodes = formulaNodes(config);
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

/** See `Game.declareStats`. */
export function declareStats(
  config: unknown,
  others: readonly string[],
  typeOf: (name: string, field: Field) => Field["type"] | undefined,
): unknown {
  if (!isObject(config) || !isObject(config.stats ?? {})) return config;
  const isBuiltIn = config.stats === undefined;
  if (isBuiltIn && config.damage === undefined && config.strike === undefined) return config;
  const named = undeclaredStats(config);
  const isNew = (name: string): boolean =>
    !NOT_STATS.includes(name) &&
    !Object.hasOwn(Object(config.stats), name) &&
    !named.some((stat) => stat.name === name);
  const wanted = [...named, ...others.filter(isNew).map((name) => ({ name, type: "number" as const }))];
  const found = wanted.flatMap(({ name, type }) => {
    const inSheets = typeOf(name, withSynonyms(name, { type }));
    // A formula that rolls a stat or compares it with text shows its type. Otherwise the cells do.
    const declared = type === "number" && (inSheets === "text" || inSheets === "boolean") ? inSheets : type;
    return inSheets ? [[name, name === "hp" ? DEFAULT_HP : { type: declared }] as const] : [];
  });
  // A formula that needs the built-in game's stats, beyond what the sheets have, is a change to that game.
  const lacks = named.some(({ name }) => name !== "hp" && !found.some(([other]) => other === name));
  if (isBuiltIn && lacks && undeclaredStats({ ...RULES, ...config }).length === 0) return config;
  const hp = named.some(({ name }) => name === "hp") && { hp: DEFAULT_HP };
  return found.length === 0 && !hp
    ? config
    : { ...config, stats: { ...hp, ...(config.stats as object), ...Object.fromEntries(found) } };
}
