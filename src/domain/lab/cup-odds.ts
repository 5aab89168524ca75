import type { TournamentSetup } from "../core/game.ts";
import { certainly, type Estimator } from "../core/statistics/estimator.ts";
import { evenSample } from "../core/statistics/intervals.ts";
import type { Tally } from "../core/tally.ts";
import { firstTables, stagePlaces } from "../engine/knockout.ts";
import type { Balance } from "./result.ts";

export function cupOdds(
  { entrants, seats }: TournamentSetup,
  { rounds, sums }: Tally,
  estimator: Estimator,
): Balance["knockout"] {
  const stages = stagePlaces(entrants.length, seats).slice(1);
  const byes = firstTables(entrants.length, seats).flatMap((table) => (table.length === 1 ? table : []));
  const rows = entrants.map(({ name }, entrant) => ({
    entrant,
    name,
    reaches: stages.map((_, stage) => {
      const times = sums.reached[entrant * stages.length + stage];
      return stage === 0 && byes.includes(entrant)
        ? certainly(1)
        : estimator.score(evenSample(rounds, 1, times, times));
    }),
  }));
  const cup = stages.length - 1;
  return { stages, entrants: rows.sort((a, b) => b.reaches[cup].estimate - a.reaches[cup].estimate) };
}
