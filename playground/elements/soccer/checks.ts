/** A saved result has not been through the API, so its options and its moves may be anything. */
import { refuse } from "../../../src/domain/core/errors.ts";
import { BOTS } from "../../../src/domain/games/soccer/bots.ts";
import { DIRECTIONS, LEAST, lastTick, MAX_TICKS, SOCCER_LIMITS } from "../../../src/domain/games/soccer/pitch.ts";
import { opening, outcome, SEATS, step } from "../../../src/domain/games/soccer/rules.ts";
import type { Athlete, Run, SoccerContext } from "../../../src/domain/games/soccer/types.ts";

/** Outside these bounds a tick, or the match, might never end. */
function isPlayable({ config, players }: SoccerContext): boolean {
  const fits = ({ bot, speed, radius }: Athlete): boolean =>
    (bot === null || Object.hasOwn(BOTS, bot)) &&
    (speed ?? config.playerSpeed) >= LEAST.playerSpeed &&
    (speed ?? config.playerSpeed) <= config.ballSpeed - 1 &&
    radius >= LEAST.radius &&
    radius <= SOCCER_LIMITS.radius;
  return (
    config.ballSpeed <= SOCCER_LIMITS.ballSpeed &&
    lastTick(config) <= MAX_TICKS &&
    players.length === SEATS.length &&
    players.every(fits)
  );
}

function isRun([ticks, left, right]: Run): boolean {
  return Number.isInteger(ticks) && ticks > 0 && DIRECTIONS.includes(left) && DIRECTIONS.includes(right);
}

/** Plays the moves through, and counts their ticks. Throws `InputError` where the API would refuse them. */
export function checkedTicks(context: SoccerContext, runs: readonly Run[]): number {
  if (!isPlayable(context)) refuse("/request", "The options or the players are outside soccer's limits.");
  let state = opening(context);
  runs.forEach((run, index) => {
    if (!Array.isArray(run) || !isRun(run))
      refuse(`/moves/${index}`, "Expected [ticks, left, right], with directions from 0 to 8.");
    const [ticks, ...moves] = run;
    for (let tick = 0; tick < ticks; tick++) {
      if (outcome(context, state)) refuse(`/moves/${index}`, "Illegal move. The game is over, so no move can follow.");
      state = step(context, state, moves);
    }
  });
  return state.tick;
}
