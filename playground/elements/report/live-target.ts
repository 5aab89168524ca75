import { html, nothing, type ReactiveElement, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Part, RenderTarget, Replay } from "../../../src/formats/report/layout.ts";
import { icon } from "../controls.ts";
import { emit } from "../dom.ts";

/** The battle's own events of these names would pass for the report's. */
function keepInside(event: Event): void {
  event.stopPropagation();
}

/** The report on a live page: tables are built only once they are opened, and examples play. */
export class LiveTarget implements RenderTarget {
  readonly unfinished = "Partial result";
  private readonly opened = new Set<string>();
  private readonly chosen = new Map<string, number>();
  private watched?: Replay;
  private revealed = false;

  constructor(private readonly host: ReactiveElement & { readonly api?: string }) {}

  /** Tables stay open from one result to the next, but an example belongs to its own. */
  closeExample(): void {
    this.watched = undefined;
  }

  fold(summary: string, content: () => Part): TemplateResult {
    const open = this.opened.has(summary);
    const toggled = (event: Event): void => {
      if ((event.target as HTMLDetailsElement).open) this.opened.add(summary);
      else this.opened.delete(summary);
      this.host.requestUpdate();
    };
    return html`${keyed(
      summary,
      html`<details ?open=${open} @toggle=${toggled}><summary>${summary}</summary>${open ? content() : nothing}</details>`,
    )}`;
  }

  choice(label: string, options: readonly string[], draw: (option: number) => Part): TemplateResult {
    const chosen = Math.min(this.chosen.get(label) ?? 0, options.length - 1);
    const choose = (event: Event): void => {
      this.chosen.set(label, (event.target as HTMLSelectElement).selectedIndex);
      this.host.requestUpdate();
    };
    return html`<label class="choice">${label}
      <select class="field" @change=${choose}>
        ${options.map((option, index) => html`<option .selected=${index === chosen}>${option}</option>`)}
      </select></label>${draw(chosen)}`;
  }

  replays(replays: readonly Replay[]): TemplateResult {
    const { watched } = this;
    const button = (replay: Replay): TemplateResult =>
      html`<button class="button" part="button" aria-pressed=${replay.about === watched?.about}
        @click=${() => this.watch(replay)}>
        ${icon("play")}<span>${replay.about} <small>${replay.detail}</small></span>
      </button>`;
    return html`<div class="examples">${replays.map(button)}</div>
      ${
        watched
          ? html`<div class="watched">
              <evenmatch-battle part="battle" autoplay .api=${this.host.api} .request=${watched.request}
                @evenmatch-load=${this.reveal} @evenmatch-error=${keepInside}></evenmatch-battle>
              <slot name="example"></slot>
            </div>`
          : nothing
      }`;
  }

  /** Only after a click on an example does the report move the page, and only as far as it must. */
  private readonly reveal = (event: Event): void => {
    keepInside(event);
    // The battle loads again after each move of a person.
    if (this.revealed) return;
    this.revealed = true;
    const battle = event.target as ReactiveElement;
    battle.updateComplete.then(() => battle.scrollIntoView({ block: "nearest" }));
  };

  private watch(replay: Replay): void {
    this.watched = replay.about === this.watched?.about ? undefined : replay;
    this.revealed = false;
    this.host.requestUpdate();
    if (this.watched) emit(this.host, "example", { request: replay.request });
  }
}
