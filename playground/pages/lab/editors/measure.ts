/** What a run measures, and how much it plays. */
import { html, nothing, type TemplateResult } from "lit";
import { formatNumber, pluralize } from "../../../../src/domain/core/text.ts";
import type { Lab } from "../lab.ts";
import { withSettings } from "../model/draft.ts";
import { withSeats } from "../model/opening.ts";
import { planOf } from "../model/review.ts";
import type { Values } from "../model/values.ts";
import { type Binding, numberBox, percentBox, select, textBox, tickBox } from "./controls.ts";
import { errorLines, formRow, settingRow } from "./form.ts";
import { questionRows } from "./questions.ts";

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
    const remove = (): void => lab.edit(withSettings(lab.draft, { notes: all.toSpliced(at, 1) }), "Removed the note.");
    return html`<li>${note} <button class="plain" aria-label="Remove note ${at + 1}" @click=${remove}>Remove</button></li>`;
  };
  return formRow(
    lab,
    "/notes",
    "Notes",
    "They are shown with every report.",
    html`<ul class="notes">${all.map(line)}</ul>`,
  );
}

export function measureEditor(lab: Lab): TemplateResult {
  const { game, battles } = lab;
  const { plan, problems } = lab.review;
  const exact = lab.draft.settings.rounds === "exact";
  const setExact = (on: boolean): void =>
    lab.edit(withSettings(lab.draft, { rounds: on ? "exact" : undefined, precision: undefined }));
  const size = battles ? ` This run: ${pluralize(battles, "battle")}.` : "";
  const rounds = (binding: Binding) => [
    numberBox(
      {
        ...binding,
        value: exact ? undefined : binding.value,
        disabled: exact,
        placeholder: plan && formatNumber(plan.rounds),
      },
      { integer: true },
    ),
    game.exact ? tickBox("Exact", exact, setExact) : nothing,
  ];
  const precision = (binding: Binding) => ["± ", percentBox({ ...binding, disabled: exact, placeholder: "off" })];
  const schedule = (binding: Binding) =>
    select(binding, [
      [binding.value === "round-robin" ? binding.value : undefined, "Round robin"],
      ["knockout", "Knockout"],
    ]);
  const seats = (binding: Binding) =>
    select({ ...binding, set: (count) => changeSeats(lab, Number(count)) }, game.seats);

  return html`${errorLines(problems.filter(({ pointer }) => pointer === ""))}
    <h3>What to measure</h3>
    ${questionRows(lab)}
    <h3>How much to play</h3>
    ${settingRow(lab, "rounds", "Rounds", `${exact ? "Every possible deal." : "Each is played in every seating."}${size}`, rounds)}
    ${settingRow(lab, "precision", "Precision", "Stop early once scores are known to within this many percentage points. Rounds is then the most to play.", precision)}
    ${settingRow(lab, "schedule", "Schedule", "A knockout plays whole brackets, seeded in the players' order.", schedule)}
    ${game.seats.length > 1 ? settingRow(lab, "seats", "Seats", "Players in each battle.", seats) : nothing}
    ${settingRow(lab, "seed", "Seed", "The same seed gives the same result.", (binding) => textBox({ ...binding, placeholder: "random" }))}
    ${notes(lab)}`;
}
