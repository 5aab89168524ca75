/** The home page's small experiment: a mirror match under each draft order, played by the API as the page opens. */
import { html, render, type TemplateResult } from "lit";
import type { TournamentResult } from "../../../src/documents.ts";
import { freshSeed } from "../../../src/domain/core/random.ts";
import { formatNumber, formatPercent } from "../../../src/domain/core/text.ts";
import { ApiError, apiUrl, post } from "../../elements/api.ts";

const ROUNDS = 50_000;

const ORDERS = { alternate: "Taking turns", snake: "Snake order: A, B, B, A, A…" };

async function mirrorMatch(seed: string, order: string, rounds = ROUNDS): Promise<TournamentResult> {
  try {
    return await post(apiUrl(null, "/v1/tournaments"), { seed, rounds, players: [{}], config: { order } });
  } catch (error) {
    const fit = error instanceof ApiError ? Number(error.problem.roundsThatFit) : 0;
    if (fit > 0 && fit < rounds) return mirrorMatch(seed, order, fit);
    throw error;
  }
}

function bar(label: string, { seats: [first, second] }: TournamentResult): TemplateResult {
  return html`<h3>${label}</h3>
    <svg width="100%" height="34" aria-hidden="true">
      <rect class="seat-1" y="5" width="100%" height="24" rx="6" />
      <rect class="seat-0" y="5" width=${formatPercent(first.score.estimate)} height="24" rx="6" />
      <line x1="50%" x2="50%" y2="34" />
    </svg>
    <p class="shares line">
      <span class="seat-0">First pick scores <b>${formatPercent(first.score.estimate)}</b></span>
      <span class="seat-1">second <b>${formatPercent(second.score.estimate)}</b></span>
    </p>`;
}

export async function showTrial(box: HTMLElement): Promise<void> {
  const seed = freshSeed();
  const again = (): Promise<void> => showTrial(box);
  const footer = (text: string): TemplateResult =>
    html`<p class="again line"><span class="muted">${text}</span><button class="button" @click=${again}>Play them again</button></p>`;
  if (!box.firstChild) render(html`<p class="muted">Playing the battles…</p>`, box);
  box.ariaBusy = "true";
  try {
    const results = await Promise.all(Object.keys(ORDERS).map((order) => mirrorMatch(seed, order)));
    const battles = results.reduce((sum, result) => sum + result.battles, 0);
    const bars = Object.values(ORDERS).map((label, index) => bar(label, results[index]));
    render(html`${bars}${footer(`${formatNumber(battles)} battles, played just now.`)}`, box);
  } catch (error) {
    render(footer((error as Error).message), box);
  }
  box.ariaBusy = "false";
}
