/** The bands that say what fair means, and what tuning may change to meet them. */
import { html, nothing, type TemplateResult } from "lit";
import type { Address } from "../../../../src/domain/core/cells.ts";
import { ITEMS, listsOf, OPPONENTS } from "../../../../src/domain/core/lists.ts";
import { isCooperative } from "../../../../src/domain/core/sides.ts";
import { formatList } from "../../../../src/domain/core/text.ts";
import { spacedOut } from "../../../../src/domain/lab/findings/phrases.ts";
import { valuesIn } from "../../../../src/formats/project/draft.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { Lab } from "../lab.ts";
import { columnsOf, measureIn } from "../model/forms.ts";
import { fairBand } from "../model/opening.ts";
import { groupingOf, variedIn, variesIn } from "../model/requests.ts";
import { at, type Binding, optional } from "./binding.ts";
import { percentBox, rangeBoxes, tickBox, tickBoxes } from "./controls.ts";
import { formRow } from "./form.ts";

type Ends = readonly (number | undefined)[];

/** A quarter either side of the last run's figure, where there is one. */
function around(figure?: number): Ends {
  const ends = figure === undefined ? [] : [0.75 * figure, 1.25 * figure].sort((a, b) => a - b);
  return [0, 1].map((end) => ends[end] && Number(ends[end].toPrecision(2)));
}

/** Ticking it starts from `usual`, which a band that does not apply lacks. A `plain` one is no percentage. */
function bandRow(band: Binding, usual: Ends | false, about: string, plain = false): unknown {
  const isSet = band.value !== undefined;
  if (!usual && !isSet) return nothing;
  return formRow(band, about, [
    tickBox("", isSet, (on) => band.set(on ? usual : undefined), `Set a band for ${band.label.toLowerCase()}`),
    plain ? rangeBoxes(band) : rangeBoxes({ ...band, min: usual ? usual[0] : -1 }, percentBox),
    html`<span class="unit">${plain ? "" : "%"}</span>`,
  ]);
}

function bandRows(lab: Lab): unknown[] {
  const { opened, game, lastTournament: last } = lab;
  const seats = Number(opened.settings.seats);
  const measure = measureIn(opened.settings).by ?? "score";
  const opponents = valuesIn(opened, OPPONENTS);
  const [isGauntlet, isScore] = [opponents.length > 0, measure === "score"];
  const ofSeat = `What ${seats === 2 ? "seat 0" : "each seat"} scores.`;
  const ofSeats = isCooperative(game, seats) ? "How often the table wins." : ofSeat;
  const effect = ITEMS in opened.rows && (isScore ? [-0.05, 0.05] : [-1, 1]);
  const band = (key: string): Binding => at(optional(at(lab.settings, "bands")), key);
  function ofMetric(key: string): unknown {
    const usual = around(last?.metrics?.[key]?.mean?.estimate);
    return bandRow(at(optional(band("metrics")), key), usual, "The mean of this figure of the game's.", true);
  }
  const banded = formatList(opponents.filter(({ bands }) => bands).map(({ name }) => String(name))) || "None";
  const ofBosses = "To give a boss bands in place of these, open it in the table of opponents.";
  const ofBuilds = "What each player's best build scores. Builds and Tune check it.";
  return [
    bandRow(band("encounterScore"), isGauntlet && [0.6, 0.9], "What each player scores against each opponent."),
    bandRow(band("seatScore"), !isGauntlet && fairBand(game, seats), ofSeats),
    bandRow(band("playerScore"), fairBand(game, seats, 5), "What each player scores in all."),
    bandRow(band("matchupScore"), !isGauntlet && [0.35, 0.65], "What each player scores against each other one."),
    bandRow(band("itemEffect"), effect, `What each item adds to its holder's ${spacedOut(measure)}.`, !isScore),
    bandRow(band("buildScore"), variesIn(opened).length > 0 && [0, 0.8], ofBuilds),
    bandRow(band("drawRate"), [0, 0.1], "How many battles are drawn."),
    bandRow(band("timeoutRate"), [0, 0.05], "How many battles time out. Without this band, a duel may have up to 5%."),
    bandRow(band("length"), around(last?.length.mean), "How long a battle lasts, on average.", true),
    lab.metrics.map(ofMetric),
    isGauntlet ? formRow({ ...band("encounters"), label: "Opponents' own bands" }, ofBosses, banded) : nothing,
  ];
}

function tuningRows({ opened, settings }: Lab): unknown[] {
  const { rows, rules, game } = opened;
  const tuning = at(settings, "tuning");
  const options = { ...game.fields.options, ...game.fields.perSeat };
  const lists = listsOf(game.fields).filter(({ name, fields }) => rows[name][0] && Object.keys(fields).length > 0);
  const open = [...lists.map(({ name }) => name), ...Object.keys({ ...options, ...Object(rules.now.tables) })];
  const titleFor = (part: string | Address): string =>
    titleOf(typeof part === "string" ? (options[part]?.label ?? part) : Object.values(part).join(" "));
  const vary = at(tuning, "vary", { value: variedIn(opened) });
  // Single cells come with a request. Each has a tick of its own, for as long as it is ticked.
  const ticks = tickBoxes(vary, [...new Set([...open, ...variedIn(opened)])], titleFor);
  const most = at(tuning, "maxChange", { placeholder: "any" });
  const choices = columnsOf(opened).map(({ key, label }) => [key, label] as const);
  const order = at(tuning, "keepOrder", { value: groupingOf(opened).keepOrder, choices, placeholder: "None" });
  return [
    formRow(vary, "To lock one row or limit its range, open it in its table.", ticks),
    formRow(at(tuning, "step", { min: 0, placeholder: "auto" }), "The size of one edit to a stat."),
    formRow(at(tuning, "maxEdits", { min: 0, integer: true, placeholder: "any" }), "How many values may change."),
    formRow(most, "How far a number may move, as a share of itself.", [percentBox(most), "%"]),
    ITEMS in rows ? formRow(order, "Stats that rise with this column, such as tier, go on doing so.") : nothing,
  ];
}

export function goalsEditor(lab: Lab): TemplateResult {
  return html`<h3>What counts as fair?</h3>
    ${bandRows(lab)}
    <h3>Tuning</h3>
    ${tuningRows(lab)}`;
}
