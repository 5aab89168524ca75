import { describe, expect, test } from "vitest";
import firefighters from "../../examples/games/firefighters.ts";
import { errorsFrom, labOf, nimWith, simulation } from "./support.ts";

const estimates = (rows) => rows.map(({ score }) => score.estimate);
const skilled = { player: { skill: { default: 0, step: 1 } } };

describe.each([5, 6, 7, 8])("a table of %d", (seats) => {
  const all = [...Array(seats).keys()];
  const lab = (play, rest = {}) => simulation(play, { seats: [seats], ...rest });

  test("shares a point exactly among any number of seats", () => {
    for (let sharers = 1; sharers <= seats; sharers++) {
      const result = lab(() => ({ winner: all.slice(-sharers) })).tournament({ rounds: 3 });
      const right = all.map((seat) => expect.closeTo(seat >= seats - sharers ? 1 / sharers : 0, 7));
      expect(estimates(result.seats)).toEqual(right);
      expect(result.drawRate.estimate).toBe(sharers > 1 ? 1 : 0);
    }
  });

  test("has standings, a patch, weights, effects and a knockout", () => {
    const items = { fields: { power: 0 }, defaults: [{ name: "Sword", power: 5 }, { name: "Stick" }] };
    const play = ({ players, config }) => {
      const values = players.map(({ skill }, seat) => skill + (seat === seats - 1 ? config.items[0].power : 0));
      const winner = all.filter((seat) => values[seat] === Math.max(...values));
      return { winner, used: all.map((seat) => (seat === seats - 1 ? [0] : [])) };
    };
    const { tournament } = lab(play, { ...skilled, items });
    const mirror = tournament({
      rounds: 5,
      players: [{ skill: 0 }],
      effects: true,
      patch: { edit: { Sword: { power: 0.5 } } },
      weights: true,
    });
    expect(mirror.effects[0].score.estimate).toBeCloseTo(1 - 1 / seats, 7);
    expect([mirror.items[0].score, mirror.patch.seats[0].change.estimate]).toEqual([1, 0]);
    expect(mirror.weights[0].score.estimate).toBeCloseTo(1 - 1 / seats, 7);
    const players = [...all, 8, 9].map((at) => ({ skill: at === 2 ? 9 : 0 }));
    expect(tournament({ rounds: 5, players }).standings[0]).toMatchObject({ entrant: 2, score: { estimate: 1 } });
    expect(tournament({ rounds: 5, players, schedule: "knockout" }).knockout.entrants[0].entrant).toBe(2);
  });
});

describe("where everyone can lose", () => {
  const play = ({ random, players }) => ({
    winner: random.chance(0.5) ? [] : players[0].skill >= players[1].skill ? 0 : 1,
  });
  const lab = simulation(play, skilled);

  test("nobody scores, and it is no draw", () => {
    const { standings, seats, endings, drawRate, matchups, findings } = lab.tournament({
      rounds: 4000,
      players: [{ skill: 1 }, {}],
    });
    expect(errorsFrom(0.5, standings[0].score.estimate, 4000)).toBeLessThan(3);
    expect(standings[1]).toMatchObject({ wins: 0, losses: 8000, score: { estimate: 0 } });
    expect(endings).toEqual({ win: standings[0].wins, draw: 0, timeout: 0, loss: standings[0].losses });
    expect([drawRate.estimate, seats[0].wins, matchups[0].wins]).toEqual([0, seats[1].wins, standings[0].wins]);
    expect(findings.join("\n")).toMatch(/Everyone loses (49|50|51)\.\d%/);
  });

  test("a battle says so, and a knockout goes on by lot", () => {
    const lost = simulation(() => ({ winner: [] }));
    expect(lost.battle()).toMatchObject({
      outcome: { winner: null, shares: [0, 0], reason: "loss" },
      transcript: ["Everyone loses."],
    });
    const [first] = lost.tournament({ rounds: 400, schedule: "knockout" }).knockout.entrants;
    expect(errorsFrom(0.5, first.reaches[0].estimate, 400)).toBeLessThan(3);
  });
});

describe("a co-operative game", () => {
  const play = ({ random, config }) => ({ winner: random.chance(config.ease) ? 0 : [] });
  const options = { ease: { default: 0.2, min: 0, max: 1, step: 0.05 } };

  test.each([
    [{ cooperative: true, seats: [2] }, "a table of 2"],
    [{ cooperative: true, seats: [5] }, "a table of 5"],
    [{ seats: [1] }, "a lone player"],
  ])("%j is reported by its win rate, with no word of seats", (table, who) => {
    const { winRate, seats, standings, matchups, drawRate, findings } = simulation(play, {
      options,
      ...table,
    }).tournament({ rounds: 3000 });
    expect(errorsFrom(0.2, winRate.estimate, 3000)).toBeLessThan(3);
    expect(new Set(estimates([...seats, ...standings]))).toEqual(new Set([winRate.estimate]));
    expect([matchups, drawRate.estimate]).toEqual([[], 0]);
    expect(findings[0]).toMatch(new RegExp(`^The game is hard: ${who} wins .* of battles\\.$`));
    expect(findings.join("\n")).not.toMatch(/seat|fair|even/i);
  });

  test("a band on the seats holds its win rate, and a tuning meets it", () => {
    const lab = simulation(play, { options, cooperative: true, seats: [3] });
    const request = { players: [{}], bands: { seatScore: [0.55, 0.65] } };
    expect(lab.tournament(request).bands.checks).toMatchObject([{ name: "The table", verdict: "outside" }]);
    expect(lab.tune({ ...request, tuning: { vary: ["ease"] } }, { workBudget: 2e6 }).tuned.config.ease).toBe(0.6);
  });

  test("a timeout is not won", () => {
    const { winRate, endings } = nimWith({ cooperative: true, maxSteps: 2 }).tournament({ rounds: 5 });
    expect([winRate.estimate, endings.timeout]).toEqual([0, 10]);
  });

  test("an item that every seat has is measured by its ban", () => {
    const items = { fields: { heals: false }, defaults: [{ name: "Potion", heals: true }, { name: "Rock" }] };
    const lab = simulation(({ config }) => ({ winner: config.items[0].heals ? 0 : [], used: [[0]] }), {
      items,
      seats: [1],
    });
    expect(lab.tournament({ rounds: 20, effects: true }).effects).toMatchObject([
      { name: "Potion", score: { estimate: 1 } },
    ]);
  });

  test.each([{ schedule: "knockout" }, { opponents: [{}] }, { bands: { matchupScore: [0.4, 0.6] } }])(
    "%j is refused",
    (request) => {
      expect(() => labOf(firefighters).tournament({ seats: 2, players: [{}, {}], ...request })).toThrow(
        "win or lose together",
      );
    },
  );
});

describe("teams", () => {
  const teams = { Hunters: [1, 2, 3, 4], Beast: [0] };
  const hunt = simulation(({ random }) => ({ winner: random.chance(0.7) ? 0 : random.chance(0.5) ? 1 : null }), {
    seats: [4, 5],
    teams,
  });

  test("each seat takes all that its team does, and only a point that teams share is a draw", () => {
    const result = hunt.tournament({ rounds: 4000, players: [{}] });
    expect(result.teams).toMatchObject([
      { name: "Hunters", seats: [1, 2, 3] },
      { name: "Beast", seats: [0] },
    ]);
    expect(errorsFrom(0.775, result.teams[1].score.estimate, 4000)).toBeLessThan(3);
    expect(errorsFrom(0.15, result.drawRate.estimate, 4000)).toBeLessThan(3);
    expect(new Set(estimates(result.seats.slice(1)))).toEqual(new Set([result.teams[0].score.estimate]));
    expect(result.findings[0]).toMatch(/^Beast is favoured: .* where 50% is fair/);
  });

  test("two entrants each take a whole team, however the teams sit", () => {
    const play = ({ players: [a, b, c, d] }) => ({ winner: a.skill + b.skill > c.skill + d.skill ? 0 : 2 });
    const lab = simulation(play, {
      ...skilled,
      seats: [4],
      teams: [
        [0, 1],
        [2, 3],
      ],
    });
    expect(estimates(lab.tournament({ rounds: 5, players: [{ skill: 1 }, {}] }).standings)).toEqual([1, 0]);
  });

  test("where they are dealt, several winners are no draw", () => {
    const play = ({ random }) => {
      const seats = random.shuffle([0, 1, 2, 3, 4]);
      return random.chance(0.6)
        ? { winner: seats.slice(0, 2), reason: "spies" }
        : { winner: seats.slice(2), reason: "town" };
    };
    const { drawRate, seats, findings } = simulation(play, {
      seats: [5],
      teams: "dealt",
      endings: ["spies", "town"],
    }).tournament({ players: [{}] });
    expect(drawRate.estimate).toBe(0);
    expect(errorsFrom(0.48, seats[4].score.estimate, 10_000)).toBeLessThan(3);
    expect(findings.join("\n")).toMatch(/48% is fair/);
  });
});
