/** What the forms know of a game. All of it comes from `/v1/games`, so the page needs none of the game's code. */
import type { Field, Fields } from "../../../../src/domain/core/fields.ts";
import type { GameDescription } from "../../../../src/domain/description.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { ListName } from "./draft.ts";
import { merged, type Values } from "./values.ts";

export type Game = GameDescription;

export type FormField = Field & { readonly key: string; readonly title: string };

const TEXT: Field = { type: "text" };

export function formFields(fields: Fields): FormField[] {
  return Object.entries(fields).map(([key, field]) => ({ ...field, key, title: titleOf(field.label ?? key) }));
}

/** Every field of an item or a player. */
export function entryFields({ fields, bots, defaults }: Game, list: ListName, rules: Values): FormField[] {
  const bot: Field = { type: "text", choices: bots.map(({ name }) => name), default: defaults.bot };
  if (list !== "items") return formFields({ id: TEXT, name: TEXT, ...fields.player, bot });
  const slots = Object.keys(rules.slots ?? {});
  const slot: Fields = fields.slots && slots.length > 0 ? { slot: { type: "text", choices: slots } } : {};
  return formFields({ id: TEXT, name: TEXT, ...fields.item, ...slot });
}

export function optionIn(rules: Values, { key, within }: FormField): unknown {
  return ((within ? rules[within] : rules) as Values | undefined)?.[key];
}

/** The change to `rules` that sets an option. */
export function optionChange(rules: Values, { key, within }: FormField, value: unknown): Values {
  return within ? { [within]: merged((rules[within] ?? {}) as Values, { [key]: value }) } : { [key]: value };
}
