/** What the reader needs to know of one of a game's lists. All of it comes from the game's description. */
import type { Field, Fields, SlotFields } from "../../domain/core/fields.ts";
import { ITEMS, isEntrants, type List, listsOf } from "../../domain/core/lists.ts";
import type { GameDescription } from "../../domain/description.ts";
import { isNumeric } from "./cells.ts";
import { SheetError } from "./problems.ts";
import { KEY_HEADER } from "./records.ts";
import type { Slots } from "./types.ts";
import { listNamed } from "./vocabulary.ts";

export type NamedField = Field & { readonly name: string };

export interface Kind extends Omit<List, "fields"> {
  readonly fields: readonly NamedField[];
  readonly slots?: SlotFields;
  /** The slots that the config has. */
  readonly givenSlots: Slots;
  readonly maxSlots: number;
  /** The references that take counts: a team's members, and then its waves. */
  readonly counted?: readonly string[];
  /** Whether a name alone makes a row, as it does a skill that keeps to the defaults. */
  readonly needsNoStats: boolean;
  /** Whether a tab's name says that it holds something else. */
  isOtherTab(tab: string): boolean;
  /** How many fields a tab must have columns for, to be taken for one of this kind. */
  readonly minKnown: number;
}

const groups = (...lines: string[]): string[][] => lines.map((line) => line.split(" "));

const SLOT_HEADERS = groups(
  "slots slottype slotname bodypart bodyslot emplacement ranura 슬롯 スロット 部位",
  "type category kind typ tipo kategorie categorie categoria",
  "part location position",
);

/** The fields `id` and `name`, whose column may also be headed by a word for the thing itself. */
function identity(required: boolean, ...nouns: string[]): Fields {
  const ofThings = nouns.join(" ").replace(/\S+/g, "$&name");
  const words = ["displayname nom nombre nome naam 名前 名称 이름 название имя", "title label gegenstand objet objeto"];
  const lesser = [ofThings, nouns[0], KEY_HEADER, ...nouns.slice(1), "nameen englishname"];
  return {
    id: { type: "text", aliases: groups("identifier uid uuid guid") },
    name: { type: "text", required, aliases: groups(...words, ...lesser) },
  };
}

const named = (fields: Fields): NamedField[] => Object.entries(fields).map(([name, field]) => ({ ...field, name }));

function countedIn({ fields }: GameDescription, { references = {} }: List): string[] {
  return Object.keys(references).filter((field) => fields.lists?.[references[field]]?.isCounted);
}

/** Other words for the rows of the lists that games declare. */
const ROW_WORDS: Readonly<Record<string, readonly string[]>> = {
  [ITEMS]: ["gear equipment", "weapon card unit"],
  units: ["character hero fighter", "class monster enemy creature"],
  skills: ["ability spell move"],
  statuses: ["state buff condition ailment"],
};

/** A list's fields, with the headers that may stand for them. */
function fieldsOf(game: GameDescription, list: List): NamedField[] {
  const [{ bots, defaults }, { name, noun, fields }] = [game, list];
  if (isEntrants(name)) {
    const choices = bots.map((bot) => bot.name);
    const bot: Field = { type: "text", default: defaults.bot, choices, aliases: groups("ai strategy", "agent policy") };
    const nouns =
      countedIn(game, list).length > 0
        ? ["team troop encounter party", "group formation squad battle fight player opponent"]
        : ["player players entrant character hero fighter", "class unit team monster enemy creature"];
    // With one bot there is nothing to choose, and a column such as "AI" is the designer's own.
    return named({ ...identity(false, ...nouns), ...fields, ...(choices.length > 1 && { bot }) });
  }
  const others = Object.hasOwn(ROW_WORDS, name) ? ROW_WORDS[name] : [];
  return named({ ...identity(true, `${noun} ${name}`, ...others), ...fields }).map((field) => {
    if (field.name === "slot") return { aliases: SLOT_HEADERS, ...field };
    return field.name === "places" ? { ...field, default: undefined } : field;
  });
}

/** `slots` are the config's. Throws `SheetError` where the game has no such list. */
export function kindOf(
  game: GameDescription,
  name: string,
  slots = game.defaults.config.slots as Slots | undefined,
): Kind {
  const list = listsOf(game.fields).find((each) => each.name === name);
  if (!list) throw new SheetError(`The game ${game.name} has no ${name}.`);
  const fields = fieldsOf(game, list);
  const isWorn = name === ITEMS;
  // A request's own file has these lists of objects too.
  const others = isEntrants(name) ? ["add", ...Object.keys(game.fields.perSeat ?? {})] : [];
  return {
    ...list,
    fields,
    counted: countedIn(game, list),
    needsNoStats: list.formulas !== undefined && list.references === undefined,
    slots: isWorn ? game.fields.slots : undefined,
    givenSlots: (isWorn && slots) || {},
    maxSlots: game.limits.slots ?? Infinity,
    isOtherTab: (tab) => (listNamed(tab, game.fields) ?? name) !== name || others.includes(tab.split(".").at(-1) ?? ""),
    minKnown: Math.max(2, fields.filter(({ required }) => required).length + 1),
  };
}

/** The fields that a sheet can give. */
export function sheetFields(game: GameDescription, list: string): string[] {
  return kindOf(game, list).fields.map(({ name }) => name);
}

/** A row's references and formulas, which columns may give too. */
export function extraFields({ references = {}, formulas = [] }: Kind): string[] {
  return [...Object.keys(references), ...formulas];
}

/** All that an answer may name a column for. */
export function answerableFields(game: GameDescription, list: string): string[] {
  return [...sheetFields(game, list), ...extraFields(kindOf(game, list))];
}

export function statsOf({ fields }: Kind): string[] {
  return fields.filter(({ name, type }) => isNumeric(type) && name !== "places").map(({ name }) => name);
}

/** The columns of the stats that have one. */
export function statColumns(kind: Kind, columns: Readonly<Record<string, number>>): number[] {
  return statsOf(kind).flatMap((stat) => columns[stat] ?? []);
}

/** A stat that counts in whole numbers or in fixed decimals is no share, so 15% is a mistake there. */
export function takesPercent({ type, integer, decimals }: Field): boolean {
  return type === "number" && !integer && decimals === undefined;
}
