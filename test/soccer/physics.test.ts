import fc from "fast-check";
import { expect, test } from "vitest";
import { soccer } from "../../src/domain/games/soccer/index.ts";
import { BALL_RADIUS, CLEARANCE, directionOf, HALF_LENGTH, HALF_WIDTH } from "../../src/domain/games/soccer/pitch.ts";
import { botMoves } from "../support/bots.ts";
import { matchFor, position, setups } from "./support.ts";

const ROUNDING = 1e-6;
const RUNS = 150;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const toward = (from, to) => directionOf(Math.sign(Math.round(to.x - from.x)), Math.sign(Math.round(to.y - from.y)));
const touches = ({ shots, blocks }) => shots + blocks;

/** The least distance between two bodies that each go straight through a tick. */
function closestApproach(a0, a1, b0, b1) {
  const [x, y] = [a0.x - b0.x, a0.y - b0.y];
  const [dx, dy] = [a1.x - b1.x - x, a1.y - b1.y - y];
  const time = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x + dx * time, y + dy * time);
}

/** The first law of the game that a tick breaks. It works from positions alone, and shares no code with the rules. */
function brokenLaw({ config, players }, before, after) {
  const { ball } = after;
  const pace = config.ballSpeed / 60;
  const scored = after.players.map(({ goals }, seat) => goals - before.players[seat].goals);
  if (!(Math.abs(ball.x) <= HALF_LENGTH && Math.abs(ball.y) <= HALF_WIDTH)) return "the ball left the pitch";
  if (before.scorer !== null) return ball.x === 0 && ball.y === 0 && after.offense === null ? null : "no kick-off";

  const inGoal = [1, -1].map((end) => Number(ball.x === end * HALF_LENGTH && Math.abs(ball.y) < config.goalWidth / 2));
  if (`${scored}` !== `${inGoal}`) return "the score does not follow the goal lines";
  const touched = after.players.some((player, seat) => touches(player) > touches(before.players[seat]));
  const inPlay = touched || before.ball.dx !== 0 || before.ball.dy !== 0;
  if (Math.abs(Math.hypot(ball.dx, ball.dy) - (inPlay ? pace : 0)) > ROUNDING) return "the ball changed speed";
  if (distance(ball, before.ball) > pace + ROUNDING) return "the ball jumped";
  const straight = ball.dx === before.ball.dx && ball.dy === before.ball.dy && !touched && after.scorer === null;
  if (straight && inPlay && distance(ball, before.ball) < pace - ROUNDING) return "the ball was held up";

  for (const [seat, player] of after.players.entries()) {
    const was = before.players[seat];
    const { radius, speed } = players[seat];
    if (!(Math.abs(player.x) + radius < HALF_LENGTH && Math.abs(player.y) + radius < HALF_WIDTH))
      return "a player left";
    if (distance(player, was) > (speed ?? config.playerSpeed) / 60 + ROUNDING) return "a player went too fast";
    const gap = straight ? closestApproach(before.ball, ball, was, player) : distance(ball, player);
    if (after.scorer === null && gap < radius + BALL_RADIUS - ROUNDING) return "the ball entered a player";
  }
  const between = distance(after.players[0], after.players[1]) - players[0].radius - players[1].radius;
  return between < 2 * BALL_RADIUS + CLEARANCE - ROUNDING ? "the players left the ball no room" : null;
}

function lawfulStep(match, before, moves) {
  const after = soccer.step(match, before, moves);
  const law = brokenLaw(match, before, after);
  if (law) expect.fail(`At tick ${after.tick}, ${law}: ${JSON.stringify({ before, after })}`);
  return after;
}

const matches = fc
  .tuple(setups(1), fc.nat())
  .map(([{ players, config }, round]) => matchFor({ players, config, round }));

/** A seat holds a direction, follows its bot, or presses on the ball or the opponent with no delay at all. */
const intent = fc.oneof(fc.nat(8), fc.constantFrom("bot", "ball", "opponent"));
const spells = fc.array(fc.tuple(fc.integer({ min: 1, max: 200 }), intent, intent), { minLength: 15, maxLength: 25 });

test("over any options and inputs, the ball stays in, keeps its speed and enters nobody, and players stay on", {
  tags: "slow",
}, () => {
  const seen = { goals: 0, shots: 0, blocks: 0 };
  fc.assert(
    fc.property(matches, spells, (match, script) => {
      let state = soccer.start(match);
      for (const [ticks, ...intents] of script) {
        for (let tick = 0; tick < ticks; tick++) {
          const moves = intents.map((intent, seat) => {
            if (intent === "bot") return botMoves(soccer, match, state, state.tick)[seat];
            if (typeof intent === "number") return intent;
            return toward(state.players[seat], intent === "ball" ? state.ball : state.players[1 - seat]);
          });
          state = lawfulStep(match, state, moves);
        }
      }
      // A negative zero would make a result differ from its own JSON.
      expect(state).toStrictEqual(JSON.parse(JSON.stringify(state)));
      for (const count of Object.keys(seen)) seen[count] += state.players[0][count];
    }),
    { numRuns: RUNS },
  );
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(RUNS / 2);
});

/** In units of the ball's travel. Half of all traps open within 450, and 99 in 100 within about 2,000. */
const LONGEST_SCRAMBLE = 10_000;

const sign = fc.constantFrom(-1, 1);

test("two players who crowd the ball into a corner or against a wall cannot keep it there", { tags: "slow" }, () => {
  const traps = fc.record({ across: fc.constantFrom(-1, 0, 1), down: sign, press: fc.boolean(), second: sign });
  fc.assert(
    fc.property(matches, traps, (match, { across, down, press, second }) => {
      const pace = match.config.ballSpeed / 60;
      const trap = { x: across * (HALF_LENGTH - 1), y: down * (HALF_WIDTH - 1) };
      const [near, far] = match.players.map(({ radius }) => radius + BALL_RADIUS + CLEARANCE);
      const left = { x: across * (HALF_LENGTH - near), y: down * (HALF_WIDTH - near) };
      const right = { x: left.x - (across || second) * (near + far), y: down * (HALF_WIDTH - far) };
      let state = position(match, { ball: { ...trap, dx: pace * 0.6, dy: pace * 0.8 }, left, right });
      // Free means clear of both players, or of the place where it was caught.
      const isFree = () =>
        state.scorer !== null ||
        distance(state.ball, trap) > 2 * (near + far) ||
        state.players.every((player) => distance(player, state.ball) > 2 * Math.max(near, far));
      while (!isFree()) {
        const moves = state.players.map((player) => toward(player, press ? state.ball : trap));
        state = lawfulStep(match, state, moves);
        if (state.tick * pace > LONGEST_SCRAMBLE) expect.fail("The ball is pinned.");
      }
    }),
    { numRuns: 10 * RUNS },
  );
});

test("a blocker who gives chase never touches the ball again before it bounces", { tags: "slow" }, () => {
  fc.assert(
    fc.property(matches, fc.integer({ min: -15, max: 15 }), (match, y) => {
      const ball = { x: 0, y, dx: match.config.ballSpeed / 60 };
      let state = position(match, { ball, left: { x: -400 }, right: { x: 100 }, offense: 0 });
      while (state.players[1].blocks === 0) state = lawfulStep(match, state, [0, 7]);
      for (const { dx } = state.ball; state.ball.dx === dx && state.scorer === null; ) {
        expect([state.offense, state.players[1].shots]).toEqual([null, 0]);
        state = lawfulStep(match, state, [0, toward(state.players[1], state.ball)]);
      }
    }),
    { numRuns: RUNS },
  );
});

test("a resting ball is always reached, however the players hold each other off", { tags: "slow" }, () => {
  fc.assert(
    fc.property(matches, (match) => {
      let state = soccer.start(match);
      while (state.tick < 150 && state.ball.dx === 0) state = lawfulStep(match, state, [3, 7]);
      expect(state.players[0].shots + state.players[1].shots).toBeGreaterThan(0);
    }),
    { numRuns: RUNS },
  );
});
