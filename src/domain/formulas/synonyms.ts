/** The words that designers' sheets have for common stats and slots. */
import type { Field } from "../core/fields.ts";

const groups = (...lines: string[]): string[][] => lines.map((line) => line.split(" "));

/**
 * A stat with any of a group's first names may be headed by any other, or by a word of the groups after. Stored
 * tunings hold none of these words, so adding one leaves their checkpoints valid.
 */
const SYNONYMS = {
  hp: groups(
    "hp health hitpoints maxhp maxhealth hpmax mhp",
    "life pv vie vida salud leben lebenspunkte здоровье 体力 血量 生命 生命值 체력",
  ),
  attack: groups(
    "atk attack att attackpower",
    "offense offence ataque attaque attacco angriff atak atq атака 攻撃 攻撃力 攻击 攻击力 공격력",
  ),
  defense: groups(
    "def defense defence",
    "armor armour",
    "protection defensa defesa difesa verteidigung obrona защита броня 防御 防御力 守備力 방어력",
  ),
  armor: groups("armor armour"),
  damage: groups("damage dmg", "dam schaden dano danno degats урон 伤害"),
  speed: groups("speed spd", "vitesse velocidad velocidade скорость 素早さ 速度"),
  agility: groups("agility agi"),
  strength: groups("strength str"),
  dexterity: groups("dexterity dex"),
  crit: groups("crit critchance critrate critical criticalchance"),
  accuracy: groups("accuracy acc hitchance hitrate"),
  dodge: groups("dodge evasion eva dodgechance", "evade"),
  level: groups("level lvl lv"),
};

/** A fighter fills every slot, so these words must share one, or it would hold a sword, an axe and a bow. */
export const SLOT_ALIASES = groups(
  "weapon mainhand sword longsword shortsword greatsword blade katana axe bow crossbow dagger knife hammer mace club flail spear lance polearm staff wand scepter sceptre gun pistol rifle",
  "head helmet helm hat cap hood",
  "body chest chestplate breastplate torso armor armour robe",
  "foot feet boot shoe",
);

/** All the words for a stat, as alternatives for a regular expression over decomposed text. */
export function anyWordFor(stat: keyof typeof SYNONYMS): string {
  return SYNONYMS[stat].flat().join("|").normalize("NFKD");
}

export function withSynonyms(name: string, field: Field): Field {
  const synonyms = Object.values(SYNONYMS).find(([surest]) => surest.includes(name.toLowerCase()));
  return synonyms
    ? { ...field, aliases: [[...(field.aliases?.[0] ?? []), ...synonyms[0]], ...(field.aliases ?? synonyms).slice(1)] }
    : field;
}
