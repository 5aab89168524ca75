/** The two characters in the arena, and the numbers that fly off them. */
import { html, type SVGTemplateResult, svg } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { type DuelContext, SEATS } from "../../../src/domain/games/duel/view.ts";
import { figure } from "../gear/figure.ts";
import { amount, moodOf } from "./sheet.ts";
import type { Step } from "./steps.ts";

interface Label {
  readonly kind: "loss" | "gain" | "miss";
  readonly text: string;
}

/** What the step did to a seat's hit points, or else a strike to another of its stats. */
function numbersOf({ events }: Step, seat: Seat): Label[] {
  return events.flatMap((event): Label | [] => {
    const change = event.changes.find((each) => each.seat === seat && each.stat === "hp");
    if (change) {
      const gain = change.to - change.from;
      return gain < 0 ? { kind: "loss", text: amount(gain) } : { kind: "gain", text: `+${amount(gain)}` };
    }
    if (event.kind !== "strike" || event.seat === seat) return [];
    const other = event.changes.find((each) => each.seat === seat);
    if (other)
      return {
        kind: "miss",
        text: `${other.to > other.from ? "+" : ""}${amount(other.to - other.from)} ${other.stat}`,
      };
    return { kind: "miss", text: event.missed ? "Miss" : "0" };
  });
}

function fighter({ config, players }: DuelContext, step: Step, seat: Seat): SVGTemplateResult {
  const numbers = numbersOf(step, seat);
  const strikes = step.events.some((event) => event.kind === "strike" && event.seat === seat);
  const mood = moodOf(step.fighters[seat], [step.fighters[1 - seat]]);
  const worn = step.fighters[seat].gear.map((item) => config.items[item]);
  const labels = numbers.map(
    ({ kind, text }, nth) =>
      svg`<text class="number ${kind}" x=${(seat ? 1 : -1) * (20 + 56 * nth)} y=${-196 + 30 * nth}>${text}</text>`,
  );
  return svg`<g transform="translate(${seat ? 95 : -95} 0)">
    <ellipse rx="58" ry="9" opacity=".16" stroke="none" />
    <g transform="scale(${seat ? -1 : 1} 1)">
      <g class="fighter seat-${seat} ${mood} ${strikes ? "strikes" : ""} takes-${numbers[0]?.kind}">
        ${figure(players[seat].name, worn, mood)}
      </g>
    </g>
    ${labels}
  </g>`;
}

/** Each step gets new elements, so that its animations start afresh. */
export function scene(context: DuelContext, step: Step): unknown {
  return keyed(
    step,
    html`<svg class="scene" part="scene" viewBox="-225 -232 450 262" aria-hidden="true">
      ${SEATS.map((seat) => fighter(context, step, seat))}
    </svg>`,
  );
}

const ARCHES = Array.from({ length: 12 }, (_, arch) => `M${arch * 100 + 24} 228v-50a26 26 0 0 1 52 0v50z`).join("");
const PENNANTS = Array.from({ length: 12 }, (_, pennant) => `M${pennant * 100} 122V84l26 9-23 9v20z`).join("");

export const BACKDROP = html`<svg class="backdrop" viewBox="0 0 1200 320" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
  <path class="pennants" d=${PENNANTS} />
  <path class="wall" d="M0 120h1200v200H0z" />
  <path class="arches" d="${ARCHES}M0 130h1200v6H0z" />
  <path class="sand" d="M0 240q600-26 1200 0v80H0z" />
</svg>`;
