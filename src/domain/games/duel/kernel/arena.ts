/** Plays batches of fights: on the kernel where there is one, and on the interpreter wherever that is in doubt. */
import { countItems } from "../../../core/items.ts";
import { metricColumns, writeMetrics } from "../../../core/metrics.ts";
import { marginOf, verdictFor } from "../../../core/scoresheet.ts";
import { spend } from "../../../core/work.ts";
import { ENDINGS, Fight, SEATS } from "../rules/fight.ts";
import { rulesOf } from "../rules/rules.ts";
import type { DuelSetup } from "../rules/types.ts";
import { type Build, buildOf } from "./build.ts";
import { COST_PER_WORK } from "./costs.ts";
import { LANES } from "./layout.ts";
import { type Batch, batchOf, Machine } from "./machine.ts";
import { handlingCost, interpretedCost } from "./work.ts";

export function enter({ rounds, entrants }: Batch, fight: number, round: number, first: number, second: number): void {
  rounds[fight] = round;
  entrants[fight] = first;
  entrants[LANES + fight] = second;
}

export class Arena {
  readonly build: Build;
  /** How many fights it has played, and how many of those took the interpreter. */
  fights = 0;
  interpreted = 0;
  private readonly machine: Machine | null;
  private ownBatch: Batch | undefined;

  constructor(private readonly setup: DuelSetup) {
    this.build = buildOf(setup);
    const { program, gearLayout } = this.build;
    this.machine = program && Machine.load(program, gearLayout, setup.key, setup.config.maxTurns);
  }

  /** The batch to fill in and read back. It holds until another arena is opened. */
  open(): Batch {
    if (this.machine) return this.machine.open();
    this.ownBatch ??= batchOf(this.build.gearLayout, metricColumns(rulesOf(this.setup.config).metrics, 2));
    return this.ownBatch;
  }

  /** Plays the batch's first fights. Throws `InputError`. */
  play(batch: Batch, fights: number, hasSwaps = false): void {
    const { doubts } = batch;
    this.fights += fights;
    if (this.machine) spend((this.machine.play(fights, hasSwaps) + fights * handlingCost(this.build)) / COST_PER_WORK);
    else doubts.fill(-1);
    if (this.machine?.isSure) return;
    for (let fight = 0; fight < fights; fight++) if (doubts[fight] !== 0) this.interpret(batch, fight, hasSwaps);
  }

  private interpret(batch: Batch, at: number, hasSwaps: boolean): void {
    const { key, config, entrants, opponents } = this.setup;
    const players = SEATS.map((seat) => entrants[batch.entrants[seat * LANES + at]]);
    const swap = hasSwaps ? { seat: batch.swaps[at] & 1, item: batch.swaps[at] >> 1 } : undefined;
    const fight = new Fight(
      { key, round: batch.rounds[at], config, players, hasOpponent: Boolean(opponents) },
      { swap },
    );
    while (!fight.isOver) fight.playTurn();

    const outcome = fight.outcome();
    batch.verdicts[at] = verdictFor(outcome, ENDINGS);
    batch.lengths[at] = fight.turn;
    batch.margins[at] = marginOf(outcome.scores);
    writeMetrics(batch.metrics, at, rulesOf(config).metrics, outcome.metrics);
    if (!hasSwaps) countItems(batch.itemCounts, outcome.used ?? [], outcome);
    const places = this.build.gearLayout.places.length;
    fight.fighters.forEach(({ gear }, seat) => {
      for (let place = 0; place < places; place++) {
        batch.worn[(seat * places + place) * LANES + at] = gear[place] ?? config.items.length;
      }
    });
    this.interpreted++;
    spend(interpretedCost(this.build, fight.operations) / COST_PER_WORK);
  }
}
