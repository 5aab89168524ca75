import { html, nothing, type TemplateResult } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Balance, BandCheck, Verdict } from "../../../domain/lab/result.ts";
import { worstFirst, worstVerdict } from "../../../domain/lab/verdict.ts";
import { foldedTable } from "../html-table.ts";
import type { RenderTarget } from "../render-target.ts";
import { type Section, section } from "../section.ts";
import { bandsTable, wantedText } from "../tables/lab.ts";
import { figure } from "../units.ts";
import { bandTitle, bandUnit, type Reported, titleOf } from "../wording.ts";

const MARKS: Record<Verdict, string> = { outside: "✕", undecided: "?", inside: "✓" };

function summary(result: Reported, checks: readonly BandCheck[]): TemplateResult {
  const unit = bandUnit(result, checks[0]);
  const verdict = worstVerdict(checks);
  const alike = checks.filter((check) => check.verdict === verdict).length;
  const evidence =
    checks.length === 1
      ? `${checks[0].name}: ${figure(checks[0].value.estimate, unit)}`
      : `${formatNumber(alike)} of ${formatNumber(checks.length)} ${verdict}`;
  return html`<li class=${verdict}>
    <strong><span aria-hidden="true">${MARKS[verdict]}</span> ${titleOf(verdict)}</strong>
    <span>${bandTitle(result, checks[0])}, ${wantedText(result, checks[0])}</span>
    <small>${evidence}</small>
  </li>`;
}

export function verdicts(
  result: Reported,
  { checks }: NonNullable<Balance["bands"]>,
  target: RenderTarget,
): TemplateResult {
  const kindOf = ({ band, metric }: BandCheck): string => `${band} ${metric}`;
  const summaries = [...new Set(checks.map(kindOf))].map((kind) =>
    summary(
      result,
      checks.filter((check) => kindOf(check) === kind),
    ),
  );
  return html`<ul class="verdicts">${summaries}</ul>
    ${foldedTable(target, bandsTable(worstFirst(checks), result))}`;
}

export const bands: Section = (result, target) =>
  result.bands?.checks.length
    ? section("Bands", "Is it fair enough?", verdicts(result, result.bands, target))
    : nothing;
