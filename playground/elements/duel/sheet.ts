/** A fighter's health bar, and its sheet of stats and gear. */
import { html, nothing, type TemplateResult } from "lit";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import type { StatValue } from "../../../src/domain/formulas/vocabulary.ts";
import { shown } from "../../../src/domain/formulas/working.ts";
import type { DuelContext, Fighter } from "../../../src/domain/games/duel/view.ts";
import type { Mood } from "../gear/figure.ts";
import { portrait } from "../gear/outfit.ts";
import type { Step } from "./steps.ts";

/** As the transcript writes it, but with a true minus sign. */
export function amount(value: number): string {
  return shown(value).replace(/^-/, "−");
}

export function statText(value: StatValue): string {
  return typeof value === "number" ? amount(value) : String(value);
}

type Living = Pick<Fighter, "stats" | "fullHp">;

/** The share of its hit points under which a fighter looks worried. */
const WORRYING = 0.35;

/** The share of its hit points that a fighter has left, from 0 to 1. */
export function healthOf({ stats, fullHp }: Living): number {
  const hp = Math.max(0, Number(stats.hp));
  return hp === 0 ? 0 : hp / Math.max(hp, fullHp);
}

export function moodOf(fighter: Living, enemies: readonly Living[]): Mood {
  if (healthOf(fighter) === 0) return "dazed";
  if (enemies.every((enemy) => healthOf(enemy) === 0)) return "glad";
  return healthOf(fighter) < WORRYING ? "worried" : "calm";
}

export function healthBar({ players }: DuelContext, { fighters }: Step, seat: Seat): TemplateResult {
  const name = seatNames(players)[seat];
  const { stats, fullHp } = fighters[seat];
  const left = `${amount(Math.max(0, Number(stats.hp)))} / ${amount(fullHp)}`;
  const percent = 100 * healthOf(fighters[seat]);
  return html`<div class="health seat-${seat}" part="health">
    <b title=${name}>${name}</b><span>${left}</span>
    <svg role="meter" aria-label="Hit points of ${name}" aria-valuenow=${Math.round(percent)} aria-valuetext=${left}>
      <rect class="lost" width="${percent}%" height="100%" /><rect width="${percent}%" height="100%" />
    </svg>
  </div>`;
}

export function sheet({ config, players }: DuelContext, { fighters, events }: Step, seat: Seat): TemplateResult {
  const { stats, gear } = fighters[seat];
  const changed = events.flatMap(({ changes }) => changes).filter((change) => change.seat === seat);
  const values = Object.entries(stats)
    .filter(([name]) => name !== "hp")
    .map(
      ([name, value]) =>
        html`<li class=${changed.some(({ stat }) => stat === name) ? "changed" : ""}>${name} <b>${statText(value)}</b></li>`,
    );
  const worn = gear.map(
    (item) => html`<li>${portrait(config.items[item])}<span>${config.items[item].name}</span></li>`,
  );
  const name = seatNames(players)[seat];
  return html`<div class="sheet seat-${seat}" part="sheet">
    <ul class="stats" aria-label="Stats of ${name}">${values}</ul>
    ${worn.length > 0 ? html`<ul class="kit" aria-label="Gear of ${name}">${worn}</ul>` : nothing}
  </div>`;
}
