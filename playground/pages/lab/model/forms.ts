/** What the forms know of a game. All of it comes from `/v1/games`, so the page needs none of the game's code. */
import type { Field, Fields } from "../../../../src/domain/core/fields.ts";
import type { GameDescription } from "../../../../src/domain/description.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { Draft, ListName } from "./draft.ts";

export type Game = GameDescription;

export interface FormField extends Field {
  readonly key: string;
  readonly title: string;
  /** It is no column of its table, and waits in each row's drawer. */
  readonly seldom?: boolean;
}

export function formFields(fields: Fields): FormField[] {
  return Object.entries(fields).map(([key, field]) => ({ ...field, key, title: titleOf(field.label ?? key) }));
}

/** Every field of an item, a player or an opponent. */
export function entryFields({ fields, bots, defaults }: Game, { rules, items }: Draft, list: ListName): FormField[] {
  const identity: Fields = { name: { type: "text", required: true }, id: { type: "text" } };
  const bot: Field = { type: "text", choices: bots.map(({ name }) => name), default: defaults.bot };
  const slots = new Set([
    ...Object.keys(rules.now.slots ?? {}),
    ...items.rows.flatMap(({ was }) => (was?.slot ? String(was.slot) : [])),
  ]);
  const slot: Fields =
    fields.slots && slots.size > 0 ? { slot: { type: "text", required: true, choices: [...slots] } } : {};
  const own = list === "items" ? { ...fields.item, ...slot } : { ...fields.player, ...(bots.length > 1 && { bot }) };
  const isStat = (key: string): boolean => Object.hasOwn(fields.player, key);
  return formFields({ ...identity, ...own }).map((field) => ({
    ...field,
    seldom: field.type === "text" && !(field.required || field.choices || "default" in field || isStat(field.key)),
  }));
}
