import { withDefaults } from "../../core/defaults.ts";
import { TILE_COUNT } from "./board.ts";
import { BOTS } from "./bots.ts";
import { CastlesKernel } from "./kernel.ts";
import { ENDINGS, legalMoves, opening, outcome, owned, place, seatToMove, supplyOf } from "./rules.ts";
import { type CastlesTypes, FIELDS, SCHEMAS } from "./schema.ts";
import { narrate } from "./transcript.ts";
import { price } from "./work.ts";

const { contested: _, ...counts } = { ...FIELDS.options, ...FIELDS.player };

export const castles = withDefaults<CastlesTypes, { schemas: typeof SCHEMAS; bots: typeof BOTS }>({
  name: "castles",
  title: "Knights and Castles",
  seats: [2, 3, 4],
  roster: [{ name: "Aldric" }, { name: "Brenna" }, { name: "Corin" }, { name: "Dagny" }],
  limits: Object.fromEntries(Object.entries(counts).map(([name, { max }]) => [name, max])),
  fields: FIELDS,
  schemas: SCHEMAS,
  resolveConfig: (config, _players, seats) => ({ ...config, castleSupply: supplyOf(config, seats) }),
  bots: BOTS,
  defaultBot: "greedy",
  price,
  start: opening,
  toMove: (context, state) => [seatToMove(context, state)],
  legal: (_match, state) => legalMoves(state),
  step: (context, state, [move]) => place(context, state, move),
  outcome,
  endings: ENDINGS,
  length: { unit: "turns", most: () => TILE_COUNT },
  narrate,
  evaluate: (context, state) => owned(context, state, "castle"),
  kernel: (setup) => new CastlesKernel(setup),
});
