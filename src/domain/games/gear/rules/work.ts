/** What gear battles cost, where a classic draft of ten from a small catalogue costs 1. */
import type { Design } from "../../../core/game.ts";
import { needsSearch } from "./optimal.ts";
import type { Character, GearConfig, GearTypes } from "./types.ts";

const CLASSIC_POOL = 10;
/** A battle that only compares two totals, because its draft is shared. */
const SHARED_BATTLE = 1 / 8;

function draftWork({ items, poolSize }: GearConfig): number {
  return Math.max(1, poolSize / CLASSIC_POOL) * (items.length > MAX_FIXED ? 3 : 1);
}

function rulesWork({ poolSize }: GearConfig): number {
  return 100 * poolSize + 5 * poolSize * poolSize;
}

function searchWork(config: GearConfig): number {
  if (!needsSearch(config)) return (config.poolSize * config.poolSize * config.poolSize) / 2;
  let positions = 1;
  for (let item = 0; item < config.poolSize; item++) positions *= 3;
  return positions * (config.overflow === "discard" ? 3 : 0.5);
}

export function battleWork({ config, players }: Design<GearTypes>): number {
  return rulesWork(config) + players.filter(({ bot }) => bot === "optimal").length * searchWork(config);
}

export function roundWork(config: GearConfig, entrants: readonly Character[], battles: number): number {
  const searchers = entrants.filter(({ bot }) => bot === "optimal").length;
  if (searchers > 0) return battles * (rulesWork(config) + (2 * searchWork(config) * searchers) / entrants.length);
  const bots = new Set(entrants.map(({ bot }) => bot)).size;
  const drafts = Math.min(battles, bots * bots);
  return drafts * draftWork(config) + (battles - drafts) * SHARED_BATTLE;
}

/** A set of 30 is a small integer in every engine, so passing one around allocates nothing. */
export const MAX_FIXED = 30;
