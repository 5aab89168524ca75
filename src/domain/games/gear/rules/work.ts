/** What gear battles cost, where a classic draft of ten from a small catalogue costs 1. Prices decide default rounds, so they are frozen. */
import type { Design, TournamentSetup } from "../../../core/game.ts";
import { needsSearch } from "./optimal.ts";
import type { Character, GearConfig, GearTypes } from "./types.ts";

const CLASSIC_POOL = 10;
const SMALL_CATALOGUE = 30;
const REDRAFT_COST = 2;
const RANDOM_REDRAFT_COST = 4;
/** A battle that only compares two totals, because its draft is shared. */
const SHARED_BATTLE = 1 / 8;

function draftWork({ items, poolSize }: GearConfig): number {
  return Math.max(1, poolSize / CLASSIC_POOL) * (items.length > SMALL_CATALOGUE ? 3 : 1);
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

/** What it costs to draft a pool once more, with one item replaced. */
export function redraftWork({ config, entrants }: TournamentSetup<GearTypes>): number {
  const costliest = Math.max(...entrants.map((entrant) => roundWork(config, [entrant], 1)));
  return costliest * (entrants.some(({ bot }) => bot === "random") ? RANDOM_REDRAFT_COST : REDRAFT_COST);
}
