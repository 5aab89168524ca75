/** The fields that the tables and forms show. */
import { cached } from "../../../../src/domain/core/cache.ts";
import type { Field } from "../../../../src/domain/core/fields.ts";
import { ITEMS, isEntrants, listNamed } from "../../../../src/domain/core/lists.ts";
import type { Opened } from "../../../../src/formats/project/draft.ts";
import type { Table, Values } from "../../../../src/formats/project/types.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import { PERCENT } from "../../../../src/formats/sheets/cells.ts";
import { filledUnder } from "../../../../src/formats/sheets/survey.ts";
import type { Reading } from "../../../../src/formats/sheets/types.ts";

export interface FormField extends Field {
  readonly key: string;
  readonly label: string;
  /** It is no column of its table, and waits in each row's drawer. */
  readonly seldom?: boolean;
  /** The sheets write it in percentages, so the page does too. */
  readonly percent?: boolean;
  /** It says what a row is rather than what it does, as a tier or a price, and is kept among the row's `tags`. */
  readonly isTag?: boolean;
}

/** These only name a row and have no part in play, so they are not worth a column. */
const NAMING = ["id", "adjective"];

export function formFields<Given extends Pick<Field, "label">>(fields: Readonly<Record<string, Given>>) {
  return Object.entries(fields).map(([key, field]) => ({ ...field, key, label: titleOf(field.label ?? key) }));
}

/** The request's `measure`, in its longer form. */
export function measureIn({ measure }: Values): { by?: string; better?: string } {
  return typeof measure === "string" ? { by: measure } : Object(measure);
}

const percentFields = cached(({ columns }: Reading, table: Table) =>
  Object.keys(columns).filter((field) => {
    const cells = filledUnder(table, columns[field]);
    return cells.length > 0 && cells.filter((cell) => PERCENT.test(cell)).length * 2 >= cells.length;
  }),
);

export function isPercent({ now }: Opened, field: string): boolean {
  return now.tables.some((table) => percentFields(table.reading, table).includes(field));
}

function tagFields({ rows }: Opened, list: string): FormField[] {
  const types = new Map<string, Field["type"]>();
  for (const { now, read } of rows[list]) {
    // A slip in typing does not turn a column of prices into text.
    for (const [key, value] of Object.entries({ ...(now.tags as Values), ...(read?.tags as Values) }))
      if (types.get(key) !== "number") types.set(key, typeof value === "number" ? "number" : "text");
  }
  const sorted = [...types].sort(([a], [b]) => a.localeCompare(b));
  return sorted.map(([key, type]) => ({ key, label: titleOf(key), type, isTag: true, seldom: type === "text" }));
}

/** Every field of a list's rows, but for those that refer to other rows. */
export function entryFields(opened: Opened, list: string): FormField[] {
  const { game, rules, rows } = opened;
  const { fields: own, references = {}, hasTags } = listNamed(game.fields, list, "");
  const bot: Field = { type: "text", choices: game.bots.map(({ name }) => name), default: game.defaults.bot };
  const worn = rows[list].flatMap(({ was }) => (was?.slot ? String(was.slot) : []));
  const slots = [...new Set([...Object.keys(rules.now.slots ?? {}), ...worn])];
  const fields: Record<string, Field> = { name: { type: "text", required: true }, id: { type: "text" }, ...own };
  if (list === ITEMS && game.fields.slots && slots.length > 0)
    fields.slot = { type: "text", required: true, choices: slots };
  if (isEntrants(list) && game.bots.length > 1) fields.bot = bot;
  const isStat = (key: string): boolean => Object.hasOwn(game.fields.player, key);
  // What is typed does not count until it is kept, or a box would come or go under the cursor.
  const isInUse = ({ key }: FormField): boolean =>
    !NAMING.includes(key) && rows[list].some(({ was, read }) => was?.[key] ?? read?.[key]);
  const isSeldom = (field: FormField): boolean =>
    field.type === "text" &&
    !(field.required || field.choices || "default" in field || isStat(field.key) || isInUse(field));
  const shown = formFields(fields)
    .filter(({ key }) => !(key in references))
    .map((field) => ({
      ...field,
      percent: field.type === "number" && isPercent(opened, field.key),
      seldom: isSeldom(field),
    }));
  return hasTags ? [...shown, ...tagFields(opened, list).filter(({ key }) => !(key in fields))] : shown;
}

/** What items can be grouped, priced or ordered by: the fields that they give, and their tags. */
export function columnsOf(opened: Opened): FormField[] {
  const items = opened.rows[ITEMS] ?? [];
  const isGiven = ({ key, isTag }: FormField): boolean => isTag || items.some(({ now }) => key in now);
  const fields = items.length > 0 ? entryFields(opened, ITEMS) : [];
  return fields.filter((field) => !["id", "name"].includes(field.key) && isGiven(field));
}
