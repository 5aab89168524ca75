/** A defined game's battles one step at a time, as the engine's contract has them. */
import { cached } from "../core/cache.ts";
import type { GameSpec } from "../core/defaults.ts";
import { type BattleContext, type Game, IllegalMove, type Secrecy } from "../core/game.ts";
import { indexOfJson } from "../core/json.ts";
import { LOSS_FOR_ALL, type Outcome, type Seat } from "../core/outcome.ts";
import { Purpose } from "../core/random.ts";
import { unknownName } from "../core/suggest.ts";
import { formatList, seatNames } from "../core/text.ts";
import { within } from "./ambient.ts";
import { isAudited } from "./audit.ts";
import { botsOf, chooseMove, type DefinedPlayer, looksAhead } from "./bots.ts";
import type { Program } from "./definition.ts";
import { refuseCheating } from "./opening.ts";
import { type DefinedTypes, hiddenMover, type Position } from "./position.ts";
import { GOES_ON, Runner } from "./runner.ts";
import { Sight } from "./sight.ts";
import { frozen } from "./visible.ts";

type Stepped = Omit<GameSpec<DefinedTypes>, "name" | "length" | "price"> & Pick<Game<DefinedTypes>, "bots">;

function plainLine(name: string, move: unknown): string {
  return `${name} plays ${JSON.stringify(move)}.`;
}

function closingLine({ shares, reason }: Outcome, names: readonly string[]): string {
  const first = names.filter((_, seat) => shares[seat] > 0);
  const why = ["win", "draw", LOSS_FOR_ALL].includes(reason) ? "" : ` (${reason})`;
  if (first.length === 0) return names.length === 1 ? `${names[0]} loses${why}.` : `Everyone loses${why}.`;
  if (first.length === names.length && shares[0] < 1) return `The battle is a draw${why}.`;
  return `${formatList(first)} ${first.length === 1 ? "wins" : "win"}${why}.`;
}

export function steppedRules(program: Program): Stepped {
  const runnerUnder = cached((config: object) => new Runner(program, config));
  let current: { context: object; runner: Runner } | undefined;

  function runnerFor(context: BattleContext<DefinedTypes>): Runner {
    if (current?.context === context) return current.runner;
    const { key, round, config, players } = context;
    const runner = runnerUnder(config);
    runner.begin(key, round, players.map(frozen), isAudited(round));
    current = { context, runner };
    return runner;
  }

  function positionOf(runner: Runner, state: unknown, steps: number, move: unknown, seat: Seat): Position {
    const verdict = runner.verdict(state, steps, seat);
    return { state, steps, move, seat, outcome: verdict === GOES_ON ? null : runner.fullOutcome(verdict) };
  }

  function start(context: BattleContext<DefinedTypes>): Position {
    const runner = runnerFor(context);
    if (!program.play) return positionOf(runner, runner.start(), 0, null, 0);
    const { verdict, lines } = runner.playAloud();
    return { state: null, steps: 0, move: null, seat: 0, outcome: runner.fullOutcome(verdict), lines };
  }

  const bots = Object.entries(botsOf(program));
  /** The configs under which a search is known to see nothing hidden. */
  const fair = new WeakSet<object>();

  function moveOf(
    context: BattleContext<DefinedTypes>,
    { state, steps }: Position,
    seat: Seat,
    player: DefinedPlayer,
  ): unknown {
    const { key, config, players, hasOpponent } = context;
    if (looksAhead(program, player.bot) && !fair.has(config)) {
      const entrants = players.with(seat, player);
      refuseCheating(program, { key, config, entrants, seats: players.length, opponents: hasOpponent ? 1 : 0 });
      fair.add(config);
    }
    return chooseMove(runnerFor(context), player, state, steps, seat);
  }

  const choose = (context: BattleContext<DefinedTypes>, position: Position, seat: Seat): unknown =>
    moveOf(context, position, seat, context.players[seat]);

  const secrecy: Secrecy<DefinedTypes> = {
    view: (context, { state, steps }, viewer) => new Sight(runnerFor(context), state, steps, viewer).shown,
    witness(context, before, { state, steps, move, seat }, viewer) {
      const runner = runnerFor(context);
      const { isAuditing } = runner;
      runner.isAuditing = false;
      const sight = new Sight(runner, state, steps, viewer);
      const isSeen = seat === viewer || sight.tells(before.state, move, seat);
      const told = isSeen ? sight.narration(move, seat) : null;
      runner.isAuditing = isAuditing;
      const name = seatNames(context.players)[seat];
      if (isSeen) return { lines: told ?? [plainLine(name, move)], entry: move };
      return { lines: [`${name} makes a move.`], entry: { hiddenMoveOf: context.players[seat].bot } };
    },
    reveal(context, position, entry) {
      const bot = hiddenMover(entry);
      if (typeof bot !== "string") return entry;
      const names = bots.map(([name]) => name);
      if (!names.includes(bot)) throw new IllegalMove(unknownName("bot", bot, names));
      const seat = runnerFor(context).toMove(position.state, position.steps, position.seat);
      return moveOf(context, position, seat, { ...context.players[seat], bot });
    },
  };

  /** Runs these members with `Math.random` and `Date` in the battle's hands. */
  function seeded<Some extends object>(members: Some): Some {
    const wrapped = Object.entries(members).map(([name, member]) => [
      name,
      (context: BattleContext<DefinedTypes>, a: unknown, b: unknown, c: unknown) =>
        within(runnerFor(context), () => member(context, a, b, c)),
    ]);
    return Object.fromEntries(wrapped);
  }

  const playing: Omit<Stepped, "bots" | "outcome"> = {
    start,
    toMove: (context, { state, steps, seat }) => [runnerFor(context).toMove(state, steps, seat)],
    legal: (context, { state }, seat) => runnerFor(context).legal(state, seat),
    step(context, { state, steps, seat: last }, [given]) {
      const runner = runnerFor(context);
      const seat = runner.toMove(state, steps, last);
      // A request may hold anything. The game's `step` gets only a move that its own `legal` made.
      const legal = runner.legal(state, seat);
      const move = legal[indexOfJson(legal, given)];
      if (move === undefined) throw new RangeError("The move is not among the legal ones.");
      runner.stream.open(Purpose.play, steps);
      return positionOf(runner, runner.step(state, move, seat), steps + 1, move, seat);
    },
    narrate(context, before, { state, move, seat, outcome, lines = [] }) {
      const names = seatNames(context.players);
      const told = before && (runnerFor(context).narrate(state, move, seat) ?? [plainLine(names[seat], move)]);
      return [...(told ?? lines), ...(outcome ? [closingLine(outcome, names)] : [])];
    },
    ...(program.rules.evaluate && { evaluate: (context, { state }) => runnerFor(context).evaluate(state) }),
    ...(program.rules.moveName && {
      moveName: (context, _state, move, seat) => runnerFor(context).moveName(move, seat),
    }),
  };

  return {
    ...seeded(playing),
    bots: Object.fromEntries(
      bots.map(([name, about]) => [name, { about, ...(name === "mcts" && { isSearch: true }), ...seeded({ choose }) }]),
    ),
    outcome: (_context, { outcome }) => outcome,
    shownState: ({ state }) => state,
    ...((program.rules.view || program.rules.resample) && { secrecy: seeded(secrecy) }),
  };
}
