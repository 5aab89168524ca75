import { describe, expect, test } from "vitest";
import { Input } from "../../playground/elements/soccer/input.ts";
import { Playback } from "../../playground/elements/soccer/playback.ts";
import { checkedTicks, Recording } from "../../playground/elements/soccer/recording.ts";
import { matchFor, play } from "./support.ts";

const PEOPLE = { players: [{ bot: null }, { bot: null }] };

function started(request: object, moves = [], steer = () => 0) {
  const playback = new Playback(new Recording(matchFor(request), moves), steer);
  playback.resume();
  return playback;
}

test.each([30, 60, 75, 144, 240])("ten seconds are 600 ticks on a %i Hz screen, shown evenly", (hertz) => {
  const playback = started(PEOPLE);
  const counts = new Set();
  while (playback.count !== null) {
    counts.add(playback.count);
    playback.pass(1000 / hertz);
  }
  expect([...counts]).toEqual([3, 2, 1]);
  for (let frame = 1; frame <= 10 * hertz; frame++) {
    playback.pass(1000 / hertz);
    expect(playback.recording.state.tick - playback.ahead).toBeCloseTo((60 * frame) / hertz, 6);
  }
});

test("a stall does not rush the match on", () => {
  const playback = started(PEOPLE);
  while (playback.count !== null) playback.pass(100);
  playback.pass(60_000);
  expect(playback.recording.state.tick).toBe(15);
});

test.each(["random", "chaser", "keeper", "striker"])("%s plays in the page as it does in the API", (bot) => {
  // The page's recording has no moves, so it must work out both bots' own.
  const request = { players: [{ bot }, {}], config: { pointsToWin: 3 } };
  const playback = started(request);
  while (!playback.result) playback.pass(33);
  const { moves, state, outcome } = play(request);
  expect([playback.recording.runs(), playback.recording.state, playback.result]).toEqual([moves, state, outcome]);
});

test("a seek, forwards or back, finds the position that play reaches", () => {
  const { moves } = play({});
  const recording = new Recording(matchFor(), moves);
  for (const tick of [1900, 1, 600, 2500, 599, 1200]) {
    recording.seek(tick);
    expect(recording.state).toEqual(play({ config: { maxTicks: tick } }).state);
  }
});

test("a rewound match replays its moves, then counts down to live play", () => {
  const playback = started(PEOPLE, [[20, 1, 5]], () => 3);
  while (playback.recording.state.tick < 20) playback.pass(250);
  expect([playback.recording.state.tick, playback.count, playback.isLive]).toEqual([20, 3, true]);
  while (playback.recording.length === 20) playback.pass(10);
  expect(playback.recording.runs()).toEqual([
    [20, 1, 5],
    [1, 3, 3],
  ]);
});

test.each([
  [{ ballSpeed: 0 }, {}, [], "/request"],
  [{ playerSpeed: "fast" }, {}, [], "/request"],
  [{ maxTicks: 1e9 }, {}, [], "/request"],
  [{}, { radius: 400 }, [], "/request"],
  [{}, { bot: "goalie" }, [], "/request"],
  [{ maxTicks: 10 }, {}, [[1e9, 0, 0]], "/moves/0: Illegal move"],
  [
    { pointsToWin: 1 },
    {},
    [
      [30, 3, 5],
      [600, 0, 0],
    ],
    "/moves/1: Illegal move",
  ],
  [{}, {}, [[1, 9, 0]], "/moves/0: Expected"],
  [{}, {}, [null], "/moves/0: Expected"],
])("a saved result that was edited to %j %j %j is refused", (config, player, moves, message) => {
  const match = matchFor();
  const players = match.players.map((each) => ({ ...each, ...player }));
  expect(() => checkedTicks({ ...match, players, config: { ...match.config, ...config } }, moves)).toThrow(message);
});

describe("keys", () => {
  const holding = (...codes: string[]) => {
    const input = new Input();
    for (const code of codes) input.press(code);
    return input;
  };

  test("steer their own seat, or either steers a person who plays alone", () => {
    const input = holding("KeyW", "KeyD", "ArrowLeft");
    expect([input.direction(0, false), input.direction(1, false)]).toEqual([2, 7]);
    expect(holding("ArrowDown").direction(0, true)).toBe(5);
  });

  test("that oppose each other give way to the later", () => {
    const input = holding("KeyA", "KeyD");
    expect(input.direction(0, false)).toBe(3);
    input.release("KeyD");
    input.forgetTaps();
    expect(input.direction(0, false)).toBe(7);
  });

  test("count for one tick when tapped between two", () => {
    const input = holding("KeyS");
    input.release("KeyS");
    expect(input.direction(0, false)).toBe(5);
    input.forgetTaps();
    expect(input.direction(0, false)).toBe(0);
  });
});
