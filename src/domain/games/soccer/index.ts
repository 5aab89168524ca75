import { withDefaults } from "../../core/defaults.ts";
import { BOTS } from "./bots.ts";
import { kernel } from "./kernel.ts";
import { DIRECTIONS, lastTick, SOCCER_LIMITS } from "./pitch.ts";
import { ENDINGS, notation, opening, outcome, SEATS, step } from "./rules.ts";
import { FIELDS, resolveConfig, SCHEMAS, type SoccerTypes } from "./schema.ts";
import { narrate } from "./transcript.ts";
import { price } from "./work.ts";

export const soccer = withDefaults<SoccerTypes, { schemas: typeof SCHEMAS; bots: typeof BOTS }>({
  name: "soccer",
  roster: [{ name: "Ada" }, { name: "Bo" }],
  limits: SOCCER_LIMITS,
  fields: FIELDS,
  schemas: SCHEMAS,
  resolveConfig,
  bots: BOTS,
  defaultBot: "striker",
  price,
  start: opening,
  toMove: () => SEATS,
  legal: () => DIRECTIONS,
  step,
  outcome,
  endings: ENDINGS,
  length: { unit: "ticks", most: lastTick },
  notation,
  narrate,
  kernel,
});
