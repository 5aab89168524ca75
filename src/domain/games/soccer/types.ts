import type { BattleContext, Player } from "../../core/game.ts";
import type { Seat } from "../../core/outcome.ts";

/** 0 stands. 1 to 8 run up, up and right, right, and so on clockwise. */
export type Direction = number;

export interface SoccerConfig {
  readonly pointsToWin: number;
  readonly goalWidth: number;
  /** Speeds are in pitch units a second. */
  readonly ballSpeed: number;
  readonly playerSpeed: number;
  /** Its default depends on whether a person plays, so it is missing until the request is settled. */
  readonly maxTicks?: number;
}

export interface Athlete extends Player {
  /** `null` runs at `config.playerSpeed`. */
  readonly speed: number | null;
  readonly radius: number;
}

/** Something on the pitch. The centre spot is (0, 0), x grows to the right and y downwards. */
export interface Body {
  readonly x: number;
  readonly y: number;
  /** How far it goes in a tick. */
  readonly dx: number;
  readonly dy: number;
}

export interface Footballer extends Body {
  /** The latest move. */
  readonly heading: Direction;
  /** The farthest they can go in a tick. */
  readonly stride: number;
  readonly radius: number;
  readonly goals: number;
  readonly shots: number;
  readonly blocks: number;
}

export interface SoccerState {
  readonly tick: number;
  readonly ball: Body;
  readonly players: readonly Footballer[];
  /** `null` while the ball is loose. */
  readonly offense: Seat | null;
  /** Who won a point in this tick, which leaves the ball on the goal line. The next tick lines up the kick-off. */
  readonly scorer: Seat | null;
  /** Rises with each touch, and falls as the ball travels. Past a limit, players near the ball must give way. */
  readonly crowding: number;
}

/** Both players' directions, and for how many ticks they are held. */
export type Run = readonly [ticks: number, left: Direction, right: Direction];

export interface SoccerTypes {
  config: SoccerConfig;
  player: Athlete;
  state: SoccerState;
  move: Direction;
  entry: Run;
}

export type SoccerContext = BattleContext<SoccerTypes>;
