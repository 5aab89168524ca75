/** Turns a merged tally into the figures of a result. */
import type { Field, Game } from "../game.ts";
import type { Gauge } from "../statistics/gauge.ts";
import { ratings } from "../statistics/ratings.ts";
import { rounded } from "../statistics/rounding.ts";
import { examplesOf } from "./examples.ts";
import { lengthShift, pairIndex, scoringOf } from "./layout.ts";
import type { Figures, Form, Matchup, Standing } from "./result.ts";
import { drawSample, entrantShowing, pairShowing, type Showing, seatShowing, total } from "./samples.ts";
import { endingOf } from "./scoresheet.ts";
import type { Tally } from "./tally.ts";

function formOf({ results, sample }: Showing, gauge: Gauge): Form {
  const [wins, draws, losses, timeouts] = results.map(gauge.count);
  return { wins, draws, losses, timeouts, score: gauge.score(sample) };
}

function matchupsOf(tally: Tally, size: number, gauge: Gauge): Matchup[] {
  const matchups: Matchup[] = [];
  for (let earlier = 0; earlier < size; earlier++) {
    for (let later = earlier + 1; later < size; later++) {
      const showing = pairShowing(tally, pairIndex(earlier, later, size));
      if (showing.sample.offered > 0n) matchups.push({ entrants: [earlier, later], ...formOf(showing, gauge) });
    }
  }
  return matchups;
}

function standingsOf(tally: Tally, { entrants }: Field, matchups: readonly Matchup[], gauge: Gauge): Standing[] {
  const points = entrants.map(() => new Float64Array(entrants.length));
  for (const { entrants: pair, wins, draws, losses, timeouts } of matchups) {
    points[pair[0]][pair[1]] = wins + (draws + timeouts) / 2;
    points[pair[1]][pair[0]] = losses + (draws + timeouts) / 2;
  }
  const rating = ratings(points);
  return entrants
    .map(({ name }, entrant) => ({
      entrant,
      name,
      ...formOf(entrantShowing(tally, entrant), gauge),
      rating: rating[entrant],
    }))
    .sort((a, b) => b.score.estimate - a.score.estimate);
}

function lengthOf({ sums, records }: Tally, game: Game, { config }: Field, gauge: Gauge): Figures["length"] {
  const width = 1 << lengthShift(game.length.most(config));
  const [min, max] = [0 - records.shortest.value, records.longest.value];
  const histogram = sums.lengths
    .map((battles, bin) => ({ from: bin * width, to: (bin + 1) * width - 1, battles: gauge.count(battles) }))
    .filter(({ from, to }) => to >= min && from <= max);
  const mean = rounded(Number(sums.steps[0]) / Number(total(sums.lengths)), 1e4);
  return { unit: game.length.unit, mean, min, max, histogram };
}

/** The tally must hold at least one round. */
export function figuresOf(tally: Tally, game: Game, field: Field, gauge: Gauge): Figures {
  const { verdicts, census } = tally.sums;
  const scoring = scoringOf(game);
  const matchups = matchupsOf(tally, field.entrants.length, gauge);
  const battlesEnding = (ending: number): number =>
    gauge.count(total(verdicts.filter((_, verdict) => endingOf(verdict) === ending)));
  return {
    rounds: tally.rounds,
    battles: gauge.count(total(verdicts)),
    seats: Array.from({ length: field.seats }, (_, seat) => ({
      seat,
      ...formOf(seatShowing(tally, scoring, seat), gauge),
    })),
    drawRate: gauge.score(drawSample(tally, scoring)),
    standings: standingsOf(tally, field, matchups, gauge),
    matchups,
    endings: Object.fromEntries(game.endings.map((reason, ending) => [reason, battlesEnding(ending)])),
    length: lengthOf(tally, game, field, gauge),
    ...game.census?.report(field.config, census.map(gauge.count)),
    examples: examplesOf(tally, scoring, field.seats),
  };
}
