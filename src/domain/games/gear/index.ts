import { withDefaults } from "../../core/defaults.ts";
import { about, integer } from "../../core/schema.ts";
import { kernel } from "./kernel/index.ts";
import { exact } from "./lab/exact.ts";
import { effects, forecasts } from "./lab/redrafts.ts";
import { remedies, statStep } from "./lab/remedies.ts";
import { BOTS } from "./rules/bots.ts";
import { ROSTER } from "./rules/catalogue.ts";
import { deal } from "./rules/deal.ts";
import { ENDINGS, opening, outcome, SEATS, seatAt, take } from "./rules/draft.ts";
import { configSchema, FIELDS, GEAR_LIMITS, itemSchema, resolveConfig, statFields } from "./rules/schema.ts";
import { narrate } from "./rules/transcript.ts";
import { type GearTypes, stateSchema } from "./rules/types.ts";
import { price } from "./rules/work.ts";

const schemas = {
  config: configSchema,
  player: statFields,
  rows: { items: itemSchema },
  entry: about("An index into `config.items`.", integer(0, GEAR_LIMITS.items - 1)),
  state: stateSchema,
};

export const gear = withDefaults<GearTypes, { schemas: typeof schemas; bots: typeof BOTS }>({
  name: "gear",
  title: "Gear battle",
  roster: ROSTER,
  limits: GEAR_LIMITS,
  fields: FIELDS,
  schemas,
  resolveConfig,
  bots: BOTS,
  defaultBot: "classic",
  price,
  start: (context) => opening(context, deal(context.config, context)),
  toMove: ({ config }, { picks }) => [seatAt(picks.length, config.order)],
  legal: (_match, { pool }) => pool,
  step: (context, state, [item]) => take(context, state, item),
  outcome: (_match, state) => outcome(state),
  endings: ENDINGS,
  length: { unit: "turns", most: ({ poolSize }) => poolSize },
  narrate,
  kernel,
  items: {
    used: ({ picks }) => SEATS.map((own) => picks.flatMap(({ seat, item }) => (seat === own ? item : []))),
    statStep,
    effects,
    forecasts,
  },
  exact,
  remedies,
});
