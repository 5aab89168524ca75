/** Plain counts: bars for named kinds, and columns for a distribution. */

import { html, nothing, svg, type TemplateResult } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Figures } from "../../../domain/engine/result.ts";
import type { Part } from "../layout.ts";
import { figure, SHARE } from "../units.ts";

export function shareBar(share: number): TemplateResult {
  return html`<svg class="bar" aria-hidden="true"><rect width="${(share * 100).toFixed(2)}%" height="100%"/></svg>`;
}

/** A bar's whole length is a share of 1, or else the largest amount. */
export function barChart(
  caption: string,
  rows: readonly (readonly [string, number])[],
  unit = SHARE,
  decimals = 1,
): Part {
  if (rows.length === 0) return nothing;
  const whole = unit === SHARE ? 1 : Math.max(...rows.map(([, amount]) => amount));
  return html`<figure class="bars" part="chart">
    <figcaption>${caption}</figcaption>
    <ul>${rows.map(([label, amount]) => html`<li><span>${label}</span>${shareBar(amount / whole)}<b>${figure(amount, unit, decimals)}</b></li>`)}</ul>
  </figure>`;
}

const MAX_LABELLED_BINS = 7;

export function histogram({ unit, mean, min, max, histogram: bins }: Figures["length"]): TemplateResult {
  const isLabelled = bins.length <= MAX_LABELLED_BINS;
  const labels = isLabelled
    ? bins.map(({ from, to }) => [...new Set([Math.max(from, min), Math.min(to, max)])].map(formatNumber).join("–"))
    : [formatNumber(min), `${formatNumber(max)} ${unit}`];
  const tallest = Math.max(...bins.map(({ battles }) => battles));
  const columns = bins.map(({ battles }, bin) => {
    const height = ((battles / tallest) * 100).toFixed(2);
    return svg`<rect x=${bin + 0.06} width="0.88" y=${(100 - Number(height)).toFixed(2)} height=${height}/>`;
  });
  return html`<figure class="histogram" part="chart">
    <figcaption>
      Length: ${formatNumber(Number(mean.toFixed(1)))} ${unit} on average, from ${formatNumber(min)} to ${formatNumber(max)}.
    </figcaption>
    <svg viewBox="0 0 ${bins.length} 100" preserveAspectRatio="none" aria-hidden="true">${columns}</svg>
    <p class=${isLabelled ? "bins" : "ends"} aria-hidden="true">${labels.map((label) => html`<span>${label}</span>`)}</p>
  </figure>`;
}
