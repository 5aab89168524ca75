/** Generated duels: formulas, orders and gear. Many break a rule in some round, which is part of what is tested. */
import fc from "fast-check";

const oneOf = fc.constantFrom;
const NUMBERS = ["hp", "atk", "def", "speed", "crit", "fury", "tier", "flies"];
const ELEMENTS = ["fire", "water", "", "ice"];

const stat = (names: string[]) => fc.tuple(oneOf("a", "b"), oneOf(...names)).map((parts) => parts.join("."));
const filled = (template: string, ...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(...parts).map((values) => template.replace(/#/g, () => values.shift()));

/** `locals` are the further names that the formula can read. */
function expression(locals: string[] = []) {
  const text = fc.oneof(stat(["element"]), oneOf("'fire'", "'water'", "'mud'"));
  const leaf = fc.oneof(
    { weight: 4, arbitrary: stat([...NUMBERS, "poison", "maxHp"]) },
    {
      weight: 3,
      arbitrary: oneOf(
        "0",
        "1",
        "2",
        "3",
        "0.5",
        "7.25",
        "10",
        "100",
        "true",
        "bonus",
        "turn",
        "strike",
        "time",
        ...locals,
      ),
    },
    {
      weight: 2,
      arbitrary: oneOf(
        "1d6",
        "3d4kh2",
        "(2d3!)",
        "2d4",
        "7d3",
        "chance(0.5)",
        "chance(a.crit)",
        "rand(-2, 5)",
        "uniform(0.5, 2)",
        "roll(a.weapon)",
        "roll(b.weapon)",
      ),
    },
    filled("chart[#][#]", text, text),
    filled("(# == #)", text, text),
    filled("wings[#]", stat(["flies", "def"])),
  );
  return fc.letrec<{ value: string }>((tie) => {
    const value = tie("value");
    return {
      value: fc.oneof(
        { maxDepth: 4, depthSize: "large" },
        { weight: 6, arbitrary: leaf },
        {
          weight: 8,
          arbitrary: filled(
            "(# # #)",
            value,
            oneOf("+", "-", "*", "+", "-", "<", "<=", ">", ">=", "==", "!==", "&&", "||"),
            value,
          ),
        },
        { weight: 2, arbitrary: filled("(# # (1 + abs(#)))", value, oneOf("/", "%"), value) },
        {
          weight: 3,
          arbitrary: filled("#(#)", oneOf("floor", "ceil", "round", "Math.abs", "-", "!", "chance"), value),
        },
        { weight: 3, arbitrary: filled("#(#, #)", oneOf("min", "max", "uniform"), value, value) },
        { weight: 3, arbitrary: filled("(# ? # : #)", value, value, value) },
        filled("clamp(#, #, #)", value, value, value),
        filled("pow(abs(#), #)", value, oneOf("0", "2", "3", "0.5", "1.5", "1 / 3", "a.crit", "b.tier")),
        filled("growth[round(#)]", value),
        filled("rand(0, floor(abs(#)))", value),
        filled("dice(min(#, 12), 1 + ceil(abs(#)))", value, value),
        // These can break a rule.
        fc.oneof(
          filled("(# # #)", value, oneOf("/", "%"), value),
          filled("#(#, #)", oneOf("rand", "pow", "dice"), value, value),
          filled("sqrt(#)", value),
          filled("(# * 1e150)", value),
          filled("partial[#]", text),
        ),
      ),
    };
  }).value;
}

const steps = (() => {
  const value = expression(["x", "y"]);
  const target = fc.oneof(oneOf("x", "y"), stat(["hp", "hp", "atk", "speed", "poison"]));
  const assignment = filled("# # #", target, oneOf("=", "+=", "-=", "-=", "*="), value);
  const { step } = fc.letrec<{ step: string }>((tie) => ({
    step: fc.oneof(
      { maxDepth: 2 },
      { weight: 3, arbitrary: assignment },
      filled("if (#) { #; # }", value, tie("step"), tie("step")),
      filled("if (#) { # } else { # }", value, tie("step"), tie("step")),
    ),
  }));
  return fc.array(step, { maxLength: 3 }).map((lines) => ["x += 0; y += 0;", ...lines.map((line) => `${line};`)]);
})();

const metric = expression().filter((text) => !/\dd\d|chance|rand|uniform|roll|dice/.test(text));

const ties = oneOf("random", "seat", "together");
const order = fc.oneof(
  fc.record({ priority: fc.oneof(oneOf("a.speed", "0"), expression()), ties }),
  fc.record({
    strikes: fc.oneof(oneOf("2", "a.tier", "a.flies", "1d3", "a.poison > 0 ? 0 : 1", "a.hp / 15"), expression()),
    priority: fc.oneof(
      oneOf("a.speed", "0", "-strike", "a.speed - 3 * strike", "a.speed - strike / a.tier", "1d3", "a.tier * strike"),
      expression(),
    ),
    ties,
  }),
  fc.record({ wait: fc.oneof(oneOf("1", "a.tier", "1d3"), filled("1 + abs(#)", expression()), expression()), ties }),
);

const statsOf = (scale: number) => ({
  hp: fc.integer({ min: scale, max: 10 * scale }),
  atk: fc.integer({ min: -1, max: 9 }),
  def: fc.integer({ min: 0, max: 3 }),
  speed: oneOf(1, 2, 2.5),
  crit: oneOf(0, 0.1, 0.35, 1),
  fury: oneOf(0.8, 1, 1.5),
  tier: fc.integer({ min: 1, max: 3 }),
  flies: fc.boolean(),
  element: oneOf(...ELEMENTS),
  weapon: oneOf(3, "1d4", "2d6+1", "3-8", "9d2-4", "1d4+2d3kl1", "9-d%+2d2!"),
});

const item = fc.record(
  { slot: oneOf("hand", "ring", "head"), places: oneOf(1, 1, 2), ...statsOf(1) },
  { requiredKeys: ["slot"] },
);

export const duels = fc
  .record({
    players: fc.array(fc.record({ ...statsOf(5), own: fc.nat(12) }, { requiredKeys: [] }), {
      minLength: 1,
      maxLength: 3,
    }),
    items: fc.array(item, { maxLength: 10, size: "max" }),
    capacity: fc.integer({ min: 2, max: 4 }),
    equip: oneOf("random", "random", "fixed"),
    canUse: oneOf(true, true, "item.tier <= a.tier", "item.element != a.element"),
    start: fc.oneof(fc.constant([]), steps),
    order,
    strike: steps,
    blow: oneOf("b.hp -= a.atk + 1d6", "if (chance(0.7)) b.hp -= roll(a.weapon) * a.fury", "b.hp -= 4; a.hp -= 1d2"),
    turnEnd: fc.oneof(fc.constant([]), fc.constant(["a.hp -= a.poison"]), steps),
    metrics: fc.dictionary(oneOf("x", "y", "z"), metric, { noNullPrototype: true }),
    maxTurns: oneOf(1, 3, 12),
  })
  .map(({ players, items, capacity, start, strike, blow, ...config }) => ({
    game: "duel",
    players: players.map(({ own, ...stats }) => ({ ...stats, ...(own < items.length && { gear: [`I${own}`] }) })),
    config: {
      stats: {
        ...{ hp: 30, atk: 3, def: 1, speed: 1, crit: 0.2, flies: false, element: "fire" },
        fury: { default: 1, stack: "multiply" },
        tier: { default: 1, stack: "replace" },
        weapon: { type: "dice", default: "1d6" },
      },
      options: { bonus: 1.5 },
      tables: {
        chart: { default: 1, rows: { fire: { ice: 2, water: 0.5 }, water: { fire: 2 } } },
        growth: { default: -1, rows: { 0: 4, 1: 1.25, 2: 3, "-1": 9, 10: 0, ten: 5 } },
        wings: { rows: { true: 2, false: 0.5 } },
        partial: { rows: { fire: 2, water: 3 } },
      },
      items: items.map((each, index) => ({
        ...each,
        name: `I${index}`,
        ...(each.slot === "head" && { places: 1 }),
        ...(index % 3 > 0 && { onlyOne: ["blade", "guard"][index % 2] }),
      })),
      slots: { hand: { capacity: 2 }, ring: { capacity } },
      start: ["a.maxHp = a.hp; a.poison = 0;", ...start],
      strike: [...strike, blow],
      ...config,
    },
  }));
