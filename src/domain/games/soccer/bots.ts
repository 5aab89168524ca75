import type { Bot, Seat } from "../../game.ts";
import type { Stream } from "../../random/stream.ts";
import { isResting } from "./ball.ts";
import { DIRECTIONS, forwardOf, HALF_LENGTH } from "./pitch.ts";
import { type Play, playFrom } from "./play.ts";
import { isTimeToThink, Spot, type Tactic, towards } from "./steering.ts";
import { striker } from "./striker.ts";
import type { Direction, SoccerShape } from "./types.ts";

/** The random bot turns at one thought in this many, or it would only tremble on the spot. */
const THOUGHTS_A_TURN = 4;
const KEEPER_OFF_LINE = 70;

const spot = new Spot();

function random({ players }: Play, seat: Seat, stream: Stream): Direction {
  return stream.below(THOUGHTS_A_TURN) === 0 ? stream.pick(DIRECTIONS) : players[seat].heading;
}

function chaser({ ball, players }: Play, seat: Seat): Direction {
  return towards(players[seat], spot.at(ball.x, ball.y));
}

function keeper(play: Play, seat: Seat): Direction {
  const { ball, players, config } = play;
  if (isResting(ball)) return chaser(play, seat);
  const post = config.goalWidth / 2;
  const level = Math.max(-post, Math.min(post, ball.y));
  return towards(players[seat], spot.at(-forwardOf(seat) * (HALF_LENGTH - KEEPER_OFF_LINE), level));
}

export const TACTICS = { random, chaser, keeper, striker };

function botWith(tactic: Tactic, about: string): Bot<SoccerShape> {
  return {
    about,
    choose: ({ config }, state, seat, stream) =>
      isTimeToThink(state.tick) ? tactic(playFrom(config, state), seat, stream) : state.players[seat].heading,
  };
}

export const BOTS = {
  random: botWith(random, "Wanders at random."),
  chaser: botWith(chaser, "Runs straight at the ball."),
  keeper: botWith(keeper, "Goes for the kick-off, then stays in front of its goal, level with the ball."),
  striker: botWith(striker, "Runs to where it can meet the ball and shoot at goal, and otherwise covers its own."),
};
