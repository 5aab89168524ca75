/** The stats that a duel declares, which become the columns of its tables. */

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { InputError, pointerTo } from "../../../../src/domain/core/errors.ts";
import type { Field, GameFields } from "../../../../src/domain/core/fields.ts";
import { shapeOf } from "../../../../src/domain/games/duel/config/schema.ts";
import { fieldOf } from "../../../../src/domain/games/duel/rules/rules.ts";
import type { Declared } from "../../../../src/domain/games/duel/rules/types.ts";
import { type Binding, control, select, signedBox } from "../editors/controls.ts";
import { errorAt, errorLines, nameForm, problemsUnder } from "../editors/form.ts";
import type { Lab } from "../lab.ts";
import { type Draft, LISTS, mapRows, withBothRules } from "../model/draft.ts";
import type { Game } from "../model/forms.ts";
import { readingOf, unusedColumns, withSheets } from "../model/sheet.ts";
import { merged, type Values } from "../model/values.ts";

type Stats = Readonly<Record<string, Declared>>;

const TYPES = [
  ["number", "Number"],
  ["dice", "Dice"],
  ["text", "Text"],
  ["boolean", "Yes or no"],
] as const;

const STACKS = [
  ["add", "adds"],
  ["multiply", "multiplies"],
  ["replace", "replaces"],
] as const;

/** The fields that a config declares, or else why it cannot. */
export function fieldsOf(stats: unknown, options: unknown = {}): GameFields | string {
  try {
    return shapeOf({ stats, options }).fields;
  } catch (error) {
    if (error instanceof InputError) return error.errors[0].detail;
    throw error;
  }
}

function typesOf(stats: Stats): Values {
  return Object.fromEntries(Object.entries(stats).map(([name, declared]) => [name, { type: fieldOf(declared).type }]));
}

const specialized = new WeakMap<Values, Game>();

/** While a declaration has an error, the tables keep their columns by the stats' types alone. */
export function specialize(duel: Game, rules: Values): Game {
  let game = specialized.get(rules);
  if (!game) {
    const declared = fieldsOf(rules.stats, rules.options);
    const fields = typeof declared === "string" ? fieldsOf(typesOf((rules.stats ?? {}) as Stats)) : declared;
    game = typeof fields === "string" ? duel : { ...duel, fields };
    specialized.set(rules, game);
  }
  return game;
}

/** No patch can change what the stats are, so the game as it was gets them too. */
function withStat(draft: Draft, name: string, declared: unknown): Draft {
  const stats = merged(draft.rules.now.stats as Values, { [name]: declared });
  return withBothRules({ ...draft, provisional: false }, () => ({ stats }));
}

/** Adds, retypes or removes a stat. Rows lose their values for it, and the sheets are read again, from `header` if they have it. */
function redeclare(lab: Lab, name: string, type: Field["type"] | undefined, done: string, header?: string): void {
  const without = (values: Values): Values => merged(values, { [name]: undefined });
  const bare = mapRows(withStat(lab.draft, name, type && { type }), (rows) =>
    rows.map((row) => ({
      ...row,
      now: without(row.now),
      was: row.was && without(row.was),
      read: row.read && without(row.read),
    })),
  );
  const game = specialize(lab.game, bare.rules.now);
  const reread = (draft: Draft, list: (typeof LISTS)[number]): Draft => {
    const sheets = draft[list].sheets.map((sheet) => {
      const own = header !== undefined && readingOf(game, list, sheet).headers.includes(header) ? header : undefined;
      const column = merged(sheet.options.column ?? {}, type && !own ? {} : { [name]: own }) as Record<string, string>;
      return { ...sheet, options: { ...sheet.options, column } };
    });
    return withSheets(game, draft, list, sheets);
  };
  lab.edit(LISTS.reduce(reread, bare), done);
}

export function addStat(lab: Lab, name: string, type: Field["type"] = "number", header?: string): void {
  const stats = lab.draft.rules.now.stats as Stats;
  const objection = Object.hasOwn(stats, name)
    ? "There is one of that name."
    : fieldsOf({ ...typesOf(stats), [name]: { type } });
  if (typeof objection === "string") lab.say(`The stat ${name} cannot be added. ${objection}`);
  else redeclare(lab, name, type, `Added the stat ${name}.`, header);
}

function statRow(lab: Lab, name: string, declared: Declared): TemplateResult {
  const written = (typeof declared === "object" ? declared : { default: declared }) as Values;
  const { type, stack } = fieldOf(declared);
  const pointer = pointerTo("config", "stats", name);
  const part = (key: string, title: string, draw: (binding: Binding) => TemplateResult): TemplateResult => {
    // The type is written out, or a half-typed default would turn a number into text.
    const set = (value: unknown): void => lab.edit(withStat(lab.draft, name, merged(written, { type, [key]: value })));
    const binding = {
      label: `${title} of ${name}`,
      value: written[key],
      error: errorAt(lab, `${pointer}/${key}`),
      set,
    };
    return html`<div><small>${title}</small>${draw(binding)}</div>`;
  };
  const number = (binding: Binding): TemplateResult => signedBox({ ...binding, placeholder: "–" });
  const retype = (next: unknown): void => redeclare(lab, name, next as Field["type"], `Changed the type of ${name}.`);
  const remove = (): void => redeclare(lab, name, undefined, `Removed the stat ${name}.`);
  return html`<div class="stat">
    <p><code>${name}</code> <small>${written.about as string}</small>
      ${name === "hp" ? nothing : html`<button class="plain" aria-label="Remove the stat ${name}" @click=${remove}>✕</button>`}</p>
    ${part("type", "Type", (binding) => select({ ...binding, value: type, disabled: name === "hp", set: retype }, TYPES))}
    ${part("default", "Default", (binding) => control({ type }, binding))}
    ${
      type === "number"
        ? [
            part("min", "Least", number),
            part("max", "Most", number),
            part("step", "Step", number),
            part("stack", "Gear", (binding) => select({ ...binding, value: stack }, STACKS)),
          ]
        : nothing
    }
    ${errorLines(lab, problemsUnder(lab, pointer))}
  </div>`;
}

/** "Crit chance (%)" as `critChance`. */
function statNameOf(header: string): string {
  const words = header.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .map((word, at) => (at === 0 ? word.toLowerCase() : word[0].toUpperCase() + word.slice(1).toLowerCase()))
    .join("");
}

function columnOffers(lab: Lab): TemplateResult | typeof nothing {
  const unused = unusedColumns(lab.game, lab.draft);
  const types = new Map(unused.filter(({ header }) => statNameOf(header)).map(({ header, type }) => [header, type]));
  if (types.size === 0) return nothing;
  const offer = ([header, type]: [string, Field["type"]]): TemplateResult =>
    html`<button class="button" @click=${() => addStat(lab, statNameOf(header), type, header)}>Add ${header}</button>`;
  return html`<p class="hint">Your sheets have more columns, which could be stats.</p><div class="line">${[...types].map(offer)}</div>`;
}

export function statsEditor(lab: Lab): TemplateResult {
  const stats = Object.entries((lab.draft.rules.now.stats ?? {}) as Stats);
  return html`<p class="hint">Players and items carry these stats. A formula reads them as <code>a.hp</code> for the striker
      and <code>b.hp</code> for the target. Least and most limit players, and tuning moves a stat by its step.</p>
    ${errorLines(
      lab,
      lab.review.problems.filter(({ pointer }) => pointer === "/config/stats"),
    )}
    ${repeat(
      stats,
      ([name]) => name,
      ([name, declared]) => statRow(lab, name, declared),
    )}
    <div class="below">${nameForm("Stats", (name) => addStat(lab, name))}</div>
    ${columnOffers(lab)}`;
}
