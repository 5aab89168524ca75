/** A config, read once into what a fight needs. Rows refer to each other by their indexes in its lists. */
import { cached, remembered } from "../../../core/cache.ts";
import { type Dice, diceOf } from "../../../core/dice.ts";
import { pointerTo } from "../../../core/errors.ts";
import { ITEMS, matchingRows, type Named, rowsInPlay, rowsOf } from "../../../core/lists.ts";
import { spend } from "../../../core/work.ts";
import { Checker, siteOf } from "../../../formulas/check.ts";
import { canUseScope, GearRules } from "../../../formulas/gear.ts";
import { Mistake, problemOf } from "../../../formulas/mistake.ts";
import type { Formula, Expression as PlainExpression, Written } from "../../../formulas/tree.ts";
import { givenStat, type Stats, type Vocabulary } from "../../../formulas/vocabulary.ts";
import { derivedSetting } from "../language/check.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import { RESERVED } from "../language/names.ts";
import type { Column } from "../language/tree.ts";
import { type EventName, type PartyConfig, SKILLS, type SkillRow, STATUSES, type StatusRow, UNITS } from "./config.ts";
import { type Code, type Handlers, type Kit, keyOf, Reader, SETTINGS, type Steps, type Value } from "./reader.ts";

/** The turns of a status that lasts until it is cleared. */
export const ENDLESS = 1e9;

/** In a map of names: a row that is banned, or the empty name. */
export const NO_ROW = -1;

/** What checking a character of the formulas costs, a row, the several formulas of a skill, a stat of a row, and a stat's schemas. */
const READING_WORK = { character: 2, row: 100, skill: 600, stat: 2, declaration: 600 } as const;

export interface Skill extends Pick<SkillRow, "name" | "target" | "count" | "cooldown"> {
  readonly index: number;
  /** Its id, or else its name. */
  readonly key: string;
  /** Infinite where it has no limit. */
  readonly uses: number;
  /** What formulas read after `skill.`. */
  readonly fields: Stats;
  /** `can`, `pay` and perhaps `effect` are the config's, with this skill's salt. */
  readonly can: Value;
  readonly when: Value;
  readonly where: Value;
  readonly pay: Steps;
  readonly effect: Steps;
  readonly priority: Value;
  readonly weight: Value;
  readonly prefer: Value;
}

interface Status extends Pick<StatusRow, "name" | "ticks" | "maxStacks" | "lasts"> {
  readonly turns: Dice;
  /** By column: what each stack gives, or `undefined`. */
  readonly gives: readonly (number | string | undefined)[];
  readonly on: Handlers;
}

export interface Model extends Vocabulary {
  readonly config: PartyConfig;
  /** The stats in the order of their declaration, and then the variables. */
  readonly columns: readonly Column[];
  /** The column of the hit points. */
  readonly hp: number;
  readonly start: Steps;
  /** It has `wait` or `priority`, and the other is `null`. */
  readonly order: {
    readonly priority: Value | null;
    readonly wait: Value | null;
    readonly actions: Value;
    readonly isBySeat: boolean;
    readonly isPlanned: boolean;
  };
  readonly on: Handlers;
  /** These four are by row, banned rows too. */
  readonly units: readonly Kit[];
  readonly items: readonly Kit[];
  readonly skills: readonly Skill[];
  readonly statuses: readonly Status[];
  /** What `skill` is in the order's priority, for a fighter that has planned none. */
  readonly noSkill: Stats;
  /** By each id or name that means one row: its index, or `NO_ROW`. */
  readonly unitNamed: ReadonlyMap<string, number>;
  readonly statusNamed: ReadonlyMap<string, number>;
  readonly metrics: ReadonlyMap<string, Value>;
  /** Those that some handler of the config or of its rows is for. */
  readonly events: ReadonlySet<EventName>;
  readonly gear: GearRules;
  readonly canUse: Formula<PlainExpression>;
  /** For the formulas that teams bring. */
  readonly reader: Reader;
}

function indexesByName(config: PartyConfig, list: string): Map<string, number> {
  const [rows, inPlay] = [rowsOf({ config }, list), new Set(rowsInPlay(config, list))];
  const keys = rows.flatMap(({ id, name }) => (id === undefined ? name : [id, name]));
  const found = keys.map((key) => [key, matchingRows(rows, key)] as const).filter(([, { length }]) => length === 1);
  return new Map([...found.map(([key, [row]]) => [key, inPlay.has(row) ? row : NO_ROW] as const), ["", NO_ROW]]);
}

function skillsOf(config: PartyConfig, reader: Reader): Skill[] {
  const can = reader.value("/config/can", config.can ?? true, SETTINGS.when);
  const pay = reader.steps("/config/pay", config.pay ?? "", SETTINGS.pay);
  const effect = reader.steps("/config/effect", config.effect ?? "", SETTINGS.effect);
  // Most skills leave most of their formulas out, so each default is read once.
  const blanks = new Map<string, Value>();
  return config.skills.map((row, index) => {
    const { name, target, count, cooldown, uses = Number.POSITIVE_INFINITY } = row;
    const at = pointerTo("config", SKILLS, index);
    function own<Body>(field: string, code: Code<Body>): Code<Body> {
      reader.meet(code, [index]);
      return { ...code, salt: siteOf(`skill ${keyOf(row)} ${field}`) };
    }
    function value(field: string, blank: Written, setting: keyof typeof SETTINGS): Value {
      const read = (written: Written): Value => reader.value(`${at}/${field}`, written, SETTINGS[setting]);
      const given = row[field] as Written | undefined;
      return own(field, given == null ? remembered(blanks, field, () => read(blank)) : read(given));
    }
    if (row.effect === undefined && config.effect == null) {
      reader.report({
        pointer: at,
        detail: 'Expected an "effect", in this skill or in the config, such as "b.hp -= a.atk".',
      });
    }
    return {
      ...{ index, key: keyOf(row), name, target, count, cooldown, uses },
      fields: reader.names.skills[index],
      can: own("can", can),
      when: value("when", true, "when"),
      where: value("where", true, "where"),
      pay: own("pay", pay),
      effect: own(
        "effect",
        row.effect === undefined ? effect : reader.steps(`${at}/effect`, row.effect, SETTINGS.effect),
      ),
      priority: value("priority", 0, "script"),
      weight: value("weight", 1, "script"),
      prefer: value("prefer", 0, "prefer"),
    };
  });
}

function orderOf(
  { priority = 0, wait, actions = 1, ties, plan = false }: PartyConfig["order"],
  reader: Reader,
): Model["order"] {
  const value = (field: string, written: Written, setting: keyof typeof SETTINGS = "order"): Value => {
    const code = reader.value(`/config/order/${field}`, written, SETTINGS[setting]);
    reader.meet(code);
    return code;
  };
  return {
    priority: wait === undefined ? value("priority", priority, plan ? "script" : "order") : null,
    wait: wait === undefined ? null : value("wait", wait),
    actions: value("actions", actions),
    isBySeat: ties === "seat",
    isPlanned: plan,
  };
}

function canUseOf(written: Written, reader: Reader): Model["canUse"] {
  const source = { pointer: "/config/canUse", written };
  const { vocabulary } = reader;
  try {
    const formula = new Checker(source, { ...vocabulary, reserved: RESERVED, ...canUseScope(vocabulary) }).asValue();
    for (const option of formula.options) reader.options.add(option);
    return formula;
  } catch (mistake) {
    if (!(mistake instanceof Mistake)) throw mistake;
    reader.report(problemOf(source, mistake));
    return canUseOf(true, reader);
  }
}

/** What reading a config costs. */
export function readingWork(config: PartyConfig): number {
  const rows = config.units.length + config.skills.length + config.statuses.length + config.items.length;
  const { character, row, skill, stat, declaration } = READING_WORK;
  const perStat = declaration + stat * rows;
  const ofRows = row * rows + skill * config.skills.length;
  return character * JSON.stringify(config).length + ofRows + perStat * Object.keys(config.stats).length;
}

function read(config: PartyConfig): Model {
  spend(readingWork(config));
  const reader = new Reader(config);
  const { vocabulary, names } = reader;
  const columns = [...names.columns.values()];
  const variables = columns.length - vocabulary.stats.size;
  if (variables > PARTY_LIMITS.variables) {
    reader.report({
      pointer: "/config/start",
      detail: `Expected at most ${PARTY_LIMITS.variables} variables, but got ${variables}.`,
    });
  }
  for (const { pointer, written } of names.derived.values()) reader.value(pointer, written, derivedSetting(true));

  const kitsOf = (list: string, noun: string): Kit[] =>
    rowsOf({ config }, list).map((row: Named, index) =>
      reader.kit(pointerTo("config", list, index), row as object, `${noun} ${keyOf(row)}`),
    );
  const statusOf = (row: StatusRow, index: number): Status => ({
    ...{ name: row.name, ticks: row.ticks, maxStacks: row.maxStacks, lasts: row.lasts },
    turns: diceOf(row.turns ?? ENDLESS),
    gives: columns.map(({ name }) => givenStat(row, name)),
    on: reader.handlers(pointerTo("config", STATUSES, index), row.on, `status ${keyOf(row)}`, true),
  });
  const metricOf = ([name, written]: [string, Written]): [string, Value] => [
    name,
    reader.value(pointerTo("config", "metrics", name), written, SETTINGS.metric),
  ];
  const canUse = canUseOf(config.canUse, reader);
  const model: Model = {
    ...vocabulary,
    config,
    columns,
    hp: columns.findIndex(({ name }) => name === "hp"),
    start: reader.steps("/config/start", config.start ?? "", SETTINGS.start),
    order: orderOf(config.order, reader),
    on: reader.handlers("/config", config.on, "config"),
    units: kitsOf(UNITS, "unit"),
    items: kitsOf(ITEMS, "item"),
    skills: skillsOf(config, reader),
    statuses: config.statuses.map(statusOf),
    noSkill: names.skills[config.skills.length],
    unitNamed: indexesByName(config, UNITS),
    statusNamed: indexesByName(config, STATUSES),
    metrics: new Map(Object.entries(config.metrics).map(metricOf)),
    events: new Set(reader.events),
    gear: new GearRules(config, { ...vocabulary, canUse }),
    canUse,
    reader,
  };
  reader.checkUncalled();
  reader.finish();
  return model;
}

/** Throws `InputError`. */
export const modelOf = cached(read);
