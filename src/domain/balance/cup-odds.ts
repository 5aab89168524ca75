import type { Field } from "../game.ts";
import { certainly, type Gauge } from "../statistics/gauge.ts";
import { evenSample } from "../statistics/score-interval.ts";
import { firstTables, stagePlaces } from "../tournament/bracket.ts";
import type { Tally } from "../tournament/tally.ts";
import type { Balance } from "./result.ts";

export function cupOdds({ entrants, seats }: Field, { rounds, sums }: Tally, gauge: Gauge): Balance["knockout"] {
  const stages = stagePlaces(entrants.length, seats).slice(1);
  const byes = firstTables(entrants.length, seats).flatMap((table) => (table.length === 1 ? table : []));
  const rows = entrants.map(({ name }, entrant) => ({
    entrant,
    name,
    reaches: stages.map((_, stage) => {
      const times = sums.reached[entrant * stages.length + stage];
      return stage === 0 && byes.includes(entrant) ? certainly(1) : gauge.score(evenSample(rounds, 1, times, times));
    }),
  }));
  const cup = stages.length - 1;
  return { stages, entrants: rows.sort((a, b) => b.reaches[cup].estimate - a.reaches[cup].estimate) };
}
