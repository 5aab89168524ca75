/** One fighter in its line, with its health, its statuses and the numbers that fly off it, and its sheet of stats. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { pluralize } from "../../../src/domain/core/text.ts";
import { ENDLESS, type PartyContext, type Portrait } from "../../../src/domain/games/party/view.ts";
import { amount, healthOf, moodOf, statText } from "../duel/sheet.ts";
import { unitFigure } from "./figures.ts";
import type { Step } from "./steps.ts";

/** What pressing a fighter does, and whether it stands out for that. */
export interface Role {
  readonly isTarget: boolean;
  readonly isInspected: boolean;
  press(): void;
}

/** All that the step took from it and gave to it. An enemy's skill that changed nothing of it has missed. */
function numbersOf({ id, seat }: Portrait, { events, sides }: Step): { kind: string; text: string }[] {
  const own = events.filter((event) => "fighter" in event && event.fighter === id);
  const total = (kind: string): number =>
    own.reduce((sum, event) => sum + (event.kind === kind && "amount" in event ? event.amount : 0), 0);
  const [lost, gained] = [total("damage"), total("healing")];
  const isAttacked = events.some(
    (event) =>
      event.kind === "use" && event.targets.includes(id) && !sides[seat].some((ally) => ally.id === event.fighter),
  );
  const isTouched = own.some(({ kind }) => ["damage", "healing", "status", "clear", "stat"].includes(kind));
  return [
    ...(lost > 0 ? [{ kind: "loss", text: amount(-lost) }] : []),
    ...(gained > 0 ? [{ kind: "gain", text: `+${amount(gained)}` }] : []),
    ...(isAttacked && !isTouched ? [{ kind: "miss", text: "No effect" }] : []),
  ];
}

function statusesOf({ config }: PartyContext, { statuses }: Portrait): TemplateResult[] {
  return statuses.map(({ status, stacks, turns }) => {
    const left = turns < ENDLESS ? html`<small title="${pluralize(turns, "turn")} left"> ${turns}</small>` : nothing;
    return html`<span class="status">${config.statuses[status].name}${stacks > 1 ? ` ×${stacks}` : ""}${left}</span>`;
  });
}

export function fighterCard(
  context: PartyContext,
  step: Step,
  fighter: Portrait,
  pools: readonly string[],
  role: Role,
): TemplateResult {
  const { config, hasOpponent } = context;
  const { id, seat, name, unit, gear, stats, fullHp } = fighter;
  const [mood, numbers] = [moodOf(fighter, step.sides[1 - seat]), numbersOf(fighter, step)];
  const acts = step.events.some((event) => event.kind === "use" && event.fighter === id);
  const worn = gear.map((item) => config.items[item]);
  const percent = 100 * healthOf(fighter);
  const held = pools.filter((stat) => stats[stat]).map((stat) => html`<span>${statText(stats[stat])} ${stat}</span>`);
  // Each step gets a new figure, so that its animations start afresh.
  const picture = html`<svg class="art" viewBox="-85 -190 170 202" aria-hidden="true">
      <ellipse rx="52" ry="9" opacity=".16" stroke="none" />
      <g transform="scale(${seat ? -1 : 1} 1)">
        <g class="body ${mood} ${acts ? "acts" : ""} takes-${numbers[0]?.kind}">
          ${unitFigure(config.units[unit].name, worn, mood, seat === 1 && Boolean(hasOpponent))}
        </g>
      </g>
    </svg>
    <span class="numbers" aria-hidden="true">${numbers.map(({ kind, text }) => html`<b class="number ${kind}">${text}</b>`)}</span>`;
  return html`<li>
    <button class="fighter ${mood} ${step.chooser?.id === id ? "next" : ""} ${role.isTarget ? "target" : ""}"
      aria-pressed=${role.isInspected} @click=${role.press}>
      ${keyed(step, picture)}
      <span class="health" part="health">
        <b class="name" title=${name}>${name}</b>
        <svg aria-hidden="true"><rect class="lost" width="${percent}%" height="100%" /><rect width="${percent}%" height="100%" /></svg>
        <span class="amounts"><span class="hp">${amount(Math.max(0, Number(stats.hp)))} / ${amount(fullHp)}</span> ${held}</span>
      </span>
      <span class="statuses">${statusesOf(context, fighter)}</span>
    </button>
  </li>`;
}

/** A game may have hundreds of stats, so those that are 0 or blank are left out. */
export function fighterSheet({ config }: PartyContext, { name, seat, stats, gear }: Portrait): TemplateResult {
  const values = Object.entries(stats).filter(([stat, value]) => value && stat !== "hp");
  return html`<div class="sheet seat-${seat}" part="sheet" tabindex="0" role="group" aria-label="Stats of ${name}">
    <b class="who">${name}</b>
    ${gear.map((item) => html`<span class="item">${config.items[item].name}</span>`)}
    ${values.map(([stat, value]) => html`<span>${stat} <b>${statText(value)}</b></span>`)}
  </div>`;
}
