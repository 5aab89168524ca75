import { html, nothing, type TemplateResult } from "lit";
import { pluralize } from "../../../../src/domain/core/text.ts";
import type { Lab } from "../lab.ts";
import { withSettings } from "../model/draft.ts";
import { withSeats } from "../model/opening.ts";
import { planOf } from "../model/review.ts";
import type { Values } from "../model/values.ts";
import { type Binding, numberBox, percentBox, select, textBox, tickBox } from "./controls.ts";
import { errorAt, errorLines, formRow } from "./form.ts";

async function changeSeats(lab: Lab, seats: number): Promise<void> {
  const defaultsFor = async (count: unknown) =>
    (await planOf({ game: lab.game.name, seats: count })).request.config as Values;
  const [old, next] = await Promise.all([lab.draft.settings.seats, seats].map(defaultsFor)).catch(() => []);
  lab.edit(withSeats(lab.draft, seats, old, next));
}

export function measureEditor(lab: Lab): TemplateResult {
  const { game, battles } = lab;
  const { settings } = lab.draft;
  const { plan, problems } = lab.review;
  const change = (changes: Values): void => lab.edit(withSettings(lab.draft, changes));
  const row = (key: string, label: string, about: string, draw: (binding: Binding) => unknown): TemplateResult => {
    const set = (value: unknown): void => change({ [key]: value });
    return formRow(
      lab,
      `/${key}`,
      label,
      about,
      draw({ label, value: settings[key], error: errorAt(lab, `/${key}`), set }),
    );
  };

  const exact = settings.rounds === "exact";
  const size = battles ? ` This run: ${pluralize(battles, "battle")}.` : "";
  const rounds = (binding: Binding) => [
    numberBox(
      {
        ...binding,
        value: exact ? undefined : binding.value,
        disabled: exact,
        placeholder: String(plan?.rounds ?? ""),
      },
      { integer: true },
    ),
    game.exact
      ? tickBox("Exact", exact, (on) => change({ rounds: on ? "exact" : undefined, precision: undefined }))
      : nothing,
  ];
  const precision = (binding: Binding) => ["± ", percentBox({ ...binding, disabled: exact, placeholder: "off" })];
  const schedule = (binding: Binding) =>
    select(binding, [
      [binding.value === "round-robin" ? binding.value : undefined, "Round robin"],
      ["knockout", "Knockout"],
    ]);
  const seats = (binding: Binding) =>
    select({ ...binding, set: (count) => changeSeats(lab, Number(count)) }, game.seats);
  const effects = ({ value, set }: Binding) => tickBox("Measure effects", value === true, (on) => set(on || undefined));

  const ofWhole = problems.filter(({ pointer }) => pointer === "");

  return html`
    ${errorLines(ofWhole)}
    ${row("rounds", "Rounds", `${exact ? "Every possible deal." : "Each is played in every seating."}${size}`, rounds)}
    ${row("precision", "Precision", "Stop early once scores are known to within this many percentage points. Rounds is then the most to play.", precision)}
    ${row("schedule", "Schedule", "A knockout plays whole brackets, seeded in the players' order.", schedule)}
    ${game.seats.length > 1 ? row("seats", "Seats", "Players in each battle.", seats) : nothing}
    ${game.fields.item ? row("effects", "Item effects", "What each item is worth against a replacement. Takes longer.", effects) : nothing}
    ${row("seed", "Seed", "The same seed gives the same result.", (binding) => textBox({ ...binding, placeholder: "random" }))}
  `;
}
