/** A checkpoint finds answers by their tasks and compares them with new ones, so wording must be in neither. */
import { expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";

const WITH_SLIP = {
  game: "duel",
  seed: "stored",
  players: [{ name: "Knight" }],
  opponents: [90, 95, 1000, 105, 110, 115].map((hp, at) => ({ name: `Foe ${at}`, hp })),
  config: { stats: { hp: 120, atk: 12 }, damage: "a.atk + 2d10" },
  bands: { seatScore: [0.7, 0.9] },
};

/** The whole tuning, as played by a release that describes hit points with this `wording`. */
function tuning(wording: object) {
  const game = gameOf(BUILT_IN_GAMES, WITH_SLIP);
  const player = { ...game.fields.player, hp: { ...game.fields.player.hp, ...wording } };
  const reworded = { ...game, specialize: undefined, fields: { ...game.fields, player } };
  const plan = planTuning([reworded], WITH_SLIP, 4_000_000);
  const run = plan.start();
  while (!run.isOver) run.add(plan.perform(run.shard(run.stage)));
  return { answers: run.played.answers, suspects: run.result().suspects };
}

test("a tuning stores the same answers to the same tasks, however a field is worded", () => {
  const [plain, worded] = [{}, { label: "Vigour", about: "What it can take.", aliases: [["stamina"]] }].map(tuning);
  expect(plain.suspects).toMatchObject([{ name: "Foe 2", field: "hp" }]);
  expect(worded.answers).toEqual(plain.answers);
});

test("the words around a suspect's name are not stored", () => {
  const { answers, suspects } = tuning({});
  expect(suspects[0].why).toContain("the score of the entrants against Foe 2");
  const stored = JSON.stringify(Object.values(answers).flatMap(({ inquest }) => inquest ?? []));
  expect(stored).toContain("Foe 2");
  expect(stored).not.toContain("the entrants");
});
