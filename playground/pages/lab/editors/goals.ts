/** The bands that say what fair means, and what tuning may change to meet them. */
import { html, type TemplateResult } from "lit";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { Lab } from "../lab.ts";
import { withSettings } from "../model/draft.ts";
import { fairBand } from "../model/opening.ts";
import { variedIn } from "../model/requests.ts";
import { merged, type Values } from "../model/values.ts";
import { numberBox, percentBox, rangeBoxes, tickBox, tickBoxes } from "./controls.ts";
import { errorAt, formRow } from "./form.ts";

function bandRows(lab: Lab): TemplateResult[] {
  const { settings } = lab.draft;
  const bands = (settings.bands ?? {}) as Values;
  const seats = Number(settings.seats);
  const kinds: [key: string, about: string, usual: number[]][] = [
    ["seatScore", seats === 2 ? "What seat 0 scores." : "What each seat scores.", fairBand(seats)],
    ["playerScore", "What each entrant scores.", fairBand(seats, 5)],
    ["itemEffect", "What each item adds to its taker's score.", [-0.05, 0.05]],
    ["drawRate", "How many battles are drawn.", [0, 0.1]],
  ];
  return kinds
    .filter(([key]) => key !== "itemEffect" || lab.game.fields.item)
    .map(([key, about, usual]) => {
      const label = titleOf(key);
      const set = (value: unknown): void => {
        const next = merged(bands, { [key]: value });
        lab.edit(withSettings(lab.draft, { bands: Object.keys(next).length > 0 ? next : undefined }));
      };
      const binding = { label, value: bands[key], error: errorAt(lab, `/bands/${key}`), set };
      return formRow(lab, `/bands/${key}`, label, about, [
        tickBox("", key in bands, (on) => set(on ? usual : undefined), `Set a band for ${label.toLowerCase()}`),
        rangeBoxes(binding, (end) => percentBox(end, usual[0] < 0)),
        "%",
      ]);
    });
}

function tuningRows(lab: Lab): TemplateResult[] {
  const { item, player, options, perSeat } = lab.game.fields;
  const tuning = (lab.draft.settings.tuning ?? {}) as Values;
  const change = (changes: Values): void => lab.edit(withSettings(lab.draft, { tuning: merged(tuning, changes) }));
  const open = [
    ...(item ? ["items"] : []),
    ...(Object.keys(player).length > 0 ? ["players"] : []),
    ...Object.keys({ ...options, ...perSeat }),
  ];
  const vary = {
    label: "May change",
    value: variedIn(lab.game, lab.draft),
    set: (value: unknown) => change({ vary: value }),
  };
  const titleFor = (key: string): string => titleOf((options[key] ?? perSeat?.[key])?.label ?? key);
  const step = { label: "Step", value: tuning.step, error: errorAt(lab, "/tuning/step"), placeholder: "auto" };
  return [
    formRow(
      lab,
      "/tuning/vary",
      "May change",
      "To lock one row or limit its range, open it in its table.",
      tickBoxes(vary, open, titleFor),
    ),
    formRow(
      lab,
      "/tuning/step",
      "Step",
      "The size of one edit to a stat.",
      numberBox({ ...step, set: (value) => change({ step: value }) }),
    ),
  ];
}

export function goalsEditor(lab: Lab): TemplateResult {
  return html`<h3>What counts as fair?</h3>
    ${bandRows(lab)}
    <h3>Tuning</h3>
    ${tuningRows(lab)}`;
}
