import { describe, expect, test } from "vitest";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { defineGame } from "../../src/index.ts";
import { errorsFrom, NIM, nimWith, simulation } from "./support.ts";

describe("a battle", () => {
  test("shows the game's own state, waits for a person, and tells each move", () => {
    const request = {
      players: [
        { name: "Ann", bot: null },
        { name: "Bo", bot: null },
      ],
      config: { stones: 5 },
    };
    expect(nimWith({}).battle({ ...request, moves: [3] })).toMatchObject({
      state: { stones: 2 },
      legal: [1, 2],
      outcome: null,
    });
    expect(nimWith({}).battle({ ...request, moves: [3, 2] })).toMatchObject({
      outcome: { winner: 1, scores: [0, 1], reason: "win" },
      transcript: ["Ann plays 3.", "Bo plays 2.", "Bo wins."],
    });
    expect(() => nimWith({}).battle({ ...request, moves: [3, 3] })).toThrow(
      "/moves/1: Illegal move. Expected 1 or 2, but got 3.",
    );
  });

  test("hands step no move but a legal one, and replays a move whose field is undefined", () => {
    const seen = [];
    const game = nimWith({
      legal: () => [{ take: 21, note: undefined }],
      step: ({ stones }, { take }) => seen.push(take) && { stones: stones - take },
    });
    expect(() => game.battle({ moves: [{ take: 1e9 }] })).toThrow("Illegal move");
    expect(() => game.battle({ moves: [{ take: 21, more: 1 }] })).toThrow("Illegal move");
    expect(game.battle({ moves: [{ take: 21 }] }).outcome.winner).toBe(0);
    expect(new Set(seen)).toEqual(new Set([21]));
  });

  test("gives narrate the state that the move led to", () => {
    const narrate = ({ stones }, take, { seat }) => [`${seat} takes ${take}`, `${stones} left`];
    expect(
      nimWith({ narrate })
        .battle({ moves: [2] })
        .transcript.slice(0, 2),
    ).toEqual(["0 takes 2", "19 left"]);
  });

  test("of a simulation has each logged line once, and no seat for a person", () => {
    const logging = simulation(({ log }) => log("Hello") ?? { winner: null });
    for (const round of [0, 99])
      expect(logging.battle({ round }).transcript).toEqual(["Hello", "The battle is a draw."]);
    expect(() => logging.battle({ players: [{}, { bot: null }] })).toThrow("/players/1/bot: This game is a simulation");
  });

  test("seats a roster that is shorter than the table", () => {
    const { players } = nimWith({ seats: [3], roster: [{ name: "Ann" }] }).battle().request;
    expect(players.map(({ name }) => name)).toEqual(["Ann", "Ann", "Ann"]);
  });
});

test("a list of winners shares the point", () => {
  const { seats } = simulation(() => ({ winner: [0, 2] }), { seats: [4] }).tournament({ rounds: 10 });
  expect(seats.map(({ score }) => score.estimate)).toEqual([0.5, 0, 0.5, 0]);
});

test("a battle times out at maxSteps, and is left out of the metrics", () => {
  const outcome = ({ stones }, { seat }) => (stones === 0 ? { winner: seat, metrics: { one: 1 } } : null);
  const { endings, battles, metrics, length } = nimWith({ maxSteps: 8, outcome }).tournament({ rounds: 2000 });
  expect(endings.timeout / battles).toBeGreaterThan(0.9);
  expect([length.max, metrics.one.mean.estimate]).toEqual([8, 1]);
});

describe("random", () => {
  const COUNT = 6000;
  const drawn = (draw) => {
    const values = [];
    simulation(({ random }) => {
      values.splice(0, COUNT, ...Array.from({ length: COUNT }, () => draw(random)));
      return { winner: 0 };
    }).battle();
    return values;
  };

  test.each([
    ["next", ({ next }) => next() < 0.25, 0.25],
    ["int", ({ int }) => int(-1, 1) === 1, 1 / 3],
    ["a wide int", ({ int }) => int(1, 3e9) <= 1e9, 1 / 3],
    ["chance", ({ chance }) => chance(0.1), 0.1],
    ["pick", ({ pick }) => pick([1, 2, 3, 4]) === 4, 0.25],
    ["shuffle", ({ shuffle }) => shuffle(Object.freeze([1, 2, 3])).join() === "2,3,1", 1 / 6],
  ])("%s is fair, also when taken off its object", (_, draw, chance) => {
    expect(errorsFrom(chance, drawn(draw).filter(Boolean).length / COUNT, COUNT)).toBeLessThan(3);
  });

  test("draws what it always has, since stored replays rely on it", () => {
    const draw = (random) => [
      random.next(),
      random.int(1, 100),
      random.chance(0.5),
      random.pick([1, 2, 3]),
      ...random.shuffle([1, 2, 3]),
    ];
    expect(drawn(draw)[0].join()).toMatchInlineSnapshot(`"0.5409119008108974,45,false,3,2,3,1"`);
  });
});

describe("items", () => {
  const items = { fields: { power: 0 }, defaults: [1, 2, 3, 9].map((power) => ({ name: `P${power}`, power })) };
  const highCard = simulation(
    ({ config, random, log }) => {
      log(`${Object.keys(config)}: ${config.items.map(({ name }) => name)}`);
      const cards = random.shuffle([...config.items.keys()]).slice(0, 2);
      const scores = cards.map((card) => config.items[card].power);
      return { winner: scores[0] > scores[1] ? 0 : 1, scores, used: cards.map((card) => [card]) };
    },
    { items },
  );

  test("the game does not see a banned item, and results keep the original indexes", () => {
    const patch = { ban: ["P1", "P3"] };
    const { transcript, outcome } = highCard.battle({ patch });
    expect([transcript[0], outcome.used.flat().sort()]).toEqual(["items: P2,P9", [1, 3]]);
    const rows = highCard.tournament({ patch, rounds: 100 }).items;
    expect(rows.find(({ name }) => name === "P9")).toMatchObject({ item: 3, score: 1 });
  });

  test("an item's effect is the paired ban of it", () => {
    const [best] = highCard.tournament({ effects: true, rounds: 2000 }).effects;
    expect(best.name).toBe("P9");
    expect([best.score.low < 0.5, best.score.high > 0.5, best.score.low > 0.45]).toEqual([true, true, true]);
  });

  test.each([
    ["shuffle", (random, items) => random.shuffle(items)],
    ["pick", (random, items) => [1, 2, 3].map(() => random.pick(items))],
  ])("after a ban, a %s of config.items deals the other items and the later dice as before", (_, deal) => {
    const dealer = simulation(
      ({ config, random, log }) => {
        for (const line of [...deal(random, config.items).map(({ name }) => name), `${random.next()}`]) log(line);
        return { winner: 0 };
      },
      { items },
    );
    const firsts = new Set();
    for (let round = 0; round < 30; round++) {
      const [before, after] = [[], ["P2"]].map((ban) => dealer.battle({ round, patch: { ban } }).transcript);
      const isKept = (_, line) => before.length > after.length || before[line] !== "P2";
      expect(after.filter(isKept)).toEqual(before.filter((line) => line !== "P2"));
      firsts.add(before[0]);
    }
    expect(firsts.size).toBe(4);
  });

  test.each([
    ["a pick among indexes", (items, random) => random.pick([...items.keys()])],
    ["an index from int", (items, random) => random.int(0, items.length - 1)],
    ["an index into a longer deck", (items, random) => random.int(0, 2 * items.length - 1) >> 1],
  ])("an item's effect does not depend on its neighbours, with %s", (_, draw) => {
    const defaults = [1, 1, 1, 1, 9].map((power, index) => ({ name: `Card ${index}`, power }));
    const play = ({ config, random }) => {
      const card = draw(config.items, random);
      return { winner: config.items[card].power > 1 ? 0 : 1, used: [[card], []] };
    };
    const { effects } = simulation(play, { items: { ...items, defaults } }).tournament({ effects: true, rounds: 2500 });
    for (const { score } of effects.slice(1)) expect(Math.abs(score.estimate + 0.25)).toBeLessThan(0.07);
  });

  test("a patch may not ban every item", () => {
    expect(() => highCard.tournament({ patch: { ban: ["P1", "P2", "P3", "P9"] } })).toThrow("at least 1 item");
  });
});

test("a result keeps its revision, and other rules refuse its request", () => {
  const { request } = nimWith({ revision: 1 }).tournament({ rounds: 1 });
  expect(request.revision).toBe("1");
  expect(nimWith({ revision: 1 }).tournament(request).request).toEqual(request);
  expect(() => nimWith({ revision: 2 }).tournament(request)).toThrow('/revision: This is for revision "1"');
  expect(() => nimWith({}).battle({ revision: 1 })).toThrow("has no revision");
  expect(nimWith({}).battle().request).not.toHaveProperty("revision");
});

test("work follows a battle's length and a search's playouts, whatever the seed", () => {
  const work = (request) => planTournament([defineGame(NIM)], { players: [{}], ...request }).workPerRound;
  const searching = (playouts) => work({ players: [{ bot: "mcts", playouts }] });
  expect(work({ seed: "a" })).toBe(work({ seed: "b" }));
  expect(work({ config: { stones: 210 } }) / work({})).toBeGreaterThan(7);
  expect(searching(2000) / searching(200)).toBeCloseTo(10, 1);
  expect(searching(2000) / work({})).toBeGreaterThan(2000);
});
