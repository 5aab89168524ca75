/** What all the bots share: when they think, and how they run to a spot. */
import type { Seat } from "../../game.ts";
import type { Stream } from "../../random/stream.ts";
import { directionOf } from "./pitch.ts";
import type { Play, Runner } from "./play.ts";
import type { Direction } from "./types.ts";

/** Picks the direction to hold until it is time to think again. It moves nothing. */
export type Tactic = (play: Play, seat: Seat, stream: Stream) => Direction;

/** Ten decisions a second: quick for a person, but not out of reach. */
export const THINKING_TICKS = 6;

export function isTimeToThink(tick: number): boolean {
  return tick % THINKING_TICKS === 0;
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

/** Runs along each axis on which that will leave the player nearer to the spot by the next thought. */
export function towards(player: Runner, spot: Spot): Direction {
  const nearEnough = (player.stride * THINKING_TICKS) / 2;
  const across = spot.x - player.x;
  const down = spot.y - player.y;
  return directionOf(
    Number(across > nearEnough) - Number(across < -nearEnough),
    Number(down > nearEnough) - Number(down < -nearEnough),
  );
}
