/**
 * What Evenmatch costs a user's game: a tournament from request to result, against a bare loop that calls the same
 * functions with `Math.random` and counts only wins. Each runs in a process of its own, so that what the compiler
 * learns of one does not slow the other.
 */
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import type { State } from "boardgame.io";
import pig from "../../examples/games/pig.ts";
import ticTacToe from "../../examples/games/tic-tac-toe.ts";
import adapted, { TicTacToe } from "../../examples/games/tic-tac-toe-boardgame.ts";
import type { Game } from "../../src/domain/core/game.ts";
import type { CompiledGame } from "../../src/domain/defined/index.ts";
import type { PlayContext, Random, Rules, Simulation } from "../../src/domain/defined/types.ts";
import { createEvenmatch } from "../../src/index.ts";
import { check, figure, rate } from "../measure.ts";

const below = (bound: number): number => Math.floor(Math.random() * bound);
const random = { int: (least, most) => least + below(most - least + 1) } as Random;
const wins = [0, 0, 0];

function through(game: Game, rounds: number, players: object[] = [{}, {}]): number {
  return createEvenmatch({ games: [game] }).tournament({ game: game.name, seed: "bench", rounds, players }).battles;
}

function bareRules(game: Game, battles: number): number {
  const { start, legal, step, outcome } = (game as CompiledGame).definition as Rules;
  const context = { config: {}, players: [{}, {}], seat: 0, random };
  for (let battle = 0; battle < battles; battle++) {
    let state = start(context);
    let end = outcome(state, context);
    for (let steps = 0; !end; steps++) {
      context.seat = steps % 2;
      const moves = legal(state, context);
      state = step(state, moves[below(moves.length)], context);
      end = outcome(state, context);
    }
    wins[(end.winner as number | null) ?? 2]++;
  }
  return battles;
}

function barePig(battles: number): number {
  const { play } = (pig as Game as CompiledGame).definition as Simulation;
  const players = [{ holdAt: 20 }, { holdAt: 20 }];
  const context: PlayContext = { config: { goal: 100, headStart: 0 }, players, seat: 0, random, log: () => {} };
  for (let battle = 0; battle < battles; battle++) wins[play(context).winner as number]++;
  return battles;
}

function bareReducer(battles: number): number {
  const { CreateGameReducer, InitializeGame, ProcessGameConfig }: typeof import("boardgame.io/internal") =
    createRequire(import.meta.url)("boardgame.io/internal");
  const game = ProcessGameConfig({ ...TicTacToe, disableUndo: true });
  const reducer = CreateGameReducer({ game });
  for (let seed = 0; seed < battles; seed++) {
    let state: State = InitializeGame({ game: { ...game, seed }, numPlayers: 2 });
    while (!state.ctx.gameover) {
      const playerID = state.ctx.currentPlayer;
      const moves = game.ai?.enumerate(state.G, state.ctx, playerID) as { move: string; args: unknown[] }[];
      const { move, args } = moves[below(moves.length)];
      state = reducer(state, { type: "MAKE_MOVE", payload: { type: move, args, playerID } });
    }
    wins[state.ctx.gameover.winner ?? 2]++;
  }
  return battles;
}

const RUNS = {
  rules: () => through(ticTacToe, 50_000),
  bareRules: () => bareRules(ticTacToe, 100_000),
  play: () => through(pig, 150_000),
  barePlay: () => barePig(300_000),
  adapter: () => through(adapted, 500),
  bareReducer: () => bareReducer(1000),
  search: () => through(ticTacToe, 20, [{ bot: "mcts" }]),
};

function rateOf(run: keyof typeof RUNS): number {
  const env = { ...process.env, NODE_ENV: "production" };
  return Number(execFileSync(process.execPath, [process.argv[1], run], { env, encoding: "utf8" }));
}

function compare(label: string, run: keyof typeof RUNS, bare: keyof typeof RUNS, atLeast: number): void {
  const [ours, theirs] = [rateOf(run), rateOf(bare)];
  figure(label, ours, "games/s");
  check("  against a bare loop", ours / theirs, "times", { atLeast });
}

const asked = process.argv[2] as keyof typeof RUNS | undefined;
if (asked) console.log(await rate(RUNS[asked], 6));
else {
  compare("Tic-tac-toe as rules, random bots", "rules", "bareRules", 0.7);
  compare("Pig as one function", "play", "barePlay", 0.7);
  compare("Tic-tac-toe on boardgame.io", "adapter", "bareReducer", 0.8);
  figure("Tic-tac-toe, mcts at 2,000 playouts", rateOf("search"), "games/s");
}
