import { about, integer } from "../../document/schema.ts";
import { type Game, oneMoveAnEntry } from "../../game.ts";
import { amendWork } from "./amendment.ts";
import { BOTS } from "./bots.ts";
import { ROSTER } from "./catalogue.ts";
import { census } from "./census.ts";
import { deal } from "./deal.ts";
import { kernel } from "./kernel/index.ts";
import { lab } from "./lab/index.ts";
import { ENDINGS, opening, outcome, seatAt, take } from "./rules.ts";
import { configSchema, GEAR_LIMITS, stateSchema, statFields } from "./schema.ts";
import { settle } from "./settle.ts";
import { narrate } from "./transcript.ts";
import type { GearShape } from "./types.ts";
import { battleWork, roundWork } from "./work.ts";

const schemas = {
  config: configSchema,
  player: statFields,
  entry: about("An index into `config.items`.", integer(0, GEAR_LIMITS.items - 1)),
  state: stateSchema,
};

export const gear: Game<GearShape> & { schemas: typeof schemas; bots: typeof BOTS } = {
  name: "gear",
  title: "Gear battle",
  seats: [2],
  roster: ROSTER,
  limits: GEAR_LIMITS,
  schemas,
  settle,
  bots: BOTS,
  defaultBot: "classic",
  battleWork,
  roundWork: (config, entrants, battles) => roundWork(config, entrants, battles) + amendWork(config),
  start: (match) => opening(match, deal(match.config, match)),
  toMove: ({ config }, { picks }) => [seatAt(picks.length, config.order)],
  legal: (_match, { pool }) => pool,
  step: (match, state, [item]) => take(match, state, item),
  outcome: (_match, state) => outcome(state),
  endings: ENDINGS,
  length: { unit: "turns", most: ({ poolSize }) => poolSize },
  notation: oneMoveAnEntry(),
  narrate,
  kernel,
  census,
  lab,
};
