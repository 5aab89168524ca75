/** The slots that a sheet's items go in. */
import { unknownName } from "../../domain/core/suggest.ts";
import { formatList, printable, quoted, said } from "../../domain/core/text.ts";
import { flagIn } from "./cells.ts";
import type { Kind } from "./kind.ts";
import type { Draft, HeadedSheet, Layout } from "./layout.ts";
import { rowsNamed, SheetError, someOf } from "./problems.ts";
import type { Cell, Slots } from "./types.ts";
import { bodyPartOf, slotKey, textIn, wordsOf } from "./vocabulary.ts";

const TWO_HANDED = /\b(?:two|2|both)[-_ ]?hand|\b2h\b/i;
const GRIP = /^(?:(?:num |required )?hands?|handedness|grip)(?: type| (?:slots )?required)?$/;
const SHIELD = /(?:shield|buckler)s?$/i;
const EITHER = /^(?:one|1)?h(?:and(?:ed)?)?$/;
const BOTH = /^(?:2|two|both)(?:[-_ ]?h(?:and\w*)?)?$/i;
const HELD = /(?:\b|off|main|\b[lr12])hand|\b(?:[12]h|[lr] ?arm)\b|shield|weapon/;

const HELD_KINDS = /hand|melee|ranged|weapon/i;

/** Names that say nothing of what a file, a tab or a list holds. */
const UNTELLING = /^(?:(?:sheet|tabelle|feuil|hoja|table)\s*\d*|\(top level\)|data|standard input|)$/i;

/** Whether a game takes any word for a slot, or only those that its config lists. */
export const hasOpenSlots = ({ slots }: Kind): boolean => slots !== undefined && slots.stats === undefined;

const unhyphenated = (text: string): string => slotKey(text.replace(/(?<=\p{L})-(?=\d)/gu, ""));

/** The slot that a word means: by its own name, or else as the only one for that part of the body. */
export function slotMeant(word: string, slots: Slots, kind: Kind): string | undefined {
  const [names, aliases] = [Object.keys(slots), kind.slots?.aliases];
  if (names.includes(word)) return word;
  const sharing = (key: typeof slotKey): string[] => names.filter((name) => key(name) === key(word));
  // Where no slot is spelt with it, the dash of "Ring-1" is a hyphen and not a minus sign.
  const alike = sharing(slotKey).length > 0 ? sharing(slotKey) : sharing(unhyphenated);
  const part = bodyPartOf(word, aliases);
  const found = alike.length > 0 ? alike : names.filter((name) => part && bodyPartOf(name, aliases) === part);
  return found.length === 1 ? found[0] : undefined;
}

export function isSlotWord(word: string, kind: Kind): boolean {
  return (bodyPartOf(word, kind.slots?.aliases) ?? slotMeant(word, kind.givenSlots, kind)) !== undefined;
}

const WORN =
  /^(?:.*hand(?:ed)?|shield|ring|finger|neck(?:lace)?|amulet|charm|talisman|pendant|bracelet|accessor(?:y|ie)|trinket|glove|gauntlet|arm|wrist|leg(?:ging)?|pant|belt|waist|cloak|cape|back|shoulder|melee|ranged|arm[ae]|armure|armadura|accessoire|bouclier|casque|casco|bague|anneau|anillo|collier|gant|botte|bota|escudo|waffe|rustung|武器|防具)$/;

/** Whether a kind of item is plainly one that a fighter wears or holds. */
export function isWorn(word: string, kind: Kind): boolean {
  return [word, wordsOf(word).at(-1) ?? ""].some((each) => isSlotWord(each, kind) || WORN.test(slotKey(each)));
}

/** Words that make another place of the one that they stand before, as in "Second weapon". */
const OTHER_PLACE = /^(?:off|second|sub|side|alt|extra|under|lower|left|right|pet|mount)/;

/** Any other word before "armor" may be a part of the body. */
const ARMOR_KIND = /^(?:light|medium|heavy|mag|phys|cloth|leather|chain|mail|plate|metal|items?$|gear|equip)/;

/** Under a header such as "Type", a "Magic helm" is only a kind of helm, and shares a slot with the others. */
function headWordOf(text: string, kind: Kind): string {
  if (/^(?:melee|ranged)$/i.test(text)) return "weapon";
  const [last = "", ...before] = wordsOf(text).toReversed();
  const isKind = /^armou?rs?$/.test(last)
    ? before.every((word) => ARMOR_KIND.test(word))
    : isWorn(last, kind) && !/hand/.test(last) && !before.some((word) => OTHER_PLACE.test(word));
  return isKind && before.length > 0 && !isSlotWord(text, kind) ? last : text;
}

/** Whether most of a column's cells are words for slots. */
export function areSlotWords(cells: readonly Cell[], kind: Kind): boolean {
  return cells.filter((cell) => isSlotWord(textIn(cell), kind)).length * 2 > cells.length;
}

/** For a sheet with no slot column: a slot's word in the name of its tab or its file, or else that name. */
export function slotOfSheet({ sheet, kind, options: { name: file = "" } }: HeadedSheet): string {
  const titles = [
    sheet.tab
      ?.replace(/\.[ct]sv$/i, "")
      .split(/[./]/)
      .at(-1) ?? "",
    file.replace(/^.*[/\\]|\.\w+$/g, ""),
  ];
  const names = titles.filter((name) => !UNTELLING.test(name));
  const words = names.flatMap((name) => [name, ...wordsOf(name)]);
  // "Legs" in a file of armour is a slot, where "Melee" in one of weapons is only a kind of them.
  const isSlot = (word: string): boolean =>
    isSlotWord(word, kind) ||
    (hasOpenSlots(kind) && word === titles[0] && isWorn(word, kind) && !HELD_KINDS.test(word));
  return titles.find((title) => TWO_HANDED.test(wordsOf(title).join(" "))) ?? words.find(isSlot) ?? names[0] ?? "item";
}

/** Each slot is named as the sheet first spells it. One that the rules already have keeps its capacity. */
function inferred(words: readonly string[], kind: Kind): Slots {
  const { givenSlots, slots: { stats, paired, aliases } = {} } = kind;
  const slots = new Map(hasOpenSlots(kind) ? Object.entries(givenSlots) : []);
  const keys = new Set([...slots.keys()].map(slotKey));
  for (const word of words) {
    if (hasOpenSlots(kind) && slotMeant(word, givenSlots, kind) !== undefined) continue;
    // Where every slot is filled, swords and axes must share one, or a fighter would hold both.
    const part = hasOpenSlots(kind) ? bodyPartOf(word, aliases) : undefined;
    const key = part ?? slotKey(word);
    if (keys.has(key)) continue;
    keys.add(key);
    const known = Object.entries(givenSlots).find(([other]) => slotKey(other) === key);
    const capacity = known?.[1].capacity ?? (paired?.includes(key) ? 2 : 1);
    const spellings = part === undefined ? [word] : words.filter((other) => bodyPartOf(other, aliases) === part);
    const isOneWord = new Set(spellings.map(slotKey)).size === 1;
    const name = spellings.find((other) => isOneWord || slotKey(other) === key) ?? key;
    slots.set(name, { capacity, ...(stats && { stats }) });
  }
  return Object.fromEntries(slots);
}

/** By row: whether a column such as "Two-handed" or "Grip" says that it takes both hands. */
function gripTest({ sheet, header, headers, options }: Layout): (row: number) => boolean {
  const spoken = headers.map((title) => wordsOf(title).join(" "));
  const counts = (column: number): boolean => !sheet.rows.slice(header + 1).some((cells) => Number(cells[column]) > 2);
  const [two, one] = [TWO_HANDED, /^(?:is )?(?:one|1) ?handed$/].map((flag) =>
    spoken.findIndex((title) => flag.test(title)),
  );
  const grip = spoken.findIndex((title, column) => GRIP.test(title) && counts(column));
  return (row) => {
    const [isTwo, isOne, count] = [two, one, grip].map((column) => textIn(sheet.rows[row][column]));
    const says = flagIn(isTwo) || flagIn(isOne) === false || BOTH.test(count);
    return says && options.column?.places !== "";
  };
}

/**
 * Two-handed items share a slot with all else that is held, and fill two places of it if the game has those. The rest
 * keep their former slots as their `onlyOne`, so that a fighter still holds one weapon and one shield.
 */
function joinHands(layout: Layout, drafts: readonly Draft[]): string[] {
  const { sheet, kind, options } = layout;
  const isWeapon = (word: string): boolean => bodyPartOf(word, kind.slots?.aliases) === "weapon";
  const isHeld = ({ values: { slot } }: Draft): boolean =>
    HELD.test(wordsOf(String(slot)).join(" ")) || isWeapon(String(slot));
  // A slot that the request sets out stays as it is.
  const mayJoin = (draft: Draft): boolean =>
    isHeld(draft) && !(hasOpenSlots(kind) && slotMeant(String(draft.values.slot), kind.givenSlots, kind));
  const takesBoth = gripTest(layout);
  const rows = drafts.filter(
    (draft) =>
      TWO_HANDED.test(String(draft.values.slot)) ||
      (mayJoin(draft) &&
        (Number(draft.values.places) > 1 || (takesBoth(draft.row) && !SHIELD.test(String(draft.values.slot))))),
  );
  const own = Object.keys(kind.givenSlots).find((name) => slotKey(name) === "hand") ?? "hand";
  const [hand, held] = rows[0] ? [own, drafts.filter(isHeld)] : [options.hands, drafts.filter(mayJoin)];
  if (hand === undefined || rows.length + held.length === 0) return [];
  const numbers = rows.map(({ row }) => row);
  const subject = `The two-handed items in ${rowsNamed(sheet, numbers)}`;
  if (!kind.fields.some(({ name }) => name === "places"))
    return [`${subject} take one place each, as every item of this game does.`];
  for (const { values } of rows) Object.assign(values, { slot: hand, places: values.places ?? 2 });
  const isTold = options.column?.onlyOne !== undefined || "onlyOne" in layout.columns;
  const singles = isTold ? [] : held.filter(({ values }) => !(Number(values.places) > 1));
  // Where all are merely one-handed, either hand may hold any of them.
  const isEither = singles.every(({ values }) => EITHER.test(slotKey(String(values.slot))));
  for (const { values } of isEither ? [] : singles) {
    const word = String(values.slot);
    const isMain = isWeapon(word) || EITHER.test(slotKey(word));
    const isOff = /shield|off/i.test(word) || (isMain && SHIELD.test(String(values.name)));
    values.onlyOne = isOff ? "off hand" : isMain ? "weapon" : word;
  }
  for (const { values } of held) values.slot = hand;
  const pairing = singles.length > 0 && !isEither ? ", and a fighter draws one of each kind" : "";
  return said(
    rows[0] && `${subject} take two places.`,
    `All that is held shares the slot ${quoted(hand)}, which has two places${pairing}.`,
  );
}

/** An item's dice replace its wearer's. So the 0 of a slot that has none, such as armour's damage, would undo a weapon's. */
function dropIdleDice({ kind }: Layout, drafts: readonly Draft[]): void {
  for (const { name } of kind.fields.filter(({ type }) => type === "dice")) {
    const giving = new Set(drafts.flatMap(({ values }) => (values[name] ? [values.slot] : [])));
    for (const { values } of drafts) if (values[name] === 0 && !giving.has(values.slot)) delete values[name];
  }
}

/** Puts each row in its slot, or gives it a problem. `slots` are returned where they come from the sheet. */
export function assignSlots(layout: Layout, drafts: readonly Draft[]): { slots?: Slots } {
  const { sheet, headers, columns, kind, options, notes } = layout;
  const [infers, choice] = [options.inferSlots || hasOpenSlots(kind), { option: "inferSlots" } as const];
  if (columns.slot === undefined) {
    const slot = slotOfSheet(layout);
    // A table of armour or of weapons often has the shields too, as one of its types.
    const mayHaveShields =
      options.column?.slot === "" && /^(?:body|weapon)$/.test(bodyPartOf(slot, kind.slots?.aliases) ?? "");
    const isShield = (cell: Cell): boolean => mayHaveShields && /^(?:shield|buckler)$/.test(slotKey(textIn(cell)));
    for (const { row, values } of drafts) values.slot = sheet.rows[row].some(isShield) ? "shield" : slot;
    const others = drafts.some(({ values }) => values.slot !== slot) ? ", but for the shields" : "";
    notes.push(`No column was taken for the slot, so every item's is ${quoted(slot)}${others}.`);
  }
  const slotted = drafts.filter(({ values }) => "slot" in values);
  dropIdleDice(layout, slotted);
  // A table of armour has gloves for the hands, which hold the weapons all the same.
  if (options.hands && bodyPartOf(slotOfSheet(layout), kind.slots?.aliases) === "body")
    for (const { values } of slotted) if (slotKey(String(values.slot)) === "hand") values.slot = "gloves";
  notes.push(...joinHands(layout, slotted));
  const words = [...new Set(slotted.map(({ values }) => String(values.slot)))];
  const areKinds = hasOpenSlots(kind) && !/slot/i.test(headers[columns.slot] ?? "");
  const heads = words.map((word) =>
    areKinds && !slotMeant(word, kind.givenSlots, kind) ? headWordOf(word, kind) : word,
  );
  const slots = { ...(infers ? inferred(heads, kind) : kind.givenSlots) };
  const names = Object.keys(slots);
  if (names.length > kind.maxSlots) {
    const detail = `The sheet has ${names.length} slots, and the limit is ${kind.maxSlots}: ${someOf(names.map(quoted))}.`;
    throw new SheetError(detail, { option: "column", field: "slot", values: [""], likely: true });
  }

  const meant = new Map(words.map((word, at) => [word, slotMeant(heads[at], slots, kind)]));
  for (const { row, values, problems } of slotted) {
    const slot = meant.get(String(values.slot));
    if (slot === undefined) {
      problems.push({ row, column: columns.slot, detail: unknownName("slot", String(values.slot), names), choice });
      continue;
    }
    values.slot = slot;
    const room = Math.max(Number(values.places ?? 1), slot === options.hands ? 2 : 1);
    if (infers && room > slots[slot].capacity) slots[slot] = { capacity: room };
    for (const stat of kind.slots?.stats?.filter((stat) => values[stat] && !slots[slot].stats?.includes(stat)) ?? []) {
      const detail = `The slot ${quoted(slot)} gives no ${stat}, but ${quoted(String(values.name ?? ""))} has ${values[stat]}.`;
      problems.push({ row, column: columns[stat], detail, choice });
    }
  }

  const renamed = [...meant].flatMap(([word, slot = word]) =>
    slotKey(slot) === slotKey(word) ? [] : `${quoted(word)} as ${printable(slot)}`,
  );
  if (renamed.length > 0) notes.push(`Read the slots ${someOf(renamed)}.`);
  if (!infers) return {};
  if (columns.slot === undefined && hasOpenSlots(kind)) return { slots };
  const used = names.filter((name) => [...meant.values()].includes(name));
  const capacities = used.map((name) => `${printable(name)} (${slots[name].capacity})`).join(", ");
  const { stats, capacity } = kind.slots ?? {};
  const giving = stats ? ` each giving ${formatList(stats)},` : "";
  notes.push(
    `Took the slots from the sheet,${giving} with these capacities: ${capacities}. ${capacity?.about ?? ""}`.trim(),
  );
  return { slots };
}
