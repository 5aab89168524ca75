import { type FullBattleRequest, readBattleRequest } from "./battle-request.ts";
import { refuse } from "./core/errors.ts";
import { type BattleContext, type Design, type Game, type Games, type GameTypes, IllegalMove } from "./core/game.ts";
import { VERSION } from "./core/limits.ts";
import type { Outcome, Seat } from "./core/outcome.ts";
import { Battle } from "./engine/battle.ts";
import { findSeated, patchedDesign, playPatched } from "./lab/patch.ts";
import { contextOf } from "./replay.ts";
import { gameOf } from "./request.ts";

export interface PlayedBattle<S extends GameTypes = GameTypes> {
  readonly version: typeof VERSION;
  /** Sending this again gives this result again. */
  readonly request: FullBattleRequest<S>;
  /** With a patch: the players and the config that it makes, which are the ones in play. */
  readonly patched?: Design<S>;
  /** Every move played. With `request`, it is the replay. */
  readonly moves: readonly S["entry"][];
  /** Where a person is seated and seats take turns: who made each move. */
  readonly movers?: readonly Seat[];
  /** The seat of the person who is to move. */
  readonly toMove?: Seat;
  readonly state: S["state"];
  /** The moves open to the person who is to move. */
  readonly legal: readonly S["move"][];
  /** `null` while unfinished. */
  readonly outcome: Outcome | null;
  readonly transcript: readonly string[];
}

function patchedBattle<S extends GameTypes>(game: Game<S>, request: FullBattleRequest<S>): Design<S> | undefined {
  return request.patch && patchedDesign(game, request, request.patch, contextOf(request).players.length, findSeated);
}

/** Plays moves that are known to be legal. A `viewer` is told only what the game's secrecy lets that seat know. */
function retold<S extends GameTypes>(
  game: Game<S>,
  context: BattleContext<S>,
  entries: readonly S["entry"][],
  viewer: Seat | undefined,
): Pick<PlayedBattle<S>, "moves" | "state" | "outcome" | "transcript"> {
  const battle = new Battle(game, context);
  const secrecy = viewer === undefined ? undefined : game.secrecy;
  const transcript = [...game.narrate(context, null, battle.state)];
  const moves = entries.map((entry) => {
    const { moves: step, times } = game.notation.read(entry);
    let seen = entry;
    for (let time = 0; time < times; time++) {
      const before = battle.state;
      battle.play(step);
      const told = secrecy?.witness(context, before, battle.state, viewer as Seat);
      if (told) seen = told.entry;
      for (const line of told?.lines ?? game.narrate(context, before, battle.state)) transcript.push(line);
    }
    return seen;
  });
  const whole = game.shownState ? game.shownState(battle.state) : battle.state;
  const state = secrecy ? secrecy.view(context, battle.state, viewer as Seat) : whole;
  return { moves, state, outcome: battle.outcome, transcript };
}

export function playBattle<S extends GameTypes>(
  game: Game<S>,
  request: FullBattleRequest<S>,
  patched = patchedBattle(game, request),
): PlayedBattle<S> {
  const context = contextOf(request, patched);
  const battle = new Battle(game, context);
  const moves: S["entry"][] = [];
  const movers: Seat[] = [];
  const hasPerson = context.players.some(({ bot }) => bot === null);
  const narration = (before: S["state"] | null): readonly string[] =>
    battle.call("narrate", () => game.narrate(context, before, battle.state));
  const transcript = [...narration(null)];

  function play(step: readonly S["move"][], how: "play" | "playSupplied"): void {
    const before = battle.state;
    if (hasPerson && step.length === 1 && !battle.outcome) movers.push(battle.toMove()[0]);
    battle[how](step);
    game.notation.append(moves, step);
    for (const line of narration(before)) transcript.push(line);
  }

  const { secrecy } = game;
  const isPerson = (seat: Seat): boolean => context.players[seat].bot === null;
  const hasSecrets = secrecy !== undefined && hasPerson;

  request.moves.forEach((entry, index) => {
    try {
      const given = secrecy && !battle.outcome ? secrecy.reveal(context, battle.state, entry) : entry;
      const { moves: step, times } = game.notation.read(given);
      for (let time = 0; time < times; time++) play(step, "playSupplied");
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      // The usual message lists the legal moves, which may be a bot's hand.
      const isSecret = hasSecrets && !battle.outcome && !battle.toMove().some(isPerson);
      refuse(
        `/moves/${index}`,
        `Illegal move. ${isSecret ? "A bot is to move, and cannot play this." : error.message}`,
      );
    }
  });

  while (!battle.outcome) {
    const step = battle.botMoves();
    if (!step) break;
    play(step, "play");
  }

  const { outcome } = battle;
  const state = game.shownState ? game.shownState(battle.state) : battle.state;
  const person = outcome ? undefined : battle.toMove().find(isPerson);
  const legal = person === undefined ? [] : battle.legal(person);
  const { upTo = moves.length } = request;
  const whole = {
    version: VERSION,
    request,
    ...(patched && { patched }),
    moves,
    ...(movers.length > 0 && { movers: movers.slice(0, upTo) }),
    ...(person !== undefined && upTo >= moves.length && { toMove: person }),
    state,
    legal,
    outcome,
    transcript,
  } as const;
  const viewer = secrecy && person;
  if (viewer === undefined && upTo >= moves.length) return whole;

  const told = retold(game, context, moves.slice(0, upTo), viewer);
  return {
    ...whole,
    ...told,
    // Whoever sent a move knows it, and needs it back to go on.
    ...(viewer !== undefined && {
      moves: told.moves.map((entry, index) => (index < request.moves.length ? request.moves[index] : entry)),
    }),
    legal: upTo < moves.length ? [] : legal,
  };
}

/** A checked battle request, so that a caller can weigh it before playing it. */
export interface BattlePlan {
  readonly request: FullBattleRequest;
  /** Finding it may take a pilot. */
  readonly work: number;
  play(): PlayedBattle;
}

export function planBattle(games: Games, document: unknown): BattlePlan {
  const game = gameOf(games, document);
  const request = readBattleRequest(game, document);
  const patched = patchedBattle(game, request);
  return {
    request,
    get work() {
      const { key, config, players, hasOpponent } = contextOf(request, patched);
      const setup = { key, config, entrants: players, seats: players.length, opponents: hasOpponent ? 1 : 0 };
      const { setUp = 0, alone } = game.price(setup);
      return Math.ceil(setUp + alone(request.moves));
    },
    play: () => playPatched(request.patch, () => playBattle(game, request, patched)),
  };
}
