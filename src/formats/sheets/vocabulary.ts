/** The words that people use for columns and slots. */
import type { GameFields, SlotFields } from "../../domain/core/fields.ts";
import { nounOf } from "../../domain/core/lists.ts";
import { SHEET_LIMITS } from "./problems.ts";
import type { Cell } from "./types.ts";

/** A cell without the spaces and invisible marks that copying leaves around it. */
export function textIn(cell: Cell | undefined): string {
  return String(cell ?? "")
    .replace(/\0|[\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .trim();
}

/** A folder's sorting weighs the same headers under every separator and list, which would be half of its time. */
const worded = new Map<string, readonly string[]>();
const MAX_REMEMBERED = 10_000;

/** "maxSpeed", "Max. speed" and "MAX_SPEED" have the same words. An emoji's own marks start none. */
export function wordsOf(whole: string): readonly string[] {
  const text = whole.slice(0, SHEET_LIMITS.headerLength);
  const known = worded.get(text);
  if (known) return known;
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const plain = spaced.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const words = plain.toLowerCase().match(/[\p{L}\p{N}%][\p{L}\p{M}\p{N}%]*/gu) ?? [];
  if (worded.size === MAX_REMEMBERED) worded.clear();
  worded.set(text, words);
  return words;
}

/** Equal for texts that differ only in case, accents, spacing and punctuation. */
export function keyOf(text: string): string {
  return wordsOf(text).join("") || text;
}

const words = (text: string): string[] => text.split(" ");

/** Words in a header that do not change what the column is, as in "Base speed" and "speed_bonus". */
export const FILLERS = words(
  "base bonus boost amount stat stats attributes value points pts rating modifier mod item gear equip equipment player character",
);

/** Words that leave the place on the body as it is, as in "Left hand" and "Head armor". */
const SLOT_QUALIFIERS = words("left right one two handed 1h 2h light heavy melee ranged armor armour gear slot");

/** Equal for a slot's singular and plural too, but not for "Gem" and "Gem+", "L-1" and "L1", or 1-1 and 11. */
export function slotKey(text: string): string {
  if (/^[+-]?\d+(?:\.\d+)?$/.test(text)) return String(Number(text));
  const key = keyOf(text)
    .replace(/^feet$/, "foot")
    .replace(/(?<=..[^s])s$/, "");
  return key + (text.match(/[+*]|^[-−]|[-−]$|[-−](?=\d)|(?<=\d)[.,/](?=\d)/gu)?.join("") ?? "");
}

/** The first word of the group that has this one. */
export function bodyPartOf(text: string, parts: SlotFields["aliases"] = []): string | undefined {
  const partOf = (key: string): string | undefined => parts.find((line) => line.includes(key))?.[0];
  const telling = wordsOf(text).filter((word) => !SLOT_QUALIFIERS.includes(word));
  return (
    partOf(slotKey(text)) ?? (telling.length < wordsOf(text).length ? partOf(slotKey(telling.join(""))) : undefined)
  );
}

/** What people put where there is no value. */
export function isBlank(text: string): boolean {
  return /^(?:[-–—−]*|n\/?a|none|null|nil)$/i.test(text);
}

const UNWORN =
  /(?:^|[ _-])(?:consumable|usable|potion|elixir|food|scroll|material|ingredient|quest|key|junk|misc)s?(?:[ _]?items?)?$/i;

/** Whether a word is for things that are used up or carried, and not worn. */
export const isUnworn = (word: string): boolean => UNWORN.test(word);

/** Whether a word is for another version of a table. */
export const isAside = (word: string): boolean =>
  /^(?:unused|old|obsolete|deprecated|backup|bak|copy|saves?|debug)$/i.test(word);

const TARGET_WORDS = {
  enemy: /^(?:one|single|1|an?)?(?:enemy|foe|opponent)$|^single(?:target)?$/,
  enemies: /^(?:all)?(?:enemies|foes|opponents)$|^(?:aoe|everyenemy|enemyall|enemyparty)$/,
  ally: /^(?:one|single|1|an?)?(?:ally|friend)$/,
  allies: /^(?:all|whole)?(?:allies|friends|party|team)$|^allyall$/,
  fallen: /^(?:one|single|1|an?)?(?:fallen|dead|ko|downed)(?:ally)?$|^(?:one|1)?ally(?:dead|ko)$/,
  self: /^(?:user|caster|theuser)$/,
};

/** The target that words such as "All enemies" mean. "All" alone does not say whose side. */
export function targetMeant(text: string): string | undefined {
  return Object.entries(TARGET_WORDS).find(([, words]) => words.test(keyOf(text)))?.[0];
}

/** Other words for the lists that some games declare. */
const OWN_WORDS: Readonly<Record<string, RegExp>> = {
  skills: /^(?:abilit(?:y|ies)|spells?|moves|attacks)$/,
  statuses: /^(?:states|(?:de)?buffs?|conditions|ailments)$/,
};

const LIST_WORDS = {
  items:
    /^(?:items?|gear|equip(?:ments?|s|p?ables)|weapons?|armou?rs?|shields?|helmets?|accessor(?:y|ies)|rings?|amulets|relics|cards?|loot|objeto?s|itens|arm[ae]s|waffen)$/,
  players:
    /^(?:players?|characters?|hero(?:e?s)?|entrants|class(?:es)?|fighters|jobs|party|actors|allies|protagonists?|personn?a[gj]e[mn]?s|jugadores|joueurs|helden|herois|clases)$/,
  opponents:
    /^(?:opponents?|enn?em(?:y|ie?s|igos)|monst(?:ers?|res|ru?os)|mobs?|boss(?:es)?|foes|creatures|bestiary|npcs|inimigos|gegner|敵|怪物)$/,
};

/** The list that the name of a file or a tab says it holds. Its last telling word counts, as in "Enemy weapons". */
export function listNamed(name: string, fields?: GameFields): string | undefined {
  const own = Object.keys(fields?.lists ?? {});
  const listOf = (word: string): string | undefined =>
    own.find(
      (list) =>
        word === list || word === nounOf(list) || (Object.hasOwn(OWN_WORDS, list) && OWN_WORDS[list].test(word)),
    ) ?? Object.entries(LIST_WORDS).find(([, words]) => words.test(word))?.[0];
  const lists = wordsOf(name.replace(/non.?play(?:able|ers?)/i, " npcs ")).flatMap((word) => listOf(word) ?? []);
  // "Enemy classes" are no heroes.
  return lists.at(lists.slice(-2).join() === "opponents,players" ? -2 : -1);
}
