import { expect, test } from "vitest";
import { openStream } from "../../src/domain/core/random.ts";
import { soccer } from "../../src/domain/games/soccer/index.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { botMoves } from "../support/bots.ts";
import { matchFor } from "./support.ts";

const tournament = (players: object[], rounds: number) => planFor(soccer, { seed: "bots", players, rounds }).run();

function scoreOf(player: object, opponent: object, rounds: number) {
  const { standings } = tournament([{ ...player, name: "A" }, opponent], rounds);
  return standings.find(({ name }) => name === "A").score;
}

test("a mirror match of strikers favours no seat, lasts two to five minutes and hardly ever times out", {
  tags: "slow",
}, () => {
  const { seats, length, battles } = tournament([{}], 600);
  expect(seats[0].score.low).toBeLessThan(0.5);
  expect(seats[0].score.high).toBeGreaterThan(0.5);
  expect(seats[0].timeouts / battles).toBeLessThan(0.01);
  expect(length.mean / 3600).toBeGreaterThan(2);
  expect(length.mean / 3600).toBeLessThan(5);
});

test.each(["random", "chaser", "keeper"])("striker beats %s", { tags: "slow" }, (bot) => {
  expect(scoreOf({ bot: "striker" }, { bot }, 30).low).toBeGreaterThan(0.6);
});

test.each([
  ["striker", 330, 300],
  ["striker", 240, 180],
  ["striker", 450, 360],
  ["chaser", 360, 240],
  ["keeper", 240, 180],
])("a %s at speed %i beats one at %i", { tags: "slow" }, (bot, faster, slower) => {
  expect(scoreOf({ bot, speed: faster }, { bot, speed: slower }, 100).low).toBeGreaterThan(0.5);
});

test.each(["chaser", "keeper", "striker"])("%s plays the same from either seat", (bot) => {
  const flip = (direction: number) => (direction <= 1 ? direction : 10 - direction);
  const reflect = (body) => ({ ...body, x: -body.x, dx: -body.dx });
  const match = matchFor({ players: [{ bot }, {}] });
  for (let state = soccer.start(match); state.tick < 3000 && !soccer.outcome(match, state); ) {
    const mirrored = {
      ...state,
      ball: reflect(state.ball),
      players: state.players.toReversed().map((player) => ({ ...reflect(player), heading: flip(player.heading) })),
      offense: state.offense === null ? null : 1 - state.offense,
    };
    const choose = (position, seat) => soccer.bots[bot].choose(match, position, seat, openStream(match, 0, state.tick));
    expect(choose(mirrored, 1)).toBe(flip(choose(state, 0)));
    state = soccer.step(match, state, botMoves(soccer, match, state, state.tick));
  }
});
