/**
 * How players move. They stop short of the walls and of each other by more than a ball's width.
 * So the ball has a way past on every side of a player, and nothing can squeeze it.
 */
import { BALL_RADIUS, CLEARANCE, HALF_LENGTH, HALF_WIDTH, STEP_X, STEP_Y } from "./pitch.ts";
import type { Ball, Runner } from "./play.ts";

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
