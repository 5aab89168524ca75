import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { cached } from "../../../src/domain/core/cache.ts";
import { type Outcome, type Seat, TIMEOUT } from "../../../src/domain/core/outcome.ts";
import { pluralize, seatNames } from "../../../src/domain/core/text.ts";

import {
  type Move,
  type PartyContext,
  type PartyTypes,
  type Portrait,
  SEATS,
  waveCount,
} from "../../../src/domain/games/party/view.ts";
import { BattleView } from "../battle/view.ts";
import { handleKey } from "../dom.ts";
import { who } from "../gear/commentary.ts";
import { fighterCard, fighterSheet } from "./fighter.ts";
import { menu, plannedSkill, usesOf } from "./menu.ts";
import { type Fight, fightOf, type Step } from "./steps.ts";
import { styles } from "./styles.ts";

/** In milliseconds. A long fight plays faster, so that it takes about `wholeFight`. A step that only plans is brief. */
const PACE = { slowest: 1300, fastest: 200, wholeFight: 70_000 };

/** The lines of earlier steps that the log keeps, so that a person can read what the bots did. */
const EARLIER_STEPS = 24;

const isWorking = (line: string): boolean => line.startsWith(" ");

/** Plays a party's moves again in the page, by the same interpreter as the API, to show them one by one. */
export class PartyView extends BattleView<PartyTypes> {
  static override styles = [...BattleView.styles, styles];
  static override parts = ["scene", "health", "sheet", "caption", "moves", "result", "button"];

  @state() private chosenSkill?: string;
  /** The id of the fighter whose sheet is open. */
  @state() private inspected?: number;
  @state() private showsWorking = false;

  private readonly fightIn = cached(({ moves }: { moves: readonly Move[] }, context: PartyContext) =>
    fightOf(context, moves),
  );
  /** Whether the focus was in this view when a person last chose, so that the next menu may take it. */
  private wantsFocus = false;

  private get fight(): Fight {
    return this.fightIn(this.model.battle, this.model.context);
  }

  private get step(): Step {
    return this.fight.steps[this.model.step];
  }

  private get legal(): readonly Move[] {
    return this.model.step === this.model.steps ? this.model.battle.legal : [];
  }

  private get skill(): string | undefined {
    return plannedSkill(this.legal) ?? this.chosenSkill;
  }

  override isPersonsMove(index: number): boolean {
    return this.model.context.players[Number(this.fight.steps[index].chooser?.seat)].bot === null;
  }

  override delay(): number {
    if (this.model.step > 0 && this.step.lines.length === 0) return PACE.fastest;
    return Math.max(PACE.fastest, Math.min(PACE.slowest, PACE.wholeFight / this.model.steps));
  }

  override clock(): string {
    return `Turn ${this.step.turn}${this.model.battle.outcome ? ` of ${this.fight.steps[this.model.steps].turn}` : ""}`;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("model") && this.hasMovedSince(changed.get("model"))) this.chosenSkill = undefined;
  }

  private readonly choose = (skill: string | undefined): void => {
    this.wantsFocus = this.matches(":focus-within");
    this.chosenSkill = skill;
  };

  private readonly move = (move: Move): void => {
    this.wantsFocus = this.matches(":focus-within");
    this.model.move(move);
  };

  private line(seat: Seat): TemplateResult {
    const { step, skill, model } = this;
    const uses = skill === undefined ? [] : usesOf(this.legal, skill);
    const card = (fighter: Portrait): TemplateResult => {
      const use = uses.find(({ target }) => target === fighter.id);
      const isInspected = this.inspected === fighter.id;
      const press = (): void => {
        if (use) this.move(use);
        else this.inspected = isInspected ? undefined : fighter.id;
      };
      return fighterCard(model.context, step, fighter, this.fight.pools, {
        isTarget: Boolean(use),
        isInspected,
        press,
      });
    };
    const team = model.context.players[seat];
    const name = seatNames(model.context.players)[seat];
    return html`<div class="side seat-${seat}">
      <p class="team"><b title=${name}>${name}</b>${team.waves ? html`<span>Wave ${step.wave + 1} of ${waveCount(team)}</span>` : nothing}</p>
      <ul aria-label="${name}, from the front">${step.sides[seat].map(card)}</ul>
    </div>`;
  }

  private log(): TemplateResult {
    const { step } = this.model;
    const lines = this.fight.steps
      .slice(Math.max(0, step - EARLIER_STEPS), step + 1)
      .flatMap(({ lines }, at, all) =>
        lines
          .filter((line) => this.showsWorking || !isWorking(line))
          .map(
            (line) =>
              html`<li class=${isWorking(line) ? "working" : at === all.length - 1 ? "deed" : ""}>${line.trim()}</li>`,
          ),
      );
    const toggle = ({ target }: Event): unknown => (this.showsWorking = (target as HTMLInputElement).checked);
    return html`<div class="told">
      <ol class="log" tabindex="0" aria-label="The battle so far" data-takes-focus>${lines}</ol>
      <label><input type="checkbox" .checked=${this.showsWorking} @change=${toggle}> Show each roll and sum</label>
    </div>`;
  }

  private result({ winner, reason }: Outcome): TemplateResult {
    const draw = reason === TIMEOUT ? "Time is up" : "It is a draw";
    return html`<div class="result" part="result">
      <p class="verdict">
        <strong>${winner === null ? draw : html`Victory for ${who(this.model.context, winner)}`}</strong>
        <span class="muted">after ${pluralize(this.step.turn, "turn")}</span>
      </p>
      <button class="button" part="button" @click=${this.model.rematch}>Fight again</button>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { step, legal, skill, choose, move, model } = this;
    const outcome = model.step === model.steps ? model.battle.outcome : null;
    const inspected = step.sides.flat().find(({ id }) => id === this.inspected);
    const choice = { legal, skill, choose, move, isOpen: model.waiting };
    const keys = (event: KeyboardEvent): void =>
      handleKey(event, this.chosenSkill ? { Escape: () => choose(undefined) } : {});
    return html`<div class="party ${this.isAnimated ? "played" : ""}" @keydown=${keys}>
      <div class="scene" part="scene">${SEATS.map((seat) => this.line(seat))}</div>
      ${inspected ? fighterSheet(model.context, inspected) : nothing}
      <div class="caption" part="caption">
        ${legal.length > 0 ? keyed(`${model.step} ${skill}`, menu(model.context, step, this.fight.pools, choice)) : nothing}
        ${outcome ? this.result(outcome) : nothing}${this.log()}
      </div>
    </div>`;
  }

  protected override updated(): void {
    const log = this.renderRoot.querySelector(".log") as HTMLElement;
    log.scrollTop = log.scrollHeight;
    const first = this.renderRoot.querySelector<HTMLElement>(".menu .button");
    if (first && this.wantsFocus && this.model.waiting) {
      this.wantsFocus = false;
      if (this.matches(":focus-within")) first.focus({ preventScroll: true });
    }
    this.announce(".deed, .question, .verdict");
  }
}
