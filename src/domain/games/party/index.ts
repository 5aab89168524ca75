import { withDefaults } from "../../core/defaults.ts";
import type { Game } from "../../core/game.ts";
import { outfitter } from "./config/outfitter.ts";
import { resolveConfig } from "./config/resolve-config.ts";
import { moveSchema, type Shape, shapeOf, stateSchema } from "./config/schema.ts";
import { lacksScript } from "./config/scripts.ts";
import { declareStats } from "./config/sheets.ts";
import { ignores, withMembers } from "./config/stats.ts";
import { BOTS } from "./kernel/adviser.ts";
import { itemEffects, teamEffects } from "./kernel/effects.ts";
import { kernel } from "./kernel/index.ts";
import { kernelWork, price } from "./kernel/work.ts";
import { PARTY_LIMITS } from "./language/limits.ts";
import { waveCount } from "./model/squad.ts";
import { legal, shownState, start, step, toMove } from "./rules/battle.ts";
import { ENDINGS } from "./rules/fight.ts";
import { metricsOf } from "./rules/metrics.ts";
import { chancesOf, healthOf, skillName } from "./rules/standing.ts";
import type { PartyTypes } from "./rules/state.ts";
import { narrate } from "./rules/transcript.ts";

type Typed = {
  readonly schemas: Pick<Shape, "config" | "player">;
  readonly bots: typeof BOTS;
  shownState: typeof shownState;
};

export type Party = Game<PartyTypes> & Typed;

function partyOf(shape: Shape): Party {
  const { roster, fields, config, player, rows } = shape;
  return withDefaults<PartyTypes, Typed>({
    name: "party",
    abilities: { declaresStats: true },
    roster,
    limits: PARTY_LIMITS,
    fields,
    schemas: { config, player, rows, entry: moveSchema, state: stateSchema },
    specialize: (given) => partyOf(shapeOf(given)),
    resolveConfig: (given, teams, _seats, opponents) => resolveConfig(shape, given, teams, opponents),
    declareStats,
    ignores,
    withMembers,
    bots: BOTS,
    price,
    start,
    toMove,
    legal,
    step,
    outcome: (_context, { outcome }) => outcome,
    endings: ENDINGS,
    length: {
      unit: "turns",
      most: ({ maxTurns }, teams) => maxTurns * Math.max(...teams.map(waveCount)),
      of: ({ length }) => length,
    },
    metrics: metricsOf,
    maxTimeoutRate: 0.05,
    shownState,
    narrate,
    kernel,
    outfitter: { ...outfitter, kernelWork },
    items: { effects: itemEffects },
    evaluate: healthOf,
    moveName: ({ config }, _state, move) => (move === "pass" ? move : skillName(config, move.skill)),
    chances: chancesOf,
    units: { waves: (team) => (team.waves ? waveCount(team) : 0), lacksScript, effects: teamEffects },
  });
}

export const party = partyOf(shapeOf({}));
