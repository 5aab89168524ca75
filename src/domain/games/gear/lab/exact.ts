/** Exact mode for gear: which solver fits a field, and what it will cost. */

import type { Exact, Solver, TournamentSetup } from "../../../core/game.ts";
import { itemsInPlay } from "../../../core/items.ts";
import { tableCount } from "../../../core/tally.ts";
import { sumOf } from "../../../core/work.ts";
import { counterOf, VERDICTS } from "../kernel/blows.ts";
import { seatAt } from "../rules/draft.ts";
import { gradesOf, hasPreference, PREFERENCES } from "../rules/preferences.ts";
import { needsSearch } from "../rules/schema.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";
import { optimalWork } from "../rules/work.ts";
import { AlikeSolver } from "./exact-alike.ts";
import { AnySolver } from "./exact-any.ts";
import { choose, MAX_PLACES } from "./sets.ts";

/** With more drafts than this to a deal, merging positions beats following every tie. */
const FEW_DRAFTS = 40;

/** The work of one pick by `AnySolver`, and of one table at the end of one draft. */
const PICK_WORK = 1;
const TABLE_WORK = 0.25;

/** The field without its banned items, which no deal holds. */
function inPlay(setup: TournamentSetup<GearTypes>): TournamentSetup<GearTypes> {
  const { banned: _banned, added: _added, ...config } = setup.config;
  return { ...setup, config: { ...config, items: itemsInPlay(setup.config).map((item) => config.items[item]) } };
}

/** Over all deals, the mean number of orders in which a bot could take the items that it likes equally. */
function tieOrders(bot: string, { items, poolSize }: GearConfig): number {
  const grades = gradesOf(PREFERENCES[bot] ?? PREFERENCES.power, items);
  // By size of deal: the orders, summed over the deals from the grades so far.
  let orders = Array.from({ length: poolSize + 1 }, (_, size): number => (size === 0 ? 1 : 0));
  for (const grade of new Set(grades)) {
    const equals = grades.filter((each) => each === grade).length;
    orders = orders.map((_, size) => {
      let sum = 0;
      for (let tied = 0, ways = 1; tied <= size; ways *= equals - tied++) sum += ways * orders[size - tied];
      return sum;
    });
  }
  return orders[poolSize] / Number(choose(items.length, poolSize));
}

/** The positions in all of a draft, if every pick is open. */
function mostPositions({ poolSize, overflow }: GearConfig): number {
  let positions = 0;
  for (let turn = 1; turn <= poolSize; turn++) positions += Number(choose(poolSize, turn) * choose(turn, turn >> 1));
  return positions * (overflow === "discard" ? poolSize / 2 : 1);
}

/** About how many ways a draft between two bots can go. */
function draftsBetween(bots: readonly string[], config: GearConfig): number {
  // Each bot breaks only its own half of the ties.
  let drafts = bots.reduce((ways, bot) => ways * (bot === "random" ? 1 : Math.sqrt(tieOrders(bot, config))), 1);
  for (let turn = 0; turn < config.poolSize; turn++) {
    const bot = bots[seatAt(turn, config.order)];
    if (bot === "random") drafts *= config.poolSize - turn;
    // Perfect play often has two equal picks: in a snake's double turn, and wherever a pick cannot matter.
    else if (bot === "optimal" && (config.order === "snake" || needsSearch(config))) drafts *= 2;
  }
  return drafts;
}

function botsOf({ entrants }: TournamentSetup<GearTypes>): string[] {
  return [...new Set(entrants.map(({ bot }) => String(bot)))];
}

function isAlike(setup: TournamentSetup<GearTypes>): boolean {
  const [bot, ...others] = botsOf(setup);
  if (others.length > 0 || !hasPreference(bot) || setup.config.items.length > MAX_PLACES) return false;
  return draftsBetween([bot, bot], setup.config) <= FEW_DRAFTS;
}

function dealWork(setup: TournamentSetup<GearTypes>): number {
  const { config, entrants } = setup;
  const tables = tableCount(entrants.length, 2);
  const bots = botsOf(setup);
  if (isAlike(setup)) return draftsBetween([bots[0], bots[0]], config) * (config.poolSize / 10 + tables / 2);

  const playing = (bot: string): number => entrants.filter((entrant) => entrant.bot === bot).length;
  const pairings = bots.flatMap((first) => bots.map((second) => [first, second]));
  return sumOf(pairings, (pairing) => {
    const [first, second] = pairing.map(playing);
    const shared = entrants.length === 1 ? 1 : first * (pairing[0] === pairing[1] ? second - 1 : second);
    const drafts = draftsBetween(pairing, config);
    const positions = Math.min(drafts * config.poolSize, (mostPositions(config) * config.poolSize) / 2);
    const counting = Math.min(drafts, positions / config.poolSize) * shared * TABLE_WORK;
    if (!pairing.includes("optimal")) return Math.min(1, shared) * positions * PICK_WORK + counting;
    const battle = optimalWork(config);
    const drafting = needsSearch(config)
      ? battle * config.poolSize + positions * 100
      : (battle * positions) / config.poolSize;
    return (config.minDamage === null ? Math.min(1, shared) : shared) * drafting + counting;
  });
}

function solver(setup: TournamentSetup<GearTypes>, seatings: Int32Array): Solver {
  const dealt = inPlay(setup);
  const inner = new (isAlike(dealt) ? AlikeSolver : AnySolver)(dealt, seatings);
  return {
    solve: (first, count) => inner.solve(first, count),
    collect() {
      const { tables, itemCounts: counts } = inner.collect();
      const itemCounts = new Float64Array(counterOf(setup.config.items.length, 0));
      itemsInPlay(setup.config).forEach((item, at) => {
        itemCounts.set(counts.subarray(counterOf(at, 0), counterOf(at + 1, 0)), counterOf(item, 0));
      });
      return { tables, itemCounts };
    },
  };
}

export const exact: Exact<GearTypes> = {
  verdicts: [...VERDICTS],
  deals: (config) => choose(itemsInPlay(config).length, config.poolSize),
  work: (setup) => dealWork(inPlay(setup)),
  solver,
};
