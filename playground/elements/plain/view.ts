import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { Outcome, Seat } from "../../../src/domain/core/outcome.ts";
import { formatList, formatNumber, pluralize, seatNames } from "../../../src/domain/core/text.ts";
import { BattleView } from "../battle/view.ts";
import { Positions } from "./positions.ts";
import { styles } from "./styles.ts";
import { moveLabel, valueView } from "./values.ts";

/** More buttons than this are found by typing. */
const MAX_BUTTONS = 60;

/** The view of any game that has none of its own. It has none of the game's code, and knows only what the API says. */
export class PlainView extends BattleView {
  static override styles = [...BattleView.styles, styles];
  static override parts = ["headline", "moves", "state", "log", "button"];

  @state() private filter = "";

  private readonly positions = new Positions(this);
  private spoken?: PlayedBattle;

  /** A result saved with no `movers` does not say whose each move was, but bots make their own after those supplied. */
  override isPersonsMove(index: number): boolean {
    const { battle, context } = this.model;
    return battle.movers ? context.players[battle.movers[index]].bot === null : index < battle.request.moves.length;
  }

  override delay(): number | null {
    return this.positions.loader.busy ? null : 800;
  }

  override clock(): string {
    return this.model.steps === 0 ? "" : `Move ${this.model.step} of ${this.model.steps}`;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("model") && changed.get("model")?.battle !== this.model.battle) this.filter = "";
    this.positions.follow(this.model);
  }

  private verdict({ winner, shares, reason }: Outcome): string {
    const names = seatNames(this.model.context.players);
    if (winner !== null) return `${names[winner]} wins`;
    if (reason === "timeout") return "Time is up";
    const sharers = names.filter((_, seat) => shares[seat] > 0);
    if (sharers.length === 0) return names.length === 1 ? `${names[0]} loses` : "Everyone loses";
    if (shares.includes(1)) return `${formatList(sharers)} win`;
    return sharers.length === names.length ? "It is a draw" : `${formatList(sharers)} share the win`;
  }

  private headline(position: PlayedBattle | undefined): string {
    const { battle, context, waiting } = this.model;
    const step = position?.moves.length ?? this.model.step;
    if (position?.outcome) return this.verdict(position.outcome);
    if (!waiting) return step === 0 ? "The opening position" : `After ${pluralize(step, "move")}`;
    return battle.toMove === undefined
      ? "Choose the next move"
      : `Your move, ${seatNames(context.players)[battle.toMove]}`;
  }

  private player(seat: Seat, outcome: Outcome | null | undefined): TemplateResult {
    const { players } = this.model.context;
    return html`<li class="seat-${seat} ${outcome?.shares[seat] === 1 ? "winner" : ""}">
      <b>${seatNames(players)[seat]}</b>
      <span>Seat ${seat}${outcome ? html`, score <strong>${formatNumber(outcome.scores[seat])}</strong>` : nothing}</span>
    </li>`;
  }

  private moves(): TemplateResult | typeof nothing {
    const { battle, waiting, step, steps } = this.model;
    if (battle.outcome || step < steps) return nothing;
    const all = battle.legal.map((move) => ({ move, label: moveLabel(move) }));
    const found = all.filter(({ label }) => label.toLowerCase().includes(this.filter.toLowerCase()));
    const search = html`<input class="field" type="search" aria-label="Find a move" .value=${this.filter}
      placeholder="Find one of ${formatNumber(all.length)} moves"
      @input=${({ target }: Event) => (this.filter = (target as HTMLInputElement).value)}>`;
    const buttons = found.slice(0, MAX_BUTTONS).map(
      ({ move, label }) =>
        html`<button class="button" part="button" aria-disabled=${!waiting}
          @click=${waiting ? () => this.model.move(move) : null}>${label}</button>`,
    );
    return html`<div class="moves" part="moves" role="group" aria-label="Legal moves">
      ${all.length > MAX_BUTTONS ? search : nothing}${buttons}
      ${found.length > MAX_BUTTONS ? html`<span class="muted">and ${formatNumber(found.length - MAX_BUTTONS)} more</span>` : nothing}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { context, rematch } = this.model;
    const { shown, earlierLines, loader } = this.positions;
    const { busy, error } = loader;
    const lines = (shown?.transcript ?? []).map(
      (line, at) => html`<li class=${at < earlierLines ? "" : "latest"}>${line}</li>`,
    );
    const hasState = shown?.state !== null && shown?.state !== undefined;
    const again = html`<button class="button primary" part="button" @click=${rematch}>Play again</button>`;
    return html`<ul class="players">${context.players.map((_, seat) => this.player(seat, shown?.outcome))}</ul>
      <div class="turn" tabindex="-1" data-takes-focus>
        <p class="headline" part="headline">${this.headline(shown)}</p>
        ${shown?.outcome ? again : this.moves()}
        ${error ? html`<p class="trouble" role="alert">This position could not be fetched. ${error.message}</p>` : nothing}
      </div>
      <div class="panels" aria-busy=${busy}>
        <section part="log"><p class="title">Transcript</p>
          <ol class="log" tabindex="0" aria-label="Transcript">${lines}</ol>
        </section>
        <details part="state" open ?hidden=${!hasState}><summary class="title">State</summary>
          <div class="state" tabindex="0" role="group" aria-label="State">${valueView(shown?.state)}</div>
        </details>
      </div>`;
  }

  protected override updated(): void {
    const { shown, earlierLines } = this.positions;
    if (!shown || shown === this.spoken) return;
    this.spoken = shown;
    const log = this.renderRoot.querySelector(".log") as HTMLElement;
    log.scrollTop = log.scrollHeight;
    this.model.announce([...shown.transcript.slice(earlierLines).slice(-3), `${this.headline(shown)}.`].join(" "));
  }
}
