/** What soccer costs, in classic gear battles. A match of bots may run to `maxTicks`, so each is counted as if it did. */

import type { Price, TournamentSetup } from "../../core/game.ts";
import { sumOf } from "../../core/work.ts";
import { lastTick } from "./pitch.ts";
import type { SoccerTypes } from "./schema.ts";

/** A tick by the rules, with its new state, its move and its line of the transcript. */
const RULES_TICK = 16;
const KERNEL_TICK = 1;
/** What a tick costs on top of that when players are as fast as the ball, and so are on it all the time. */
const SCRAMBLE_TICK = 1.5;
const KERNEL_START = 2;

export function price({ config, entrants }: TournamentSetup<SoccerTypes>): Price<SoccerTypes> {
  const keepingUp = Math.max(...entrants.map(({ speed }) => speed ?? config.playerSpeed)) / config.ballSpeed;
  const tick = KERNEL_TICK + SCRAMBLE_TICK * keepingUp * keepingUp * keepingUp;
  const hasPerson = entrants.some(({ bot }) => bot === null);
  return {
    battle: Math.ceil(KERNEL_START + lastTick(config) * tick),
    // With a person in either seat, play stops where the supplied moves do.
    alone: (runs) => Math.min(hasPerson ? sumOf(runs, ([ticks]) => ticks) : Infinity, lastTick(config)) * RULES_TICK,
  };
}
