import { html, nothing, type TemplateResult } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Bands } from "../../../domain/lab/request.ts";
import type { Balance, BandCheck, Verdict } from "../../../domain/lab/result.ts";
import { worstFirst, worstVerdict } from "../../../domain/lab/verdict.ts";
import type { Medium } from "../medium.ts";
import { type Section, section } from "../section.ts";
import { foldedTable } from "../table.ts";
import { bandUnit, figure, span } from "../units.ts";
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

export function verdicts(bands: Bands, { checks }: NonNullable<Balance["bands"]>, medium: Medium): TemplateResult {
  const kinds = [...new Set(checks.map(({ band }) => band))];
  const summaries = kinds.map((kind) =>
    summary(
      kind,
      bands[kind] ?? [],
      checks.filter(({ band }) => band === kind),
    ),
  );
  return html`<ul class="verdicts">${summaries}</ul>
    ${foldedTable(
      medium,
      "checks",
      [
        { title: "Of", cell: ({ name }) => name },
        { title: "Band", words: true, cell: ({ band }) => titleOf(band) },
        { title: "Verdict", words: true, cell: ({ verdict }) => verdict },
        { title: "Value", cell: ({ band, value }) => figure(value.estimate, bandUnit(band), 2) },
        { title: "Joint interval", cell: ({ band, value }) => span(value, bandUnit(band), 2) },
      ],
      worstFirst(checks),
    )}`;
}

export const bands: Section = (result, medium) =>
  result.bands?.checks.length
    ? section("Bands", "Is it fair enough?", verdicts(result.request.bands ?? {}, result.bands, medium))
    : nothing;
