/** `evenmatch/elements` and `/embed/evenmatch.js`: registers the elements. */
import { EvenmatchBattle } from "./battle/battle.ts";
import { define } from "./dom.ts";

define("evenmatch-battle", EvenmatchBattle);

export { EvenmatchBattle };

declare global {
  interface HTMLElementTagNameMap {
    "evenmatch-battle": EvenmatchBattle;
  }
}
