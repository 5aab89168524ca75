/** Plays the game with rising strength of play. Each rung takes each side in turn against a table of the rung below. */
import { type Game, type Player, playerCount, searchBotOf, type TournamentSetup } from "../../core/game.ts";
import type { Seat } from "../../core/outcome.ts";
import { isCooperative, sidesAt } from "../../core/sides.ts";
import type { SampleEstimator } from "../../core/statistics/estimator.ts";
import { rounded } from "../../core/statistics/rounding.ts";
import { MAX_SEATS, scoringOf, type Tally } from "../../core/tally.ts";
import { meanOf, sumOf } from "../../core/work.ts";
import { kernelFor, playEach, scoresheetFor } from "../../engine/rules-kernel.ts";
import { battleWork, priceOf, setUpWork } from "../../engine/work.ts";
import { type Analysis, playChanged } from "../analysis.ts";
import type { Rung } from "../play-schema.ts";
import { Samples, type Share, samplesIn } from "./samples.ts";
import { tablesInTurn } from "./watch.ts";

const MAX_SEARCHES = 8;
const FEWEST_PLAYOUTS = 8;

/** A line through fewer matches says nothing of the next. */
const MIN_TRACED = 3;

/** The rounds whose tables are held at once. */
const BLOCK = 256;

type Strength = Pick<Rung, "bot" | "playouts">;

function strengthText({ bot, playouts }: Strength): string {
  return playouts === null ? bot : `${bot} at ${playouts}`;
}

function strengthsOf(game: Game, players: readonly (Player & { readonly playouts?: number })[]): Strength[] {
  const bot = searchBotOf(game) as string;
  const most = Math.max(...players.map(({ playouts = 1 }) => playouts));
  const searches = Array.from({ length: MAX_SEARCHES }, (_, halvings) => Math.round(most / (1 << halvings)))
    .filter((playouts) => playouts === most || playouts >= FEWEST_PLAYOUTS)
    .reverse();
  return [
    ...["random", "greedy"].filter((name) => name in game.bots).map((name) => ({ bot: name, playouts: null })),
    ...[...new Set(searches)].map((playouts) => ({ bot, playouts })),
  ];
}

/**
 * Browne's skill trace, y + (1 − y)A. A match's result runs from −1 to 1, y is where their least-squares line stands
 * at the next match, and A is the mean square of the results, with losses as 0.
 */
function skillTraceOf(results: readonly number[]): number {
  const middle = (results.length - 1) / 2;
  const places = results.map((_, match) => match - middle);
  const slope = sumOf([...results.keys()], (match) => places[match] * results[match]) / sumOf(places, (x) => x * x);
  const next = Math.min(1, Math.max(0, meanOf(results) + slope * (middle + 1)));
  return rounded(next + (1 - next) * meanOf(results, (result) => Math.max(0, result) * result), 1e4);
}

export function ladderAnalysis(game: Game, setup: TournamentSetup): Analysis {
  const { entrants, seats, opponents } = setup;
  const count = playerCount(setup);
  const players = entrants.slice(0, count);
  const strengths = strengthsOf(game, players);
  /** Without rivals to climb over, a rung is scored by its one battle. */
  const isAlone = Boolean(opponents) || isCooperative(game, seats);
  const sides: readonly (readonly Seat[])[] = isAlone ? [[0]] : sidesAt(game, seats);
  const { point, points } = scoringOf(game);
  const playingAs = ({ bot, playouts }: Strength): Player[] =>
    players.map((player) => ({ ...player, bot, ...(playouts !== null && { playouts }) }));

  /** A rung's players come first, and then the opponents or the players of the rung below. */
  const setups = strengths.map((strength, rung) => ({
    ...setup,
    entrants: [
      ...playingAs(strength),
      ...(isAlone || rung === 0 ? entrants.slice(count) : playingAs(strengths[rung - 1])),
    ],
  }));

  function workOf(own: TournamentSetup, rung: number): number {
    if (isAlone || rung === 0) return battleWork(game, own);
    const { battle, bySeat = [] } = priceOf(game, own);
    const [above, below] = [bySeat.slice(0, count), bySeat.slice(count)].map((each) => sumOf(each) / count);
    return (1 + sides.length) * battle + seats * (2 * above + (sides.length - 1) * below);
  }

  /** Gives, by round, the verdicts of a rung's mirror match and then of its battle as each side. */
  function playerOf(own: TournamentSetup, rung: number): (from: number, tables: readonly number[][]) => number[][] {
    const kernel = kernelFor(game, own);
    const sheet = scoresheetFor(game, own, BLOCK);
    const strong = isAlone || rung === 0 ? [null] : [null, ...sides];
    return (from, tables) => {
      const verdicts = strong.map((side) => {
        const seated = tables.map((table) => table.map((at, seat) => (!side || side.includes(seat) ? at : at + count)));
        playEach(kernel, from, 1, Int32Array.from(seated.flat()), seats, sheet);
        return sheet.verdicts.slice(0, tables.length);
      });
      return tables.map((_, round) => verdicts.map((each) => each[round]));
    };
  }

  function rowsOf([mirror, ...climbs]: readonly number[], below: readonly number[] | undefined): Share[] {
    const taken = (verdicts: (side: number) => number): number =>
      sumOf([...sides.keys()], (side) => points[verdicts(side) * MAX_SEATS + sides[side][0]]);
    const [score, offered] = [taken((side) => climbs[side] ?? mirror), point * sides.length];
    return [
      [score, below || isAlone ? offered : 0],
      below ? [score - taken(() => below[0]), 1] : [0, 0],
      ...Array.from({ length: seats }, (_, seat): Share => [points[mirror * MAX_SEATS + seat], point]),
    ];
  }

  function rungOf(tally: Tally, estimator: SampleEstimator, rung: number): Rung {
    const [score, gain, ...bySeat] = samplesIn(tally, `ladder${rung}`);
    const scale = { unit: point * sides.length, typical: isAlone ? 1 : 1 / (2 * sides.length), bound: 1 };
    return {
      ...strengths[rung],
      score: score.offered > 0n ? estimator.score(score) : null,
      gain: rung > 0 ? estimator.mean({ rounds: gain.offered, sum: gain.won, squared: gain.wonSquared }, scale) : null,
      seats: bySeat.map((sample, seat) => ({ seat, score: estimator.score(sample) })),
    };
  }

  return {
    setUpWork: sumOf(setups, (own) => setUpWork(game, own)),
    work: () => sumOf(setups.map(workOf)),
    runner() {
      const tableIn = tablesInTurn(game, setup);
      const plays = setups.map((own, rung) => {
        const change = (): string => `The ladder seats ${strengthText(strengths[rung])}`;
        let play: ReturnType<typeof playerOf> | undefined;
        return (from: number, tables: readonly number[][]) =>
          playChanged("/ladder", change, () => {
            play ??= playerOf(own, rung);
            return play(from, tables);
          });
      });
      return (from, to) => {
        const samples = new Samples();
        for (let first = from; first < to; first += BLOCK) {
          const tables = Array.from({ length: Math.min(BLOCK, to - first) }, (_, round) => tableIn(first + round));
          const verdicts = plays.map((play) => play(first, tables));
          verdicts.forEach((rounds, rung) => {
            for (const [round, own] of rounds.entries())
              samples.add(`ladder${rung}`, rowsOf(own, verdicts[rung - 1]?.[round]));
          });
        }
        return Object.fromEntries(samples.columns);
      };
    },
    answer(tally, estimator) {
      const ladder = strengths.map((_, rung) => rungOf(tally, estimator, rung));
      const doublings = ladder.filter(({ playouts }) => playouts !== null).slice(1);
      // A gain is at most what the other sides would take between equals.
      const results = doublings.map(({ gain }) => ((gain?.estimate ?? 0) * sides.length) / (sides.length - 1));
      return { ladder, ...(!isAlone && results.length >= MIN_TRACED && { skillTrace: skillTraceOf(results) }) };
    },
  };
}
