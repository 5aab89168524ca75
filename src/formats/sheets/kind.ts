/** What the reader needs to know of a game's items or players. All of it comes from the game's description. */
import type { Field, Fields, SlotFields } from "../../domain/core/fields.ts";
import { LIMITS } from "../../domain/core/limits.ts";
import type { GameDescription } from "../../domain/description.ts";
import { isNumeric } from "./cells.ts";
import { KEY_HEADER } from "./records.ts";
import type { Slots } from "./types.ts";
import { listNamed } from "./vocabulary.ts";

export const LISTS = ["items", "players", "opponents"] as const;

export type ListName = (typeof LISTS)[number];

export type NamedField = Field & { readonly name: string };

export interface Kind {
  readonly noun: string;
  readonly fields: readonly NamedField[];
  readonly max: number;
  readonly slots?: SlotFields;
  /** The slots that the config has. */
  readonly givenSlots: Slots;
  readonly maxSlots: number;
  /** Whether its entries may list the items that they always wear. */
  readonly wearsGear?: boolean;
  /** Whether a tab's name says that it holds something else. */
  isOtherTab(tab: string): boolean;
  /** How many fields a tab must have columns for, to be taken for one of this kind. */
  readonly minKnown: number;
}

const groups = (...lines: string[]): string[][] => lines.map((line) => line.split(" "));

const SLOT_HEADERS = groups(
  "slots slottype slotname bodypart bodyslot emplacement ranura",
  "type category kind typ tipo kategorie categorie categoria",
  "part location position",
);

/** The fields `id` and `name`, whose column may also be headed by a word for the thing itself. */
function identity(required: boolean, ...nouns: string[]): Fields {
  const words = ["displayname nom nombre nome naam 名前 名称 이름 название имя", "title label gegenstand objet objeto"];
  return {
    id: { type: "text", aliases: groups("identifier uid uuid guid") },
    name: { type: "text", required, aliases: groups(...words, ...nouns, KEY_HEADER) },
  };
}

const named = (fields: Fields): NamedField[] => Object.entries(fields).map(([name, field]) => ({ ...field, name }));

function itemKind(
  { fields, defaults, limits }: GameDescription,
  slots = defaults.config.slots as Slots | undefined,
): Kind {
  const own = named({ ...identity(true, "item items", "gear equipment", "weapon card unit"), ...fields.item });
  return {
    noun: "item",
    fields: own.map((field) => {
      if (field.name === "slot") return { aliases: SLOT_HEADERS, ...field };
      return field.name === "places" ? { ...field, default: undefined } : field;
    }),
    max: limits.items,
    slots: fields.slots,
    givenSlots: slots ?? {},
    maxSlots: limits.slots ?? Infinity,
    isOtherTab: (tab) => (listNamed(tab) ?? "items") !== "items",
    minKnown: own.filter(({ required }) => required).length + 1,
  };
}

function playerKind({ fields, bots, defaults }: GameDescription): Kind {
  const choices = bots.map(({ name }) => name);
  const bot: Field = { type: "text", default: defaults.bot, choices, aliases: groups("ai strategy", "agent policy") };
  const own = identity(
    false,
    "player players entrant character hero fighter",
    "class unit team monster enemy creature",
  );
  const others = ["add", ...Object.keys(fields.perSeat ?? {})];
  return {
    noun: "player",
    // With one bot there is nothing to choose, and a column such as "AI" is the designer's own.
    fields: named({ ...own, ...fields.player, ...(choices.length > 1 && { bot }) }),
    max: LIMITS.entrants,
    givenSlots: {},
    maxSlots: 0,
    wearsGear: fields.slots !== undefined && fields.slots.stats === undefined,
    isOtherTab: (tab) => listNamed(tab) === "items" || others.includes(tab.split(".").at(-1) ?? ""),
    minKnown: 2,
  };
}

export function kindOf(game: GameDescription, list: ListName, slots?: Slots): Kind {
  if (list === "items") return itemKind(game, slots);
  const kind = playerKind(game);
  const rivals = list === "players" ? "opponents" : "players";
  return { ...kind, noun: list.slice(0, -1), isOtherTab: (tab) => kind.isOtherTab(tab) || listNamed(tab) === rivals };
}

/** The fields that a sheet can give. */
export function sheetFields(game: GameDescription, list: ListName): string[] {
  return kindOf(game, list).fields.map(({ name }) => name);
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
