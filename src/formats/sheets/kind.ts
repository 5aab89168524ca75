/** What the reader needs to know of a game's items or players. All of it comes from the game's description. */
import type { Field, Fields, SlotFields } from "../../domain/core/fields.ts";
import { LIMITS } from "../../domain/core/limits.ts";
import type { GameDescription } from "../../domain/description.ts";
import { KEY_HEADER } from "./records.ts";
import { keyOf } from "./vocabulary.ts";

export type ListName = "items" | "players";

export type NamedField = Field & { readonly name: string };

export interface Kind {
  readonly noun: string;
  readonly fields: readonly NamedField[];
  readonly max: number;
  readonly slots?: SlotFields;
  /** The names of tabs that hold something else. */
  readonly otherTabs: RegExp;
  /** How many fields a tab must have columns for, to be taken for one of this kind. */
  readonly minKnown: number;
}

/** The fields `id` and `name`, whose column may also be headed by a word for the thing itself. */
function identity(required: boolean, ...nouns: string[]): Fields {
  const aliases = [
    "displayname nom nombre nome naam",
    "title label gegenstand objet objeto",
    ...nouns,
    keyOf(KEY_HEADER),
  ];
  return {
    id: { type: "text", aliases: [["identifier", "uid", "uuid", "guid"]] },
    name: { type: "text", required, aliases: aliases.map((group) => group.split(" ")) },
  };
}

const named = (fields: Fields): NamedField[] => Object.entries(fields).map(([name, field]) => ({ ...field, name }));

export function kindOf({ fields, bots, defaults, limits }: GameDescription, list: ListName): Kind {
  if (list === "items") {
    const all = named({ ...identity(true, "item items", "gear equipment"), ...fields.item });
    const otherTabs = /(?:^|\.)(?:players?|characters?|heroes|entrants|enemies|monsters)$/i;
    const minKnown = all.filter(({ required }) => required).length + 1;
    return { noun: "item", fields: all, max: limits.items, slots: fields.slots, otherTabs, minKnown };
  }
  const bot: Field = {
    type: "text",
    default: defaults.bot,
    choices: bots.map(({ name }) => name),
    aliases: ["ai strategy", "agent policy"].map((group) => group.split(" ")),
  };
  const own = identity(false, "player players entrant character hero fighter", "class unit team");
  const others = ["items?|gear|equipment|weapons|armou?r|add", ...Object.keys(fields.perSeat ?? {})];
  const otherTabs = new RegExp(String.raw`(?:^|\.)(?:${others.join("|")})$`, "i");
  return {
    noun: "player",
    fields: named({ ...own, ...fields.player, bot }),
    max: LIMITS.entrants,
    otherTabs,
    minKnown: 2,
  };
}

/** The fields that a sheet can give. */
export function sheetFields(game: GameDescription, list: ListName): string[] {
  return kindOf(game, list).fields.map(({ name }) => name);
}

export function statsOf({ fields }: Kind): string[] {
  return fields.filter(({ type }) => type === "number").map(({ name }) => name);
}

/** The columns of the stats that have one. */
export function statColumns(kind: Kind, columns: Readonly<Record<string, number>>): number[] {
  return statsOf(kind).flatMap((stat) => columns[stat] ?? []);
}
