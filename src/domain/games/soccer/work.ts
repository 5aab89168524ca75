/** What soccer costs, in classic gear battles. A match of bots may run to `maxTicks`, so each is counted as if it did. */
import type { Design } from "../../core/game.ts";
import { lastTick } from "./pitch.ts";
import type { Athlete, Run, SoccerConfig, SoccerTypes } from "./types.ts";

/** A tick by the rules, with its new state, its move and its line of the transcript. */
const RULES_TICK = 16;
const KERNEL_TICK = 1;
/** What a tick costs on top of that when players are as fast as the ball, and so are on it all the time. */
const SCRAMBLE_TICK = 1.5;
const KERNEL_START = 2;

/** With a person in either seat, play stops where the supplied moves do. */
export function battleWork({ config, players }: Design<SoccerTypes>, runs: readonly Run[]): number {
  const supplied = runs.reduce((sum, [ticks]) => sum + ticks, 0);
  const hasPerson = players.some(({ bot }) => bot === null);
  return Math.min(hasPerson ? supplied : Infinity, lastTick(config)) * RULES_TICK;
}

export function roundWork(config: SoccerConfig, entrants: readonly Athlete[], battles: number): number {
  const keepingUp = Math.max(...entrants.map(({ speed }) => speed ?? config.playerSpeed)) / config.ballSpeed;
  const tick = KERNEL_TICK + SCRAMBLE_TICK * keepingUp * keepingUp * keepingUp;
  return battles * Math.ceil(KERNEL_START + lastTick(config) * tick);
}
