/**
 * How the players and the ball move. Players stop short of the walls and of each other by more than a ball's width, so
 * the ball has a way past on every side of a player, and nothing can squeeze it. Its contacts are timed exactly within
 * a tick, so no speed carries it through anything.
 */

import type { Stream } from "../../core/random.ts";
import { BALL_RADIUS, CLEARANCE, HALF_LENGTH, HALF_WIDTH, STEP_X, STEP_Y } from "./pitch.ts";
import type { Ball, Runner } from "./play.ts";
import type { Body } from "./schema.ts";

const NEAR_THE_BALL = 100;

/** How far a player's centre stays inside the lines. */
function marginOf({ radius }: Runner): number {
  return radius + BALL_RADIUS + CLEARANCE;
}

function slideAlongWalls(player: Runner): void {
  const { x, y } = player;
  const mostX = HALF_LENGTH - marginOf(player);
  const mostY = HALF_WIDTH - marginOf(player);
  if (Math.abs(x + player.dx) > mostX) player.dx = Math.sign(x) * mostX - x;
  if (Math.abs(y + player.dy) > mostY) player.dy = Math.sign(y) * mostY - y;
}

/** Sets this tick's step along the player's heading. */
export function setOff(player: Runner): void {
  player.dx = STEP_X[player.heading] * player.stride;
  player.dy = STEP_Y[player.heading] * player.stride;
  slideAlongWalls(player);
}

/** A player near the ball steps straight back from it, whatever their heading. Tells whether they had to. */
export function giveWay(player: Runner, ball: Ball): boolean {
  const apartX = player.x - ball.x;
  const apartY = player.y - ball.y;
  const distance = Math.sqrt(apartX * apartX + apartY * apartY);
  if (distance > player.radius + NEAR_THE_BALL) return false;
  player.dx = (apartX / distance) * player.stride;
  player.dy = (apartY / distance) * player.stride;
  slideAlongWalls(player);
  return true;
}

/** A player whose sidestep would leave the pitch stands instead. */
function stayOnPitch(player: Runner): void {
  const margin = marginOf(player);
  const isOn =
    Math.abs(player.x + player.dx) <= HALF_LENGTH - margin && Math.abs(player.y + player.dy) <= HALF_WIDTH - margin;
  if (isOn) return;
  player.dx = 0;
  player.dy = 0;
}

/** Players who would come too close each give up the same share of their approach, and slide past. Nobody is pushed. */
export function keepApart(left: Runner, right: Runner): void {
  const apartX = right.x - left.x;
  const apartY = right.y - left.y;
  const closest = left.radius + right.radius + 2 * BALL_RADIUS + CLEARANCE;
  const safe = closest + (left.stride + right.stride);
  if (apartX * apartX + apartY * apartY >= safe * safe) return;

  const distance = Math.sqrt(apartX * apartX + apartY * apartY);
  const unitX = apartX / distance;
  const unitY = apartY / distance;
  const leftApproach = Math.max(0, left.dx * unitX + left.dy * unitY);
  const rightApproach = Math.max(0, -(right.dx * unitX + right.dy * unitY));
  const room = Math.max(0, distance - closest);
  if (leftApproach + rightApproach <= room) return;

  const share = 1 - room / (leftApproach + rightApproach);
  left.dx -= share * leftApproach * unitX;
  left.dy -= share * leftApproach * unitY;
  right.dx += share * rightApproach * unitX;
  right.dy += share * rightApproach * unitY;
  stayOnPitch(left);
  stayOnPitch(right);
}

export function finishStep(player: Runner): void {
  player.x += player.dx;
  player.y += player.dy;
}

type Contact = "end" | "side" | "player";

/** The cosine of the widest bounce, about 75 degrees, which keeps the ball from creeping along a wall. */
const WIDEST_BOUNCE = 0.25;

/** A bounce takes one of this many angles to either side, or goes straight. */
const ANGLES = 4096;

export function isResting({ dx, dy }: Body): boolean {
  return dx === 0 && dy === 0;
}

export function foreseeEdges(ball: Ball): void {
  const { x, y, dx, dy } = ball;
  ball.toEnd = dx === 0 ? Infinity : ((dx > 0 ? HALF_LENGTH : -HALF_LENGTH) - x) / dx;
  ball.toSide = dy === 0 ? Infinity : ((dy > 0 ? HALF_WIDTH : -HALF_WIDTH) - y) / dy;
}

/** Solves for the time at which two moving circles meet. */
export function foreseeTouch(ball: Ball, player: Runner): void {
  const apartX = ball.x - (player.x + player.dx * ball.now);
  const apartY = ball.y - (player.y + player.dy * ball.now);
  const driftX = ball.dx - player.dx;
  const driftY = ball.dy - player.dy;
  const closing = -(apartX * driftX + apartY * driftY);
  // Players stretch for a resting ball. Otherwise two could hold each other off it for ever.
  const reach = player.radius + BALL_RADIUS + (isResting(ball) ? CLEARANCE : 0);
  const gap = apartX * apartX + apartY * apartY - reach * reach;
  const discriminant = closing * closing - (driftX * driftX + driftY * driftY) * gap;
  player.toTouch =
    discriminant < 0 || closing <= 0 ? Infinity : gap <= 0 ? 0 : gap / (closing + Math.sqrt(discriminant));
}

function isOutOfReach(ball: Ball, player: Runner): boolean {
  const apartX = ball.x - player.x;
  const apartY = ball.y - player.y;
  const reach = player.radius + BALL_RADIUS + CLEARANCE + player.stride + ball.pace;
  return apartX * apartX + apartY * apartY > reach * reach;
}

/** True of most ticks, and far quicker to tell than when the next contact is. */
function isInTheClear(ball: Ball, left: Runner, right: Runner): boolean {
  return (
    Math.abs(ball.x + ball.dx) < HALF_LENGTH &&
    Math.abs(ball.y + ball.dy) < HALF_WIDTH &&
    isOutOfReach(ball, left) &&
    isOutOfReach(ball, right)
  );
}

function rollToContact(ball: Ball, left: Runner, right: Runner): Contact | null {
  foreseeEdges(ball);
  foreseeTouch(ball, left);
  foreseeTouch(ball, right);
  const toTouch = Math.min(left.toTouch, right.toTouch);
  const time = Math.min(ball.toEnd, ball.toSide, toTouch, 1 - ball.now);
  // Rounding must not leave the ball a hair outside the lines.
  ball.x = Math.max(-HALF_LENGTH, Math.min(HALF_LENGTH, ball.x + ball.dx * time));
  ball.y = Math.max(-HALF_WIDTH, Math.min(HALF_WIDTH, ball.y + ball.dy * time));
  ball.now += time;
  return time === ball.toEnd ? "end" : time === ball.toSide ? "side" : time === toTouch ? "player" : null;
}

/** Rolls the ball up to the next thing that it touches, or else to the end of the tick. */
export function rollOn(ball: Ball, left: Runner, right: Runner): Contact | null {
  if (ball.now > 0 || !isInTheClear(ball, left, right)) return rollToContact(ball, left, right);
  ball.x += ball.dx;
  ball.y += ball.dy;
  return null;
}

/** Sends the ball along the line from the player's centre through its own. */
export function sendAway(ball: Ball, player: Runner): void {
  const apartX = ball.x - (player.x + player.dx * ball.now);
  const apartY = ball.y - (player.y + player.dy * ball.now);
  const scale = ball.pace / Math.sqrt(apartX * apartX + apartY * apartY);
  ball.dx = apartX * scale;
  ball.dy = apartY * scale;
}

/** Turns the ball's course at random, though never so far that the player it bounced off could catch it. */
export function scatter(ball: Ball, chance: Stream, bouncedOff: Runner | null): void {
  const leastCosine = Math.max(WIDEST_BOUNCE, bouncedOff ? bouncedOff.stride / ball.pace : 0);
  // The tangent of half an angle gives its sine and cosine by arithmetic alone, on which all engines agree.
  const widest = Math.sqrt((1 - leastCosine) / (1 + leastCosine));
  const tangent = (widest * (chance.below(2 * ANGLES + 1) - ANGLES)) / (ANGLES + 1);
  const cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
  const sine = (2 * tangent) / (1 + tangent * tangent);
  const { dx, dy } = ball;
  ball.dx = dx * cosine - dy * sine;
  ball.dy = dx * sine + dy * cosine;
}
