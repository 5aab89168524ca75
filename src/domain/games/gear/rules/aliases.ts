/** The other words that designers' sheets have for gear's fields and slots. */
const groups = (...lines: string[]): string[][] => lines.map((line) => line.split(" "));

export const ALIASES = {
  attack: groups(
    "atk att attk atck attackpower atkpower attackstrength angriff attaque ataque attacco",
    "damage dmg offense offence attackdamage",
    "power strength str",
  ),
  defense: groups(
    "defence def dfn defensepower defencepower defensestrength defencestrength verteidigung abwehr defensa defesa difesa",
    "armor armour protection",
  ),
};

/** Each line names one place on the body. The first three are the classic slots. */
export const SLOT_ALIASES = groups(
  "head helmet helm hat headgear headwear headpiece cap hood crown mask",
  "hand weapon glove gauntlet shield mainhand offhand onehanded twohanded handwear " +
    "sword axe bow crossbow dagger hammer mace spear staff wand",
  "foot feet boot shoe footwear footgear sandal",
  "chest body torso armor armour bodyarmor bodyarmour chestplate",
  "leg legging pant trouser greave legwear",
  "ring finger",
  "neck amulet necklace pendant",
);
