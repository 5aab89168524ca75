/** What a party takes from a designer's sheets without being told. */
import type { AnyNode } from "acorn";
import type { Field } from "../../../core/fields.ts";
import { ITEMS, OPPONENTS, PLAYERS, rowsOf } from "../../../core/lists.ts";
import { isObject } from "../../../core/schema.ts";
import { nodesIn, typedInside } from "../../../formulas/names.ts";
import { withSynonyms } from "../../../formulas/synonyms.ts";
import { memberOf } from "../../../formulas/syntax.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import { NOT_SKILL_STATS, RESERVED } from "../language/names.ts";
import { SKILLS, STATUSES, UNITS } from "../model/config.ts";
import { RULES } from "./built-in.ts";

const DEFAULT_HP = 100;

/** The nodes of every formula in an unchecked value. One that cannot be parsed has none, and checking it says why. */
function nodesUnder(value: unknown): AnyNode[] {
  if (isObject(value)) return Object.values(value).flatMap(nodesUnder);
  const rows = [value].flat().filter(isObject);
  return rows.length > 0 ? rows.flatMap(nodesUnder) : nodesIn(value, PARTY_LIMITS.functionsLength);
}

/** See `Game.declareStats`. */
export function declareStats(
  config: unknown,
  others: readonly string[],
  typeOf: (name: string, field: Field, lists: readonly string[]) => Field["type"] | undefined,
  sheetRows: (list: string) => readonly object[],
): unknown {
  const given = config ?? {};
  if (!isObject(given) || !isObject(given.stats ?? {}) || !isObject(given.skillStats ?? {})) return config;
  const rowsIn = (list: string) => [...rowsOf({ config }, list), ...sheetRows(list)].filter(isObject);
  const { functions, start, can, pay, effect, canUse, order, derived, metrics, on } = given;
  const ofRows = [UNITS, SKILLS, STATUSES, ITEMS]
    .flatMap(rowsIn)
    .flatMap((row) => [row.effect, row.when, row.where, row.priority, row.weight, row.prefer, row.on, row.skills]);
  const nodes = [functions, start, can, pay, effect, canUse, order, derived, metrics, on, ...ofRows].flatMap(
    nodesUnder,
  );
  const typed = new Map(nodes.flatMap(typedInside));
  const named = { stats: new Map<string, Field["type"]>(), skillStats: new Map<string, Field["type"]>() };
  for (const node of nodes) {
    const member = memberOf(node);
    if (!member || member.owner === "Math" || Object.hasOwn(Object(given.tables), member.owner)) continue;
    const types = member.owner === "skill" ? named.skillStats : named.stats;
    types.set(member.name, typed.get(node) ?? types.get(member.name) ?? "number");
  }

  /** `lists` are those whose sheets may have them. */
  function found(field: keyof typeof named, taken: readonly string[], lists: readonly string[]): object {
    const wanted = new Map([...others.map((name) => [name, "number"] as const), ...named[field]]);
    const declared = [...wanted].flatMap(([name, type]) => {
      if (taken.includes(name) || Object.hasOwn(Object(Object(given)[field]), name)) return [];
      // A `maxHp` is mostly a variable, and must not pass for the column of `hp`.
      const alike = withSynonyms(name, { type });
      const inSheets = typeOf(name, alike.aliases?.[0].includes("hp") ? { type } : alike, lists);
      const isShown = type !== "number" || inSheets === "dice";
      return inSheets ? [[name, { type: isShown ? type : inSheets }]] : [];
    });
    return Object.fromEntries(declared);
  }
  const notStats = ["hp", ...RESERVED.notStats, ...Object.keys(Object(derived))];
  const stats = found("stats", notStats, [UNITS, STATUSES, ITEMS, PLAYERS, OPPONENTS]);
  const skillStats = found("skillStats", NOT_SKILL_STATS, [SKILLS]);

  if (given.stats === undefined) {
    // Rules that say what no skill does, or that lean on the built-in game's stats or function, are a change to that game.
    const skills = rowsIn(SKILLS);
    const hasEffects = effect !== undefined || (skills.length > 0 && skills.every((skill) => skill.effect));
    const lacks = (name: string): boolean => name !== "hp" && name in RULES.stats && !(name in stats);
    const strikes =
      functions === undefined && nodes.some((node) => node.type === "Identifier" && node.name === "strike");
    if (!hasEffects || strikes || [...named.stats.keys()].some(lacks)) return config;
  }
  return {
    ...given,
    stats: { hp: DEFAULT_HP, ...Object(given.stats), ...stats },
    ...(Object.keys(skillStats).length > 0 && { skillStats: { ...Object(given.skillStats), ...skillStats } }),
  };
}
