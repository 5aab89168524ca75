/** Makes parties by lot, with every feature of the rules and of the formulas. A few of their fights break a rule. */
import { openStream, seedKey } from "../../src/domain/core/random.ts";
import { EVENTS, TARGETS, TICKS } from "../../src/domain/games/party/model/config.ts";

const UNITS = ["Ant", "Bee", "Cat", "Dog"];
const SKILLS = ["Jab", "Kick", "Hex", "Mend", "Call"];
const STATUSES = ["Burn", "Ward", "Haste", "Mark"];
const ITEMS = ["Axe", "Bow", "Cap", "Dirk", "Ring"];
const DICE = ["1d6", "2d4+1", "2-5", 3, "1d8+1d4-1d3", "4d6kh3", "3d4kl1", "2d3!"];

interface Scope {
  readonly fighters: readonly string[];
  readonly numbers: readonly string[];
  readonly locals?: readonly string[];
  readonly lists?: readonly string[];
  readonly rolls?: boolean;
  readonly skill?: boolean;
  readonly changes?: boolean;
  /** The functions that it may call. */
  readonly calls?: boolean;
  readonly loops?: number;
}

export function generatedParty(seed: number, bots: readonly string[] = ["scripted", "random"]) {
  const lots = openStream({ key: seedKey("parties"), round: seed }, 0);
  const pick = <Each>(...options: Each[]) => lots.pick(options);
  const oneIn = (times: number) => lots.below(times) === 0;
  const any = (...makers) => lots.pick(makers.filter(Boolean))();
  const some = (least: number, most: number, make) =>
    Array.from({ length: least + lots.below(most - least + 1) }, make);
  const maybe = (makers: object, times = 2) =>
    Object.fromEntries(Object.entries(makers).flatMap(([name, make]) => (oneIn(times) ? [[name, make()]] : [])));
  let names = 0;

  const fighter = (scope: Scope, depth: number) =>
    depth > 0 && oneIn(10)
      ? `(${value(scope, depth - 1)} ? ${pick(...scope.fighters)} : ${pick(...scope.fighters)})`
      : pick(...scope.fighters);

  const status = (scope: Scope) =>
    any(
      () => `'${pick(...STATUSES)}'`,
      () => `'${pick(...STATUSES)}'`,
      scope.skill && (() => "skill.status"),
      scope.fighters.length > 0 && oneIn(3) && (() => `${pick(...scope.fighters)}.curse`),
      oneIn(3) && (() => `(turn % 2 ? '${pick(...STATUSES)}' : '')`),
    );

  function within(scope: Scope, field: "fighters" | "numbers") {
    const name = `v${names++}`;
    return [name, { ...scope, [field]: [...scope[field], name, name], loops: (scope.loops ?? 0) + 1 }] as const;
  }

  function arrow(scope: Scope, depth: number) {
    const [name, inner] = within(scope, "fighters");
    return `${name} => ${value({ ...inner, calls: false }, depth)}`;
  }

  const canLoop = (scope: Scope) => scope.lists && (scope.loops ?? 0) < 2;

  const list = (scope: Scope, depth: number) =>
    any(
      () => pick(...(scope.lists ?? [])),
      depth > 0 && canLoop(scope) && (() => `${list(scope, depth - 1)}.filter(${arrow(scope, depth - 1)})`),
      depth > 0 &&
        scope.rolls &&
        canLoop(scope) &&
        (() => `top(${pick(1, 2, value(scope, 0))}, ${list(scope, depth - 1)}${pick("", `, ${arrow(scope, 0)}`)})`),
    );

  function value(scope: Scope, depth: number): string {
    const [x, who] = [() => value(scope, depth - 1), () => fighter(scope, depth)];
    const has = scope.fighters.length > 0;
    if (depth <= 0 || oneIn(6)) {
      return any(
        () => String(pick(0, 1, 1, 2, 3, 0.5, 7)),
        () => pick("turn", "time", "wave", "knob", ...scope.numbers, ...(scope.locals ?? [])),
        scope.locals && (() => pick(...(scope.locals ?? []))),
        has && (() => `${who()}.${pick("hp", "hp", "atk", "might", "mp", "armor", "flag", "rage", "seat", "place")}`),
        has && (() => `${who()}.${pick("hp", "atk", "might", "power")}`),
        scope.skill && (() => pick("skill.power", "skill.cost", `${who()}[skill.stat]`)),
      );
    }
    return any(
      () => `(${x()} ${pick("+", "-", "*")} ${x()})`,
      () => `(${x()} ${pick("<", "<=", ">", ">=", "==", "!=")} ${x()})`,
      () => `(${x()} ${pick("&&", "||")} ${x()})`,
      () => `(${x()} ? ${x()} : ${x()})`,
      () => `(${x()} ${pick("/", "%")} ${oneIn(16) ? x() : `(1 + abs(${x()}))`})`,
      () => `${pick("floor", "ceil", "round", "abs", "-", "!", "min")}(${x()})`,
      () =>
        any(
          () => `${pick("min", "max", "clamp")}(${x()}, ${x()}, ${x()})`,
          () => `max(${x()}, ${x()})`,
        ),
      () => pick(`sqrt(abs(${x()}))`, `pow(1 + abs(${x()}) % 5, ${pick(2, 0.5, 1.5, -1)})`, `curve[${x()}]`),
      has && (() => `${pick("stacks", "turnsLeft")}(${who()}, ${status(scope)}) % 9`),
      has &&
        (() =>
          any(
            () => `(${who()} == ${who()})`,
            () => `(${who()}.name != '${pick(...UNITS)}')`,
            () => `chart[${who()}.kind][${scope.skill ? "skill.kind" : pick("'fire'", `${who()}.kind`)}]`,
          )),
      scope.rolls &&
        (() =>
          any(
            () => `chance(${pick(0.3, 0.8, x())})`,
            () =>
              pick("1d6", "2d3", "3d6kh2", `rand(1, ${pick(4, 5e6)}) % 7`, `uniform(0, ${x()})`, `dice(${x()} % 4, 4)`),
            has && (() => `roll(${scope.skill && oneIn(2) ? "skill" : who()}.dice)`),
          )),
      canLoop(scope) &&
        (() =>
          any(
            () => `${list(scope, depth - 1)}.length`,
            () => `${list(scope, depth - 1)}.${pick("some", "every")}(${arrow(scope, depth - 1)})`,
            () => `sum(${list(scope, depth - 1)}, ${arrow(scope, depth - 1)})`,
          )),
      scope.calls && (() => `weigh(${who()}, ${x()}, ${list(scope, 0)})`),
      scope.calls && scope.changes && (() => `strike(${who()}, ${x()})`),
    );
  }

  const bounded = (scope: Scope) => `${value(scope, 2)} % 9`;

  function step(scope: Scope, depth: number, returns = "return"): string {
    const who = () => fighter(scope, 1);
    const block = (inner = scope) => `{ ${some(1, 2, () => step(inner, depth - 1, returns)).join(" ")} }`;
    const loop = (field: "fighters" | "numbers", over: string) => {
      const [name, inner] = within(scope, field);
      return `for (const ${name} of ${over}) ${block(inner)}`;
    };
    return any(
      () => `${pick(...(scope.locals ?? []))} ${pick("=", "=", "+=", "*=")} ${pick(2, bounded(scope))};`,
      scope.changes && (() => `${who()}.hp ${pick("-=", "-=", "-=", "+=", "=", "*=")} ${bounded(scope)};`),
      scope.changes &&
        (() =>
          any(
            () => `${who()}.${pick("atk", "armor", "might", "mp", "rage")} ${pick("+=", "-=")} ${bounded(scope)};`,
            () => `${who()}.${pick("mp", "rage")} ${pick("=", "/=")} 1 + abs(${bounded(scope)});`,
            scope.skill && (() => `${who()}[skill.stat] -= ${bounded(scope)};`),
          )),
      scope.changes &&
        (() =>
          any(
            () => `give(${who()}, ${status(scope)});`,
            () => `give(${who()}, ${status(scope)}, ${bounded(scope)});`,
            () => `clear(${who()}, ${status(scope)});`,
            scope.lists &&
              (() => `summon(${pick(`'${pick(...UNITS)}'`, "a.name", scope.skill ? "skill.unit" : "''")});`),
          )),
      scope.changes && scope.calls && (() => `strike(${who()}, ${value(scope, 1)});`),
      depth > 0 && (() => `if (${value(scope, 2)}) ${block()}${oneIn(2) ? ` else ${block()}` : ""}`),
      depth > 0 &&
        oneIn(2) &&
        (() => `if (${value(scope, 1)}) ${returns === "return" ? returns : `return ${bounded(scope)}`};`),
      depth > 0 &&
        canLoop(scope) &&
        (() =>
          any(
            () => loop("fighters", list(scope, 1)),
            () => loop("numbers", `times(${value(scope, 0)} % 4)`),
          )),
    );
  }

  /** The first local is read before it is sure to have been assigned. */
  function steps(scope: Scope, returns = "return") {
    const inner = { ...scope, locals: ["p", "q", ...(scope.locals ?? [])] };
    const body = some(1, 4, () => step(inner, 2, returns)).join(" ");
    return `if (turn > 1) p = 2; q = 1; ${body} ${scope.changes ? "a.rage = (a.rage + p + q) % 9;" : ""}`;
  }

  const lists = ["allies", "enemies", "enemies", "fallen"];
  const plain: Scope = { fighters: ["a"], numbers: [], lists, calls: true };
  const ofSkill: Scope = { ...plain, skill: true };
  const aimed: Scope = { ...ofSkill, fighters: ["a", "b", "b"] };
  const script = () =>
    any(
      () => pick(0, 1, 2, 3),
      () => value({ ...ofSkill, rolls: true }, 2),
    );
  const condition = (scope: Scope) => `${value(scope, 2)} || turn % 2`;

  function handlers(isStatus = false) {
    const events = some(1, 2, () => lots.pick(EVENTS.filter((event) => isStatus || event !== "expire")));
    const fighters = ["a", "b", ...(isStatus ? ["giver"] : [])];
    const scope = { ...plain, fighters, numbers: ["amount", "depth"], rolls: true, changes: true };
    return Object.fromEntries(
      events.map((event) => [
        event,
        `if (depth < ${pick(1, 2, 2)}) { ${steps({ ...scope, skill: event === "used" })} }`,
      ]),
    );
  }

  const entries = (least: number) =>
    some(least, 3, () =>
      oneIn(3)
        ? { skill: pick(...SKILLS), ...maybe({ when: () => condition(ofSkill), priority: script, weight: script }) }
        : pick(...SKILLS),
    );

  const carried = {
    atk: () => pick(-1, 2),
    armor: () => 1,
    might: () => pick(0.5, 1.5),
    flag: () => true,
    kind: () => pick("fire", "ice", "mud"),
    dice: () => pick(...DICE),
    curse: () => pick(...STATUSES),
  };
  const member = () =>
    oneIn(2)
      ? pick(...UNITS)
      : {
          unit: pick(...UNITS),
          ...maybe({ count: () => pick(2, 3), hp: () => 9, on: handlers, skills: () => entries(1) }, 3),
        };
  const members = () => some(1, 3, member);
  const team = (name: string, units: object = { units: members() }) => ({
    name,
    bot: pick(...bots),
    playouts: pick(1, 20),
    ...units,
    ...maybe({ atk: () => 5 }, 4),
  });
  const waves = () => some(1, 3, () => (oneIn(2) ? members() : { oneOf: [members(), members()], count: pick(1, 2) }));
  const ordered = { ...plain, rolls: true };
  const order = any(
    () => ({ priority: value(ordered, 2) }),
    () => ({ priority: value({ ...ordered, skill: true }, 2), plan: true }),
    () => ({ wait: `1 + abs(${bounded(ordered)})` }),
    () => ({}),
  );
  const inFunction = { fighters: ["a", "x"], numbers: ["n"], lists, loops: 1 };
  const isGauntlet = !oneIn(3);

  return {
    game: "party",
    seed,
    players: [team("Left"), team("Middle")],
    ...(isGauntlet && { opponents: [team("Right"), team("Horde", { waves: waves() })] }),
    config: {
      stats: {
        hp: { type: "dice", default: 20 },
        ...{ atk: 3, armor: 0, mp: 4, flag: false, kind: "fire", curse: "", unread: 1 },
        might: { default: 1, stack: "multiply" },
        dice: { type: "dice", default: "1d4" },
      },
      skillStats: {
        power: 1,
        cost: 0,
        status: "",
        unit: "",
        stat: "atk",
        kind: "ice",
        dice: { type: "dice", default: 2 },
      },
      options: { knob: 2 },
      tables: {
        curve: { default: 1, rows: { 0: 3, 1: 5, 2.5: 2, 7: 4 } },
        chart: { ...(!oneIn(8) && { default: 1 }), rows: { fire: { ice: 2, fire: 0.5 }, ice: { fire: 3 } } },
      },
      derived: { power: `a.atk * a.might + knob + ${pick("a.place", "stacks(a, 'Ward')", "a.armor")}` },
      functions: [
        `function weigh(x, n, group) { ${steps({ ...inFunction, lists: ["group"] }, "value")} return (p + q + n) % 9 }`,
        `function strike(x, n) { x.hp -= abs(n % 5); ${steps({ ...inFunction, locals: ["n"], rolls: true, changes: true }, "value")} }`,
      ],
      start: `a.rage = 0; ${oneIn(2) ? steps({ fighters: ["a"], numbers: [], rolls: true, changes: true }) : ""}`,
      order: { ...order, ...maybe({ ties: () => "seat", actions: () => `1 + ${value(ordered, 1)} % 2` }, 3) },
      effect: `b.hp -= a.power + roll(skill.dice); ${steps({ ...aimed, rolls: true, changes: true })}`,
      ...maybe({
        can: () => "a.mp >= skill.cost",
        pay: () => `a.mp -= skill.cost; ${oneIn(3) ? steps({ ...ofSkill, rolls: true, changes: true }) : ""}`,
        on: handlers,
        leeway: () => 3,
        equip: () => "random",
        metrics: () => ({
          odd: value({ fighters: [], numbers: [], lists }, 2),
          rage: "sum(allies, x => x.rage + x.mp + x.atk)",
        }),
      }),
      maxTurns: pick(3, 6, 10),
      maxUnits: pick(3, 8, 16),
      slots: { hand: { capacity: 2 } },
      canUse: pick(true, "a.atk > 3 || item.atk < 2"),
      units: UNITS.map((name) => ({
        ...{ name, skills: entries(1), hp: pick(6, 20, 45.5, "4d8+2", "3d6dl1-1d8") },
        ...maybe({ ...carried, on: handlers, gear: () => [pick(...ITEMS)] }, 3),
      })),
      skills: SKILLS.map((name, index) => ({
        ...{
          name,
          target: index < 2 ? "enemy" : lots.pick(TARGETS),
          power: pick(1, 2.5),
          stat: pick("atk", "mp", "hp"),
        },
        ...maybe({
          effect: () => steps({ ...aimed, rolls: true, changes: true }),
          prefer: () => value({ ...aimed, rolls: true }, 2),
          status: () => pick(...STATUSES),
          unit: () => pick(...UNITS),
          ...{ kind: carried.kind, dice: carried.dice, priority: script },
        }),
        ...maybe(
          {
            ...{
              count: () => pick(2, 3),
              cooldown: () => pick(1, 2),
              uses: () => pick(0, 1, 3),
              cost: () => 2,
              weight: script,
            },
            where: () => condition(aimed),
            when: () => condition(ofSkill),
          },
          4,
        ),
      })).map((skill) =>
        ["enemies", "allies", "self"].includes(skill.target) ? { ...skill, count: 1, prefer: 0 } : skill,
      ),
      statuses: STATUSES.map((name) => ({
        ...{ name, ticks: lots.pick(TICKS), maxStacks: pick(1, 3), lasts: oneIn(2) },
        ...(!oneIn(4) && { turns: pick(1, 2, "1d3", "1d2+1d2") }),
        ...maybe(carried, 3),
        ...maybe({ on: () => handlers(true) }),
      })),
      items: ITEMS.map((name, index) => ({
        ...{ name, slot: index % 2 ? "head" : "hand", places: index === 0 ? 2 : 1 },
        ...maybe({ onlyOne: () => "blade" }, 2),
        ...maybe({ ...carried, hp: () => 5, on: handlers, skills: () => entries(1) }, 4),
      })),
    },
  };
}
