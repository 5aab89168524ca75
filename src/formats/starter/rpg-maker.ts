/** A duel from the `data` folder of an RPG Maker MV or MZ project, in which both sides use the Attack skill. */
import * as v from "valibot";
import { LIMITS } from "../../domain/core/limits.ts";
import { firstFew, formatList, pluralize, quoted, said } from "../../domain/core/text.ts";
import { JsonError } from "../json.ts";
import { readJson } from "../json-file.ts";
import { SheetError } from "../sheets/problems.ts";
import type { SheetFile } from "../sheets/types.ts";

export const RPG_MAKER_FILES = ["Classes", "Weapons", "Armors", "Enemies", "Skills", "System"].map(
  (name) => `${name}.json`,
);

const DEFAULT_LEVEL = 10;
const MAX_NAMED = 4;
const OPENING_BYTES = 20_000;

/** Stands in where there are no classes: a new project's hero at level 10. */
const HERO = {
  name: "Fighter",
  hp: 900,
  mp: 180,
  atk: 28,
  def: 28,
  mat: 28,
  mdf: 28,
  agi: 55,
  luk: 55,
  hit: 0.95,
  eva: 0.05,
  cri: 0.04,
};

/** The order of `params`. Its first two are the maximums, at which a fight begins. */
const PARAMS = ["hp", "mp", "atk", "def", "mat", "mdf", "agi", "luk"];

/** By their `dataId`: hit, evasion, critical and critical evasion. */
const RATES = ["hit", "eva", "cri", "cev"];

const TRAIT = { rate: 22, attackTimes: 34, weaponType: 51, armorType: 52 };

/** The traits that can change a plain attack, and are not modelled. */
const OTHER_TRAITS: Readonly<Record<number, string>> = {
  11: "element rates",
  21: "parameter rates",
  22: "counters and regeneration",
  23: "special parameters",
  32: "attack states",
  33: "attack speed",
  35: "other attack skills",
  54: "sealed slots",
  55: "dual wielding",
  61: "extra actions",
};

const HIT_TYPE = { physical: 1 };
const CRITICAL_FACTOR = 3;

const traits = v.array(v.object({ code: v.number(), dataId: v.number(), value: v.optional(v.number(), 0) }));
const battler = { id: v.number(), name: v.string(), traits, params: v.array(v.number()) };
const equipment = { ...battler, etypeId: v.number(), price: v.optional(v.number(), 0) };
const names = v.optional(v.array(v.nullable(v.string())), []);
const skillSchema = v.object({
  damage: v.object({ formula: v.string(), variance: v.number(), critical: v.boolean() }),
  hitType: v.number(),
  successRate: v.number(),
});

/** The Attack skill of a new project. */
const USUAL_ATTACK = {
  damage: { formula: "a.atk * 4 - b.def * 2", variance: 20, critical: true },
  hitType: 1,
  successRate: 100,
};

type Traits = v.InferOutput<typeof traits>;

function fileNamed(files: readonly SheetFile[], wanted: string): SheetFile | undefined {
  return files.find(({ name }) => name.replace(/^.*[/\\]/, "").toLowerCase() === `${wanted.toLowerCase()}.json`);
}

export function isRpgMaker(file: SheetFile): boolean {
  const isNamed = ["Classes", "Weapons", "Armors", "Enemies"].some((name) => fileNamed([file], name));
  const opening = new TextDecoder().decode(file.bytes.subarray(0, OPENING_BYTES));
  return isNamed && /^\s*\[\s*null\s*,/.test(opening) && /"(?:expParams|etypeId|battlerHue)"/.test(opening);
}

function contentOf<Schema extends v.GenericSchema>(
  file: SheetFile | undefined,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  if (!file) return undefined;
  try {
    return v.parse(schema, readJson(file.bytes), { abortEarly: true });
  } catch (error) {
    if (error instanceof JsonError) throw new SheetError(`${file.name}: ${error.message}`);
    if (!v.isValiError(error)) throw error;
    throw new SheetError(
      `${file.name} is not as RPG Maker MV and MZ save it, at ${v.getDotPath(error.issues[0]) ?? "its top"}.`,
    );
  }
}

/** Spare rows have no name, and headings one such as "-----Swords". */
function rowsOf<Row extends { name: string }>(file: SheetFile | undefined, row: v.GenericSchema<unknown, Row>): Row[] {
  return (contentOf(file, v.array(v.nullable(row))) ?? []).filter(
    (each): each is Row => each !== null && /^\s*(?![-=─]{2})\S/.test(each.name),
  );
}

function statsOf(params: readonly number[], all: Traits): Record<string, number> {
  const total = (code: number, dataId: number): number => {
    const own = all.filter((trait) => trait.code === code && trait.dataId === dataId);
    return Number(own.reduce((sum, { value }) => sum + value, 0).toFixed(6));
  };
  const stats = [
    ...PARAMS.map((name, index) => [name, params[index] ?? 0] as const),
    ...RATES.map((name, dataId) => [name, total(TRAIT.rate, dataId)] as const),
    ["extraAttacks", total(TRAIT.attackTimes, 0)] as const,
  ];
  return Object.fromEntries(stats.filter(([, value]) => value !== 0));
}

/** The formula as a duel writes it, or `undefined` if it needs the engine's variables, states or plugins. */
function translated(formula: string): string | undefined {
  const plain = formula.trim().replace(/;$/, "").replaceAll("Math.random()", "Math.uniform(0, 1)");
  const known = new RegExp(
    String.raw`\b(?:[ab]\.(?:${[...PARAMS, ...RATES, "mhp", "mmp", "level"].join("|")})|Math\.(?:min|max|abs|floor|ceil|round|sqrt|pow|uniform))\b`,
    "g",
  );
  return /^[\d\s+\-*/%().,?:<>=!&|]+$/.test(plain.replace(known, "0"))
    ? plain.replaceAll("Math.uniform", "uniform")
    : undefined;
}

function strikeOf({ damage, hitType, successRate }: v.InferOutput<typeof skillSchema>, formula: string): string[] {
  const success = successRate < 100 ? `${successRate / 100}` : "";
  const lands =
    hitType === HIT_TYPE.physical
      ? `chance(${success && `${success} * `}a.hit) && !chance(b.eva)`
      : `chance(${success || 1})`;
  return [
    `if (${lands}) {`,
    `  blow = max(0, ${formula})${damage.critical ? ` * (chance(a.cri * (1 - b.cev)) ? ${CRITICAL_FACTOR} : 1)` : ""}`,
    `  spread = floor(blow * ${damage.variance} / 100)`,
    "  b.hp -= round(blow + rand(0, spread) + rand(0, spread) - spread)",
    "}",
  ];
}

function unmodelledTraits(rows: readonly { name: string; traits: Traits }[]): string[] {
  // Rates that leave things as they are stand on most rows.
  const matters = ({ code, dataId, value }: Traits[number]): boolean =>
    code === TRAIT.rate ? dataId >= RATES.length && value !== 0 : ![11, 21, 23].includes(code) || value !== 1;
  return Object.entries(OTHER_TRAITS).flatMap(([code, what]) => {
    const having = rows.filter((row) => row.traits.some((trait) => trait.code === Number(code) && matters(trait)));
    const named = having.map(({ name }) => quoted(name));
    return named.length > 0 ? `Left out ${what}, of ${firstFew(named, MAX_NAMED)}.` : [];
  });
}

export function fromRpgMaker(
  files: readonly SheetFile[],
  level = DEFAULT_LEVEL,
): Record<string, unknown> & { notes: string[] } {
  const file = (name: string): SheetFile | undefined => fileNamed(files, name);
  const classes = rowsOf(file("Classes"), v.object({ ...battler, params: v.array(v.array(v.number())) }));
  const weapons = rowsOf(file("Weapons"), v.object({ ...equipment, wtypeId: v.number() }));
  const armors = rowsOf(file("Armors"), v.object({ ...equipment, atypeId: v.number() }));
  const enemies = rowsOf(file("Enemies"), v.object(battler));
  const system = contentOf(file("System"), v.object({ equipTypes: names, weaponTypes: names, armorTypes: names }));
  const attack = contentOf(file("Skills"), v.tuple([v.unknown(), skillSchema]))?.[1] ?? USUAL_ATTACK;
  const top = Math.min(...classes.map(({ params }) => params[0]?.length ?? 0)) - 1;
  if (level > top) throw new SheetError(`The classes have levels 1 to ${top}, and no level ${level}.`);

  const typeName = (kind: "weapon" | "armor", id: number): string => `${system?.[`${kind}Types`][id] || kind} ${id}`;
  const itemOf = (
    kind: "weapon" | "armor",
    row: v.InferOutput<v.ObjectSchema<typeof equipment, undefined>>,
    type: number,
  ) => ({
    id: `${kind} ${row.id}`,
    name: row.name.trim(),
    slot: system?.equipTypes[row.etypeId] || (kind === "weapon" ? "weapon" : `slot ${row.etypeId}`),
    type: typeName(kind, type),
    price: row.price,
    ...statsOf(row.params, row.traits),
  });
  const items = [
    ...weapons.map((row) => itemOf("weapon", row, row.wtypeId)),
    ...armors.map((row) => itemOf("armor", row, row.atypeId)),
  ];
  const usable = (all: Traits): Record<string, number> =>
    Object.fromEntries(
      all
        .filter(({ code }) => code === TRAIT.weaponType || code === TRAIT.armorType)
        .map(({ code, dataId }) => [typeName(code === TRAIT.weaponType ? "weapon" : "armor", dataId), 1]),
    );
  const players = classes.map(({ id, name, params: curves, traits: own }) => {
    const params = curves.map((curve) => curve[level]);
    return { id: `class ${id}`, name: name.trim(), class: `class ${id}`, ...statsOf(params, own) };
  });
  const opponents = enemies
    .slice(0, LIMITS.entrants - Math.max(1, players.length))
    .map(({ id, name, params, traits: own }) => ({ id: `enemy ${id}`, name: name.trim(), ...statsOf(params, own) }));

  const formula = translated(attack.damage.formula);
  const missing = RPG_MAKER_FILES.filter((name) => !file(name.replace(".json", "")));
  const notes = said(
    `Read ${pluralize(players.length, "class", "classes")} at level ${level}, ${pluralize(weapons.length, "weapon")}, ${pluralize(armors.length, "piece")} of armour and ${pluralize(opponents.length, "enemy", "enemies")}. Each class wears any gear that it can, drawn at random, whatever its level.`,
    "Every turn is one use of the Attack skill. Left out all other skills, states, elements, usable items, actors' own traits, parties, troops, note tags and plugins.",
    !formula &&
      `The attack formula ${quoted(attack.damage.formula)} needs more than the fighters' stats, so ${USUAL_ATTACK.damage.formula} stands in for it. Edit config.strike.`,
    players.length === 0 && "With no classes, a new project's hero at level 10 stands in, and can use all gear.",
    missing.length > 0 &&
      `Did not find ${formatList(missing)}.${file("Skills") ? "" : " The attack is that of a new project."}`,
    opponents.length < enemies.length &&
      `Left out the last ${enemies.length - opponents.length} enemies, as a tournament has at most ${LIMITS.entrants} fighters.`,
    ...unmodelledTraits([...classes, ...weapons, ...armors, ...enemies]),
  );
  const rate = { default: 0, step: 0.01 };
  return {
    game: "duel",
    notes,
    config: {
      start: "a.mhp = a.hp; a.mmp = a.mp",
      order: { strikes: "1 + a.extraAttacks", priority: "a.agi + rand(0, max(0, floor(4 + a.agi / 4)))" },
      strike: strikeOf(attack, formula ?? USUAL_ATTACK.damage.formula),
      ...(classes.length > 0 && { canUse: "equips[a.class][item.type]" }),
      stats: {
        ...Object.fromEntries([
          ...PARAMS.map((name) => [name, name === "hp" ? 1 : 0]),
          ...RATES.map((name) => [name, rate]),
        ]),
        ...{ extraAttacks: 0, level, price: 0, class: "", type: "" },
      },
      ...(classes.length > 0 && {
        tables: {
          equips: {
            default: 0,
            rows: Object.fromEntries(classes.map((row) => [`class ${row.id}`, usable(row.traits)])),
          },
        },
      }),
      items,
    },
    players: players.length > 0 ? players : [HERO],
    ...(opponents.length > 0 && { opponents }),
    ...(items.length > 1 && { effects: true }),
  };
}
