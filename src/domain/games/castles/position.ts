/**
 * The rules again, in a form that changes in place. Tournaments and the `mcts` playouts run on it.
 *
 * A move is `tile * 2`, plus 1 for a castle. Each tile has eight cells in one array:
 *
 *   0 to 3          for a castle, each seat's strength on it
 *   OWNER           the piece's seat, or NOBODY
 *   CASTLES_BESIDE  a bit for each side with a castle
 *   KNIGHTS_BESIDE  a bit for each side with a knight
 *
 * A placement judges only the castles whose strengths it changes, since the others would be judged as before.
 */

import type { Seat } from "../../core/outcome.ts";
import type { Stream } from "../../core/random.ts";
import { verdictOf } from "../../core/scoresheet.ts";
import {
  anyReaches,
  bestOther,
  bitCount,
  countFor,
  LOW_TILES,
  larger,
  leadersAmong,
  leadersOf,
  lowestBit,
  nthTile,
  oneFor,
} from "./bits.ts";
import { NEIGHBOURS, TILE_COUNT, TILES } from "./board.ts";
import { ENDINGS, supplyOf } from "./rules.ts";
import type { CastlesConfig, CastlesState, Placement } from "./schema.ts";

const CELLS = 8;
const OWNER = 4;
const CASTLES_BESIDE = 5;
const KNIGHTS_BESIDE = 6;
const NOBODY = 4;
const SIDES = 6;

/** Sides that lie off the board lead to this spare tile, so that every tile has six. */
const OFF_BOARD = TILE_COUNT;

/** At a tile's first cell plus a side: the first cell of the tile on that side, and that tile's bit for this one. */
const BESIDE = new Int32Array(TILE_COUNT * CELLS).fill(OFF_BOARD * CELLS);
const FACING = new Int32Array(TILE_COUNT * CELLS);
for (const tile of TILES) {
  NEIGHBOURS[tile].forEach((neighbour, side) => {
    BESIDE[tile * CELLS + side] = neighbour * CELLS;
    FACING[tile * CELLS + side] = 1 << NEIGHBOURS[neighbour].indexOf(tile);
  });
}

const EMPTY_BOARD = Int32Array.from({ length: (OFF_BOARD + 1) * CELLS }, (_, cell) =>
  cell % CELLS === OWNER ? NOBODY : 0,
);

/** A castle's next owner, at `leaders * CELLS + holder`. */
function controllers(contested: CastlesConfig["contested"]): Uint8Array {
  return Uint8Array.from({ length: 16 * CELLS }, (_, index) => {
    const [leaders, holder] = [Math.floor(index / CELLS), index % CELLS];
    if (bitCount(leaders) === 1) return lowestBit(leaders);
    return contested === "holder" && (leaders >> holder) & 1 ? holder : NOBODY;
  });
}

const CONTROLLERS = { nobody: controllers("nobody"), holder: controllers("holder") };

const EARLY_WIN = ENDINGS.indexOf("early-win");
const MAX_CASTLES = ENDINGS.indexOf("most-castles");
const MAX_KNIGHTS = ENDINGS.indexOf("most-knights");
const DRAW = ENDINGS.indexOf("draw");

export function placementOf(move: number): Placement {
  return { piece: move & 1 ? "castle" : "knight", tile: move >> 1 };
}

export class Position {
  turn = 0;
  seat: Seat = 0;
  private castlesLeft = 0;
  /** Tallies of the pieces that each seat owns. */
  private castles = 0;
  private knights = 0;
  private emptyLow = 0;
  private emptyHigh = 0;
  private readonly cells = new Int32Array(EMPTY_BOARD.length);

  private readonly supply: number;
  private readonly controlStrength: number;
  private readonly castlesToWin: number;
  private readonly controllers: Uint8Array;
  /** A knight's strength, by the sides on which it has castles. */
  private readonly strengths: Int32Array;

  constructor(
    config: CastlesConfig,
    private readonly seats: number,
  ) {
    this.supply = supplyOf(config, seats);
    this.controlStrength = config.controlStrength;
    this.castlesToWin = Math.min(config.castlesToWin, TILE_COUNT);
    this.controllers = CONTROLLERS[config.contested];
    this.strengths = new Int32Array(1 << SIDES).map((_, sides) => larger(0, config.knightStrength - bitCount(sides)));
    this.clear();
  }

  clear(): void {
    this.cells.set(EMPTY_BOARD);
    this.turn = this.seat = this.castles = this.knights = 0;
    this.castlesLeft = this.supply;
    this.emptyLow = (1 << LOW_TILES) - 1;
    this.emptyHigh = (1 << (TILE_COUNT - LOW_TILES)) - 1;
  }

  copy(other: Position): void {
    this.cells.set(other.cells);
    this.turn = other.turn;
    this.seat = other.seat;
    this.castlesLeft = other.castlesLeft;
    this.castles = other.castles;
    this.knights = other.knights;
    this.emptyLow = other.emptyLow;
    this.emptyHigh = other.emptyHigh;
  }

  load({ tiles, turn }: CastlesState): this {
    this.clear();
    tiles.forEach((held, tile) => {
      if (!held) return;
      this.seat = held.owner ?? 0;
      this.play(tile * 2 + Number(held.piece === "castle"));
    });
    // Under `"contested": "holder"` an owner depends on the order of the moves, so the state's own word decides.
    this.castles = 0;
    tiles.forEach((held, tile) => {
      if (held?.piece !== "castle") return;
      this.cells[tile * CELLS + OWNER] = held.owner ?? NOBODY;
      this.castles += oneFor(held.owner ?? NOBODY);
    });
    this.seat = turn % this.seats;
    return this;
  }

  moveCount(): number {
    return (TILE_COUNT - this.turn) << (this.castlesLeft > 0 ? 1 : 0);
  }

  /** Counts in the order of `legalMoves`. */
  nthMove(n: number): number {
    const withCastles = this.castlesLeft > 0 ? 1 : 0;
    return (nthTile(this.emptyLow, this.emptyHigh, n >> withCastles) << 1) | (n & withCastles);
  }

  randomMove(stream: Stream): number {
    return this.nthMove(stream.below(this.moveCount()));
  }

  play(move: number): void {
    const tile = move >> 1;
    const inHigh = (LOW_TILES - 1 - tile) >> 31;
    this.emptyLow &= ~((1 << tile) & ~inHigh);
    this.emptyHigh &= ~((1 << (tile - LOW_TILES)) & inHigh);
    if (move & 1) this.placeCastle(tile * CELLS);
    else this.placeKnight(tile * CELLS);
    this.turn++;
    this.seat = this.seat + 1 === this.seats ? 0 : this.seat + 1;
  }

  /** The mover's castles less the best other seat's, were it to place a knight here. */
  leadAfterKnight(tile: number): number {
    const { cells, seat } = this;
    const at = tile * CELLS;
    const strength = this.strengths[cells[at + CASTLES_BESIDE]];
    let castles = this.castles;
    for (let sides = cells[at + CASTLES_BESIDE]; sides !== 0; sides &= sides - 1) {
      const castle = BESIDE[at + lowestBit(sides)];
      cells[castle + seat] += strength;
      castles += oneFor(this.controller(castle)) - oneFor(cells[castle + OWNER]);
      cells[castle + seat] -= strength;
    }
    return countFor(castles, seat) - bestOther(castles, seat);
  }

  /** With no knight beside it, a new castle changes nothing. */
  hasKnightBeside(tile: number): boolean {
    return this.cells[tile * CELLS + KNIGHTS_BESIDE] !== 0;
  }

  /** A seat's castles less the best other seat's. */
  lead(seat: Seat): number {
    return countFor(this.castles, seat) - bestOther(this.castles, seat);
  }

  isOver(): boolean {
    return this.turn === TILE_COUNT || (anyReaches(this.castles, this.castlesToWin) && bitCount(this.leaders()) === 1);
  }

  /** How a finished game ended, as a scoresheet has it. */
  verdict(): number {
    const leaders = this.leaders();
    if (bitCount(leaders) === 1) {
      return verdictOf(leaders, anyReaches(this.castles, this.castlesToWin) ? EARLY_WIN : MAX_CASTLES);
    }
    const first = leadersAmong(this.knights, leaders);
    return verdictOf(first, bitCount(first) === 1 ? MAX_KNIGHTS : DRAW);
  }

  /** A bit for each seat with the most castles. */
  private leaders(): number {
    return leadersAmong(this.castles, (1 << this.seats) - 1);
  }

  private placeKnight(at: number): void {
    const { cells, seat } = this;
    cells[at + OWNER] = seat;
    this.knights += oneFor(seat);
    this.tellNeighbours(at, KNIGHTS_BESIDE);
    const strength = this.strengths[cells[at + CASTLES_BESIDE]];
    for (let sides = cells[at + CASTLES_BESIDE]; sides !== 0; sides &= sides - 1) {
      const castle = BESIDE[at + lowestBit(sides)];
      cells[castle + seat] += strength;
      this.judge(castle);
    }
  }

  private placeCastle(at: number): void {
    const { cells, strengths } = this;
    this.castlesLeft--;
    for (let knights = cells[at + KNIGHTS_BESIDE]; knights !== 0; knights &= knights - 1) {
      const side = at + lowestBit(knights);
      const knight = BESIDE[side];
      const seat = cells[knight + OWNER];
      const older = cells[knight + CASTLES_BESIDE];
      const strength = strengths[older | FACING[side]];
      const loss = strengths[older] - strength;
      cells[at + seat] += strength;
      for (let sides = older; sides !== 0; sides &= sides - 1) cells[BESIDE[knight + lowestBit(sides)] + seat] -= loss;
    }
    // Judging waits until every knight is weakened, or a holder could lose a castle to a passing state.
    for (let knights = cells[at + KNIGHTS_BESIDE]; knights !== 0; knights &= knights - 1) {
      const knight = BESIDE[at + lowestBit(knights)];
      for (let sides = cells[knight + CASTLES_BESIDE]; sides !== 0; sides &= sides - 1) {
        this.judge(BESIDE[knight + lowestBit(sides)]);
      }
    }
    this.judge(at);
    this.tellNeighbours(at, CASTLES_BESIDE);
  }

  private tellNeighbours(at: number, cell: number): void {
    const { cells } = this;
    for (let side = at; side < at + SIDES; side++) cells[BESIDE[side] + cell] |= FACING[side];
  }

  private controller(castle: number): number {
    const { cells } = this;
    const leaders = leadersOf(
      cells[castle],
      cells[castle + 1],
      cells[castle + 2],
      cells[castle + 3],
      this.controlStrength,
    );
    return this.controllers[leaders * CELLS + cells[castle + OWNER]];
  }

  private judge(castle: number): void {
    const owner = this.controller(castle);
    this.castles += oneFor(owner) - oneFor(this.cells[castle + OWNER]);
    this.cells[castle + OWNER] = owner;
  }
}
