import { html, nothing, type TemplateResult } from "lit";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import { cached } from "../../../src/domain/core/cache.ts";
import { type Outcome, TIMEOUT } from "../../../src/domain/core/outcome.ts";
import { pluralize } from "../../../src/domain/core/text.ts";
import { type DuelContext, type DuelTypes, type FightEvent, SEATS } from "../../../src/domain/games/duel/view.ts";
import { BattleView } from "../battle/view.ts";
import { who } from "../gear/commentary.ts";
import { BACKDROP, scene } from "./scene.ts";
import { amount, healthBar, sheet } from "./sheet.ts";
import { type Step, stepsOf } from "./steps.ts";
import { styles } from "./styles.ts";

function deed(context: DuelContext, { kind, seat, missed, damage, changes }: FightEvent): TemplateResult {
  const [attacker, defender] = [who(context, seat), who(context, 1 - seat)];
  const effects = (told: FightEvent["changes"]): TemplateResult[] =>
    told.map(
      (change) =>
        html` ${who(context, change.seat)}’s ${change.stat} goes from ${amount(change.from)} to <b>${amount(change.to)}</b>.`,
    );
  if (kind !== "strike") return html`The turn ends.${effects(changes)}`;
  const others = effects(changes.filter((change) => change.seat !== seat && change.stat !== "hp"));
  if (missed) return html`${attacker} misses ${defender}.`;
  if (damage < 0) return html`${attacker} heals ${defender} by <b>${amount(-damage)}</b>.${others}`;
  if (damage === 0 && others.length > 0) return html`${attacker} strikes ${defender}.${others}`;
  return html`${attacker} hits ${defender} for <b>${amount(damage)}</b>.${others}`;
}

function commentary(context: DuelContext, { turn, events }: Step): TemplateResult | TemplateResult[] {
  if (turn === 0) return html`<p class="deed">${who(context, 0)} faces ${who(context, 1)}.</p>`;
  if (events.length === 0) return html`<p class="deed">Turn ${turn} passes.</p>`;
  return events
    .filter(({ kind, changes }) => kind === "strike" || changes.length > 0)
    .map(
      (event) => html`<div>
        <p class="deed">${deed(context, event)}</p>
        ${event.working.length > 0 ? html`<pre>${event.working.join("\n")}</pre>` : nothing}
      </div>`,
    );
}

function result(context: DuelContext, { turn }: Step, outcome: Outcome, rematch: () => void): TemplateResult {
  const { winner, scores, reason } = outcome;
  const draw = reason === TIMEOUT ? "Time is up" : "It is a draw";
  const left = winner === null ? "" : `, with ${amount(scores[winner])} hp left`;
  return html`<div class="result" part="result">
    <p class="verdict">
      <strong>${winner === null ? draw : html`${who(context, winner)} wins`}</strong>
      <span class="muted">after ${pluralize(turn, "turn")}${left}</span>
    </p>
    <button class="button" part="button" @click=${rematch}>Fight again</button>
  </div>`;
}

/** In milliseconds. A long fight plays faster, so that it takes about `wholeFight`. */
const PACE = { slowest: 1200, fastest: 120, wholeFight: 40_000 };

/** Plays a duel again in the page, by the same interpreter as the API, to show it strike by strike. */
export class DuelView extends BattleView<DuelTypes> {
  static override styles = [...BattleView.styles, styles];
  static override parts = ["scene", "health", "sheet", "caption", "result", "button"];

  private readonly fightOf = cached((_battle: object, context: DuelContext) => stepsOf(context));

  private get step(): Step {
    return this.fightOf(this.model.battle, this.model.context)[this.model.step];
  }

  override stepsOf(battle: PlayedBattle<DuelTypes>, context: DuelContext): number {
    return this.fightOf(battle, context).length - 1;
  }

  override delay(): number {
    return Math.max(PACE.fastest, Math.min(PACE.slowest, PACE.wholeFight / this.model.steps));
  }

  override clock(): string {
    return `Turn ${this.step.turn} of ${this.model.battle.state.turn}`;
  }

  protected override render(): TemplateResult {
    const { step, model } = this;
    const { context, battle, rematch } = model;
    const outcome = model.step === model.steps ? battle.outcome : null;
    return html`<div class="duel ${this.isAnimated ? "played" : ""}">
      ${BACKDROP}${SEATS.map((seat) => healthBar(context, step, seat))}${scene(context, step)}
      <div class="caption" part="caption">
        <div class="told" tabindex="0" role="group" aria-label="The latest strike" data-takes-focus>${commentary(context, step)}</div>
        ${outcome ? result(context, step, outcome, rematch) : nothing}
      </div>
      ${SEATS.map((seat) => sheet(context, step, seat))}
    </div>`;
  }

  protected override updated(): void {
    this.announce(".deed, .verdict");
  }
}
