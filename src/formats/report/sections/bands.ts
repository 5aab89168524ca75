/** Whether the figures lie in their bands, and the sections of a tuning that brings them there. */

import { html, nothing, type TemplateResult } from "lit";
import { formatNumber, pluralize } from "../../../domain/core/text.ts";
import type { PlayedBuilds } from "../../../domain/lab/builds/result.ts";
import type { Balance, BandCheck, Verdict } from "../../../domain/lab/result.ts";
import { fairScore } from "../../../domain/lab/sides.ts";
import type { PlayedTuning } from "../../../domain/lab/tuning/result.ts";
import { byBand, worstFirst, worstVerdict } from "../../../domain/lab/verdict.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable, htmlTable, type Part, type RenderTarget, section } from "../layout.ts";
import { bandsTable, editsTable, movementsTable, wantedText } from "../tables/lab.ts";
import { figure, SHARE } from "../units.ts";
import { bandTitle, bandUnit, type Reported, titleOf } from "../wording.ts";

const MARKS: Record<Verdict, string> = { outside: "✕", undecided: "?", inside: "✓" };

function summary(result: Reported, checks: readonly BandCheck[]): TemplateResult {
  const unit = bandUnit(result, checks[0]);
  const verdict = worstVerdict(checks);
  const alike = checks.filter((check) => check.verdict === verdict).length;
  const wanted = new Set(checks.map((check) => wantedText(result, check)));
  const evidence =
    checks.length === 1
      ? `${checks[0].name}: ${figure(checks[0].value.estimate, unit)}`
      : `${formatNumber(alike)} of ${formatNumber(checks.length)} ${verdict}`;
  return html`<li class=${verdict}>
    <strong><span aria-hidden="true">${MARKS[verdict]}</span> ${titleOf(verdict)}</strong>
    <span>${bandTitle(result, checks[0])}, ${wanted.size > 1 ? "by opponent" : [...wanted]}</span>
    <small>${evidence}</small>
  </li>`;
}

function verdicts(result: Reported, { checks }: NonNullable<Balance["bands"]>, target: RenderTarget): TemplateResult {
  const summaries = byBand(checks).map((alike) => summary(result, alike));
  return html`<ul class="verdicts">${summaries}</ul>
    ${foldedTable(target, bandsTable(worstFirst(checks), result))}`;
}

export const bands = (result: PlayedTournament | PlayedBuilds, target: RenderTarget): Part =>
  result.bands?.checks.length
    ? section("Bands", "Is it fair enough?", verdicts(result, result.bands, target))
    : nothing;

function edits(result: PlayedTuning): Part {
  if (result.edits.length === 0) return nothing;
  const size = `The ${result.found ? "smallest change" : "closest"} found: ${pluralize(result.steps, "step")}.`;
  return section("Edits", size, htmlTable(editsTable(result)));
}

function comparison(result: PlayedTuning, target: RenderTarget): Part {
  const { after } = result;
  const { bands = {} } = result.request;
  const movements = movementsTable(result);
  const [seats, entrants] = ["seat", "entrant"].map((kind) => movements.rows.filter((row) => row.kind === kind));
  const fair = { at: fairScore(after), label: result.request.opponents ? "even" : "fair" };
  const line = after.winRate ? { at: 0.5, label: "half" } : fair;
  const charts = [
    intervalChart({
      line,
      measure: "Score by seat.",
      band: bands.seatScore,
      rows: (["before", "after"] as const).flatMap((when) =>
        seats.map((move) => ({ label: `${move.label} ${when}`, interval: move[when] })),
      ),
    }),
    intervalChart({
      line,
      measure: "Standings after the edits.",
      band: bands.playerScore,
      rows: entrants.map((move) => ({
        label: move.label,
        note: `was ${figure(move.before.estimate, SHARE)}`,
        interval: move.after,
      })),
    }),
  ];
  return section("Before and after", "Does it hold on a fresh seed?", [
    // What was tuned comes first.
    bands.playerScore && !bands.seatScore ? charts.toReversed() : charts,
    foldedTable(target, movements),
    verdicts(result, after.bands, target),
  ]);
}

export function tuningSections(result: PlayedTuning, target: RenderTarget): Part[] {
  return [edits(result), comparison(result, target)];
}
