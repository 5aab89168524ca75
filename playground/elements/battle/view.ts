/** The contract between `<evenmatch-battle>` and a game's view. */
import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { BattleContext, GameTypes } from "../../../src/domain/core/game.ts";
import type { Seat } from "../../../src/domain/core/outcome.ts";

/** The attributes of `<evenmatch-battle>` that only a game's view reads. */
export interface ViewOptions {
  readonly knight?: string;
  readonly castle?: string;
  readonly texture?: string;
  readonly flat: boolean;
}

/** What a view shows, and what it may ask for. The view gets a new one whenever anything in it changes. */
export interface Table<S extends GameTypes = GameTypes> {
  /** The API's latest answer. */
  readonly battle: PlayedBattle<S>;
  /** What the rules need to rebuild any position from `battle.moves`, with any patch applied. */
  readonly match: BattleContext<S>;
  /** The playhead: show the position after this many steps. */
  readonly step: number;
  readonly steps: number;
  /** Changes whenever the playhead jumps: a new battle, a seek or an undo. Plain progress leaves it alone. */
  readonly cue: number;
  readonly playing: boolean;
  /** The playhead is at the end, a person is to move, and no request is under way. */
  readonly waiting: boolean;
  /** Off screen, detached or in a hidden tab: draw no frames and keep no timers. */
  readonly resting: boolean;
  /** The user asks for reduced motion. */
  readonly calm: boolean;
  readonly options: ViewOptions;

  /** Sends a person's move to the API, then plays on through the bots' replies. Ignored unless `waiting`. */
  move(entry: S["entry"]): void;
  /** Says something to screen readers. */
  announce(text: string): void;
  play(): void;
  pause(): void;
  /** Plays the seed's next round with the same players. */
  rematch(): void;
  /** A live view tells how far its clock has come, which may be past `steps`. Ten times a second is enough. */
  reach(step: number): void;
  /** A live view hands over every move so far, at a pause or the end. They come back in `battle`, with the same `cue`. */
  record(moves: readonly S["entry"][]): void;
}

/** A game's view. The shell owns the requests, the playhead and the controls around it. */
export abstract class BattleView<S extends GameTypes = GameTypes> extends LitElement {
  /** The `part` names in the view's shadow tree, which the shell passes on to the host page. */
  static parts: readonly string[] = [];

  /** Set before the view is attached. */
  @property({ attribute: false }) table!: Table<S>;

  /** A live view keeps its own clock: while `table.playing` and not `table.resting`, it advances and calls `reach`. */
  readonly live: boolean = false;

  /** How many steps the battle has so far. */
  stepsOf(battle: PlayedBattle<S>): number {
    return battle.moves.length;
  }

  /** Milliseconds to dwell on the position at `table.step` before playing the next. */
  dwell(): number {
    return 900;
  }

  /** Whose move the step at this index is, so that undo can go back to a person's. */
  moverAt(index: number): Seat {
    return index % this.table.match.players.length;
  }

  /** The playhead in words, beside the scrubber. */
  clock(): string {
    return `${this.table.step} / ${this.table.steps}`;
  }
}
