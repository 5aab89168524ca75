/** A defined game's tournament battles: the same checked calls as its rules make, with nothing else between them. */
import type { Kernel, TournamentSetup } from "../core/game.ts";
import { countItems } from "../core/items.ts";
import { METRIC_UNIT, type Metric, type MetricValues, metricsFault, writeMetrics } from "../core/metrics.ts";
import { TIMEOUT } from "../core/outcome.ts";
import { Purpose } from "../core/random.ts";
import { endingOf, firstSeatsOf, marginOf, type Scoresheet } from "../core/scoresheet.ts";
import { sharesOf } from "../core/sides.ts";
import { within } from "./ambient.ts";
import { isAudited } from "./audit.ts";
import { chooseMove, type DefinedPlayer } from "./bots.ts";
import type { Program } from "./definition.ts";
import { refuseCheating } from "./opening.ts";
import { WrongResult } from "./outcome.ts";
import type { OutcomeShape } from "./pilot.ts";
import type { DefinedTypes } from "./position.ts";
import { GOES_ON, Runner } from "./runner.ts";
import { frozen } from "./visible.ts";

const METRICS_UNKNOWN =
  "This battle ended with metrics, but every battle that was played to learn their names timed out. Let more battles end, as by raising `maxSteps`.";
const USED_SOMETIMES =
  "Some outcomes give `used` and others do not. Give it in every outcome, with an empty list for a seat that had no item.";

/** A quick sign that an outcome has these metrics and no others. The runner has checked their numbers. */
function isInOrder(values: MetricValues, metrics: readonly Metric[]): boolean {
  let count = 0;
  for (const name in values) {
    const metric = metrics[count++];
    if (metric === undefined || metric.name !== name || metric.perSeat === (typeof values[name] === "number"))
      return false;
  }
  return count === metrics.length;
}

export function kernelOf(program: Program, setup: TournamentSetup<DefinedTypes>, shape: OutcomeShape): Kernel {
  refuseCheating(program, setup);
  const { key, config, seats } = setup;
  const { outcomes, endings } = program;
  const { metrics = [], hasUsed } = shape;
  const isSimulation = program.play !== undefined;
  const runner = new Runner(program, config);
  const entrants = setup.entrants.map(frozen);
  const [rivals] = outcomes.rivals(seats);
  /** By set of first seats: the margin of an outcome that has no scores. */
  const plainMargins = Float64Array.from({ length: 1 << seats }, (_, first) =>
    marginOf(sharesOf(program.sides, first, seats), 0, rivals),
  );
  /** Of the battle last played: its length, and where the order of play is counted, its seats by their first moves. */
  let length = 0;
  const movers: number[] | null = shape.places ? [] : null;

  function refuse(fault: string): never {
    throw runner.blame(isSimulation ? "play" : "outcome", new WrongResult(fault));
  }

  function writeOwnMetrics(sheet: Scoresheet, battle: number, verdict: number): void {
    const values = runner.outcome?.metrics;
    if (values ? !isInOrder(values, metrics) : endings[endingOf(verdict)] !== TIMEOUT) {
      const fault = metricsFault(metrics, values ?? {}, seats);
      if (fault) refuse(shape.metrics ? fault : METRICS_UNKNOWN);
    }
    writeMetrics(sheet.metrics, battle, metrics, values);
  }

  /** Their columns are the last. Seats that never moved follow the last that did, round the table. */
  function writePlaces({ metrics }: Scoresheet, battle: number, verdict: number, movers: number[]): void {
    for (let seat = movers.at(-1) ?? 0; movers.length < seats; seat = (seat + 1) % seats) {
      if (!movers.includes(seat)) movers.push(seat);
    }
    for (let place = 0; place < seats; place++) {
      const share = outcomes.shareOf(firstSeatsOf(verdict), movers[place]);
      metrics[metrics.length - seats + place][battle] = length > 0 ? Math.round(share * METRIC_UNIT) : Number.NaN;
    }
    movers.length = 0;
  }

  function playRules(players: readonly DefinedPlayer[]): number {
    let state = runner.start();
    for (let steps = 0, seat = 0; ; steps++) {
      const verdict = runner.verdict(state, steps, seat);
      if (verdict !== GOES_ON) {
        length = steps;
        return verdict;
      }
      seat = runner.toMove(state, steps, seat);
      if (movers && !movers.includes(seat)) movers.push(seat);
      const move = chooseMove(runner, players[seat], state, steps, seat);
      runner.stream.open(Purpose.play, steps);
      state = runner.step(state, move, seat);
    }
  }

  function playRounds(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void {
    const tables: DefinedPlayer[][] = [];
    for (let at = 0; at < seatings.length; at += seats) {
      const players: DefinedPlayer[] = [];
      for (let seat = 0; seat < seats; seat++) players.push(entrants[seatings[at + seat]]);
      tables.push(players);
    }

    for (let round = firstRound, battle = 0; round < firstRound + rounds; round++) {
      const audited = isAudited(round) ? round % tables.length : -1;
      for (let table = 0; table < tables.length; table++, battle++) {
        runner.begin(key, round, tables[table], table === audited);
        const verdict = isSimulation ? runner.play() : playRules(tables[table]);
        const { outcome } = runner;
        sheet.verdicts[battle] = verdict;
        sheet.lengths[battle] = length;
        sheet.margins[battle] = outcome?.scores
          ? marginOf(outcome.scores, 0, rivals)
          : plainMargins[firstSeatsOf(verdict)];
        if (outcome?.metrics || metrics.length > 0) writeOwnMetrics(sheet, battle, verdict);
        if (movers) writePlaces(sheet, battle, verdict, movers);
        if (outcome && hasUsed === !outcome.used && outcome.reason !== TIMEOUT) refuse(USED_SOMETIMES);
        if (outcome?.used) {
          const full = runner.fullOutcome(verdict);
          countItems(sheet.itemCounts, full.used ?? [], full);
        }
      }
    }
  }

  return { play: (...block) => within(runner, () => playRounds(...block)) };
}
