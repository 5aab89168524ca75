/** The rulebook. A tick changes a `Play` in place, so the kernel runs these very rules, and `step` runs them on a copy. */

import type { Notation } from "../../core/game.ts";
import { type Outcome, outcomeOf, type Seat, TIMEOUT } from "../../core/outcome.ts";
import { openStream, Purpose, type Stream } from "../../core/random.ts";
import { finishStep, giveWay, keepApart, rollOn, scatter, sendAway, setOff } from "./physics.ts";
import { type Direction, forwardOf, HALF_LENGTH, KICK_OFF_DISTANCE, lastTick, STAND, TICKS_A_SECOND } from "./pitch.ts";
import { type Ball, Play, playFrom, type Runner, stateOf } from "./play.ts";
import type { Athlete, SoccerConfig, SoccerContext, SoccerState, SoccerTypes } from "./schema.ts";

export const SEATS: readonly Seat[] = [0, 1];

export const ENDINGS = ["points", TIMEOUT] as const;

/** Crowding is counted in units of the ball's travel, which is what wears it off. */
const CROWDING = { aTouch: 150, limit: 900, most: 1200 } as const;

function place(body: Ball | Runner, x: number): void {
  body.x = x;
  body.y = 0;
  body.dx = 0;
  body.dy = 0;
}

/** The ball rests on the centre spot, the players stand equally far from it, and nobody is on offense. */
function kickOff(play: Play): void {
  place(play.ball, 0);
  for (let seat = 0; seat < SEATS.length; seat++) {
    place(play.players[seat], -forwardOf(seat) * KICK_OFF_DISTANCE);
    play.players[seat].heading = STAND;
  }
  play.offense = null;
  play.scorer = null;
  play.crowding = 0;
}

/** A player who touches a loose ball, or is already on offense, sends it straight away and is on offense. */
function shoot(play: Play, seat: Seat): void {
  sendAway(play.ball, play.players[seat]);
  play.players[seat].shots++;
  play.offense = seat;
}

/** The ball bounces off the defender at random, and is loose. It leaves too fast to follow, so a block is never a steal. */
function block(play: Play, seat: Seat, chance: Stream): void {
  const defender = play.players[seat];
  sendAway(play.ball, defender);
  scatter(play.ball, chance, defender);
  defender.blocks++;
  play.offense = null;
}

/** The ball bounces back into the pitch at random, and is loose. */
function miss(play: Play, edge: "end" | "side", chance: Stream): void {
  const { ball } = play;
  ball.dx = edge === "end" ? -Math.sign(ball.x) * ball.pace : 0;
  ball.dy = edge === "side" ? -Math.sign(ball.y) * ball.pace : 0;
  scatter(ball, chance, null);
  play.offense = null;
}

/** The point goes to the player who attacks that goal, whoever touched the ball last. */
function goal(play: Play): void {
  const scorer = play.ball.x > 0 ? 0 : 1;
  play.ball.x = forwardOf(scorer) * HALF_LENGTH;
  play.players[scorer].goals++;
  play.scorer = scorer;
}

function touch(play: Play, chance: Stream): void {
  const left = play.players[0].toTouch;
  const right = play.players[1].toTouch;
  // Chance, not seat order, settles a simultaneous touch.
  const seat = left === right ? chance.below(2) : left < right ? 0 : 1;
  if (play.offense === null || play.offense === seat) shoot(play, seat);
  else block(play, seat, chance);
  play.crowding = Math.min(play.crowding + CROWDING.aTouch, CROWDING.most);
}

/** Nobody can pen the ball in: after about seven touches in quick succession, players give way until it is clear. */
function openUp(play: Play): void {
  const { ball, players } = play;
  if (play.crowding > CROWDING.limit) {
    const leftGaveWay = giveWay(players[0], ball);
    const rightGaveWay = giveWay(players[1], ball);
    if (leftGaveWay || rightGaveWay) return;
  }
  play.crowding = Math.max(0, play.crowding - ball.pace);
}

/** Follows the ball from one contact to the next, until the tick is spent or a goal is scored. */
function playBall(play: Play, chance: Stream): void {
  const { ball, players, config } = play;
  while (play.scorer === null) {
    const contact = rollOn(ball, players[0], players[1]);
    if (contact === null) break;
    if (contact === "player") touch(play, chance);
    else if (contact === "end" && Math.abs(ball.y) < config.goalWidth / 2) goal(play);
    else miss(play, contact, chance);
  }
  ball.now = 0;
}

/** Plays one tick along the players' headings. `chance` is the game's own stream for this tick. */
export function playTick(play: Play, chance: Stream): void {
  play.tick++;
  if (play.scorer !== null) {
    kickOff(play);
    return;
  }
  const left = play.players[0];
  const right = play.players[1];
  setOff(left);
  setOff(right);
  if (play.crowding > 0) openUp(play);
  keepApart(left, right);
  playBall(play, chance);
  finishStep(left);
  finishStep(right);
}

/** Turns any `Play` into the start of a match. */
export function startOver(play: Play, left: Athlete, right: Athlete): void {
  for (let seat = 0; seat < SEATS.length; seat++) {
    const { speed, radius } = seat === 0 ? left : right;
    const player = play.players[seat];
    player.stride = (speed ?? play.config.playerSpeed) / TICKS_A_SECOND;
    player.radius = radius;
    player.goals = 0;
    player.shots = 0;
    player.blocks = 0;
  }
  play.tick = 0;
  kickOff(play);
}

/** The first to `pointsToWin` wins. */
export function winnerOf({ pointsToWin }: SoccerConfig, { scorer, players }: SoccerState): Seat | null {
  return scorer !== null && players[scorer].goals >= pointsToWin ? scorer : null;
}

export function outcome({ config }: SoccerContext, state: SoccerState): Outcome | null {
  const winner = winnerOf(config, state);
  if (winner === null && state.tick < lastTick(config)) return null;
  const scores = state.players.map(({ goals }) => goals);
  return winner === null ? outcomeOf(SEATS, scores, TIMEOUT) : outcomeOf([winner], scores, "points");
}

export function opening({ config, players: [left, right] }: SoccerContext): SoccerState {
  const play = new Play(config);
  startOver(play, left, right);
  return stateOf(play);
}

export function step(context: SoccerContext, state: SoccerState, moves: readonly Direction[]): SoccerState {
  const play = playFrom(context.config, state);
  for (const seat of SEATS) play.players[seat].heading = moves[seat];
  playTick(play, openStream(context, Purpose.play, state.tick));
  return stateOf(play);
}

/** Run-length encoding: an entry is `[ticks, left, right]`. */
export const notation: Notation<SoccerTypes> = {
  read: ([times, ...moves]) => ({ moves, times }),
  append(runs, [left, right]) {
    const last = runs.at(-1);
    if (last && last[1] === left && last[2] === right) runs[runs.length - 1] = [last[0] + 1, left, right];
    else runs.push([1, left, right]);
  },
};
