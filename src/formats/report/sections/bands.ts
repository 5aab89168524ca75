import { html, nothing, type TemplateResult } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Bands } from "../../../domain/lab/request.ts";
import type { Balance, BandCheck, Verdict } from "../../../domain/lab/result.ts";
import { rangeOf, worstFirst, worstVerdict } from "../../../domain/lab/verdict.ts";
import { foldedTable } from "../html-table.ts";
import type { RenderTarget } from "../render-target.ts";
import { type Section, section } from "../section.ts";
import { bandsTable } from "../tables/lab.ts";
import { bandUnit, figure } from "../units.ts";
import { titleOf } from "../wording.ts";

const MARKS: Record<Verdict, string> = { outside: "✕", undecided: "?", inside: "✓" };

function summary(band: keyof Bands, [low, high]: readonly number[], checks: readonly BandCheck[]): TemplateResult {
  const unit = bandUnit(band);
  const verdict = worstVerdict(checks);
  const alike = checks.filter((check) => check.verdict === verdict).length;
  const evidence =
    checks.length === 1
      ? `${checks[0].name}: ${figure(checks[0].value.estimate, unit)}`
      : `${formatNumber(alike)} of ${formatNumber(checks.length)} ${verdict}`;
  return html`<li class=${verdict}>
    <strong><span aria-hidden="true">${MARKS[verdict]}</span> ${titleOf(verdict)}</strong>
    <span>${titleOf(band)}, ${figure(low, unit)} to ${figure(high, unit)}</span>
    <small>${evidence}</small>
  </li>`;
}

export function verdicts(
  bands: Bands,
  { checks }: NonNullable<Balance["bands"]>,
  target: RenderTarget,
): TemplateResult {
  const kinds = [...new Set(checks.map(({ band }) => band))];
  const summaries = kinds.map((kind) =>
    summary(
      kind,
      rangeOf(bands, checks.find(({ band }) => band === kind) ?? checks[0]),
      checks.filter(({ band }) => band === kind),
    ),
  );
  return html`<ul class="verdicts">${summaries}</ul>
    ${foldedTable(target, bandsTable(worstFirst(checks), bands))}`;
}

export const bands: Section = (result, target) =>
  result.bands?.checks.length
    ? section("Bands", "Is it fair enough?", verdicts(result.request.bands ?? {}, result.bands, target))
    : nothing;
