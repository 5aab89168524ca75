/** What gear battles cost, where a classic draft of ten from a small catalogue costs 1. */
import type { Price, TournamentSetup } from "../../../core/game.ts";
import { tableCount } from "../../../core/tally.ts";
import { sumOf } from "../../../core/work.ts";
import { amendWork } from "./deal.ts";
import { needsSearch } from "./schema.ts";
import type { GearConfig, GearTypes } from "./types.ts";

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

/** A battle between two `optimal` bots. */
export function optimalWork(config: GearConfig): number {
  return rulesWork(config) + 2 * searchWork(config);
}

export function price({ config, entrants, seats, opponents }: TournamentSetup<GearTypes>): Price<GearTypes> {
  const bySeat = entrants.map(({ bot }) => (bot === "optimal" ? searchWork(config) : 0));
  const alone = (): number => rulesWork(config) + sumOf(bySeat);
  const amending = amendWork(config);
  if (bySeat.some(Boolean)) return { battle: rulesWork(config) + amending, bySeat, alone };
  const battles = tableCount(entrants.length, seats, opponents);
  const bots = new Set(entrants.map(({ bot }) => bot)).size;
  const drafts = Math.min(battles, bots * bots);
  const round = drafts * draftWork(config) + (battles - drafts) * SHARED_BATTLE + amending;
  return { battle: draftWork(config) + amending, round, alone };
}

/** What it costs to draft a pool once more, with one item replaced. */
export function redraftWork({ config, entrants }: TournamentSetup<GearTypes>): number {
  const costliest = entrants.some(({ bot }) => bot === "optimal") ? optimalWork(config) : draftWork(config);
  return costliest * (entrants.some(({ bot }) => bot === "random") ? RANDOM_REDRAFT_COST : REDRAFT_COST);
}
