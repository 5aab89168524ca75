import type { Bot } from "../../core/game.ts";
import { isResting } from "./ball.ts";
import { DIRECTIONS, forwardOf, HALF_LENGTH } from "./pitch.ts";
import { playFrom } from "./play.ts";
import { Spot, type Tactic, towards, weave } from "./steering.ts";
import { striker } from "./striker.ts";
import type { SoccerTypes } from "./types.ts";

/** Bots that only follow the ball must correct themselves often, or more speed would just make them overshoot. */
const REFLEX_TICKS = 2;
const KEEPER_OFF_LINE = 70;

const spot = new Spot();

const random: Tactic = {
  about: "Takes a random direction three times a second.",
  ticks: 20,
  think: (_play, _seat, stream) => stream.pick(DIRECTIONS),
};

const chaser: Tactic = {
  about: "Runs at the ball, on the side nearer its own goal.",
  ticks: REFLEX_TICKS,
  think({ ball, players }, seat, stream) {
    const player = players[seat];
    if (isResting(ball)) return weave(player, stream, REFLEX_TICKS);
    return towards(player, spot.at(ball.x - forwardOf(seat) * player.radius, ball.y), REFLEX_TICKS);
  },
};

const keeper: Tactic = {
  about: "Goes for the kick-off, then stays in front of its goal, level with the ball.",
  ticks: REFLEX_TICKS,
  think({ ball, players, config }, seat, stream) {
    if (isResting(ball)) return weave(players[seat], stream, REFLEX_TICKS);
    const post = config.goalWidth / 2;
    const level = Math.max(-post, Math.min(post, ball.y));
    return towards(players[seat], spot.at(-forwardOf(seat) * (HALF_LENGTH - KEEPER_OFF_LINE), level), REFLEX_TICKS);
  },
};

export const TACTICS = { random, chaser, keeper, striker };

function botWith({ about, ticks, think }: Tactic): Bot<SoccerTypes> {
  return {
    about,
    choose: ({ config }, state, seat, stream) =>
      state.tick % ticks === 0 ? think(playFrom(config, state), seat, stream) : state.players[seat].heading,
  };
}

export const BOTS = {
  random: botWith(random),
  chaser: botWith(chaser),
  keeper: botWith(keeper),
  striker: botWith(striker),
};
