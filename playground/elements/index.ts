/** `evenmatch/elements` and `/embed/evenmatch.js`: registers the elements. */
import { EvenmatchBattle } from "./battle/battle.ts";
import { define } from "./dom.ts";
import { EvenmatchReport } from "./report/report.ts";

define("evenmatch-battle", EvenmatchBattle);
define("evenmatch-report", EvenmatchReport);

export { EvenmatchBattle, EvenmatchReport };

declare global {
  interface HTMLElementTagNameMap {
    "evenmatch-battle": EvenmatchBattle;
    "evenmatch-report": EvenmatchReport;
  }
}
