/** A config, read once into what a fight needs. */
import { InputError, type Problem } from "../../../core/errors.ts";
import type { Field } from "../../../core/fields.ts";
import { checkSteps, checkValue, type Vocabulary } from "../formulas/check.ts";
import { Mistake, problemOf } from "../formulas/mistake.ts";
import { assignedStats, NOT_STATS } from "../formulas/names.ts";
import type { Expression, Formula, FormulaName, Step, Written } from "../formulas/tree.ts";
import { DUEL_LIMITS } from "./limits.ts";
import type { Declared, DuelConfig, Stack, StatValue, Table, Ties } from "./types.ts";

export type StatField = Field & { readonly default: StatValue; readonly stack: Stack };

export type Value = Formula<Expression>;
export type Steps = Formula<readonly Step[]>;

export interface Rules extends Vocabulary {
  readonly stats: ReadonlyMap<string, StatField>;
  readonly tables: ReadonlyMap<string, Table & { readonly keys: readonly (readonly string[])[] }>;
  readonly start: Steps;
  readonly strike: Steps;
  readonly turnEnd: Steps;
  readonly order: { readonly strikes: Value; readonly priority: Value } | { readonly wait: Value };
  readonly ties: Ties;
  readonly canUse: Value;
}

const TYPES: Readonly<Record<string, Field["type"]>> = { number: "number", boolean: "boolean", string: "text" };
const BLANKS = { number: 0, boolean: false, text: "", dice: 0 } as const;

/** Fills in what a declaration leaves unsaid. */
export function fieldOf(declared: Declared): StatField {
  const field = typeof declared === "object" ? declared : { default: declared };
  const given = field.default ?? field.choices?.[0];
  const type = field.type ?? TYPES[typeof given] ?? "number";
  const stack = field.stack ?? (type === "number" ? "add" : "replace");
  return { ...field, type, default: given ?? BLANKS[type], stack };
}

function mapOf<From, To>(record: Readonly<Record<string, From>>, convert: (value: From) => To): Map<string, To> {
  return new Map(Object.entries(record).map(([name, value]) => [name, convert(value)]));
}

/** A table's keys, by index. */
function keysOf({ rows }: Table): string[][] {
  const hasColumns = Object.values(rows).some((row) => typeof row === "object");
  return [Object.keys(rows), ...(hasColumns ? [[...new Set(Object.values(rows).flatMap(Object.keys))]] : [])];
}

/** `damage` is short for `b.hp -= max(0, damage)`. */
function strikeFor(damage: Value): Steps {
  const span = { start: 0, end: damage.text.length };
  const operands = [{ kind: "literal", ...span, value: 0 }, damage.body] as const;
  const value = { kind: "operation", ...span, operator: "max", operands } as const;
  const target = { kind: "stat", ...span, owner: "b", name: "hp" } as const;
  return { ...damage, body: [{ kind: "assignment", ...span, target, operator: "-", value }] };
}

interface FormulaMistake {
  readonly name: FormulaName;
  readonly written: Written;
  readonly mistake: Mistake;
}

/** Checks every formula. One that is wrong gives its first mistake, and stands in the rules as 0 or as no steps. */
export function readRules(config: DuelConfig): { rules: Rules; mistakes: FormulaMistake[] } {
  const stats = mapOf(config.stats, fieldOf);
  const names = {
    stats,
    variables: assignedStats(config.start).filter((name) => !stats.has(name) && !NOT_STATS.includes(name)),
    options: mapOf(config.options, (option) => Number(fieldOf(option).default)),
    tables: mapOf(config.tables, (table) => ({ ...table, keys: keysOf(table) })),
  };
  const mistakes: FormulaMistake[] = [];
  function checker<Checked>(
    check: (name: FormulaName, written: Written, names: Vocabulary) => Checked,
    blank: Written,
  ): (name: FormulaName, written: Written | null | undefined) => Checked {
    return (name, written) => {
      try {
        return check(name, written ?? blank, names);
      } catch (mistake) {
        if (!(mistake instanceof Mistake)) throw mistake;
        mistakes.push({ name, written: written ?? blank, mistake });
        return check(name, blank, names);
      }
    };
  }
  const value = checker(checkValue, 0);
  const steps = checker(checkSteps, "");

  const { strikes = 1, priority, wait, ties = "random" } = config.order;
  const rules: Rules = {
    ...names,
    start: steps("start", config.start),
    order:
      wait === undefined
        ? { strikes: value("order/strikes", strikes), priority: value("order/priority", priority) }
        : { wait: value("order/wait", wait) },
    ties,
    strike: config.damage == null ? steps("strike", config.strike) : strikeFor(value("damage", config.damage)),
    turnEnd: steps("turnEnd", config.turnEnd),
    canUse: value("canUse", config.canUse),
  };
  return { rules, mistakes };
}

const known = new WeakMap<DuelConfig, Rules>();

/** Throws `InputError`. */
export function rulesOf(config: DuelConfig): Rules {
  const found = known.get(config);
  if (found) return found;
  const { rules, mistakes } = readRules(config);
  const problems: Problem[] = mistakes.map((each) => problemOf(each, each.mistake));
  if (rules.variables.length > DUEL_LIMITS.variables) {
    const detail = `Expected at most ${DUEL_LIMITS.variables} variables, but got ${rules.variables.length}.`;
    problems.push({ pointer: "/config/start", detail });
  }
  if (problems.length > 0) throw new InputError(problems);
  known.set(config, rules);
  return rules;
}
