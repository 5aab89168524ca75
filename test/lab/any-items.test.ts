import { expect, test } from "vitest";
import { createEvenmatch } from "../../src/index.ts";
import { CARDS, highCard } from "../support/toy.ts";
import { covers } from "./support.ts";

const { tournament } = createEvenmatch({ games: [highCard] });
const request = { game: "high-card", seed: "items", rounds: 4000 };
const FACES = [1, 2, 3, 4, 5, 6];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const scoreOf = (own, rival) => mean(FACES.flatMap((a) => FACES.map((b) => (Math.sign(own + a - rival - b) + 1) / 2)));

test("each item's holder scores what its card is worth, and its ban takes that edge away", { tags: "slow" }, () => {
  const { items, effects } = tournament({ ...request, effects: true });
  for (const { item, power } of CARDS.map((card, item) => ({ ...card, item }))) {
    const truth = mean(FACES.filter((other) => other !== power).map((other) => scoreOf(power, other)));
    expect(items[item].dealt / 4000).toBeCloseTo(1 / 3, 1);
    expect(Math.abs(items[item].score - truth)).toBeLessThan(0.04);
    const { score } = effects.find((effect) => effect.item === item);
    expect(covers({ low: score.low - 0.02, high: score.high + 0.02 }, truth - 0.5)).toBe(true);
  }
});

test("with three seats, the items' points add up to the battles", () => {
  const { items, effects, battles } = tournament({ ...request, rounds: 500, seats: 3, effects: true });
  expect(items.reduce((sum, { score, dealt }) => sum + score * dealt, 0)).toBeCloseTo(battles, 3);
  expect(effects.map(({ name }) => name)).toMatchObject({ 0: "Card 6", 5: "Card 1" });
});

test("a patch edits, bans and adds items, and the others keep their indexes", () => {
  const patch = { edit: { "Card 1": { power: 30 } }, ban: ["Card 3"], add: [{ name: "Dud", power: -30 }] };
  const { items } = tournament({ ...request, rounds: 300, patch });
  expect(items).toMatchObject({ 0: { score: 1 }, 2: { dealt: 0 }, 6: { name: "Dud", score: 0 } });
});
