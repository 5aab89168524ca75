/** What soccer costs, in classic gear battles. Any match may run to `maxTicks`, so each is counted as if it did. */
import { lastTick } from "./pitch.ts";
import type { Athlete, SoccerConfig } from "./types.ts";

const RULES_TICK = 10;
const KERNEL_TICK = 0.5;

/** One side of a battle that is played by the rules, with its moves and transcript. */
export function work(config: SoccerConfig): number {
  return (lastTick(config) * RULES_TICK) / 2;
}

export function roundWork(config: SoccerConfig, _entrants: readonly Athlete[], battles: number): number {
  return battles * (1 + lastTick(config) * KERNEL_TICK);
}
