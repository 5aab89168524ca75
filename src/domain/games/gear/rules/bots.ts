import type { Bot } from "../../../core/game.ts";
import { bestPicks } from "./optimal.ts";
import { PREFERENCES, type Preference, shortlist } from "./preferences.ts";
import type { GearTypes } from "./types.ts";

function botWith(preference: Preference): Bot<GearTypes> {
  return {
    about: preference.about,
    choose: ({ config }, state, seat, stream) => stream.pick(shortlist(preference, config, state, seat).items),
  };
}

export const BOTS = {
  classic: botWith(PREFERENCES.classic),
  random: botWith(PREFERENCES.random),
  power: botWith(PREFERENCES.power),
  defensive: botWith(PREFERENCES.defensive),
  optimal: {
    about: "Plays perfectly: the best damage margin against the best replies.",
    choose: ({ config }, state, _seat, stream) => stream.pick(bestPicks(config, state)),
  },
} satisfies Record<string, Bot<GearTypes>>;
