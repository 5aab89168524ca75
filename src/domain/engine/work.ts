/** What the schedules cost, from a game's price. */
import { type Game, type Price, playerCount, type TournamentSetup } from "../core/game.ts";
import { pairedCount, pairRows, tableCount } from "../core/tally.ts";
import { meanOf, sumOf } from "../core/work.ts";
import { bracketBattles } from "./knockout.ts";
import { metricsOf } from "./means.ts";
import { stagingOf } from "./staging.ts";

/** The lots, and the counting, of one knockout battle. Metrics cost as much again, since entrants sit unequally often. */
const BRACKET_WORK = 3;

/** Setting up any game: its runner, each character of its design, and the counts of each two entrants. */
const SET_UP_WORK = { runner: 2000, character: 1, pair: 5 } as const;

/**
 * A result has a matchup for each pair of entrants, with its counts and its interval. An encounter has its length and its
 * margin too, and each metric's mean, quantiles and mean among wins.
 */
const FIGURES_WORK = { matchup: 30, encounter: 20, metric: 50 } as const;

const prices = new WeakMap<TournamentSetup, Price>();

/** A staged setup has each player several times, and not all of those meet every opponent. */
function unstaged({ round: _round, bySeat, ...price }: Price, setup: TournamentSetup): Price {
  const [players, { opponents = 0 }] = [playerCount(setup), setup];
  const staged = bySeat?.slice(0, -opponents) ?? [];
  const own = Array.from({ length: players }, (_, player) => meanOf(staged.filter((_, at) => at % players === player)));
  return { ...price, ...(bySeat && { bySeat: [...own, ...bySeat.slice(-opponents)] }) };
}

/** A price may take a pilot, so each setup's is found once. */
export function priceOf(game: Game, setup: TournamentSetup): Price {
  const { setup: staged } = stagingOf(setup);
  const price = prices.get(setup) ?? (staged === setup ? game.price(setup) : unstaged(priceOf(game, staged), setup));
  prices.set(setup, price);
  return price;
}

/** What one version costs before its first round: reading it, pricing it, and building its kernel and its counts. */
export function setUpWork(game: Game, setup: TournamentSetup): number {
  const { config, entrants } = setup;
  const { runner, character, pair } = SET_UP_WORK;
  const own = priceOf(game, setup).setUp ?? 0;
  return (
    runner +
    own +
    character * JSON.stringify([config, entrants]).length +
    pair * entrants.length * pairedCount(entrants.length, setup.opponents)
  );
}

/** What it costs to turn a tally into figures, however few its rounds, were only the first `players` entered. */
export function figuresWork(game: Game, setup: TournamentSetup, players = playerCount(setup)): number {
  const { opponents = 0 } = setup;
  const { matchup, encounter, metric } = FIGURES_WORK;
  const encounters = players * opponents * (encounter + metric * metricsOf(game, setup).length);
  return matchup * pairRows(players + opponents, opponents) + encounters;
}

/** The mean battle of a round robin, or of a gauntlet, in which players and opponents have one seat each. */
export function battleWork(game: Game, setup: TournamentSetup): number {
  const { battle, bySeat } = priceOf(game, setup);
  if (!bySeat) return battle;
  if (!setup.opponents) return battle + setup.seats * meanOf(bySeat);
  return battle + meanOf(bySeat.slice(0, playerCount(setup))) + meanOf(bySeat.slice(playerCount(setup)));
}

export function roundWork(game: Game, setup: TournamentSetup): number {
  const { entrants, seats, opponents } = setup;
  return priceOf(game, setup).round ?? tableCount(entrants.length, seats, opponents) * battleWork(game, setup);
}

/** Nobody knows who will go through, so this assumes that the costliest entrant always does. */
export function knockoutWork(game: Game, setup: TournamentSetup): number {
  const { entrants, seats } = setup;
  const { battle, bySeat = [0] } = priceOf(game, setup);
  const battles = bracketBattles(entrants.length, seats);
  const furtherSittings = Math.max(0, battles * seats - entrants.length);
  const counting = metricsOf(game, setup).length > 0 ? 2 * BRACKET_WORK : BRACKET_WORK;
  return battles * (battle + counting) + sumOf(bySeat) + furtherSittings * Math.max(...bySeat);
}
