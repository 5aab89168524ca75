import type { Bot } from "../../game.ts";
import { bestPicks } from "./optimal.ts";
import { shortlist, TASTES, type Taste } from "./tastes.ts";
import type { GearShape } from "./types.ts";

function botWith(taste: Taste): Bot<GearShape> {
  return {
    about: taste.about,
    choose: ({ config }, state, seat, stream) => stream.pick(shortlist(taste, config, state, seat).items),
  };
}

export const BOTS = {
  classic: botWith(TASTES.classic),
  random: botWith(TASTES.random),
  power: botWith(TASTES.power),
  defensive: botWith(TASTES.defensive),
  optimal: {
    about: "Plays perfectly: the best damage margin against the best replies.",
    choose: ({ config }, state, _seat, stream) => stream.pick(bestPicks(config, state)),
  },
} satisfies Record<string, Bot<GearShape>>;
