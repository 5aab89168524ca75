/** What a duel takes from a designer's sheets without being told. */
import type { Field } from "../../../core/fields.ts";
import { isObject } from "../../../core/schema.ts";
import { NOT_STATS, undeclaredStats } from "../formulas/names.ts";
import { RULES } from "./built-in.ts";

const groups = (...lines: string[]): string[][] => lines.map((line) => line.split(" "));

/** A stat with any of a group's first names may be headed by any other, or by a word of the groups after. */
const SYNONYMS = [
  groups("hp health hitpoints maxhp maxhealth hpmax mhp", "life"),
  groups("atk attack att attackpower"),
  groups("def defense defence", "armor armour"),
  groups("armor armour"),
  groups("damage dmg"),
  groups("speed spd"),
  groups("agility agi"),
  groups("strength str"),
  groups("dexterity dex"),
  groups("crit critchance critrate critical criticalchance"),
  groups("accuracy acc hitchance hitrate"),
  groups("dodge evasion eva dodgechance"),
  groups("level lvl lv"),
];

/** A fighter fills every slot, so these words must share one, or it would hold a sword, an axe and a bow. */
export const SLOT_ALIASES = groups(
  "weapon sword longsword shortsword greatsword blade katana axe bow crossbow dagger knife hammer mace club flail spear lance polearm staff wand gun pistol rifle",
  "head helmet helm hat cap hood",
  "body chest torso armor armour robe",
  "foot feet boot shoe",
);

const DEFAULT_HP = 100;

export function withSynonyms(name: string, field: Field): Field {
  const synonyms = SYNONYMS.find(([surest]) => surest.includes(name.toLowerCase()));
  return synonyms
    ? { ...field, aliases: [[...(field.aliases?.[0] ?? []), ...synonyms[0]], ...(field.aliases ?? synonyms).slice(1)] }
    : field;
}

/** See `Game.declareStats`. */
export function declareStats(
  config: unknown,
  others: readonly string[],
  typeOf: (name: string, field: Field) => Field["type"] | undefined,
): unknown {
  if (!isObject(config) || !isObject(config.stats ?? {})) return config;
  const isBuiltIn = config.stats === undefined;
  if (isBuiltIn && config.damage === undefined && config.strike === undefined) return config;
  const named = undeclaredStats(config);
  const isNew = (name: string): boolean =>
    !NOT_STATS.includes(name) &&
    !Object.hasOwn(Object(config.stats), name) &&
    !named.some((stat) => stat.name === name);
  const wanted = [...named, ...others.filter(isNew).map((name) => ({ name, type: "number" as const }))];
  const found = wanted.flatMap(({ name, type }) => {
    const inSheets = typeOf(name, withSynonyms(name, { type }));
    // A formula that rolls a stat or compares it with text shows its type. Otherwise the cells do.
    const declared = type === "number" && (inSheets === "text" || inSheets === "boolean") ? inSheets : type;
    return inSheets ? [[name, name === "hp" ? DEFAULT_HP : { type: declared }] as const] : [];
  });
  // A formula that needs the built-in game's stats, beyond what the sheets have, is a change to that game.
  const lacks = named.some(({ name }) => name !== "hp" && !found.some(([other]) => other === name));
  if (isBuiltIn && lacks && undeclaredStats({ ...RULES, ...config }).length === 0) return config;
  const hp = named.some(({ name }) => name === "hp") && { hp: DEFAULT_HP };
  return found.length === 0 && !hp
    ? config
    : { ...config, stats: { ...hp, ...(config.stats as object), ...Object.fromEntries(found) } };
}
