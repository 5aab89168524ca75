/** The fields and the schemas of the party that a config describes. */
import * as v from "valibot";
import { type Field, type Fields, fieldSchemas, type GameFields, rowIdentity } from "../../../core/fields.ts";
import { LIMITS } from "../../../core/limits.ts";
import { ITEMS, type Named } from "../../../core/lists.ts";
import {
  about,
  decimal,
  dictionary,
  expected,
  flag,
  integer,
  isObject,
  label,
  list,
  name,
  objectOr,
  oneOf,
  optional,
  parse,
  type Schema,
  strictObject,
} from "../../../core/schema.ts";
import { forSheets, gearEntry, itemEntries, sharedEntries, sharedFields } from "../../../formulas/config.ts";
import {
  fieldsSchema,
  formula,
  itemField,
  mapValues,
  playerField,
  statEntries,
  statsSchema,
} from "../../../formulas/declarations.ts";
import type { Written } from "../../../formulas/tree.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import { NOT_SKILL_STATS, RESERVED } from "../language/names.ts";
import {
  DEFAULT_PLAYOUTS,
  EVENTS,
  type EventName,
  type MemberEntry,
  type PartyConfig,
  SKILLS,
  type SkillEntry,
  STATUSES,
  TARGETS,
  TICKS,
  UNITS,
  type WaveEntry,
} from "../model/config.ts";
import { RULES, TEAMS } from "./built-in.ts";

const STATS = statsSchema(PARTY_LIMITS.stats, RESERVED);
const SKILL_STATS = fieldsSchema(PARTY_LIMITS.skillStats, NOT_SKILL_STATS);
const SHARED = sharedEntries(RESERVED, "fixed");

const whole = (min: number, max: number, about: string) =>
  ({ type: "number", integer: true, min, max, about }) as const;

const OPTIONS = {
  maxUnits: {
    ...whole(1, PARTY_LIMITS.fighters, "`summon` does nothing while this many stand on its side."),
    default: 8,
  },
  leeway: {
    type: "number",
    default: 0,
    min: 0,
    about: "How far below the highest priority a script still draws a skill, with less weight the further it is.",
  },
} as const satisfies Fields;

const TEAM_FIELDS = {
  playouts: {
    ...whole(1, PARTY_LIMITS.playouts, "How many futures the `search` bot plays out for each choice."),
    default: DEFAULT_PLAYOUTS,
    isEffort: true,
  },
} as const satisfies Fields;

const SKILL_FIELDS = {
  target: {
    type: "text",
    default: "enemy",
    choices: TARGETS,
    aliases: [["targets", "scope", "targeting"]],
    about: "Whom it is used on.",
  },
  count: {
    ...whole(1, PARTY_LIMITS.fighters, 'How many targets an "enemy", "ally" or "fallen" skill takes.'),
    default: 1,
    aliases: [["targetcount", "maxtargets"]],
  },
  cooldown: {
    ...whole(0, PARTY_LIMITS.maxTurns, "The own turns after a use in which it is closed."),
    default: 0,
    aliases: [["cd"]],
  },
  uses: whole(0, PARTY_LIMITS.operations, "How often each fighter may use it, over all the waves."),
} as const satisfies Fields;

const STATUS_FIELDS = {
  turns: {
    type: "dice",
    aliases: [["duration", "rounds", "length"]],
    about: "How long it is held. Without it, until it is cleared.",
  },
  ticks: { type: "text", default: "ownTurnEnd", choices: TICKS, about: "When its turns fall by one." },
  maxStacks: { ...whole(1, PARTY_LIMITS.stacks, "Giving it again adds a stack, up to this many."), default: 1 },
  lasts: { type: "boolean", default: false, about: "Whether it outlasts a wave." },
} as const satisfies Fields;

function optionalFormula(description: string): v.OptionalSchema<Schema<Written>, undefined> {
  return optional(description, formula);
}

function handlers(events: readonly EventName[]): Schema<Partial<Record<EventName, Written>>> {
  return about(
    "Steps by event.",
    strictObject(Object.fromEntries(events.map((event) => [event, v.optional(formula)]))),
  );
}

/** Only a status's turns run out. */
const OWN_EVENTS = EVENTS.filter((event) => event !== "expire");
const on = handlers(OWN_EVENTS);
const HANDLERS = OWN_EVENTS.map((event) => `on.${event}`);

const key = label(LIMITS.nameLength);

const skillEntry = objectOr<SkillEntry>(
  strictObject({
    skill: key,
    when: optionalFormula("What it needs beside the skill's own `when`."),
    priority: optionalFormula("In place of the skill's."),
    weight: optionalFormula("In place of the skill's."),
  }),
  key,
);

const ABLE = {
  skills: optional("By id or name.", list(skillEntry, 0, PARTY_LIMITS.entries)),
  on: v.optional(on),
};

const SKILL_FORMULAS = {
  where: optionalFormula("Whether `b` can be a target."),
  when: optionalFormula("What else it needs."),
  effect: optionalFormula("Steps by `a` at `b`, for each target. By default, the config's."),
  priority: optionalFormula("A script uses a skill of the highest. 0 by default."),
  weight: optionalFormula("Its share of a script's lot. 1 by default."),
  prefer: optionalFormula("A script aims at the `b` for whom this is highest."),
};

const orderSchema = strictObject({
  priority: optionalFormula("The highest has its own turn first."),
  wait: optionalFormula("In place of `priority`: the time until `a` has an own turn."),
  actions: optionalFormula("How many skills `a` may use in its own turn. 1 by default."),
  ties: optional("Who goes first at equal priorities or times.", oneOf("rule for ties", ["random", "seat"])),
  plan: optional("Whether everyone chooses its skills as the turn begins.", flag),
});

type RowSchema = Schema<Named & Readonly<Record<string, unknown>>>;

type Rows = Readonly<Record<typeof UNITS | typeof SKILLS | typeof STATUSES | typeof ITEMS, RowSchema>>;

function entriesFor(rows: Rows) {
  const rowsOf = (name: keyof Rows) => v.optional(list(rows[name], 0, PARTY_LIMITS[name]), []);
  return {
    stats: optional(
      "What units, items and statuses carry, as fields. One is `hp`. Without it, the built-in game is played.",
      STATS,
    ),
    skillStats: optional("What skills carry, as fields. Read as `skill.power`.", SKILL_STATS, {}),
    derived: optional("Stats that are formulas over `a`.", dictionary(formula, PARTY_LIMITS.derived), {}),
    ...SHARED,
    ...fieldSchemas(OPTIONS),
    functions: v.nullish(about("Function declarations, which any formula may call.", formula)),
    start: v.nullish(about("Steps for a new fighter.", formula)),
    order: optional("Who acts when.", orderSchema, {}),
    can: v.nullish(about("What every skill needs.", formula)),
    pay: v.nullish(about("The steps that pay for a skill.", formula)),
    effect: v.nullish(about("The steps of a skill that has none of its own.", formula)),
    on: v.optional(on, {}),
    metrics: optional(
      "Formulas that are worked out for each seat as a wave ends.",
      dictionary(formula, PARTY_LIMITS.metrics),
      {},
    ),
    units: rowsOf(UNITS),
    skills: rowsOf(SKILLS),
    statuses: rowsOf(STATUSES),
    items: rowsOf(ITEMS),
  };
}

type ConfigInput = v.InferInput<v.ObjectSchema<ReturnType<typeof entriesFor>, undefined>>;

/** Without its `stats`, a config changes the built-in game, and takes from it whatever it does not give. */
function withBuiltIn(config: unknown): unknown {
  if (!isObject(config) || config.stats !== undefined) return config;
  const options = isObject(config.options)
    ? { ...RULES.options, ...config.options }
    : (config.options ?? RULES.options);
  return { ...RULES, ...config, stats: RULES.stats, options };
}

function teamEntries(stats: v.ObjectEntries) {
  const overrides = { unit: key, count: v.optional(integer(1, PARTY_LIMITS.fighters)), name: v.optional(name()) };
  const member = objectOr<MemberEntry>(strictObject({ ...overrides, ...stats, ...ABLE, gear: gearEntry }), key);
  const members = list(member, 0, PARTY_LIMITS.fighters);
  const drawn = strictObject({
    oneOf: list(members, 1, PARTY_LIMITS.lineups),
    count: v.optional(integer(1, PARTY_LIMITS.waves)),
  });
  const waves = list(objectOr<WaveEntry>(drawn, members), 1, PARTY_LIMITS.waves);
  return {
    units: optional("Its members, from front to back.", members),
    waves: optional("For an opponent, in place of `units`: fights in a row.", waves),
    ...fieldSchemas(TEAM_FIELDS),
    ...stats,
  };
}

/** What a config settles about the rest of its request. */
export interface Shape extends Pick<PartyConfig, "stats" | "skillStats"> {
  /** Those that need no formula to read them: the request's own, or else the built-in game's. */
  readonly options: PartyConfig["options"];
  readonly roster: readonly object[];
  readonly fields: GameFields;
  readonly config: Schema<PartyConfig, ConfigInput>;
  readonly player: ReturnType<typeof teamEntries> & v.ObjectEntries;
  readonly rows: Rows;
}

/** Takes an unchecked config. Throws `InputError`. */
export function shapeOf(config: unknown): Shape {
  const given = isObject(config) ? config : {};
  const isBuiltIn = given.stats === undefined;
  const declaring = v.object({ stats: STATS, skillStats: v.optional(SKILL_STATS, {}), options: SHARED.options });
  const { stats, skillStats, options } = parse(declaring, withBuiltIn(given), "/config");

  const ofUnit = mapValues(stats, playerField);
  // A team or a member that does not give a stat leaves it to the unit.
  const ofTeam = mapValues(ofUnit, ({ default: _, ...field }): Field => field);
  const ofSkill = mapValues(skillStats, playerField);
  const { hp: _, ...ofStatus } = mapValues(stats, itemField);
  const noHp = v.optional(
    v.never("A status cannot carry hp. Change it in a handler, or carry a stat that a handler reads."),
  );
  const rows = {
    units: strictObject({ ...rowIdentity, ...statEntries(ofUnit), ...ABLE, gear: gearEntry }),
    skills: strictObject({ ...rowIdentity, ...fieldSchemas(SKILL_FIELDS), ...statEntries(ofSkill), ...SKILL_FORMULAS }),
    statuses: strictObject({
      ...rowIdentity,
      ...fieldSchemas(STATUS_FIELDS),
      ...statEntries({ turns: STATUS_FIELDS.turns, ...ofStatus }),
      hp: noHp,
      on: v.optional(handlers(EVENTS)),
    }),
    items: strictObject({ ...itemEntries(stats), ...ABLE }),
  } as Rows;

  const shared = sharedFields({ stats, options }, "fixed");
  const filled = (value: unknown): unknown => withBuiltIn(!isBuiltIn && isObject(value) ? { stats, ...value } : value);
  return {
    stats,
    skillStats,
    options: isBuiltIn ? RULES.options : options,
    roster: isBuiltIn ? TEAMS : [{}, {}],
    fields: {
      ...shared,
      options: { ...OPTIONS, ...shared.options },
      player: { ...forSheets(ofTeam), ...TEAM_FIELDS },
      references: { units: UNITS, waves: UNITS },
      lists: {
        units: {
          fields: shared.player,
          max: PARTY_LIMITS.units,
          references: { skills: SKILLS, gear: ITEMS },
          formulas: HANDLERS,
          isCounted: true,
        },
        skills: {
          fields: { ...SKILL_FIELDS, ...forSheets(ofSkill) },
          max: PARTY_LIMITS.skills,
          formulas: Object.keys(SKILL_FORMULAS),
        },
        statuses: {
          fields: { ...STATUS_FIELDS, ...forSheets(ofStatus) },
          max: PARTY_LIMITS.statuses,
          formulas: [...HANDLERS, "on.expire"],
          isSparse: true,
        },
        items: { ...shared.lists[ITEMS], references: { skills: SKILLS }, formulas: HANDLERS },
      },
    },
    config: v.pipe(
      v.unknown(),
      v.transform(filled),
      strictObject(entriesFor(rows)) as v.GenericSchema,
    ) as Shape["config"],
    player: teamEntries(statEntries(ofTeam)),
    rows,
  };
}

export const moveSchema = objectOr<"pass" | { skill: string; target?: number | "random" }>(
  strictObject({
    skill: about("By id or name.", key),
    target: optional(
      'A fighter\'s id, where the skill takes one target. Where it takes several, "random" picks them by lot.',
      v.union([decimal(0, Number.MAX_SAFE_INTEGER), v.literal("random")], expected('a fighter\'s id, or "random"')),
    ),
  }),
  v.literal("pass", expected('"pass", or a move such as {"skill": "Attack", "target": 4}')),
);

const numbers = v.array(v.number());

export const stateSchema = v.looseObject({
  wave: v.number(),
  turn: about("From 0 in each wave.", v.number()),
  time: v.number(),
  length: about("The turns begun in all waves.", v.number()),
  operations: about("What the fight has done so far, counted against the limit of that name.", v.number()),
  sides: about(
    "By seat: its fighters, from the front.",
    v.array(
      v.array(
        v.looseObject({
          id: about("What moves and events call it.", v.number()),
          name: v.string(),
          unit: about("An index into `config.units`.", v.number()),
          gear: about("Indexes into `config.items`.", numbers),
          fullHp: about("Its hit points as it entered.", v.number()),
          stats: v.record(v.string(), v.union([v.number(), v.string()])),
          statuses: v.array(v.object({ status: v.number(), stacks: v.number(), turns: v.number() })),
        }),
      ),
    ),
  ),
  chooser: about("The id of the fighter who is to choose.", v.nullable(v.number())),
  isPlanning: about("Whether that fighter is planning a skill, whose target is picked later.", v.boolean()),
  waves: about("How each wave ended.", v.array(v.looseObject({ isCleared: v.boolean() }))),
  events: about("What happened in the last step.", v.array(v.looseObject({ kind: v.string() }))),
});
