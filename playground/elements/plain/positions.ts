import type { ReactiveElement } from "lit";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import { playBattle } from "../battle/source.ts";
import type { ViewModel } from "../battle/view.ts";
import { Loader } from "../loader.ts";

/** Dragging the scrubber asks only for the position where it comes to rest, since a deployment limits requests. */
const SCRUB_MILLISECONDS = 120;

/** Fetches a battle's earlier positions from the API, each once. */
export class Positions {
  /** The latest position to have arrived. */
  shown?: PlayedBattle;
  /** How many lines of its transcript were on show before it. */
  earlierLines = 0;
  readonly loader = new Loader(this.host);

  private wanted?: { readonly battle: PlayedBattle; readonly step: number; readonly jumps: number };
  private known = new Map<number, PlayedBattle>();

  constructor(private readonly host: ReactiveElement) {}

  follow({ battle, step, steps, jumps, options, refresh }: ViewModel): void {
    const before = this.wanted;
    if (before?.battle === battle && before.step === step && before.jumps === jumps) return;
    const isProgress = before?.jumps === jumps;
    if (before?.battle !== battle) this.known = new Map([[steps, battle]]);
    if (before?.battle !== battle && !isProgress) this.shown = undefined;
    this.wanted = { battle, step, jumps };

    const arrive = (position?: PlayedBattle): void => {
      this.earlierLines = (isProgress ? this.shown : position)?.transcript.length ?? 0;
      this.shown = position;
      if (position) this.known.set(step, position);
    };
    const delay = isProgress || !this.shown ? 0 : SCRUB_MILLISECONDS;
    const fetch = async (signal: AbortSignal): Promise<PlayedBattle> => {
      await new Promise((resolve) => setTimeout(resolve, delay));
      return playBattle(options.api, { ...battle.request, moves: battle.moves, upTo: step }, signal);
    };
    const fetched = (position?: PlayedBattle): void => {
      arrive(position);
      refresh();
    };
    this.loader.cancel();
    if (this.known.has(step)) arrive(this.known.get(step));
    else this.loader.load(fetch, fetched, () => fetched());
  }
}
