/** For an editor: what is wrong with a config's formulas, and what one strike does. Both take unchecked input. */
import * as v from "valibot";
import type { Problem } from "../../core/errors.ts";
import { seedKey } from "../../core/random.ts";
import { isObject, name, parse, strictObject } from "../../core/schema.ts";
import { meanOf } from "../../core/work.ts";
import { mistakesIn } from "../../formulas/mistake.ts";
import type { Span } from "../../formulas/tree.ts";
import { resolveConfig } from "./config/resolve-config.ts";
import { shapeOf } from "./config/schema.ts";
import { Fight } from "./rules/fight.ts";
import { rulesOf } from "./rules/rules.ts";
import type { Character } from "./rules/types.ts";

export { shapeOf } from "./config/schema.ts";
export { undeclaredStats } from "./config/sheets.ts";

/** The first mistake of each formula. None while the stats, options or tables that they rest on are unsound. */
export function formulaProblems(config: unknown): (Problem & Span)[] {
  const withoutGear = { ...(isObject(config) && config), items: [], slots: {}, maxTurns: 1 };
  return mistakesIn(() => rulesOf(parse(shapeOf(config).config, withoutGear)));
}

/** The damage of a fight's first strike, over some rolls. Misses count as 0. */
interface StrikeSample {
  readonly mean: number;
  readonly least: number;
  readonly most: number;
  readonly missRate: number;
  /** The arithmetic of the first that hit. */
  readonly working: readonly string[];
}

const SAMPLE_KEY = seedKey("sample");
const SAMPLES = 400;

/** Sampling stops early after this many operations, so that typing stays smooth. */
const SAMPLE_OPERATIONS = 200_000;

/** The two wear only their own gear. Throws `InputError`. */
export function sampleStrike(given: unknown, attacker: unknown, defender: unknown): StrikeSample {
  const shape = shapeOf(given);
  const ignored = v.optional(v.unknown());
  const schema = strictObject({ ...shape.player, id: ignored, bot: ignored, name: v.optional(name(), "Player") });
  const players = [attacker, defender].map((player, seat) => parse(schema, player, `/players/${seat}`) as Character);
  const config = resolveConfig(shape, { ...parse(shape.config, given, "/config"), equip: "fixed" }, players);

  const strikes = [];
  for (let round = 0, operations = 0; round < SAMPLES && operations < SAMPLE_OPERATIONS; round++) {
    const fight = new Fight({ key: SAMPLE_KEY, round, config, players }, { records: true });
    fight.play("strike", [{ seat: 0, strike: 0 }]);
    strikes.push(...fight.events.filter(({ kind }) => kind === "strike"));
    operations += fight.operations;
  }
  const damages = strikes.map(({ damage }) => damage);
  return {
    mean: meanOf(damages),
    least: Math.min(...damages),
    most: Math.max(...damages),
    missRate: strikes.filter(({ missed }) => missed).length / strikes.length,
    working: (strikes.find(({ missed }) => !missed) ?? strikes[0])?.working ?? [],
  };
}
