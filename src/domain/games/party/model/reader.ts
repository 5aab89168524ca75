/** Checks the formulas of a config and of its teams, each in its setting, and gathers what is wrong with them. */
import { type Problem, pointerTo, refuseAny } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import { matchingRows, type Named, objectionToKey, rowsInPlay } from "../../../core/lists.ts";
import { unknownName } from "../../../core/suggest.ts";
import { siteOf, type Typed } from "../../../formulas/check.ts";
import { Mistake, problemOf } from "../../../formulas/mistake.ts";
import type { Formula, Source, Written } from "../../../formulas/tree.ts";
import { fieldOf, givenStat, statsOf, type Vocabulary, vocabularyOf } from "../../../formulas/vocabulary.ts";
import { Library, PartyChecker } from "../language/check.ts";
import { assignedAtStart, type Declarations, RESERVED, readFunctions } from "../language/names.ts";
import type { Demand, Names, Setting } from "../language/scope.ts";
import type { Column, Expression, Step } from "../language/tree.ts";
import { unknownNameIn } from "../language/uncalled.ts";
import { type Able, EVENTS, type EventName, type On, type PartyConfig, SKILLS } from "./config.ts";

/** A formula as one row runs it. `salt` tells its rolls from those of any other row or field: see ../rules/rolls.ts. */
export type Code<Body> = Formula<Body> & { readonly salt: number; readonly demands: readonly Demand[] };

export type Value = Code<Expression>;

export type Steps = Code<readonly Step[]>;

export type Handlers = Readonly<Partial<Record<EventName, Steps>>>;

/** An entry of a row's `skills`. Each of its formulas is `null` where it has none of its own. */
export interface Entry {
  readonly skill: number;
  readonly when: Value | null;
  readonly priority: Value | null;
  readonly weight: Value | null;
}

/** What a unit, a member or an item gives a fighter beside stats. Banned skills are left out. */
export interface Kit {
  readonly entries: readonly Entry[];
  readonly on: Handlers;
}

const OF_SKILL = ["a", "skill", "lists"] as const;
const NO_ROLLS = "Whether a skill can be used may not depend on chance.";

export const SETTINGS = {
  start: { sees: ["a"], gives: "start" },
  order: { sees: ["a", "lists"], gives: "value" },
  metric: { sees: ["lists"], gives: "value", noRolls: "A metric may not depend on chance." },
  when: { sees: OF_SKILL, gives: "value", noRolls: NO_ROLLS },
  where: { sees: [...OF_SKILL, "b"], gives: "value", noRolls: NO_ROLLS },
  script: { sees: OF_SKILL, gives: "value" },
  prefer: { sees: [...OF_SKILL, "b"], gives: "value" },
  pay: { sees: OF_SKILL, gives: "steps" },
  effect: { sees: [...OF_SKILL, "b"], gives: "steps" },
} as const satisfies Record<string, Setting>;

/** What a row is called in references, moves and the keys of rolls. */
export function keyOf({ id, name }: Named): string {
  return id ?? name;
}

function declarationsIn(source: Source): Declarations {
  try {
    return readFunctions(source.written);
  } catch (mistake) {
    if (mistake instanceof Mistake) refuseAny([problemOf(source, mistake)]);
    throw mistake;
  }
}

function namesOf(config: PartyConfig, { stats, options, tables }: Vocabulary): Names {
  const source = { pointer: "/config/functions", written: config.functions ?? "" };
  const declarations = declarationsIn(source);
  const derived = new Map(
    Object.entries(config.derived).map(([name, written]) => [
      name,
      { pointer: pointerTo("config", "derived", name), written },
    ]),
  );
  const variables = assignedAtStart(config.start, declarations)
    .filter((name) => !stats.has(name) && !derived.has(name) && !RESERVED.notStats.includes(name))
    .map((name) => [name, fieldOf(0)] as const);
  const columns = [...stats, ...variables].map(([name, field], index): [string, Column] => {
    const isCarried = config.statuses.some((status) => givenStat(status, name) !== undefined);
    return [name, { ...field, name, index, isCarried }];
  });
  const skillStats = vocabularyOf({ stats: config.skillStats, options: {}, tables: {} }).stats;
  const skillName: Typed = { type: "text", choices: config.skills.map(({ name }) => name) };
  return {
    options,
    tables,
    columns: new Map(columns),
    derived,
    functions: { ...source, declarations },
    skillFields: new Map<string, Typed>([...skillStats, ["name", skillName]]),
    skills: [...config.skills, { name: "" }].map((skill) => ({ ...statsOf(skillStats, skill), name: skill.name })),
    units: config.units,
    statuses: config.statuses,
  };
}

export class Reader {
  readonly vocabulary: Vocabulary;
  /** Its `skills` end with the defaults, which stand for no skill. */
  readonly names: Names;
  /** Those that some formula reads. */
  readonly options = new Set<string>();
  /** Those that some handler is for. */
  readonly events = new Set<EventName>();
  private readonly library: Library;
  private readonly skillsInPlay: ReadonlySet<number>;
  private readonly met = new Set<string>();
  private readonly problems = new Map<string, Problem>();

  /** Throws `InputError`. */
  constructor(private readonly config: PartyConfig) {
    this.vocabulary = vocabularyOf(config);
    this.names = namesOf(config, this.vocabulary);
    this.library = new Library(this.names);
    this.skillsInPlay = new Set(rowsInPlay(config, SKILLS));
  }

  /** A function that is wrong for many callers is reported once, by its `place`. */
  report(problem: Problem, place = problem.pointer + problem.detail): void {
    if (!this.problems.has(place)) this.problems.set(place, problem);
    if (this.problems.size >= LIMITS.problems) this.finish();
  }

  /** For the functions that no formula has called so far. */
  checkUncalled(): void {
    const { functions } = this.names;
    for (const [name, declaration] of functions.declarations) {
      const mistake = !this.library.reached.has(name) && unknownNameIn(declaration, this.names);
      if (mistake) this.report(problemOf(functions, mistake));
    }
  }

  /** Throws `InputError` for all that has been reported. */
  finish(): void {
    const problems = [...this.problems.values()];
    this.problems.clear();
    refuseAny(problems);
  }

  /** `key` names the formula in its rolls' keys. One that is wrong is reported, and stands as 0. */
  value(pointer: string, written: Written, setting: Setting, key = pointer): Value {
    return this.check({ pointer, written }, setting, key, (checker) => checker.asValue(), 0);
  }

  steps(pointer: string, written: Written, setting: Setting, key = pointer): Steps {
    return this.check({ pointer, written }, setting, key, (checker) => checker.asSteps(), "");
  }

  private check<Body>(
    source: Source,
    setting: Setting,
    key: string,
    as: (checker: PartyChecker) => Formula<Body>,
    blank: Written,
  ): Code<Body> {
    try {
      const checker = new PartyChecker(source, this.library, setting);
      const formula = as(checker);
      for (const option of formula.options) this.options.add(option);
      return { ...formula, salt: siteOf(key), demands: [...checker.demands.values()] };
    } catch (mistake) {
      if (!(mistake instanceof Mistake)) throw mistake;
      const isInside = mistake.source && mistake.source.pointer !== source.pointer;
      const reached = isInside ? ` It is reached from ${source.pointer}.` : "";
      const problem = problemOf(source, mistake, reached);
      this.report(problem, problem.pointer + problem.detail.replace(reached, ""));
      return this.check({ ...source, written: blank }, setting, key, as, blank);
    }
  }

  /** Checks the names in the skills' texts, as far as a formula that they run takes them for names. */
  meet({ demands }: Code<unknown>, skills: Iterable<number> = this.config.skills.keys()): void {
    if (demands.length === 0) return;
    for (const skill of skills) {
      for (const { field, kind } of demands) {
        const [text, asked] = [String(this.names.skills[skill][field]), `${skill} ${kind} ${field}`];
        const detail = text !== "" && !this.met.has(asked) && this.objectionTo(kind, text);
        this.met.add(asked);
        if (detail) this.report({ pointer: pointerTo("config", SKILLS, skill, field), detail });
      }
    }
  }

  private objectionTo(kind: Demand["kind"], text: string): string | null {
    const { columns, derived, units, statuses } = this.names;
    if (kind !== "stat") return objectionToKey(kind, kind === "unit" ? units : statuses, text);
    const numbers = [...columns.values()].filter(({ type }) => type === "number" || type === "boolean");
    const known = [...numbers.map(({ name }) => name), ...derived.keys()];
    return known.includes(text) ? null : unknownName("number stat", text, known);
  }

  /** `at` is the place of the row, and `owner` its name in the keys of rolls. */
  handlers(at: string, on: On | undefined, owner: string, isStatus = false): Handlers {
    const handlers: Partial<Record<EventName, Steps>> = {};
    for (const event of EVENTS) {
      const written = on?.[event];
      if (written === undefined) continue;
      const sees = ["a", "b", "lists", "event", ...(isStatus ? ["giver"] : []), ...(event === "used" ? ["skill"] : [])];
      const steps = this.steps(`${at}/on/${event}`, written, { sees, gives: "steps" } as Setting, `${owner} ${event}`);
      this.meet(steps);
      if (steps.body.length === 0) continue;
      handlers[event] = steps;
      this.events.add(event);
    }
    return handlers;
  }

  kit(at: string, { skills = [], on }: Able, owner: string): Kit {
    const entries = skills.map((given, index): Entry => {
      const entry = typeof given === "string" ? { skill: given } : given;
      const [skill] = matchingRows(this.config.skills, entry.skill);
      const own = (field: "when" | "priority" | "weight"): Value | null => {
        const written = entry[field];
        if (written === undefined) return null;
        const key = `entry ${keyOf(this.config.skills[skill])} ${field}`;
        const value = this.value(
          `${at}/skills/${index}/${field}`,
          written,
          SETTINGS[field === "when" ? field : "script"],
          key,
        );
        this.meet(value, [skill]);
        return value;
      };
      return { skill, when: own("when"), priority: own("priority"), weight: own("weight") };
    });
    return { entries: entries.filter(({ skill }) => this.skillsInPlay.has(skill)), on: this.handlers(at, on, owner) };
  }
}
