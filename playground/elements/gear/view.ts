import { html, type TemplateResult } from "lit";
import type { GearShape } from "../../../src/domain/games/gear/types.ts";
import { BattleView } from "../battle/view.ts";

export class GearView extends BattleView<GearShape> {
  protected override render(): TemplateResult {
    const { battle, match, step } = this.table;
    return html`<ol>${battle.moves.slice(0, step).map((item) => html`<li>${match.config.items[item].name}</li>`)}</ol>`;
  }
}
