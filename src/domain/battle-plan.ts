import { type FullBattleRequest, readBattleRequest } from "./battle-request.ts";
import { refuse } from "./core/errors.ts";
import { type BattleContext, type Design, type Game, type GameTypes, IllegalMove } from "./core/game.ts";
import { VERSION } from "./core/limits.ts";
import type { Outcome } from "./core/outcome.ts";
import { seedKey } from "./core/random.ts";
import { botMoves } from "./engine/battle.ts";
import { gameOf } from "./games/index.ts";
import { findSeated, patchedSetup } from "./lab/patch.ts";

export interface PlayedBattle<S extends GameTypes = GameTypes> {
  readonly version: typeof VERSION;
  /** Sending this again gives this result again. */
  readonly request: FullBattleRequest<S>;
  /** With a patch: the players and the config that it makes, which are the ones in play. */
  readonly patched?: Design<S>;
  /** Every move played. With `request`, it is the replay. */
  readonly moves: readonly S["entry"][];
  readonly state: S["state"];
  /** The moves open to the person who is to move. */
  readonly legal: readonly S["move"][];
  /** `null` while unfinished. */
  readonly outcome: Outcome | null;
  readonly transcript: readonly string[];
}

export function contextOf<S extends GameTypes>(
  request: FullBattleRequest<S>,
  { players, config }: Design<S> = request,
): BattleContext<S> {
  return { key: seedKey(request.seed), round: request.round, players, config };
}

function patchedBattle<S extends GameTypes>(game: Game<S>, request: FullBattleRequest<S>): Design<S> | undefined {
  return request.patch && patchedSetup(game, request, request.patch, request.players.length, findSeated);
}

/** A battle in progress, with its record so far. */
class Table<S extends GameTypes> {
  readonly moves: S["entry"][] = [];
  readonly transcript: string[];
  state: S["state"];
  outcome: Outcome | null = null;
  steps = 0;

  constructor(
    private readonly game: Game<S>,
    private readonly context: BattleContext<S>,
  ) {
    this.state = game.start(context);
    this.transcript = [...game.narrate(context, null, this.state)];
  }

  play(moves: readonly S["move"][]): void {
    if (this.outcome) throw new IllegalMove("The game is over, so no move can follow.");
    const { game, context, state: before } = this;
    this.state = game.step(context, before, moves);
    this.outcome = game.outcome(context, this.state);
    this.steps++;
    game.notation.append(this.moves, moves);
    this.transcript.push(...game.narrate(context, before, this.state));
  }
}

export function playBattle<S extends GameTypes>(
  game: Game<S>,
  request: FullBattleRequest<S>,
  patched = patchedBattle(game, request),
): PlayedBattle<S> {
  const context = contextOf(request, patched);
  const table = new Table(game, context);

  request.moves.forEach((entry, index) => {
    const { moves, times } = game.notation.read(entry);
    try {
      for (let time = 0; time < times; time++) table.play(moves);
    } catch (error) {
      if (error instanceof IllegalMove) refuse(`/moves/${index}`, `Illegal move. ${error.message}`);
      throw error;
    }
  });

  while (!table.outcome) {
    const moves = botMoves(game, context, table.state, table.steps);
    if (!moves) break;
    table.play(moves);
  }

  const { moves, state, outcome, transcript } = table;
  const person = outcome ? undefined : game.toMove(context, state).find((seat) => context.players[seat].bot === null);
  const legal = person === undefined ? [] : game.legal(context, state, person);
  return { version: VERSION, request, ...(patched && { patched }), moves, state, legal, outcome, transcript };
}

/** A checked battle request, so that a caller can weigh it before playing it. */
export interface BattlePlan {
  readonly work: number;
  play(): PlayedBattle;
}

export function planBattle(document: unknown): BattlePlan {
  const game = gameOf(document);
  const request = readBattleRequest(game, document);
  const patched = patchedBattle(game, request);
  return {
    work: Math.ceil(game.battleWork(patched ?? request, request.moves)),
    play: () => playBattle(game, request, patched),
  };
}
