/** What a user writes to define a game, and the types that are inferred from it. */
import type { Field } from "../core/fields.ts";
import type { Game, GameTypes } from "../core/game.ts";
import type { Seat } from "../core/outcome.ts";

/** Seeded chance. Its functions may be passed around on their own. */
export interface Random {
  /** From 0 up to but excluding 1, as `Math.random` gives. */
  readonly next: () => number;
  /** A whole number, with both bounds included. */
  readonly int: (least: number, most: number) => number;
  readonly chance: (probability: number) => boolean;
  readonly pick: <T>(list: readonly T[]) => T;
  /** A copy of the list, in random order. */
  readonly shuffle: <T>(list: readonly T[]) => T[];
}

/** A default alone, or a description whose `type` may be left to its default. */
type WrittenField =
  | number
  | boolean
  | string
  | Partial<Pick<Field, "type" | "default" | "nullable" | "min" | "max" | "integer" | "step" | "choices" | "about">>;

export type WrittenFields = Readonly<Record<string, WrittenField>>;

export type NoFields = Record<never, never>;

/** The type of a literal, such as `number` for 5. */
type Widened<Value> = Value extends number | boolean | string ? ReturnType<Value["valueOf"]> : never;

type GivenValue<Written> = Written extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Written extends { type: infer Type extends Field["type"] }
    ? { number: number; boolean: boolean; text: string; dice: number | string }[Type]
    : Widened<Written extends { default: infer Default } ? Default : Written>;

type Values<Fields> = {
  readonly [Key in keyof Fields]: GivenValue<Fields[Key]> | (Fields[Key] extends { nullable: true } ? null : never);
};

/** Shows an intersection as one object in an editor. */
type Flat<T> = { [Key in keyof T]: T[Key] } & {};

type Named<Fields> = Flat<{ readonly id?: string; readonly name: string } & Values<Fields>>;

type ItemInput<Item> = Flat<{ readonly id?: string | number; readonly name: string } & Partial<Values<Item>>>;

type WithItems<Item, Each> = [Item] extends [never] ? unknown : { readonly items: readonly Each[] };

export type ConfigOf<Options, Item = never> = Flat<Values<Options> & WithItems<Item, Named<Item>>>;

export type PlayerOf<Player> = Flat<
  Named<Player> & {
    readonly bot: string | null;
    /** Where the items have `picks`: the id of each that it brings, or the name of one that has no id. */
    readonly gear?: readonly string[];
  }
>;

type PlayerInput<Player> = Flat<
  Partial<Values<Player>> & {
    readonly id?: string | number;
    readonly name?: string;
    readonly bot?: string | null;
    readonly gear?: readonly (string | number)[];
    readonly playouts?: number;
    readonly playoutBot?: string;
    readonly playoutDepth?: number;
  }
>;

/** The last argument of each of a game's functions. Do not keep it: the engine reuses it. */
export interface Context<Config = object, Player = object> {
  readonly config: Config;
  /** By seat. */
  readonly players: readonly Player[];
  /** The seat that is moving. In `toMove` and `outcome` it is the seat that moved last. Before any move it is 0. */
  readonly seat: Seat;
  /** Only for `start`, `step`, `play`, `resample` and bots. */
  readonly random: Random;
}

export interface PlayContext<Config = object, Player = object> extends Context<Config, Player> {
  /** Adds a line to the transcript. In a tournament it does nothing. */
  readonly log: (line: string) => void;
}

export interface GameOutcome {
  /** A seat, the seats that share the point, `[]` if everyone loses, or `null` for a draw. A seat wins with its team. */
  readonly winner: Seat | readonly Seat[] | null;
  /** By seat. By default, each seat's share of the point. */
  readonly scores?: readonly number[];
  /** One of the game's `endings`. By default, "win", "draw" or "loss". */
  readonly reason?: string;
  /** Each is one number for the battle, or one for each seat. Every outcome gives the same names. */
  readonly metrics?: Readonly<Record<string, number | readonly number[]>>;
  /** By seat, the items that it had, as indexes into `config.items`. */
  readonly used?: readonly (readonly number[])[];
}

export interface Rules<State = unknown, Move = unknown, Given = Context> {
  /** The state before the first move. It must be JSON. */
  readonly start: (context: Given) => State;
  /** The moves open to `context.seat`. There is at least one until the battle is over. */
  readonly legal: (state: NoInfer<State>, context: Given) => readonly Move[];
  /** The state after a move. It leaves the old state as it was. */
  readonly step: (state: NoInfer<State>, move: NoInfer<Move>, context: Given) => NoInfer<State>;
  /** `null` while the battle goes on. */
  readonly outcome: (state: NoInfer<State>, context: Given) => GameOutcome | null;
  /** The seat that moves next. By default, the seats take turns. */
  readonly toMove?: (state: NoInfer<State>, context: Given) => Seat;
  /** More bots than `random` and `mcts`. */
  readonly bots?: Readonly<
    Record<string, (state: NoInfer<State>, legal: NoInfer<Move>[], context: Given) => NoInfer<Move>>
  >;
  /**
   * A state that `context.seat` cannot tell from this one. Bots see only such states. Where `start` draws chance, `mcts`
   * needs it, and `(state) => state` says that nothing is hidden.
   */
  readonly resample?: (state: NoInfer<State>, context: Given) => NoInfer<State>;
  /** What a person in `context.seat` is shown until the battle ends. By default, what `resample` leaves unchanged. */
  readonly view?: (state: NoInfer<State>, context: Given) => unknown;
  /**
   * How well each seat stands, in any unit: a number for `context.seat`, or a list by seat. It gives the game a `greedy`
   * bot, lets `mcts` stop its playouts early, and is the lead that `drama` follows.
   */
  readonly evaluate?: (state: NoInfer<State>, context: Given) => number | readonly number[];
  /** The kind of a move, under which `moves` counts it. */
  readonly moveName?: (move: NoInfer<Move>, context: Given) => string;
  /** The transcript's lines for a move. `state` is the one that the move led to. */
  readonly narrate?: (state: NoInfer<State>, move: NoInfer<Move>, context: Given) => string | readonly string[];
  /** The battle is a `timeout` after this many moves: 1,000 by default. */
  readonly maxSteps?: number;
  readonly play?: undefined;
}

/** What an adapter knows of the game behind its rules. A definition holds it under `Symbol.for("evenmatch.adapter")`. */
export interface Adapter {
  /** `null` where `mcts` would see nothing that is hidden. */
  whySearchCheats(context: Context): string | null;
  /** Where a state with no legal move stands, how it came about, and what to do, in sentences. */
  whyStuck(state: unknown): string;
  /** What a step costs beyond what a pilot counts, and how many times a plain game's cost that count is. */
  readonly work: { readonly step: number; readonly factor: number };
  /** How many of its draws the game has left unused. */
  idleDraws: number;
}

export interface Simulation<Given = PlayContext> {
  /** Plays one whole battle. */
  readonly play: (context: Given) => GameOutcome;
}

export interface Description<Name, Options, Player, Item> {
  /** The value of `game` in a request. */
  readonly name: Name;
  /** The numbers of players allowed, from 1 to 8, the default first. */
  readonly seats?: readonly number[];
  /** All the seats win or lose together. */
  readonly cooperative?: boolean;
  /** The seats of each team, in a list or by name. With "dealt", an outcome's winners are whichever seats were a team. */
  readonly teams?: readonly (readonly Seat[])[] | Readonly<Record<string, readonly Seat[]>> | "dealt";
  /** The fields of `config`. */
  readonly options?: Options;
  /** The fields of each player. */
  readonly player?: Player;
  /** The default entrants. */
  readonly roster?: readonly PlayerInput<NoInfer<Player>>[];
  /** Cards, units or gear, which the game finds in `config.items`. */
  readonly items?: {
    readonly fields: Item;
    readonly defaults: readonly ItemInput<NoInfer<Item>>[];
    /** Each player brings up to this many of them, as its `gear`, which a search for builds varies. */
    readonly picks?: number;
  };
  /** The reasons that an outcome may give: "win" and "draw" by default. "timeout" is added. */
  readonly endings?: readonly string[];
  /** Change it with the rules, so that results of two versions are never merged. */
  readonly revision?: string | number;
}

export type Definition<Name, Options, Player, Item, State, Move> = Description<Name, Options, Player, Item> &
  (
    | Rules<State, Move, NoInfer<Context<ConfigOf<Options, Item>, PlayerOf<Player>>>>
    | Simulation<NoInfer<PlayContext<ConfigOf<Options, Item>, PlayerOf<Player>>>>
  );

/** A definition, once its own types no longer matter. */
export type AnyDefinition = Description<string, WrittenFields, WrittenFields, WrittenFields> & (Rules | Simulation);

/** What a game's requests take, and what its results hold. */
export interface InferredTypes {
  readonly configInput: object;
  readonly playerInput: object;
  readonly played: GameTypes;
}

/** A game that `createEvenmatch`, `createWorker` and `--game` take. */
export interface DefinedGame<
  Name extends string = string,
  Options = NoFields,
  Player = NoFields,
  Item = never,
  State = unknown,
  Move = unknown,
> extends Game {
  readonly name: Name;
  /** For the compiler alone. It has no value. */
  readonly "~types"?: {
    readonly configInput: Partial<Values<Options> & WithItems<Item, ItemInput<Item>>>;
    readonly playerInput: PlayerInput<Player>;
    readonly played: {
      config: ConfigOf<Options, Item>;
      player: PlayerOf<Player>;
      state: State;
      move: Move;
      entry: Move;
    };
  };
}
