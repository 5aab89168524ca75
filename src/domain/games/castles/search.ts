/**
 * The `mcts` bot: Monte Carlo tree search with UCB1 and random playouts.
 * Each playout adds at most one node. Node 0 is the root, so 0 also stands for no node.
 */

import type { Stream } from "../../core/random.ts";
import { firstSeatsOf } from "../../core/scoresheet.ts";
import { ln } from "../../core/statistics/elementary.ts";
import { bitCount } from "./bits.ts";
import { TILE_COUNT } from "./board.ts";
import { Position } from "./position.ts";
import type { CastlesConfig } from "./schema.ts";

const EXPLORATION = 0.5;

/** A prime above any count of moves, so stepping by it tries each move once, and spreads the first tries. */
const STRIDE = 101;

export class Search {
  private readonly position: Position;
  /** The nodes from the root to the playout, and the seat that moved into each. */
  private readonly path = new Int32Array(TILE_COUNT + 1);
  private readonly movers = new Int32Array(TILE_COUNT + 1);
  private nodes = 0;

  private readonly moves: Uint8Array;
  /** Where a node starts in its list of moves, and how many it has tried. */
  private readonly offsets: Uint8Array;
  private readonly tried: Uint8Array;
  private readonly lastChildren: Int32Array;
  private readonly elderSiblings: Int32Array;
  private readonly visits: Int32Array;
  /** The mean share of the seat that moved into a node, and one over the root of its visits. */
  private readonly means: Float64Array;
  private readonly doubts: Float64Array;

  constructor(config: CastlesConfig, seats: number, mostPlayouts: number) {
    const size = mostPlayouts + 1;
    this.position = new Position(config, seats);
    this.moves = new Uint8Array(size);
    this.offsets = new Uint8Array(size);
    this.tried = new Uint8Array(size);
    this.lastChildren = new Int32Array(size);
    this.elderSiblings = new Int32Array(size);
    this.visits = new Int32Array(size);
    this.means = new Float64Array(size);
    this.doubts = new Float64Array(size);
  }

  bestMove(root: Position, playouts: number, stream: Stream): number {
    if (root.moveCount() === 1) return root.nthMove(0);
    const { position } = this;
    this.nodes = 0;
    this.addNode();
    for (let playout = 0; playout < playouts; playout++) {
      position.copy(root);
      const depth = this.descend(stream);
      while (!position.isOver()) position.play(position.randomMove(stream));
      this.record(depth, firstSeatsOf(position.verdict()));
    }
    return this.moves[this.mostVisitedChild()];
  }

  private addNode(): number {
    const node = this.nodes++;
    this.tried[node] = this.lastChildren[node] = this.visits[node] = this.means[node] = 0;
    return node;
  }

  /** Plays down the tree, to a new node or to the end of the game. Returns the depth reached. */
  private descend(stream: Stream): number {
    const { position, path, movers } = this;
    for (let node = 0, depth = 1; ; depth++) {
      const isNew = this.tried[node] < position.moveCount();
      node = isNew ? this.expand(node, stream) : this.mostPromisingChild(node);
      path[depth] = node;
      movers[depth] = position.seat;
      position.play(this.moves[node]);
      if (isNew || position.isOver()) return depth;
    }
  }

  private expand(parent: number, stream: Stream): number {
    const count = this.position.moveCount();
    const tried = this.tried[parent]++;
    if (tried === 0) this.offsets[parent] = stream.below(count);
    const child = this.addNode();
    this.moves[child] = this.position.nthMove((this.offsets[parent] + tried * STRIDE) % count);
    this.elderSiblings[child] = this.lastChildren[parent];
    this.lastChildren[parent] = child;
    return child;
  }

  private mostPromisingChild(parent: number): number {
    const { elderSiblings, means, doubts } = this;
    const curiosity = EXPLORATION * Math.sqrt(ln(this.visits[parent]));
    let best = 0;
    let bestBound = -1;
    for (let child = this.lastChildren[parent]; child !== 0; child = elderSiblings[child]) {
      const bound = means[child] + curiosity * doubts[child];
      if (bound > bestBound) {
        best = child;
        bestBound = bound;
      }
    }
    return best;
  }

  private record(depth: number, firstSeats: number): void {
    const { path, movers, visits, means, doubts } = this;
    const share = 1 / bitCount(firstSeats);
    visits[0]++;
    for (let level = 1; level <= depth; level++) {
      const node = path[level];
      const count = ++visits[node];
      means[node] += (((firstSeats >> movers[level]) & 1) * share - means[node]) / count;
      doubts[node] = 1 / Math.sqrt(count);
    }
  }

  private mostVisitedChild(): number {
    const { elderSiblings, visits, means } = this;
    let best = this.lastChildren[0];
    for (let child = best; child !== 0; child = elderSiblings[child]) {
      if (visits[child] > visits[best] || (visits[child] === visits[best] && means[child] > means[best])) best = child;
    }
    return best;
  }
}
