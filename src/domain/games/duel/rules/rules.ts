/** A config, read once into what a fight needs. */
import { cached } from "../../../core/cache.ts";
import { type Problem, pointerTo, refuseAny } from "../../../core/errors.ts";
import type { Metric } from "../../../core/metrics.ts";
import { Checker, type Scope } from "../../../formulas/check.ts";
import { canUseScope, GearRules } from "../../../formulas/gear.ts";
import { ownMetric, TIME } from "../../../formulas/metrics.ts";
import { Mistake, problemOf } from "../../../formulas/mistake.ts";
import { assignedStats, NOT_STATS, type Reserved } from "../../../formulas/names.ts";
import type { Expression, Formula, Step, Written } from "../../../formulas/tree.ts";
import { fieldOf, type Vocabulary, vocabularyOf } from "../../../formulas/vocabulary.ts";
import { DUEL_LIMITS } from "./limits.ts";
import type { DuelConfig } from "./types.ts";

const COUNTERS = ["turn", "strike", "time"];

export const RESERVED: Reserved = { words: COUNTERS, fields: ["damage", "turnEnd"], notStats: NOT_STATS };

export type Value = Formula<Expression>;
export type Steps = Formula<readonly Step[]>;

export interface Rules extends Vocabulary {
  /** What `start` assigns beside stats. */
  readonly variables: readonly string[];
  readonly start: Steps;
  readonly strike: Steps;
  readonly turnEnd: Steps;
  readonly order: { readonly strikes: Value; readonly priority: Value } | { readonly wait: Value };
  readonly ties: NonNullable<DuelConfig["order"]["ties"]>;
  readonly canUse: Value;
  /** All that an outcome has, in the order of the kernel's columns. */
  readonly metrics: readonly Metric[];
  /** The formulas of the last of those, by name. */
  readonly ownMetrics: ReadonlyMap<string, Value>;
}

const METRICS: readonly Metric[] = [
  { name: "hpLeft", perSeat: true, label: "hit points left" },
  { name: "firstBlow", perSeat: false, isShare: true, label: "ended on the first blow" },
];

export function formulasOf({ start, strike, turnEnd, canUse, order, ownMetrics }: Rules): Formula<unknown>[] {
  return [start, strike, turnEnd, canUse, ...Object.values(order), ...ownMetrics.values()];
}

/** `damage` is short for `b.hp -= max(0, damage)`. */
function strikeFor(damage: Value): Steps {
  const span = { start: 0, end: damage.text.length };
  const operands = [{ kind: "literal", ...span, value: 0 }, damage.body] as const;
  const value = { kind: "operation", ...span, operator: "max", operands } as const;
  const target = { kind: "stat", ...span, owner: "b", name: "hp" } as const;
  return { ...damage, body: [{ kind: "assignment", ...span, target, operator: "-", value }] };
}

/** Throws `InputError`, with the first mistake of each formula. */
export const rulesOf = cached((config: DuelConfig): Rules & { readonly gear: GearRules } => {
  const vocabulary = vocabularyOf(config);
  const variables = assignedStats(config.start).filter(
    (name) => !vocabulary.stats.has(name) && !NOT_STATS.includes(name),
  );
  const readable = new Map([...vocabulary.stats, ...variables.map((name) => [name, fieldOf(0)] as const)]);
  const owners = new Map(["a", "b"].map((owner) => [owner, readable]));
  /** A formula's name is its path in the config, such as "order/wait". */
  const scopeOf = (name: string): Scope => ({
    ...vocabulary,
    reserved: RESERVED,
    owners,
    counters: COUNTERS,
    rolls: { key: name === "damage" ? "strike" : name },
    hint: name === "strike" ? ' A formula for the damage alone goes in "damage".' : "",
    ...(name.startsWith("metrics/") && {
      rolls: { refusal: "A metric may not depend on chance. Roll in the fight, and keep the result in a variable." },
    }),
    ...(name === "canUse" && canUseScope(vocabulary)),
  });
  const problems: Problem[] = [];
  /** One that is wrong stands in the rules as `blank`, so that the others are checked too. */
  function check<Checked>(name: string, written: Written, as: (checker: Checker) => Checked, blank: Written): Checked {
    const source = { pointer: `/config/${name}`, written };
    try {
      return as(new Checker(source, scopeOf(name)));
    } catch (mistake) {
      if (!(mistake instanceof Mistake)) throw mistake;
      problems.push(problemOf(source, mistake));
      return check(name, blank, as, blank);
    }
  }
  const value = (name: string, written?: Written): Value => check(name, written ?? 0, (each) => each.asValue(), 0);
  const steps = (name: string, written?: Written | null): Steps =>
    check(name, written ?? "", (each) => each.asSteps(), "");

  const { strikes = 1, priority, wait, ties = "random" } = config.order;
  const ownMetrics = new Map(
    Object.entries(config.metrics ?? {}).map(([name, written]) => [
      name,
      value(`metrics/${pointerTo(name).slice(1)}`, written),
    ]),
  );
  const rules: Rules = {
    ...vocabulary,
    variables,
    start: steps("start", config.start),
    order:
      wait === undefined
        ? { strikes: value("order/strikes", strikes), priority: value("order/priority", priority) }
        : { wait: value("order/wait", wait) },
    ties,
    strike: config.damage == null ? steps("strike", config.strike) : strikeFor(value("damage", config.damage)),
    turnEnd: steps("turnEnd", config.turnEnd),
    canUse: value("canUse", config.canUse),
    metrics: [
      ...METRICS,
      ...(wait === undefined ? [] : [TIME]),
      ...Array.from(ownMetrics, ([name, { body }]) => ownMetric(name, body)),
    ],
    ownMetrics,
  };
  if (variables.length > DUEL_LIMITS.variables) {
    const detail = `Expected at most ${DUEL_LIMITS.variables} variables, but got ${variables.length}.`;
    problems.push({ pointer: "/config/start", detail });
  }
  refuseAny(problems);
  return { ...rules, gear: new GearRules(config, rules) };
});
