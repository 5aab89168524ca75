/** A round is a whole bracket. Each battle has a deal of its own, and lots settle the seats and the draws. */
import type { Field, Game, Kernel } from "../game.ts";
import { Purpose, Stream } from "../random/stream.ts";
import { BattleCounts } from "./battle-counts.ts";
import { bracketBattles, firstTables, stagePlaces } from "./bracket.ts";
import { BATTLES_A_BLOCK, type Format, longestSpanOf, type Span } from "./format.ts";
import { OFFER, scoringOf } from "./layout.ts";
import { TableCounts } from "./round-counts.ts";
import { entrantRow, RoundTotals } from "./round-totals.ts";
import { firstSeatsOf, Scoresheet } from "./scoresheet.ts";
import { column } from "./tally.ts";

/** Plays brackets onto a scoresheet. */
class Cup {
  readonly seatings: Int32Array;
  /** By entrant, then by stage after the first: how often it got there. */
  readonly reached: Float64Array;
  readonly single: Scoresheet;
  private readonly firstTables: number[][];
  private readonly stages: number;
  private readonly through: Int32Array;
  private readonly seating: Int32Array;
  private readonly lots = new Stream();
  private battle = 0;
  private firstDeal = 0;

  constructor(
    private readonly field: Field,
    private readonly kernel: Kernel,
    private readonly sheet: Scoresheet,
    private readonly tables: number,
  ) {
    const { entrants, seats } = field;
    this.firstTables = firstTables(entrants.length, seats);
    this.stages = stagePlaces(entrants.length, seats).length - 1;
    this.seatings = new Int32Array(sheet.verdicts.length * seats);
    this.reached = new Float64Array(entrants.length * this.stages);
    this.single = new Scoresheet(1, sheet.census.length);
    this.through = new Int32Array(this.firstTables.length);
    this.seating = new Int32Array(seats);
  }

  play(firstRound: number, rounds: number): void {
    this.battle = 0;
    this.firstDeal = firstRound * this.tables;
    for (let round = 0; round < rounds; round++) this.playBracket();
  }

  private playBracket(): void {
    const { through, firstTables, stages } = this;
    const { seats } = this.field;
    for (let stage = 0, places = through.length; stage < stages; stage++, places /= seats) {
      for (let place = 0; place < places; place++) {
        const table = firstTables[place];
        through[place] =
          stage === 0 ? this.winnerOf(table, 0, table.length) : this.winnerOf(through, place * seats, seats);
        this.reached[through[place] * stages + stage]++;
      }
    }
  }

  private winnerOf(rivals: ArrayLike<number>, first: number, count: number): number {
    if (count === 1) return rivals[first];
    const { seating, single, sheet, lots } = this;
    const battle = this.battle++;
    lots.enter(this.field.key, this.firstDeal + battle).open(Purpose.bracket, 0);
    // At a table that is short of entrants, some sit twice, and the lot says which.
    const turn = lots.below(count);
    for (let seat = 0; seat < seating.length; seat++) seating[seat] = rivals[first + ((turn + seat) % count)];
    lots.shuffle(seating);

    this.kernel.play(this.firstDeal + battle, 1, seating, single);
    sheet.verdicts[battle] = single.verdicts[0];
    sheet.lengths[battle] = single.lengths[0];
    sheet.margins[battle] = single.margins[0];
    for (let seat = 0; seat < seating.length; seat++) this.seatings[battle * seating.length + seat] = seating[seat];

    const firstSeats = firstSeatsOf(single.verdicts[0]);
    for (;;) {
      const seat = lots.below(seating.length);
      if ((firstSeats >> seat) & 1) return seating[seat];
    }
  }
}

export function knockout(game: Game, field: Field, kernel: Kernel): Format {
  const { config, entrants, seats } = field;
  const tables = bracketBattles(entrants.length, seats);
  const scoring = scoringOf(game);
  const block = Math.ceil(BATTLES_A_BLOCK / tables);
  const sheet = new Scoresheet(block * tables, game.census?.size(config) ?? 0);
  const cup = new Cup(field, kernel, sheet, tables);
  const totals = new RoundTotals(scoring, entrants.length, seats, tables);

  function countOffers(offers: Float64Array, round: number): void {
    totals.read(sheet.verdicts, cup.seatings, round);
    for (let entrant = 0; entrant < entrants.length; entrant++) {
      const offered = totals.offered[entrantRow(entrant, seats)];
      offers[entrant * OFFER.width + OFFER.squared] += offered * offered;
      offers[entrant * OFFER.width + OFFER.byPoints] += offered * totals.won[entrantRow(entrant, seats)];
    }
  }

  function open(): Span {
    const battleCounts = new BattleCounts(scoring.verdicts, game.length.most(config), seats);
    const roundCounts = new TableCounts(scoring, entrants.length, seats);
    const offers = new Float64Array(entrants.length * OFFER.width);
    cup.single.census.fill(0);
    cup.reached.fill(0);
    return {
      play(firstRound, rounds) {
        cup.play(firstRound, rounds);
        battleCounts.read(sheet, rounds * tables, cup.seatings, firstRound * tables, 1);
        for (let round = 0; round < rounds; round++) {
          roundCounts.readRound(sheet.verdicts, round * tables, tables, cup.seatings, round * tables * seats);
          countOffers(offers, round);
        }
      },
      tally() {
        const { sums, records } = battleCounts.tally();
        const own = { census: column(cup.single.census), offers: column(offers), reached: column(cup.reached) };
        return { sums: { ...sums, ...roundCounts.sums(battleCounts.verdicts), ...own }, records };
      },
    };
  }

  return { tables, block, sheet, longestSpan: longestSpanOf(game, field, tables), seatings: () => cup.seatings, open };
}
