/**
 * The position as a tick changes it, in place.
 *
 * Engines allocate for a fraction that is passed to a function, returned from one, or kept in a plain object whose
 * layout other code shares. So these are classes, and the physics hands its working figures on in their fields.
 */

import type { Seat } from "../../core/outcome.ts";
import { STAND, TICKS_A_SECOND } from "./pitch.ts";
import type { Body, Footballer, SoccerConfig, SoccerState } from "./schema.ts";

export class Ball implements Body {
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  /** How far it goes in a tick, once touched. */
  pace = 0;
  /** The part of this tick that has passed. */
  now = 0;
  /** Ticks from now until it reaches either end, or either side, if nothing is in its way. */
  toEnd = 0;
  toSide = 0;
}

export class Runner implements Footballer {
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  heading = STAND;
  stride = 0;
  radius = 0;
  goals = 0;
  shots = 0;
  blocks = 0;
  /** Ticks from now until the ball and the player touch, if both keep their course. */
  toTouch = 0;
}

export class Play implements SoccerState {
  tick = 0;
  readonly ball = new Ball();
  readonly players = [new Runner(), new Runner()];
  offense: Seat | null = null;
  scorer: Seat | null = null;
  crowding = 0;

  constructor(readonly config: SoccerConfig) {
    this.ball.pace = config.ballSpeed / TICKS_A_SECOND;
  }
}

/** Field by field, since `Object.assign` makes a battle by the rules twice as slow. */
function copyInto(runner: Runner, player: Footballer): void {
  runner.x = player.x;
  runner.y = player.y;
  runner.dx = player.dx;
  runner.dy = player.dy;
  runner.heading = player.heading;
  runner.stride = player.stride;
  runner.radius = player.radius;
  runner.goals = player.goals;
  runner.shots = player.shots;
  runner.blocks = player.blocks;
}

export function playFrom(config: SoccerConfig, { tick, ball, players, offense, scorer, crowding }: SoccerState): Play {
  const play = new Play(config);
  play.tick = tick;
  play.ball.x = ball.x;
  play.ball.y = ball.y;
  play.ball.dx = ball.dx;
  play.ball.dy = ball.dy;
  copyInto(play.players[0], players[0]);
  copyInto(play.players[1], players[1]);
  play.offense = offense;
  play.scorer = scorer;
  play.crowding = crowding;
  return play;
}

function footballerOf({ x, y, dx, dy, heading, stride, radius, goals, shots, blocks }: Runner): Footballer {
  return { x, y, dx, dy, heading, stride, radius, goals, shots, blocks };
}

export function stateOf({ tick, ball: { x, y, dx, dy }, players, offense, scorer, crowding }: Play): SoccerState {
  return { tick, ball: { x, y, dx, dy }, players: players.map(footballerOf), offense, scorer, crowding };
}
