/** The log: the transcript up to the playhead, with the table's own notes between its lines. */
import { html, type ReactiveController, type TemplateResult } from "lit";
import type { CastlesTypes } from "../../../src/domain/games/castles/types.ts";
import type { BattleView } from "../battle/view.ts";
import type { Position } from "./replay.ts";

interface LogLine {
  readonly text: string;
  readonly kind: "move" | "change" | "note" | "fault";
}

const MAX_NOTES = 200;
/** The log scrolls from its end. */
const END = 0;

export class EventLog implements ReactiveController {
  /** Each follows the lines of its step. A jump of the playhead clears them. */
  private notes: (LogLine & { readonly step: number })[] = [];
  private seen = { jumps: -1, step: -1 };
  private grown = false;
  /** The transcript's lines for the step on show. */
  private latest: readonly string[] = [];

  constructor(private readonly host: BattleView<CastlesTypes>) {
    host.addController(this);
  }

  note(text: string, kind: LogLine["kind"]): void {
    const { model } = this.host;
    this.notes = [...this.notes.slice(1 - MAX_NOTES), { text, kind, step: model.step }];
    this.grown = true;
    model.announce(text);
    this.host.requestUpdate();
  }

  render(positions: readonly Position[]): TemplateResult {
    const past = positions.slice(0, this.host.model.step + 1);
    this.latest = past[past.length - 1].lines;
    const all = past.flatMap(({ lines }, step) => [
      ...lines.map((text, index): LogLine => ({ text: text.trim(), kind: index === 0 ? "move" : "change" })),
      ...this.notes.filter((note) => note.step === step),
    ]);
    return html`<div class="log" part="log" role="group" tabindex="0" aria-label="Log">
      <ol>${all.map(({ text, kind }) => html`<li class=${kind}>${text}</li>`)}</ol>
    </div>`;
  }

  hostUpdate(): void {
    if (this.host.model.jumps !== this.seen.jumps) this.notes = [];
  }

  hostUpdated(): void {
    const { model, renderRoot } = this.host;
    const { jumps, step } = model;
    const moved = jumps !== this.seen.jumps || step !== this.seen.step;
    if (moved && step > 0) model.announce(this.latest.map((line) => line.trim()).join(" "));
    const list = renderRoot.querySelector(".log");
    if (list && (moved || this.grown)) list.scrollTop = END;
    this.seen = { jumps, step };
    this.grown = false;
  }
}
