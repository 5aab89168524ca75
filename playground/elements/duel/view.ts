import { html, nothing, type TemplateResult } from "lit";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import { SEATS } from "../../../src/domain/games/duel/rules/fight.ts";
import type { DuelContext, DuelTypes } from "../../../src/domain/games/duel/rules/types.ts";
import { BattleView } from "../battle/view.ts";
import { commentary, result } from "./commentary.ts";
import { BACKDROP, scene } from "./scene.ts";
import { healthBar, sheet } from "./sheet.ts";
import { type Step, stepsOf } from "./steps.ts";
import { styles } from "./styles.ts";

/** In milliseconds. A long fight plays faster, so that it takes about `wholeFight`. */
const PACE = { slowest: 1200, fastest: 120, wholeFight: 40_000 };

/** Plays a duel again in the page, by the same interpreter as the API, to show it strike by strike. */
export class DuelView extends BattleView<DuelTypes> {
  static override styles = [...BattleView.styles, styles];
  static override parts = ["scene", "health", "sheet", "caption", "result", "button"];

  private readonly fights = new WeakMap<PlayedBattle<DuelTypes>, readonly Step[]>();

  private fightOf(battle: PlayedBattle<DuelTypes>, context: DuelContext): readonly Step[] {
    const steps = this.fights.get(battle) ?? stepsOf(context);
    this.fights.set(battle, steps);
    return steps;
  }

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
