import fc from "fast-check";
import { expect, test } from "vitest";
import { battle, tournament } from "../../src/index.ts";
import { attempt } from "./support.ts";

const numRuns = Number(process.env.DUEL_RUNS ?? 150) * 2;

const WORDS = [
  ..."a.hp b.hp a.kind a.die a b item x t turn time Math constructor __proto__ toString this null undefined".split(" "),
  ..."min roll dice rand chance pow sqrt if else while let new => ... `x` /x/ 1n ?. ?? ++ // /* */".split(" "),
  ..."0 1 -1 0.5 1e308 1e-320 2d6 0d0 999d9 d6 'x' ' \\ ( ( ) ) [ ] { } , ; . ? : = -= == + - * / % ** ! < && 🎲".split(
    " ",
  ),
  "\n",
];
const value = fc.constantFrom(
  "a.hp",
  "1e308",
  "1e-320",
  "0",
  "-1",
  "turn",
  "999d9",
  "t[a.kind]",
  "roll(a.die)",
  "1e100",
);
const operator = fc.constantFrom("+", "-", "*", "/", "%", "**");
const sum = fc.tuple(value, operator, value, operator, value).map((parts) => parts.join(" "));
const formula = fc.oneof(
  fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }).map((words) => words.join(" ")),
  sum,
  fc.tuple(fc.constantFrom("dice", "rand", "uniform", "pow"), sum, value).map(([name, x, y]) => `${name}(${x}, ${y})`),
  fc
    .tuple(fc.constantFrom("-", "!", "(", "1+", "a=>", "x=", "1?1:", "if(1)", "{", "min("), fc.nat(2400))
    .map(([part, times]) => `${part.repeat(times)}1`),
);

const places = fc.constantFrom<(text: string) => object>(
  (damage) => ({ damage }),
  (text) => ({ start: `a.hp *= ${text}` }),
  (turnEnd) => ({ turnEnd }),
  (canUse) => ({ canUse }),
  (wait) => ({ order: { wait } }),
  (strikes) => ({ order: { strikes, priority: strikes } }),
);

test("any text in any formula is played to a result that survives JSON, or refused", { tags: "slow" }, () => {
  let played = 0;
  const property = fc.property(formula, places, (text, place) => {
    const stats = { hp: 9, kind: "x", die: { type: "dice", default: "1d4" } };
    const items = [{ name: "Hat", slot: "head" }];
    const config = { stats, tables: { t: { rows: { x: 2 } } }, items, damage: 1, maxTurns: 3, ...place(text) };
    const results = [battle, tournament].map((play) =>
      attempt(() => play({ game: "duel", seed: 1, config, ...(play === tournament && { rounds: 2 }) } as never)),
    );
    for (const result of results) {
      if (typeof result === "string") expect(result).toMatch(/^\/config\/[\w/]+: At /);
      else {
        played++;
        JSON.stringify(result, (_, part) =>
          typeof part === "number" && !Number.isFinite(part) ? expect.fail("Not finite") : part,
        );
      }
    }
  });
  fc.assert(property, { numRuns });
  expect(played).toBeGreaterThan(numRuns / 5);
});

test("any JSON in any field of the config is played or refused", { tags: "slow" }, () => {
  const fields = fc.constantFrom(
    "stats",
    "options",
    "tables",
    "start",
    "order",
    "strike",
    "damage",
    "items",
    "slots",
    "canUse",
  );
  const keys = fc.constantFrom(
    "hp",
    "x",
    "rows",
    "default",
    "type",
    "choices",
    "min",
    "stack",
    "wait",
    "capacity",
    "__proto__",
    "valueOf",
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 2.5, -1, true, "", "dice", "text", "1d6"),
      fc.dictionary(keys, tie("json"), { maxKeys: 3 }),
      fc.array(tie("json"), { maxLength: 2 }),
    ),
  }));
  const property = fc.property(fields, json, (field, given) => {
    const config = JSON.parse(JSON.stringify({ stats: { hp: 5 }, damage: 1, maxTurns: 5, [field]: given }));
    const result = attempt(() => tournament({ game: "duel", seed: 1, rounds: 2, config }));
    expect(typeof result === "string" ? result.startsWith("/config") : result.battles === 4).toBe(true);
  });
  fc.assert(property, { numRuns });
});
