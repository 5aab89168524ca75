/** Turns a merged tally into the figures of a result. */
import type { Field, Game } from "../game.ts";
import { ratings } from "../statistics/ratings.ts";
import { rounded } from "../statistics/rounding.ts";
import { scoreInterval } from "../statistics/score-interval.ts";
import { examplesOf } from "./examples.ts";
import { lengthShift, pairIndex, scoringOf } from "./layout.ts";
import type { Figures, Form, Matchup, Standing } from "./result.ts";
import { drawSample, entrantShowing, pairShowing, type Showing, seatShowing, total } from "./samples.ts";
import { endingOf } from "./scoresheet.ts";
import type { Tally } from "./tally.ts";

function formOf({ results, sample }: Showing): Form {
  const [wins, draws, losses, timeouts] = results.map(Number);
  return { wins, draws, losses, timeouts, score: scoreInterval(sample) };
}

function matchupsOf(tally: Tally, size: number): Matchup[] {
  const matchups: Matchup[] = [];
  for (let earlier = 0; earlier < size; earlier++) {
    for (let later = earlier + 1; later < size; later++) {
      const showing = pairShowing(tally, pairIndex(earlier, later, size));
      if (showing.sample.offered > 0n) matchups.push({ entrants: [earlier, later], ...formOf(showing) });
    }
  }
  return matchups;
}

function standingsOf(tally: Tally, { entrants }: Field, matchups: readonly Matchup[]): Standing[] {
  const points = entrants.map(() => new Float64Array(entrants.length));
  for (const { entrants: pair, wins, draws, losses, timeouts } of matchups) {
    points[pair[0]][pair[1]] = wins + (draws + timeouts) / 2;
    points[pair[1]][pair[0]] = losses + (draws + timeouts) / 2;
  }
  const rating = ratings(points);
  return entrants
    .map(({ name }, entrant) => ({ entrant, name, ...formOf(entrantShowing(tally, entrant)), rating: rating[entrant] }))
    .sort((a, b) => b.score.estimate - a.score.estimate);
}

function lengthOf({ sums, records }: Tally, game: Game, { config }: Field): Figures["length"] {
  const width = 1 << lengthShift(game.length.most(config));
  const [min, max] = [0 - records.shortest.value, records.longest.value];
  const histogram = sums.lengths
    .map((battles, bin) => ({ from: bin * width, to: (bin + 1) * width - 1, battles: Number(battles) }))
    .filter(({ from, to }) => to >= min && from <= max);
  const mean = rounded(Number(sums.steps[0]) / Number(total(sums.lengths)), 1e4);
  return { unit: game.length.unit, mean, min, max, histogram };
}

/** The tally must hold at least one round. */
export function figuresOf(tally: Tally, game: Game, field: Field): Figures {
  const { verdicts, census } = tally.sums;
  const scoring = scoringOf(game);
  const matchups = matchupsOf(tally, field.entrants.length);
  const battlesEnding = (ending: number): number =>
    Number(total(verdicts.filter((_, verdict) => endingOf(verdict) === ending)));
  return {
    rounds: tally.rounds,
    battles: Number(total(verdicts)),
    seats: Array.from({ length: field.seats }, (_, seat) => ({ seat, ...formOf(seatShowing(tally, scoring, seat)) })),
    drawRate: scoreInterval(drawSample(tally, scoring)),
    standings: standingsOf(tally, field, matchups),
    matchups,
    endings: Object.fromEntries(game.endings.map((reason, ending) => [reason, battlesEnding(ending)])),
    length: lengthOf(tally, game, field),
    ...game.census?.report(field.config, census.map(Number)),
    examples: examplesOf(tally, scoring, field.seats),
  };
}
