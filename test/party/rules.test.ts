import { describe, expect, test } from "vitest";
import { Ledger, SKILL, UNIT } from "../../src/domain/core/ledger.ts";
import { Fight } from "../../src/domain/games/party/rules/fight.ts";
import { newState } from "../../src/domain/games/party/rules/state.ts";
import { playOn } from "../../src/domain/games/party/rules/thinking.ts";
import { tournament } from "../../src/index.ts";
import { attempt, fight, party } from "./support.ts";

const Hit = { name: "Hit" };
const Post = { name: "Post", hp: 1000 };

/** Appends a digit to the first fighter of seat 0 that stands, so that its `n` spells out the order of the calls. */
const functions = "function mark(k) { for (const x of allies) if (x.seat == 0 && x.place == 0) x.n = x.n * 10 + k }";

function playedWith({ context }: ReturnType<typeof fight>, options: object) {
  const played = new Fight(context, newState(), options);
  playOn(played);
  return played.state;
}

describe("a fighter", () => {
  test("is made from the defaults, its unit, its member, its team, playersAt, its gear and start, in that order", () => {
    const config = {
      stats: { hp: 10, p: 1, q: 1, r: 1, s: 1, t: { default: 1, stack: "multiply" } },
      effect: "",
      start: "a.sum = a.p + a.q + a.r + a.s + a.t",
      units: [{ name: "U", q: 2, r: 2, s: 2, t: 2, gear: ["Ring"], on: { enter: "if (a == b) summon('U')" } }, Post],
      items: [{ name: "Ring", slot: "hand", t: 10 }],
    };
    const left = { units: [{ unit: "U", r: 3, s: 3, t: 3 }], s: 4, t: 4 };
    const [summoned, member] = fight(config, left, { units: ["Post"], playersAt: { t: 5 } }).state.sides[0];
    expect(member.stats).toEqual({ hp: 10, p: 1, q: 2, r: 3, s: 4, t: 50, sum: 60 });
    expect(summoned.stats).toEqual({ hp: 10, p: 1, q: 2, r: 2, s: 4, t: 50, sum: 59 });
  });

  test("has its member's skills and handlers in place of its unit's, and its gear's beside them", () => {
    const config = {
      order: { actions: 3 },
      skills: [1, 10, 100].map((size) => ({ name: `S${size}`, uses: 1, effect: `b.hp -= ${size}` })),
      units: [{ name: "U", skills: ["S1"], on: { enter: "a.n += 1" } }, Post],
      items: [{ name: "Wand", slot: "hand", skills: ["S100"], on: { enter: "a.n += 100" } }],
    };
    const member = {
      unit: "U",
      skills: [{ skill: "S10", when: ["a.hp", "> 0"] }],
      gear: ["Wand"],
      on: { enter: "a.n += 10" },
    };
    const { stat } = fight(config, [member], ["Post"]);
    expect([stat("n")[0], stat("hp")[1]]).toEqual([[110], [890]]);
  });

  test("that falls in its skill finishes it, and loses its other actions even if it stands again", () => {
    const config = {
      order: { actions: 2 },
      skills: [{ name: "Blast", target: "enemies", effect: "b.hp -= 1; a.hp = 0" }],
      units: [{ name: "U", skills: ["Blast"], on: { fall: "a.hp = 5" } }, Post],
    };
    expect(fight(config, ["U"], ["Post", "Post"]).stat("hp")).toEqual([[5], [999, 999]]);
  });
});

describe("a summon", () => {
  const units = [{ name: "Caller", skills: ["Call"] }, { name: "Imp" }, Post];
  const skills = [{ name: "Call", target: "self", effect: "summon('Imp'); summon('Imp')" }];

  test("stands just ahead of its summoner", () => {
    expect(fight({ units, skills }, ["Post", "Caller", "Post"], ["Imp"]).names[0]).toEqual([
      ...["Post 1", "Imp 1 (Left)", "Imp 2 (Left)", "Caller", "Post 2"],
    ]);
  });

  test("does nothing while maxUnits stand", () => {
    expect(fight({ units, skills, maxUnits: 2 }, ["Caller"], ["Post"]).names[0]).toEqual(["Imp 1", "Caller"]);
  });

  test("on a side of 16 takes the room of the frontmost fallen other than its summoner, who still counts as fallen", () => {
    const dying = { unit: "Imp", name: "Egg", on: { enter: "a.hp = 0", fall: "summon('Caller')" } };
    const left = [dying, "Post", { unit: "Imp", hp: 0, count: 14 }];
    const { names, outcome } = fight({ units, skills, order: { actions: 0 } }, left, [{ unit: "Post", name: "Foe" }]);
    expect(names[0].slice(0, 4)).toEqual(["Caller 1", "Egg", "Post", "Imp 2"]);
    expect([names[0].length, outcome.metrics.fallen[0]]).toEqual([16, 15]);
  });

  test("has no own turn in the turn whose order was made without it", () => {
    const config = {
      units: [units[0], { name: "Imp", skills: ["Hit"] }, Post],
      skills: [{ ...skills[0], uses: 1 }, Hit],
    };
    expect([1, 2].map((maxTurns) => fight({ ...config, maxTurns }, ["Caller"], ["Post"]).stat("hp")[1][0])).toEqual([
      1000, 998,
    ]);
  });
});

describe("events", () => {
  test("run the config's handler, the unit's, the gear's and then the statuses', as the list has them", () => {
    const on = (mark: number) => ({ turnEnd: `if (a.seat == 0) mark(${mark})` });
    const config = {
      functions,
      on: on(1),
      start: "give(a, 'Late'); give(a, 'Early')",
      units: [{ name: "U", gear: ["Ring"], on: on(2) }],
      items: [{ name: "Ring", slot: "hand", on: { turnEnd: `${on(3).turnEnd}; clear(a, 'Late')` } }],
      statuses: [
        { name: "Early", on: on(4) },
        { name: "Late", on: on(5) },
      ],
    };
    expect(fight(config, ["U"], ["U"]).stat("n")[0]).toEqual([12345]);
  });

  test("wait for the skill's end: hurt and hit for each target, used, and then the fall, the kill and the allies", () => {
    const names = ["hurt", "hit", "used", "fall", "kill", "allyFall", "ownTurnEnd"];
    const config = {
      on: Object.fromEntries(names.map((event) => [event, "a.n += 1"])),
      skills: [{ name: "Sweep", target: "enemies" }],
      units: [{ name: "U", skills: ["Sweep"] }, { name: "Rat", hp: 1 }, Post],
    };
    const { state, names: sides } = fight(config, ["U"], ["Rat", "Post"]);
    const handled = state.events.flatMap((each) =>
      each.kind === "handler" ? `${each.event} ${sides.flat()[each.fighter]}` : [],
    );
    expect(handled).toEqual([
      ...[
        "hit U",
        "hurt Post",
        "hit U",
        "used U",
        "fall Rat",
        "kill U",
        "allyFall Post",
        "ownTurnEnd U",
        "ownTurnEnd Post",
      ],
    ]);
  });

  test("have a depth of 0 from a skill, 1 from a turn's handler, and one more for each handler after", () => {
    const on = { hurt: "a.n = a.n * 10 + depth + 1; if (depth < 2) a.hp -= 1", turnEnd: "a.hp -= 1" };
    const config = {
      skills: [Hit],
      units: [
        { name: "U", skills: ["Hit"] },
        { ...Post, on },
      ],
    };
    expect(fight(config, ["U"], ["Post"]).stat("n")[1]).toEqual([12323]);
  });

  test("have an amount that includes overkill", () => {
    const config = { skills: [Hit], units: [{ name: "U", atk: 25, skills: ["Hit"], on: { hit: "a.n = amount" } }] };
    expect(fight(config, ["U"], ["U"]).stat("n")[0]).toEqual([25]);
  });

  test("used has the skill and its first target, after all the effects", () => {
    const config = {
      skillStats: { power: 7 },
      skills: [{ name: "Two", count: 2, prefer: "b.hp" }],
      units: [
        {
          name: "U",
          skills: ["Two"],
          on: { used: "if (skill.name == 'Two') b.n = skill.power + sum(enemies, x => x.hp)" },
        },
        { name: "Rat" },
      ],
    };
    expect(fight(config, ["U"], ["Rat", { unit: "Rat", hp: 20 }]).stat("n")[1]).toEqual([0, 35]);
  });
});

describe("a status", () => {
  const cursing = (status: object, rest: object = {}) => ({
    skills: [{ name: "Curse", uses: 1, effect: "give(b, 'Doom')" }],
    units: [{ name: "Witch", atk: 7, skills: ["Curse"] }, Post],
    statuses: [{ name: "Doom", ...status }],
    ...rest,
  });

  test("expires with its giver in its own handler alone, and not when it is cleared", () => {
    const on = { expire: "a.hp -= giver.atk; a.n = stacks(a, 'Doom')" };
    const hp = (status, maxTurns) =>
      fight(cursing({ turns: 2, ...status }, { maxTurns }), ["Witch"], ["Post"]).stat("hp")[1][0];
    expect([hp({ on }, 1), hp({ on }, 2), hp({ on }, 5)]).toEqual([1000, 993, 993]);
    expect(hp({ on: { ...on, turnEnd: "clear(a, 'Doom')" } }, 5)).toBe(1000);
  });

  test("has the last giver, who can be read after its wave has left", () => {
    const config = cursing({ lasts: true, on: { turnEnd: "a.n = giver.atk" } }, { maxTurns: 3 });
    const witch = (atk) => ({ unit: "Witch", atk, on: { used: "a.hp = 0" } });
    expect(fight(config, ["Post"], { waves: [[witch(3), witch(4)], ["Post"]] }).stat("n")[0]).toEqual([4]);
  });

  test("joins once for each stack, above what += changes, and sets its turns anew", () => {
    const config = {
      stats: { hp: 10, atk: 1, n: 0, might: { default: 3, stack: "multiply" } },
      start: "for (const i of times(4)) give(a, 'Up', 9 - i); a.n = turnsLeft(a, 'Up')",
      on: { turnStart: "a.might += 1" },
      units: [Post],
      statuses: [{ name: "Up", maxStacks: 3, atk: 5, might: 2 }],
    };
    expect(fight(config, ["Post"], ["Post"]).state.sides[0][0].stats).toMatchObject({ atk: 16, might: 32, n: 6 });
  });

  test("is not given to the fallen, for less than a turn, or by an empty name", () => {
    const config = cursing(
      {},
      { on: { enter: "give(a, 'Doom', 0.9); give(a, ''); for (const x of fallen) give(x, 'Doom')" } },
    );
    const { state } = fight(config, ["Post", { unit: "Post", hp: 0 }], ["Post"]);
    expect(state.sides[0].map(({ statuses }) => statuses)).toEqual([[], []]);
  });
});

describe("waves", () => {
  const config = {
    maxTurns: 5,
    skills: [{ name: "Hit", cooldown: 9 }],
    units: [
      { name: "U", skills: ["Hit"], on: { kill: "a.n = a.n * 10 + b.atk" } },
      ...[1, 2, 3].map((atk) => ({ name: `R${atk}`, hp: 1, atk })),
    ],
    metrics: { met: "sum(allies, x => x.n)" },
  };

  test("oneOf draws each wave evenly and apart", () => {
    const right = { waves: [{ oneOf: [["R1"], ["R2"], ["R3"]], count: 2 }] };
    const pairs = [11, 12, 13, 21, 22, 23, 31, 32, 33];
    const metrics = Object.fromEntries(pairs.map((pair) => [`met${pair}`, `allies.some(x => x.n == ${pair})`]));
    const result = tournament(party({ ...config, metrics }, ["U"], right, { rounds: 1800 }));
    for (const pair of pairs)
      expect(Math.abs(result.metrics[`met${pair}`].seats[0].estimate - 1 / 9)).toBeLessThan(0.025);
    expect(result.length).toMatchObject({ min: 2, max: 2 });
  });

  test("each starts cooldowns and turns anew, after a rest, and has its metrics", () => {
    const { state, outcome } = fight({ ...config, on: { rest: "a.hp += 1 + turn" } }, ["U"], {
      waves: [["R1"], ["R2"], ["R3", "R3"]],
    });
    expect(state.waves.map(({ isCleared, metrics }) => [isCleared, metrics.met[0], metrics.hpLeft[0]])).toEqual([
      [true, 1, 10],
      [true, 12, 11],
      [false, 123, 12],
    ]);
    expect([outcome.reason, outcome.metrics.wavesCleared, state.length]).toEqual(["timeout", 2, 7]);
  });

  test("a double defeat is a draw only in the last", () => {
    const winner = (waves) => fight({ ...config, on: { enter: "a.hp = 0" } }, ["U"], { waves }).outcome.winner;
    expect([winner([["R1"]]), winner([["R1"], ["R1"]])]).toEqual([null, 1]);
  });
});

describe("a person", () => {
  const config = {
    maxTurns: 2,
    skills: [Hit, { name: "Pair", count: 2 }, { name: "Nap", target: "self", effect: "a.hp += 1" }],
    units: [{ name: "U", skills: ["Hit", "Hit", "Pair", "Nap"] }, Post],
  };
  const play = (moves, more = {}) =>
    fight({ ...config, ...more }, { units: ["U"], bot: null }, ["Post", "Post"], { moves });
  const aimed = [1, 2].map((target) => ({ skill: "Hit", target }));

  test("chooses a skill and its target, or passes", () => {
    expect(play([]).legal).toEqual([
      ...aimed,
      { skill: "Pair" },
      { skill: "Pair", target: "random" },
      { skill: "Nap" },
      "pass",
    ]);
    expect(play([aimed[1], "pass"]).stat("hp")).toEqual([[10], [1000, 999]]);
    expect(attempt(() => play([{ skill: "Kick" }]))).toBe(
      '/moves/0: Illegal move. "U" is to move, and can use "Hit", "Pair" or "Nap".',
    );
    expect(attempt(() => play([{ skill: "Hit", target: 0 }]))).toContain('to be 1 for "Post 1" or 2 for "Post 2".');
  });

  test("under plan chooses the skill first, and its target when it is used", () => {
    const plan = { order: { plan: true } };
    expect(play([], plan).legal).toEqual([{ skill: "Hit" }, { skill: "Pair" }, { skill: "Nap" }, "pass"]);
    expect(play([{ skill: "Hit" }], plan).legal).toEqual(aimed);
    expect(play([{ skill: "Nap" }], plan).stat("hp")[0]).toEqual([11]);
  });
});

describe("a change to one skill", () => {
  const config = {
    maxTurns: 6,
    order: { actions: 2 },
    effect: "b.hp -= 1d100",
    skills: [
      { name: "First", priority: 1, cooldown: 1 },
      { name: "Second", cooldown: 1, effect: "b.n = b.n * 7 + 1d6" },
    ],
    units: [{ name: "U", hp: 1000, skills: ["First", "Second"] }],
  };

  test("leaves the other rolls alone, whether it is edited or banned", () => {
    const patched = (skills) => fight(config, ["U"], ["U"], { patch: { lists: { skills } } });
    const rolls = fight(config, ["U"], ["U"]).stat("n");
    expect(patched({ edit: { First: { effect: "b.hp -= 1d6 + 1d6" } } }).stat("n")).toEqual(rolls);
    expect(patched({ ban: ["First"] }).stat("n")).toEqual(rolls);
    expect(patched({ ban: ["First"] }).stat("hp")).toEqual([[1000], [1000]]);
  });

  test("can be made for one side alone", () => {
    const whole = fight(config, ["U"], ["U"]);
    const { outcome } = playedWith(whole, { without: { seat: 0, skill: 0 } });
    expect(outcome.scores).toEqual([whole.outcome.scores[0], 1000]);
  });
});

test("a banned unit is neither a member nor summoned, and a banned status is never given", () => {
  const config = {
    on: { enter: "if (a == b) summon('Imp'); give(a, 'Up')" },
    units: [{ name: "Imp" }, Post],
    statuses: [{ name: "Up", atk: 5 }],
  };
  const patch = { lists: { units: { ban: ["Imp"] }, statuses: { ban: ["Up"] } } };
  expect(fight(config, ["Imp", "Post"], ["Post"], { patch }).stat("atk")).toEqual([[1], [1]]);
});

test.each([
  ["Knight", /"Heroes" has nobody left/],
  ["Orc", /Wave 2 of "Camp" has nobody left/],
])("a ban of %s, which leaves a side with nobody, is refused", (unit, message) => {
  const request = {
    game: "party",
    rounds: 1,
    players: [{ name: "Heroes", units: [{ unit: "Knight", count: 2 }] }],
    opponents: [{ name: "Camp", waves: [["Imp", "Orc"], ["Orc"]] }],
    config: { stats: { hp: 9 }, units: [{ name: "Knight" }, { name: "Imp" }, { name: "Orc" }] },
  };
  const banning = (name) => tournament({ ...request, patch: { lists: { units: { ban: [name] } } } });
  expect(() => banning(unit)).toThrow(message);
  expect(banning("Imp").rounds).toBe(1);
});

test("damage, healing, falls and uses are counted by seat, with a status's work laid to its giver", () => {
  const config = {
    maxTurns: 3,
    pay: "a.hp -= 1",
    skills: [{ name: "Bite", effect: "b.hp -= 4; a.hp += 2; give(b, 'Venom')" }],
    statuses: [{ name: "Venom", on: { turnEnd: "a.hp -= 3" } }],
    units: [{ name: "Snake", skills: ["Bite"] }, { name: "Rat" }],
  };
  const played = fight(config, ["Snake"], ["Rat"]);
  const ledger = new Ledger(2, 1);
  playedWith(played, { ledger });
  const row = (at, { width }) => [...ledger.counts.subarray(at, at + width)];
  expect(row(ledger.unit(0, 0), UNIT)).toEqual([1, 1, 10_000, 2000, 4000, 0]);
  expect(row(ledger.unit(1, 1), UNIT)).toEqual([1, 1, 0, 10_000, 0, 1]);
  expect(row(ledger.skill(0, 0), SKILL)).toEqual([1, 2, 7000, 4000]);
});

test("the transcript is a battle log, with the working of each line indented beneath it", () => {
  const config = {
    maxTurns: 5,
    functions: "function strike(x, base) { x.hp -= base + 1d1 }",
    pay: "a.n -= 1",
    skills: [{ name: "Sting", effect: "strike(b, a.atk * 2); give(b, 'Venom')" }],
    statuses: [{ name: "Venom", turns: 1, on: { ownTurnStart: "a.hp -= 2" } }],
    units: [
      { name: "Wasp", skills: ["Sting"] },
      { name: "Rat", hp: 6 },
    ],
  };
  const { log, transcript } = fight(config, ["Wasp"], ["Rat"]);
  expect(log).toEqual([
    "Left: Wasp (10 hp).",
    "Right: Rat (6 hp).",
    "Turn 1.",
    "Wasp uses Sting on Rat. Rat takes 3 damage, leaving 3 hp. Rat gets Venom for 1 turn.",
    "Before Rat acts (Venom): Rat takes 2 damage, leaving 1 hp.",
    "Venom wears off Rat.",
    "Turn 2.",
    "Wasp uses Sting on Rat. Rat takes 3 damage, leaving 0 hp.",
    "Rat falls.",
    "Victory for Left after 2 turns, with 10 hp left.",
  ]);
  expect(transcript.slice(6, 11)).toEqual([
    "  a.n -= 1",
    "  strike('Rat', 1 * 2)",
    "    x.hp -= 2 + [1d1: 1] → 3",
    "  give('Rat', 'Venom')",
    "  Wasp: n 0 → -1.",
  ]);
});
