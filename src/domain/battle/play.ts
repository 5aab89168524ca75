import { findSeated, patchedSetup } from "../balance/patch.ts";
import { refuse } from "../document/input-error.ts";
import { type Game, IllegalMove, type Match, type Outcome, type Setup, type Shape } from "../game.ts";
import { VERSION } from "../limits.ts";
import { seedKey } from "../random/stream.ts";
import { botMoves } from "./bots.ts";
import type { FullBattleRequest } from "./request.ts";

export interface PlayedBattle<S extends Shape = Shape> {
  readonly version: typeof VERSION;
  /** Sending this again gives this result again. */
  readonly request: FullBattleRequest<S>;
  /** With a patch: the players and the config that it makes, which are the ones in play. */
  readonly patched?: Setup<S>;
  /** Every move played. With `request`, it is the replay. */
  readonly moves: readonly S["entry"][];
  readonly state: S["state"];
  /** The moves open to the person who is to move. */
  readonly legal: readonly S["move"][];
  /** `null` while unfinished. */
  readonly outcome: Outcome | null;
  readonly transcript: readonly string[];
}

export function matchOf<S extends Shape>(
  request: FullBattleRequest<S>,
  { players, config }: Setup<S> = request,
): Match<S> {
  return { key: seedKey(request.seed), round: request.round, players, config };
}

export function patchedBattle<S extends Shape>(game: Game<S>, request: FullBattleRequest<S>): Setup<S> | undefined {
  return request.patch && patchedSetup(game, request, request.patch, request.players.length, findSeated);
}

/** A battle in progress, with its record so far. */
class Table<S extends Shape> {
  readonly moves: S["entry"][] = [];
  readonly transcript: string[];
  state: S["state"];
  outcome: Outcome | null = null;
  steps = 0;

  constructor(
    private readonly game: Game<S>,
    private readonly match: Match<S>,
  ) {
    this.state = game.start(match);
    this.transcript = [...game.narrate(match, null, this.state)];
  }

  play(moves: readonly S["move"][]): void {
    if (this.outcome) throw new IllegalMove("The game is over, so no move can follow.");
    const { game, match, state: before } = this;
    this.state = game.step(match, before, moves);
    this.outcome = game.outcome(match, this.state);
    this.steps++;
    game.notation.append(this.moves, moves);
    this.transcript.push(...game.narrate(match, before, this.state));
  }
}

export function playBattle<S extends Shape>(
  game: Game<S>,
  request: FullBattleRequest<S>,
  patched = patchedBattle(game, request),
): PlayedBattle<S> {
  const match = matchOf(request, patched);
  const table = new Table(game, match);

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
    const moves = botMoves(game, match, table.state, table.steps);
    if (!moves) break;
    table.play(moves);
  }

  const { moves, state, outcome, transcript } = table;
  const person = outcome ? undefined : game.toMove(match, state).find((seat) => match.players[seat].bot === null);
  const legal = person === undefined ? [] : game.legal(match, state, person);
  return { version: VERSION, request, ...(patched && { patched }), moves, state, legal, outcome, transcript };
}
