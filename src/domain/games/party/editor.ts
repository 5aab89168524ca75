/** For an editor: the fields that a config declares, what is wrong with its formulas, and what one use of a skill does. */
import type { Problem } from "../../core/errors.ts";
import { findRow } from "../../core/lists.ts";
import { seedKey } from "../../core/random.ts";
import { parse } from "../../core/schema.ts";
import { mistakesIn } from "../../formulas/mistake.ts";
import { type Span, textOf } from "../../formulas/tree.ts";
import { shapeOf } from "./config/schema.ts";
import type { PartyConfig } from "./model/config.ts";
import { modelOf } from "./model/model.ts";
import { keyOf } from "./model/reader.ts";
import { legal, start, step } from "./rules/battle.ts";
import type { FightEvent, PartyContext } from "./rules/state.ts";
import { DEEDS } from "./rules/transcript.ts";

export { PARTY_LIMITS } from "./language/limits.ts";
export { NOT_SKILL_STATS, RESERVED } from "./language/names.ts";
export { EVENTS, type EventName, SKILLS, STATUSES, UNITS } from "./model/config.ts";
export { picksOf } from "./rules/choices.ts";
export { shapeOf };

/** Throws `InputError`. */
function checked(config: unknown): PartyConfig {
  return parse(shapeOf(config).config, config, "/config");
}

/** The first mistake of each formula of an unchecked config. None while the rows or the declarations are unsound. */
export function formulaProblems(config: unknown): (Problem & Span)[] {
  return mistakesIn(() => modelOf(checked(config)));
}

/** What a skill does to its target over some rolls, as a fight begins. An ally is at half its hit points. */
export interface UseSample {
  /** Of hit points: a loss is negative. */
  readonly mean: number;
  readonly least: number;
  readonly most: number;
  /** By name: how often the target gets the status. */
  readonly statuses: ReadonlyMap<string, number>;
  /** The arithmetic of the first use that did something. */
  readonly working: readonly string[];
}

const SAMPLE_KEY = seedKey("sample");
const SAMPLES = 200;
/** Sampling stops early after this many operations, so that typing stays smooth. */
const SAMPLE_OPERATIONS = 300_000;
/** A clock may pass several turns before the user is due. */
const MAX_TURNS = 20;

/** Nothing stands in the way of the skill, nobody else has one, and the ally whom it may want is hurt or down. */
function stagedFor(config: PartyConfig, skill: number): PartyConfig {
  const { target } = config.skills[skill];
  const hp = target === "fallen" ? "0" : "ceil(a.hp / 2)";
  const wound = `if (a.seat == 0 && ${target === "self" ? "true" : "a.place == 1"}) a.hp = ${hp}`;
  const skills = config.skills.map((each, at) => (at === skill ? { ...each, when: true, where: true } : each));
  const on = { ...config.on, enter: `${textOf(config.on.enter ?? "")}\n${wound}` };
  const items = config.items.map((item) => ({ ...item, skills: [] }));
  return { ...config, skills, items, on, can: true, equip: "fixed", maxTurns: MAX_TURNS };
}

/** The first use of a fight and what its steps did, with the operations that it took to get there. */
function firstUse(context: PartyContext, target: number): { events: readonly FightEvent[]; operations: number } {
  let state = start(context);
  while (!state.outcome) {
    const moves = legal(context, state);
    const move = moves.find((each) => each !== "pass" && each.target === target) ?? moves[0];
    state = step(context, state, [move]);
    const { events, operations } = state;
    const use = events.findIndex(({ kind }) => kind === "use");
    const end = events.findIndex(({ kind }, at) => at > use && !DEEDS.includes(kind));
    if (use >= 0) return { events: events.slice(use, end < 0 ? undefined : end), operations };
  }
  return { events: [], operations: state.operations };
}

/** The three are given by id or name. `null` where the fight never comes to a use. Throws `InputError`. */
export function sampleUse(given: unknown, skillKey: string, user: string, target: string): UseSample | null {
  const whole = checked(given);
  const skill = findRow("skill", whole.skills, skillKey, "");
  const config = stagedFor(whole, skill);
  const aim = config.skills[skill].target;
  const idle = { unit: target, skills: [] };
  const hasAlly = aim === "ally" || aim === "allies" || aim === "fallen";
  const own = [{ unit: user, skills: [keyOf(config.skills[skill])] }, ...(hasAlly ? [idle] : [])];
  const players = [own, [idle]].map((units) => ({ name: "Sample", bot: null, units }));
  // Fighters are numbered as they are made, so the target is the second, whichever side it is on.
  const id = aim === "self" ? 0 : 1;

  const uses: (readonly FightEvent[])[] = [];
  for (let round = 0, spent = 0; round < SAMPLES && spent < SAMPLE_OPERATIONS; round++) {
    const { events, operations } = firstUse({ key: SAMPLE_KEY, round, config, players }, id);
    if (events.length === 0) return null;
    uses.push(events);
    spent += operations;
  }
  const changeBy = (event: FightEvent): number =>
    "amount" in event && event.fighter === id ? (event.kind === "damage" ? -event.amount : event.amount) : 0;
  const changes = uses.map((events) => events.reduce((sum, event) => sum + changeBy(event), 0));
  const statuses = new Map<string, number>();
  for (const events of uses) {
    for (const status of new Set(
      events.flatMap((each) => (each.kind === "status" && each.fighter === id ? each.status : [])),
    )) {
      const { name } = config.statuses[status];
      statuses.set(name, (statuses.get(name) ?? 0) + 1 / uses.length);
    }
  }
  const [told] =
    uses.find((events) => events.some((event) => changeBy(event) !== 0 || event.kind === "status")) ?? uses[0];
  return {
    mean: changes.reduce((sum, change) => sum + change, 0) / changes.length,
    least: Math.min(...changes),
    most: Math.max(...changes),
    statuses,
    working: "working" in told ? told.working : [],
  };
}
