/** The bots: how they run to a spot, and how each chooses one. */

import type { Bot } from "../../core/game.ts";
import type { Seat } from "../../core/outcome.ts";
import type { Stream } from "../../core/random.ts";
import { foreseeEdges, foreseeTouch, isResting } from "./physics.ts";
import {
  BALL_RADIUS,
  DIRECTIONS,
  type Direction,
  directionOf,
  forwardOf,
  HALF_LENGTH,
  STEP_X,
  STEP_Y,
} from "./pitch.ts";
import { type Ball, type Play, playFrom, Runner } from "./play.ts";
import type { SoccerTypes } from "./schema.ts";

/** A bot whose thinking the kernel can call on its own `Play`. */
export interface Tactic extends Bot<SoccerTypes> {
  /** It thinks on every tick that is a multiple of this, and holds its heading in between. */
  readonly ticks: number;
  think(play: Play, seat: Seat, stream: Stream): Direction;
}

function tactic(about: string, ticks: number, think: Tactic["think"]): Tactic {
  const choose: Tactic["choose"] = ({ config }, state, seat, stream) =>
    state.tick % ticks === 0 ? think(playFrom(config, state), seat, stream) : state.players[seat].heading;
  return { about, ticks, think, choose };
}

/** A place on the pitch. Bots move one about, where a pair of arguments would allocate. */
class Spot {
  x = 0;
  y = 0;

  at(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }
}

/** Runs along each axis on which that will leave the player nearer to the spot after `ticks`. */
function towards(player: Runner, spot: Spot, ticks: number): Direction {
  const nearEnough = (player.stride * ticks) / 2;
  const across = spot.x - player.x;
  const down = spot.y - player.y;
  return directionOf(
    Number(across > nearEnough) - Number(across < -nearEnough),
    Number(down > nearEnough) - Number(down < -nearEnough),
  );
}

const approach = new Spot();

/** The opponent stands straight behind a resting ball, so a bot weaves to come at it from an angle. */
function weave(player: Runner, stream: Stream, ticks: number): Direction {
  return towards(player, approach.at(0, (stream.below(3) - 1) * (player.radius + BALL_RADIUS)), ticks);
}

/** Ten decisions a second: quick for a person, but not out of reach. */
const THINKING_TICKS = 6;
/** It aims this far from the middle of the goal, as a part of the goal's width, on the side that the opponent leaves open. */
const CORNER = 0.35;
/** It lines up a shot when the touch is at most this many ticks away. */
const SOON = 2 * THINKING_TICKS;
/** The cosine of the worst aim that it still shoots with. */
const WORST_AIM = 0.5;
/** It covers from this part of the way between its goal and the ball's next bounce. */
const COVER = 0.55;

const spot = new Spot();
const target = new Spot();
const trial = new Runner();

/** Whether the ball is not yet past the player, and passes near enough that a touch could come soon. */
function isAtFeet(ball: Ball, player: Runner, forward: number): boolean {
  const apartX = ball.x - player.x;
  const apartY = ball.y - player.y;
  const reach = player.radius + BALL_RADIUS;
  const run = reach + SOON * player.stride;
  const range = run + SOON * ball.pace;
  if (apartX * forward <= -reach || apartX * apartX + apartY * apartY >= range * range) return false;
  const isLeaving = apartX * ball.dx + apartY * ball.dy > reach * ball.pace;
  return !isLeaving && Math.abs(apartX * ball.dy - apartY * ball.dx) < run * ball.pace;
}

/** Tries every direction, for the touch that sends the ball most nearly at the target. */
function bestShot(ball: Ball, player: Runner): Direction | null {
  let best: Direction | null = null;
  let bestAim = WORST_AIM;
  trial.x = player.x;
  trial.y = player.y;
  trial.radius = player.radius;
  for (let direction = 0; direction < DIRECTIONS.length; direction++) {
    trial.dx = STEP_X[direction] * player.stride;
    trial.dy = STEP_Y[direction] * player.stride;
    foreseeTouch(ball, trial);
    const time = trial.toTouch;
    if (time > SOON) continue;
    const x = ball.x + ball.dx * time;
    const y = ball.y + ball.dy * time;
    const shotX = x - (trial.x + trial.dx * time);
    const shotY = y - (trial.y + trial.dy * time);
    const aimX = target.x - x;
    const aimY = target.y - y;
    const aim =
      (shotX * aimX + shotY * aimY) / Math.sqrt((shotX * shotX + shotY * shotY) * (aimX * aimX + aimY * aimY));
    if (aim > bestAim) {
      best = direction;
      bestAim = aim;
    }
  }
  return best;
}

/** The first place along the ball's course where the player can be behind it, facing the target, before it bounces. */
function meetingPoint(ball: Ball, player: Runner): Spot | null {
  const reach = player.radius + BALL_RADIUS;
  const flight = Math.min(ball.toEnd, ball.toSide);
  // The far future is looked at in longer steps, as there is time to look again.
  for (let time = THINKING_TICKS; time < flight; time += THINKING_TICKS + (time >> 2)) {
    const x = ball.x + ball.dx * time;
    const y = ball.y + ball.dy * time;
    const aimX = target.x - x;
    const aimY = target.y - y;
    const behind = reach / Math.sqrt(aimX * aimX + aimY * aimY);
    spot.at(x - aimX * behind, y - aimY * behind);
    const runX = spot.x - player.x;
    const runY = spot.y - player.y;
    const range = player.stride * (time + 1);
    if (runX * runX + runY * runY <= range * range) return spot;
  }
  return null;
}

function coverPoint(ball: Ball, ownGoalX: number): Spot {
  const flight = Math.min(ball.toEnd, ball.toSide);
  return spot.at(ownGoalX + (ball.x + ball.dx * flight - ownGoalX) * COVER, (ball.y + ball.dy * flight) * COVER);
}

/** Where to run while the ball is in flight, and no shot is on. */
function station({ ball, players, offense, config }: Play, seat: Seat): Spot {
  foreseeEdges(ball);
  const ownGoalX = -forwardOf(seat) * HALF_LENGTH;
  const crossing = ball.y + ball.dy * ball.toEnd;
  if (ball.dx * ownGoalX > 0 && Math.abs(crossing) < config.goalWidth / 2) {
    return meetingPoint(ball, players[seat]) ?? spot.at(ownGoalX, crossing);
  }
  // A shot that is going wide is left alone: blocking it would only scatter it.
  const meeting = offense === 1 - seat ? null : meetingPoint(ball, players[seat]);
  return meeting ?? coverPoint(ball, ownGoalX);
}

/** The strongest bot. It sees only what a person sees, and cannot foresee a bounce. */
function strike(play: Play, seat: Seat, stream: Stream): Direction {
  const { ball, players, offense, config } = play;
  const player = players[seat];
  const forward = forwardOf(seat);
  if (isResting(ball)) return weave(player, stream, THINKING_TICKS);
  target.at(forward * HALF_LENGTH, -Math.sign(players[1 - seat].y) * CORNER * config.goalWidth);
  const shot = offense !== seat && isAtFeet(ball, player, forward) ? bestShot(ball, player) : null;
  return shot ?? towards(player, station(play, seat), THINKING_TICKS);
}

/** Bots that only follow the ball must correct themselves often, or more speed would just make them overshoot. */
const REFLEX_TICKS = 2;
const KEEPER_OFF_LINE = 70;

function chase({ ball, players }: Play, seat: Seat, stream: Stream): Direction {
  const player = players[seat];
  if (isResting(ball)) return weave(player, stream, REFLEX_TICKS);
  return towards(player, spot.at(ball.x - forwardOf(seat) * player.radius, ball.y), REFLEX_TICKS);
}

function keepGoal({ ball, players, config }: Play, seat: Seat, stream: Stream): Direction {
  if (isResting(ball)) return weave(players[seat], stream, REFLEX_TICKS);
  const post = config.goalWidth / 2;
  const level = Math.max(-post, Math.min(post, ball.y));
  return towards(players[seat], spot.at(-forwardOf(seat) * (HALF_LENGTH - KEEPER_OFF_LINE), level), REFLEX_TICKS);
}

export const BOTS = {
  random: tactic("Takes a random direction three times a second.", 20, (_play, _seat, stream) =>
    stream.pick(DIRECTIONS),
  ),
  chaser: tactic("Runs at the ball, on the side nearer its own goal.", REFLEX_TICKS, chase),
  keeper: tactic(
    "Goes for the kick-off, then stays in front of its goal, level with the ball.",
    REFLEX_TICKS,
    keepGoal,
  ),
  striker: tactic(
    "Runs to where it can meet the ball and shoot at goal, and otherwise covers its own.",
    THINKING_TICKS,
    strike,
  ),
};
