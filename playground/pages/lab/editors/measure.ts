/** What a run measures beyond who wins, and how much it plays. */

import { html, nothing, type TemplateResult } from "lit";
import { formatNumber, pluralize } from "../../../../src/domain/core/text.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { Lab } from "../lab.ts";
import { type FormField, formFields } from "../model/forms.ts";
import { withSeats } from "../model/opening.ts";
import { needsEffects, planOf } from "../model/requests.ts";
import { columnsOf } from "../model/tags.ts";
import { typedValue, type Values } from "../model/values.ts";
import {
  type Binding,
  listBox,
  numberBox,
  percentBox,
  select,
  selectOrNone,
  textBox,
  tickBox,
  tickBoxes,
} from "./controls.ts";
import { type Draw, errorLines, formRow, settingRow } from "./form.ts";

function itemRows(lab: Lab): TemplateResult[] {
  const columns = columnsOf(lab.game, lab.draft);
  const effects = ({ value, set }: Binding) =>
    needsEffects(lab.draft)
      ? "On, since a band, a group or a cost needs them."
      : tickBox("Measure effects", value === true, (on) => set(on || undefined));
  const keys = columns.map(({ key }) => key);
  const group = ({ label, value = [], set }: Binding) =>
    tickBoxes(
      { label, value, set: (chosen) => set((chosen as string[]).length > 0 ? chosen : undefined) },
      keys,
      titleOf,
    );
  const prices = columns.filter(({ type }) => type === "number");
  const cost = (binding: Binding) => selectOrNone(binding, prices);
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
  // A whole number, such as a level, stays whole unless its field has a finer step.
  const finest = field.step ?? (Number.isInteger(present) ? 1 : 0);
  const step = Math.max(finest, Number(Math.abs(present / 5).toPrecision(1)));
  const values = [-2, -1, 0, 1, 2].map((by) => Number((present + by * step).toPrecision(10)));
  return values.filter((value) => value >= (field.min ?? Math.min(0, 2 * present)) && value <= (field.max ?? Infinity));
}

function sweepRow(lab: Lab): TemplateResult {
  const { options, player } = lab.game.fields;
  const fields = formFields({ ...player, ...options }).filter(
    ({ type, choices }) => choices || type === "number" || type === "boolean",
  );
  const draw: Draw = ({ value, error, set }) => {
    const sweep = value as { field: string; values: unknown[] } | undefined;
    const field = fields.find(({ key }) => key === sweep?.field);
    const choose = (key: unknown): void => {
      const chosen = fields.find((each) => each.key === key);
      set(chosen && { field: key, values: valuesToTry(lab, chosen) });
    };
    const setValues = (values: unknown): void => set({ ...sweep, values });
    const values = { label: "Values to sweep", value: sweep?.values, error, set: setValues };
    return [
      selectOrNone({ label: "Field to sweep", value: sweep?.field, set: choose }, fields),
      field ? listBox(values, (text) => typedValue(field, text)) : nothing,
    ];
  };
  const about = "Play the same deals for each value of one option, or of one stat of every player.";
  return settingRow(lab, "sweep", "Sweep", about, draw);
}

async function changeSeats(lab: Lab, seats: number): Promise<void> {
  const defaultsFor = async (count: unknown) =>
    (await planOf({ game: lab.game.name, seats: count })).request.config as Values;
  const [old, next] = await Promise.all([lab.draft.settings.seats, seats].map(defaultsFor)).catch(() => []);
  lab.edit(withSeats(lab.draft, seats, old, next));
}

/** Those that came with the game. A sheet's own are listed beside it, and last as long as their cause. */
function notes(lab: Lab): TemplateResult | typeof nothing {
  const all = (lab.draft.settings.notes ?? []) as string[];
  if (all.length === 0) return nothing;
  const line = (note: string, at: number): TemplateResult => {
    const remove = (): void => lab.editSettings({ notes: all.toSpliced(at, 1) }, "Removed the note.");
    return html`<li>${note} <button class="plain" aria-label="Remove note ${at + 1}" @click=${remove}>Remove</button></li>`;
  };
  const list = html`<ul class="notes">${all.map(line)}</ul>`;
  return formRow(lab, "/notes", "Notes", "They are shown with every report.", list);
}

export function measureEditor(lab: Lab): TemplateResult {
  const { game, battles } = lab;
  const { plan, problems } = lab.review;
  const exact = lab.draft.settings.rounds === "exact";
  const setExact = (on: boolean): void => lab.editSettings({ rounds: on ? "exact" : undefined, precision: undefined });
  const size = battles ? ` This run: ${pluralize(battles, "battle")}.` : "";
  const placeholder = plan && formatNumber(plan.rounds);
  const rounds = (binding: Binding) => [
    numberBox({ ...binding, ...(exact && { value: undefined, disabled: true }), placeholder }, { integer: true }),
    game.exact ? tickBox("Exact", exact, setExact) : nothing,
  ];
  const precision = (binding: Binding) => ["± ", percentBox({ ...binding, disabled: exact, placeholder: "off" })];
  const hasStats = Object.values(game.fields.player).some(({ type }) => type === "number");
  const weights = ({ value, set }: Binding) => tickBox("Measure stats", value === true, (on) => set(on || undefined));
  const schedule = (binding: Binding) =>
    select(binding, [
      [binding.value === "round-robin" ? binding.value : undefined, "Round robin"],
      ["knockout", "Knockout"],
    ]);
  const seats = (binding: Binding) =>
    select({ ...binding, set: (count) => changeSeats(lab, Number(count)) }, game.seats);

  return html`${errorLines(
    lab,
    problems.filter(({ pointer }) => pointer === ""),
  )}
    <h3>What to measure</h3>
    ${game.fields.item ? itemRows(lab) : nothing}
    ${hasStats ? settingRow(lab, "weights", "What stats are worth", "What one step of each stat adds to a player's score.", weights) : nothing}
    ${sweepRow(lab)}
    <h3>How much to play</h3>
    ${settingRow(lab, "rounds", "Rounds", `${exact ? "Every possible deal." : "Each is played in every seating."}${size}`, rounds)}
    ${settingRow(lab, "precision", "Precision", "Stop early once scores are known to within this many percentage points. Rounds is then the most to play.", precision)}
    ${settingRow(lab, "schedule", "Schedule", "A knockout plays whole brackets, seeded in the players' order.", schedule)}
    ${game.seats.length > 1 ? settingRow(lab, "seats", "Seats", "Players in each battle.", seats) : nothing}
    ${settingRow(lab, "seed", "Seed", "The same seed gives the same result.", (binding) => textBox({ ...binding, placeholder: "random" }))}
    ${notes(lab)}`;
}
