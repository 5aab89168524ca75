import { describe, expect, test } from "vitest";
import { soccer } from "../../src/domain/games/soccer/index.ts";
import { DIRECTIONS } from "../../src/domain/games/soccer/pitch.ts";
import { matchFor, play, position } from "./support.ts";

const match = matchFor();
const PACE = 9;
const rounds = (count: number) => Array.from({ length: count }, (_, round) => matchFor({ round }));

function until(match, state, moves, isDone) {
  for (let now = state; now.tick < 600; now = soccer.step(match, now, moves)) if (isDone(now)) return now;
  throw new Error("It never happened.");
}

test("at the kick-off the ball rests on the centre spot, with the players equally far and nobody on offense", () => {
  expect(soccer.start(match)).toMatchObject({
    ball: { x: 0, y: 0, dx: 0, dy: 0 },
    players: [
      { x: -150, y: 0 },
      { x: 150, y: 0 },
    ],
    offense: null,
  });
});

test("directions run clockwise from up, all at one speed, and 0 stands", () => {
  const steps = DIRECTIONS.map((direction) => soccer.step(match, soccer.start(match), [direction, 0]).players[0]);
  expect(steps.map(({ x, y }) => `${Math.sign(x + 150)},${Math.sign(y)}`).join(" ")).toBe(
    "0,0 0,-1 1,-1 1,0 1,1 0,1 -1,1 -1,0 -1,-1",
  );
  for (const { x, y } of steps.slice(1)) expect(Math.hypot(x + 150, y)).toBeCloseTo(5, 9);
});

describe("a touch", () => {
  test.each([null, 0])("is a shot along the line from the player's centre when offense is %s", (offense) => {
    const before = position(match, { ball: { x: -100, y: 21, dx: -PACE }, offense });
    const after = until(match, before, [0, 0], ({ players }) => players[0].shots > 0);
    // The ball meets the player 28 across and 21 down from their centre.
    expect(after.ball.dx).toBeCloseTo(0.8 * PACE, 9);
    expect(after.ball.dy).toBeCloseTo(0.6 * PACE, 9);
    expect(after.offense).toBe(0);
  });

  test("by the defender is a block, which sends the ball away at random and leaves it loose", () => {
    const angles = rounds(200).map((match) => {
      const before = position(match, { ball: { dx: PACE }, offense: 0 });
      const after = until(match, before, [0, 0], ({ ball }) => ball.dx !== PACE);
      expect(after).toMatchObject({ offense: null, players: [{}, { blocks: 1, shots: 0 }] });
      return Math.atan2(after.ball.dy, -after.ball.dx);
    });
    expect(Math.min(...angles)).toBeLessThan(-0.9);
    expect(Math.max(...angles)).toBeGreaterThan(0.9);
    expect(Math.max(...angles.map(Math.abs))).toBeLessThan(Math.acos(300 / 540));
  });

  test("by both at once goes to either by chance", () => {
    const firsts = rounds(400).map(
      (match) => until(match, soccer.start(match), [3, 7], ({ ball }) => ball.dx !== 0).offense,
    );
    expect(firsts.filter((seat) => seat === 0).length).toBeGreaterThan(170);
    expect(firsts.filter((seat) => seat === 1).length).toBeGreaterThan(170);
  });
});

test.each([
  ["side", { y: -290, dy: -PACE }, "dy"],
  ["end, just wide of the post", { x: -490, y: 120, dx: -PACE }, "dx"],
])("a miss at the %s bounces back at random and is loose", (_, ball, axis) => {
  const bounces = rounds(50).map((match) =>
    until(match, position(match, { ball, offense: 1 }), [0, 0], ({ offense }) => offense === null),
  );
  expect(bounces.every((state) => state.ball[axis] > 0 && state.scorer === null)).toBe(true);
  expect(new Set(bounces.map((state) => state.ball[axis])).size).toBeGreaterThan(45);
});

test.each([
  [0, "a shot"],
  [1, "an own goal"],
  [null, "a loose ball"],
])("a goal counts for whoever attacks it when offense is %s, and a kick-off follows", (offense, how) => {
  const before = position(match, { ball: { x: 495, y: 119, dx: PACE }, offense });
  const after = soccer.step(match, before, [0, 0]);
  expect(after).toMatchObject({ scorer: 0, ball: { x: 500 }, players: [{ goals: 1 }, { goals: 0 }] });
  expect(soccer.narrate(match, before, after)).toEqual([`0:00 Goal for Ada, from ${how}. 1-0.`]);
  expect(soccer.step(match, after, [3, 7])).toEqual({ ...position(match, { left: { goals: 1 } }), tick: 2 });
});

test("the first to ten wins, and the transcript tells each goal and the result", () => {
  const { outcome, transcript, state } = play({});
  const [most, fewest] = outcome.scores.toSorted((a, b) => b - a);
  expect([most, outcome.scores[outcome.winner], outcome.reason]).toEqual([10, 10, "points"]);
  expect(transcript.filter((line) => line.includes("Goal for"))).toHaveLength(most + fewest);
  expect(transcript.at(-2)).toContain(`${state.players[1].shots} shots, ${state.players[1].blocks} blocks`);
  expect(transcript.at(-1)).toBe(`${["Ada", "Bo"][outcome.winner]} wins 10-${fewest}.`);
});

test("at maxTicks nobody wins, whoever leads, unless that very tick decides it", () => {
  const { state, outcome } = play({});
  expect(play({ config: { maxTicks: state.tick } }).outcome).toEqual(outcome);
  const short = play({ config: { maxTicks: state.tick - 1 } });
  expect(short.outcome).toMatchObject({ winner: null, shares: [0.5, 0.5], reason: "timeout" });
  expect(short.transcript.at(-1)).toMatch(/^Time is up at \d-\d\. Nobody wins\.$/);
});
