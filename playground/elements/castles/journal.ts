/** The log: the transcript up to the playhead, with the table's own notes between its lines. */
import type { ReactiveController } from "lit";
import type { CastlesTypes } from "../../../src/domain/games/castles/types.ts";
import type { BattleView } from "../battle/view.ts";
import type { LogLine } from "./panel.ts";
import type { Moment } from "./replay.ts";

const MAX_NOTES = 200;
/** The log scrolls from its end. */
const END = 0;

export class Journal implements ReactiveController {
  /** Each follows the lines of its step. A jump of the playhead clears them. */
  private notes: (LogLine & { readonly step: number })[] = [];
  private seen = { cue: -1, step: -1 };
  private grown = false;
  /** The transcript's lines for the step on show. */
  private latest: readonly string[] = [];

  constructor(private readonly host: BattleView<CastlesTypes>) {
    host.addController(this);
  }

  note(text: string, kind: LogLine["kind"]): void {
    const { table } = this.host;
    this.notes = [...this.notes.slice(1 - MAX_NOTES), { text, kind, step: table.step }];
    this.grown = true;
    table.announce(text);
    this.host.requestUpdate();
  }

  lines(moments: readonly Moment[]): LogLine[] {
    const past = moments.slice(0, this.host.table.step + 1);
    this.latest = past[past.length - 1].lines;
    return past.flatMap(({ lines }, step) => [
      ...lines.map((text, index): LogLine => ({ text: text.trim(), kind: index === 0 ? "move" : "change" })),
      ...this.notes.filter((note) => note.step === step),
    ]);
  }

  hostUpdate(): void {
    if (this.host.table.cue !== this.seen.cue) this.notes = [];
  }

  hostUpdated(): void {
    const { table, renderRoot } = this.host;
    const { cue, step } = table;
    const moved = cue !== this.seen.cue || step !== this.seen.step;
    if (moved && step > 0) table.announce(this.latest.map((line) => line.trim()).join(" "));
    const list = renderRoot.querySelector(".log");
    if (list && (moved || this.grown)) list.scrollTop = END;
    this.seen = { cue, step };
    this.grown = false;
  }
}
