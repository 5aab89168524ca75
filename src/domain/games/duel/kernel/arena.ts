/** Plays batches of fights: on the kernel where there is one, and on the interpreter wherever that is in doubt. */
import { refuse } from "../../../core/errors.ts";
import { Fight, SEATS } from "../rules/fight.ts";
import type { DuelSetup } from "../rules/types.ts";
import { type Build, buildOf, LANES } from "./build.ts";
import { type Batch, Flag, Machine } from "./machine.ts";
import { fightCost, handlingCost, interpretedCost } from "./work.ts";

const WORD_VALUES = 0x1_0000_0000;

/** On a host with a budget, fights may cost this many times their price, beyond a few milliseconds of grace. */
const MAX_OVERRUN = 3;
const GRACE_COST = 20_000_000;

function emptyBatch(places: number): Batch {
  return {
    rounds: new Uint32Array(2 * LANES),
    entrants: new Int32Array(2 * LANES),
    swaps: new Int32Array(LANES),
    hp: new Float64Array(2 * LANES),
    turns: new Int32Array(LANES),
    flags: new Int32Array(LANES),
    worn: new Int32Array(2 * places * LANES),
  };
}

export function enter({ rounds, entrants }: Batch, fight: number, round: number, first: number, second: number): void {
  rounds[2 * fight] = round;
  rounds[2 * fight + 1] = round / WORD_VALUES;
  entrants[fight] = first;
  entrants[LANES + fight] = second;
}

export class Arena {
  readonly build: Build;
  /** How many fights it has played, and how many of those took the interpreter. */
  fights = 0;
  interpreted = 0;
  /** In the units of costs.ts. */
  spent = 0;
  private readonly machine: Machine | null;
  private ownBatch: Batch | undefined;
  private price: number | undefined;

  constructor(
    private readonly setup: DuelSetup,
    private readonly isMetered: boolean,
  ) {
    this.build = buildOf(setup);
    const { program, wardrobe } = this.build;
    this.machine = program && Machine.load(program, wardrobe, setup.key, setup.config.maxTurns);
  }

  /** The batch to fill in and read back. It holds until another arena is opened. */
  open(): Batch {
    if (this.machine) return this.machine.open();
    this.ownBatch ??= emptyBatch(this.build.wardrobe.places.length);
    return this.ownBatch;
  }

  /** Plays the batch's first fights. Throws `InputError`. */
  play(batch: Batch, fights: number, hasSwaps = false): void {
    const { flags } = batch;
    this.fights += fights;
    if (this.machine) this.spend(this.machine.play(fights, hasSwaps) + fights * handlingCost(this.build));
    else flags.fill(Flag.doubt);
    for (let fight = 0; fight < fights; fight++) if (flags[fight] & Flag.doubt) this.interpret(batch, fight, hasSwaps);
  }

  private interpret({ rounds, entrants, swaps, hp, turns, flags, worn }: Batch, at: number, hasSwaps: boolean): void {
    const { setup } = this;
    const { key, config } = setup;
    const round = rounds[2 * at] + rounds[2 * at + 1] * WORD_VALUES;
    const players = SEATS.map((seat) => setup.entrants[entrants[seat * LANES + at]]);
    const swap = hasSwaps ? { seat: swaps[at] & 1, item: swaps[at] >> 1 } : undefined;
    const fight = new Fight({ key, round, config, players, hasOpponent: Boolean(setup.opponents) }, { swap });
    while (!fight.isOver) fight.playTurn();

    const places = this.build.wardrobe.places.length;
    fight.fighters.forEach(({ stats, gear }, seat) => {
      hp[2 * at + seat] = stats.hp as number;
      for (let place = 0; place < places; place++) {
        worn[(seat * places + place) * LANES + at] = gear[place] ?? config.items.length;
      }
    });
    turns[at] = fight.turn;
    flags[at] = fight.firstBlow ? Flag.firstBlow : 0;
    this.interpreted++;
    this.spend(interpretedCost(setup, fight.operations));
  }

  private spend(cost: number): void {
    this.spent += cost;
    if (!this.isMetered || this.spent <= GRACE_COST) return;
    this.price ??= fightCost(this.setup, this.build);
    if (this.spent <= GRACE_COST + MAX_OVERRUN * this.price * this.fights) return;
    refuse(
      "/config/maxTurns",
      `The run was stopped, because its fights cost over ${MAX_OVERRUN} times the price that a short trial set. Some of them last far longer than most. Lower maxTurns, or run the request with the command, which has no budget.`,
    );
  }
}
