import * as v from "valibot";
import type { Game } from "../../core/game.ts";
import { expected } from "../../core/schema.ts";
import { itemProblems, resolveConfig } from "./config/resolve-config.ts";
import { type Shape, shapeOf, stateSchema } from "./config/schema.ts";
import { declareStats } from "./config/sheets.ts";
import { swapEffects } from "./kernel/effects.ts";
import { DuelKernel } from "./kernel/index.ts";
import { battleWork, fightWork, setUpWork } from "./kernel/work.ts";
import { ENDINGS, METRICS, outcome, playTurn, start } from "./rules/fight.ts";
import { DUEL_LIMITS } from "./rules/limits.ts";
import { narrate } from "./rules/transcript.ts";
import type { DuelTypes } from "./rules/types.ts";

export type Duel = Game<DuelTypes> & { readonly schemas: Pick<Shape, "config"> };

function duelOf(shape: Shape, isMetered: boolean): Duel {
  const { roster, fields, config, player, item } = shape;
  return {
    name: "duel",
    title: "Duel",
    seats: [2],
    roster,
    limits: DUEL_LIMITS,
    fields,
    schemas: { config, player, entry: v.never(expected("no moves, since a duel has no choices")), state: stateSchema },
    specialize: (given) => duelOf(shapeOf(given), isMetered),
    declareStats,
    resolveConfig: (given, players) => resolveConfig(shape, given, players),
    bots: {
      formulas: {
        about: "Fights as the formulas say. A duel has no choices.",
        choose() {
          throw new Error("Nobody is ever to move in a duel.");
        },
      },
    },
    defaultBot: "formulas",
    battleWork: ({ config, players, opponents = [] }) => battleWork({ config, entrants: [...players, ...opponents] }),
    roundWork: (config, entrants, battles, opponents) => battles * fightWork({ config, entrants, opponents }),
    knockoutWork: fightWork,
    setUpWork,
    metered: () => duelOf(shape, true),
    start,
    toMove: () => [],
    legal: () => [],
    step: playTurn,
    outcome,
    endings: ENDINGS,
    length: { unit: "turns", most: ({ maxTurns }) => maxTurns },
    metrics: () => METRICS,
    notation: { read: () => ({ moves: [], times: 1 }), append() {} },
    narrate,
    kernel: (setup) => new DuelKernel(setup, isMetered),
    items: {
      max: DUEL_LIMITS.items,
      schema: item,
      problems: (given, config, at) => itemProblems(given as Parameters<typeof itemProblems>[0], config, at),
      effects: swapEffects(isMetered),
    },
  };
}

export const duel = duelOf(shapeOf({}), false);
