import fc from "fast-check";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { playBattle } from "../../src/domain/battle-plan.ts";
import { readBattleRequest } from "../../src/domain/battle-request.ts";
import type { Game } from "../../src/domain/core/game.ts";
import { mergeTallies } from "../../src/domain/core/tally.ts";
import { playOut } from "../../src/domain/engine/battle.ts";
import { seatingsOf } from "../../src/domain/engine/round-robin.ts";
import { rulesAsKernel, scoresheetFor } from "../../src/domain/engine/rules-kernel.ts";
import { setupOf } from "../../src/domain/lab/tournament.ts";
import { contextOf } from "../../src/domain/replay.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planFor, planTournament } from "../../src/domain/tournament-plan.ts";
import { botMoves } from "./bots.ts";

type Setup = { players: object[]; config: object };

const viaJson = (value: unknown) => JSON.parse(JSON.stringify(value));

function deepFreeze<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}

/** Holds a game's kernel to its rules, battle by battle. Returns false where the game has no kernel for the request. */
export function expectKernelToMatchRules(game: Game, request: object, firstRound: number, rounds: number) {
  const field = setupOf(planFor(game, request).request);
  const kernel = game.kernel?.(field);
  if (!kernel) return false;
  const seatings = seatingsOf(field).seatings(firstRound);
  const [fast, readable] = [kernel, rulesAsKernel(game, field)].map((player) => {
    const sheet = scoresheetFor(game, field, (rounds * seatings.length) / field.seats);
    player.play(firstRound, rounds, seatings, sheet);
    // Adding 0 makes -0 equal 0.
    const { ledger: _, ...columns } = sheet;
    return Object.entries(columns).map(([name, cells]) => [name, Array.from(cells, (cell: number) => cell + 0)]);
  });
  expect(fast).toEqual(readable);
  return true;
}

/** What every game must do. `setups` makes one bot for each seat, and a config. */
export function conformance(game: Game, setups: fc.Arbitrary<Setup>, numRuns = 30) {
  const requests = fc
    .tuple(setups, fc.string(), fc.oneof(fc.nat(100), fc.maxSafeNat()))
    .map(([setup, seed, round]) => ({ game: game.name, seed, round, ...setup }));
  const play = (request: unknown) =>
    playBattle(gameOf([game], request), readBattleRequest(gameOf([game], request), request));
  const holds = <T>(arbitrary: fc.Arbitrary<T>, check: (value: T) => void) =>
    fc.assert(fc.property(arbitrary, check), { numRuns });
  const asTournament = ({ round: _, ...request }, rounds: number) => ({
    ...request,
    seats: request.players.length,
    rounds,
  });

  describe(`${game.name} keeps the Game contract`, { tags: "slow" }, () => {
    test("it ends in time, on legal moves, with frozen inputs and state that survives JSON", () => {
      holds(requests, (request) => {
        const match = deepFreeze(contextOf(readBattleRequest(gameOf([game], request), deepFreeze(request))));
        let state = game.start(match);
        for (let step = 0; !game.outcome(match, state); step++) {
          const length = game.length.of?.(state) ?? step + 1;
          if (length > game.length.most(match.config, match.players))
            expect.fail("The battle outlasted its stated limit.");
          const moves = botMoves(game, match, deepFreeze(state), step);
          const next = game.step(match, state, moves);
          // Real-time games take thousands of steps, so past the opening only some are checked.
          if (step < 50 || step % 97 === 0) {
            for (const [index, seat] of game.toMove(match, state).entries()) {
              expect(game.legal(match, state, seat)).toContainEqual(moves[index]);
            }
            expect(viaJson(game.step(match, viaJson(state), moves))).toEqual(viaJson(next));
          }
          state = next;
        }
        const { winner, shares, scores, reason } = game.outcome(match, state);
        expect(game.endings).toContain(reason);
        expect(scores).toHaveLength(match.players.length);
        expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 12);
        expect(winner ?? -1).toBe(shares.indexOf(1));
        expect(v.safeParse(game.schemas.state, game.shownState?.(state) ?? state).issues).toBeUndefined();
      });
    });

    test("a result's request gives the result again, and any prefix of its moves the same battle", () => {
      holds(fc.tuple(requests, fc.nat()), ([request, cut]) => {
        const result = viaJson(play(request));
        expect(viaJson(play(result.request))).toEqual(result);
        const moves = result.moves.slice(0, cut % (result.moves.length + 1));
        expect(viaJson(play({ ...result.request, moves }))).toEqual({
          ...result,
          request: { ...result.request, moves },
        });
      });
    });

    test("a game has moves if it says so, and otherwise refuses any", () => {
      holds(requests, (request) => {
        expect(play(request).moves.length > 0).toBe(game.abilities.moves);
        if (!game.abilities.moves) expect(() => play({ ...request, moves: [0] })).toThrow("/moves/0");
      });
    });

    if (game.abilities.moves)
      test("people who play the same moves reach the same state, and no move follows the end", () => {
        holds(requests, (request) => {
          const { moves, state, outcome } = play(request);
          const people = { ...request, players: request.players.map((player) => ({ ...player, bot: null })) };
          expect(play(people)).toMatchObject({ outcome: null, moves: [] });
          expect(play(people).legal.length).toBeGreaterThan(0);
          expect(play({ ...people, moves })).toMatchObject({ state, outcome, legal: [] });
          expect(() => play({ ...people, moves: [...moves, moves[0]] })).toThrow(
            `/moves/${moves.length}: Illegal move`,
          );
        });
      });

    test("the way rounds are split and merged makes no difference", () => {
      holds(fc.tuple(requests, fc.integer({ min: 1, max: 3 })), ([request, cut]) => {
        const plan = planTournament([game], asTournament(request, 4));
        expect(mergeTallies(plan.play(cut, 4), plan.play(0, cut))).toEqual(plan.play(0, 4));
      });
    });

    test("a tournament's examples replay alone, show every result that it counted, and are what they say", () => {
      holds(requests, (request) => {
        const { examples, seats, length, request: played } = planTournament([game], asTournament(request, 2)).run();
        const replays = examples.map(({ about, round, seating }) => {
          const players = seating.map((entrant) => played.players[entrant]);
          return {
            about,
            ...playOut(game, contextOf(readBattleRequest(gameOf([game], request), { ...request, round, players }))),
          };
        });
        const seen = (test) => replays.some(({ outcome }) => test(outcome));
        for (const [seat, { wins }] of seats.entries()) expect(seen(({ winner }) => winner === seat)).toBe(wins > 0);
        expect(seen(({ reason }) => reason === "timeout")).toBe(seats[0].timeouts > 0);
        for (const replay of replays) expect(labelsOf(replay, length)).toContain(replay.about);
      });
    });
  });
}

/** Every label that is true of a battle. An example with any other fails, so a new label has to be checked here. */
function labelsOf({ outcome: { winner, reason, scores }, length: own }, length) {
  const undecided = reason === "timeout" ? "A timeout" : "A draw";
  return [
    winner === null ? undecided : `A win for seat ${winner}`,
    own === length.max && "The longest battle",
    own === length.min && "The shortest battle",
    scores[0] > Math.max(...scores.slice(1)) && "Seat 0's widest lead",
    scores[0] < Math.max(...scores.slice(1)) && "Seat 0's widest deficit",
  ];
}
