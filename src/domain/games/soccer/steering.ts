/** What all the bots share: how they think, and how they run to a spot. */
import type { Seat } from "../../core/outcome.ts";
import type { Stream } from "../../core/random.ts";
import { BALL_RADIUS, directionOf } from "./pitch.ts";
import type { Play, Runner } from "./play.ts";
import type { Direction } from "./types.ts";

export interface Tactic {
  readonly about: string;
  /** It thinks on every tick that is a multiple of this, and holds its heading in between. */
  readonly ticks: number;
  think(play: Play, seat: Seat, stream: Stream): Direction;
}

/** A place on the pitch. Bots move one about, where a pair of arguments would allocate. */
export class Spot {
  x = 0;
  y = 0;

  at(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }
}

/** Runs along each axis on which that will leave the player nearer to the spot after `ticks`. */
export function towards(player: Runner, spot: Spot, ticks: number): Direction {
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
export function weave(player: Runner, stream: Stream, ticks: number): Direction {
  return towards(player, approach.at(0, (stream.below(3) - 1) * (player.radius + BALL_RADIUS)), ticks);
}
