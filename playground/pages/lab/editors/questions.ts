/** What a run measures beyond who wins: items, their peers and prices, what stats are worth, and a sweep. */
import { html, nothing, type TemplateResult } from "lit";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { Lab } from "../lab.ts";
import { withSettings } from "../model/draft.ts";
import { type FormField, formFields } from "../model/forms.ts";
import { needsEffects } from "../model/requests.ts";
import { columnsOf, withTags } from "../model/tags.ts";
import { typedValue } from "../model/typed-values.ts";
import { type Binding, listBox, select, tickBox, tickBoxes } from "./controls.ts";
import { settingRow } from "./form.ts";

function itemRows(lab: Lab): TemplateResult[] {
  const columns = columnsOf(lab.game, lab.draft);
  const change = (key: string, value: unknown): void =>
    lab.edit(withTags(lab.game, withSettings(lab.draft, { [key]: value })));
  const effects = ({ value, set }: Binding) =>
    needsEffects(lab.draft)
      ? "On, since a band, a group or a cost needs them."
      : tickBox("Measure effects", value === true, (on) => set(on || undefined));
  const group = ({ label, value = [] }: Binding) => {
    const set = (chosen: unknown): void => change("groupBy", (chosen as string[]).length > 0 ? chosen : undefined);
    return tickBoxes(
      { label, value, set },
      columns.map(({ name }) => name),
      titleOf,
    );
  };
  const prices = columns.filter(({ type }) => type === "number").map(({ name }) => [name, titleOf(name)] as const);
  const cost = (binding: Binding) =>
    select({ ...binding, set: (name) => change("cost", name) }, [[undefined, "None"], ...prices]);
  return [
    settingRow(lab, "effects", "Item effects", "What each item adds to its holder's score. Takes longer.", effects),
    settingRow(
      lab,
      "groupBy",
      "Group by",
      "Judge each item against its peers, such as those of its slot and tier.",
      group,
    ),
    settingRow(lab, "cost", "Cost", "Judge each item against its price.", cost),
  ];
}

/** Five values around the present one, or all that there are. */
function valuesToTry(lab: Lab, field: FormField): unknown[] {
  if (field.choices) return [...field.choices];
  if (field.type === "boolean") return [false, true];
  const present =
    Number(lab.draft.players.rows[0]?.now[field.key] ?? lab.draft.rules.now[field.key] ?? field.default) || 0;
  const step = Math.max(field.step ?? 0, Number(Math.abs(present / 5).toPrecision(1)), field.integer ? 1 : 0) || 1;
  const values = [-2, -1, 0, 1, 2].map((by) => Number((present + by * step).toPrecision(10)));
  return values.filter((value) => value >= (field.min ?? Math.min(0, 2 * present)) && value <= (field.max ?? Infinity));
}

function sweepRow(lab: Lab): TemplateResult {
  const { options, player } = lab.game.fields;
  const fields = formFields({ ...player, ...options }).filter(
    ({ type, choices }) => choices || type === "number" || type === "boolean",
  );
  return settingRow(
    lab,
    "sweep",
    "Sweep",
    "Play the same deals for each value of one option, or of one stat of every player.",
    ({ value, error, set }) => {
      const sweep = value as { field: string; values: unknown[] } | undefined;
      const field = fields.find(({ key }) => key === sweep?.field);
      const choose = (key: unknown): void => {
        const chosen = fields.find((each) => each.key === key);
        set(chosen && { field: key, values: valuesToTry(lab, chosen) });
      };
      const values = {
        label: "Values to sweep",
        value: sweep?.values,
        error,
        set: (next: unknown) => set({ ...sweep, values: next }),
      };
      return [
        select({ label: "Field to sweep", value: sweep?.field, set: choose }, [
          [undefined, "None"],
          ...fields.map(({ key, title }) => [key, title] as const),
        ]),
        field ? listBox(values, (text) => typedValue(field, text)) : nothing,
      ];
    },
  );
}

export function questionRows(lab: Lab): TemplateResult {
  const { item, player } = lab.game.fields;
  const weights = ({ value, set }: Binding) => tickBox("Measure stats", value === true, (on) => set(on || undefined));
  const hasStats = Object.values(player).some(({ type }) => type === "number");
  return html`${item ? itemRows(lab) : nothing}
    ${hasStats ? settingRow(lab, "weights", "What stats are worth", "What one step of each stat adds to a player's score.", weights) : nothing}
    ${sweepRow(lab)}`;
}
