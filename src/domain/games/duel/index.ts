import { withDefaults } from "../../core/defaults.ts";
import type { Game } from "../../core/game.ts";
import { resolveConfig } from "./config/resolve-config.ts";
import { type Shape, shapeOf } from "./config/schema.ts";
import { declareStats, ignores } from "./config/sheets.ts";
import { swapEffects } from "./kernel/effects.ts";
import { DuelKernel } from "./kernel/index.ts";
import { outfitter } from "./kernel/outfitter.ts";
import { price } from "./kernel/work.ts";
import { ENDINGS, outcome, playTurn, start } from "./rules/fight.ts";
import { DUEL_LIMITS } from "./rules/limits.ts";
import { rulesOf } from "./rules/rules.ts";
import { narrate } from "./rules/transcript.ts";
import { type DuelTypes, stateSchema } from "./rules/types.ts";

export type Duel = Game<DuelTypes> & { readonly schemas: Pick<Shape, "config"> };

function duelOf(shape: Shape): Duel {
  const { roster, fields, config, player, item } = shape;
  return withDefaults<DuelTypes, { schemas: Pick<Shape, "config"> }>({
    name: "duel",
    abilities: { declaresStats: true },
    roster,
    limits: DUEL_LIMITS,
    fields,
    schemas: { config, player, rows: { items: item }, state: stateSchema },
    specialize: (given) => duelOf(shapeOf(given)),
    declareStats,
    ignores,
    resolveConfig: (given, players, _seats, opponents) => resolveConfig(shape, given, players, opponents),
    defaultBot: "formulas",
    price,
    start,
    step: playTurn,
    outcome,
    endings: ENDINGS,
    maxTimeoutRate: 0.05,
    length: { unit: "turns", most: ({ maxTurns }) => maxTurns },
    metrics: (setup) => rulesOf(setup.config).metrics,
    narrate,
    kernel: (setup) => new DuelKernel(setup),
    outfitter,
    items: { effects: swapEffects },
  });
}

export const duel = duelOf(shapeOf({}));
