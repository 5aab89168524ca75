/** The registry: the one place among the elements that names the games. Each view loads when it is first needed. */
import { quoted } from "../../../src/domain/core/text.ts";
import { define } from "../dom.ts";
import type { BattleView } from "./view.ts";

type ViewClass = (new () => BattleView) & { readonly parts: readonly string[] };

const VIEWS: Readonly<Record<string, () => Promise<ViewClass>>> = {
  gear: async () => (await import("../gear/view.ts")).GearView,
  soccer: async () => (await import("../soccer/view.ts")).SoccerView,
  castles: async () => (await import("../castles/view.ts")).CastlesView,
};

export const DEFAULT_GAME = "gear";

/** Resolves to a function that makes the game's view. */
export async function loadView(game: string): Promise<() => BattleView> {
  if (!Object.hasOwn(VIEWS, game)) throw new Error(`There is no view for the game ${quoted(game)}.`);
  const View = await VIEWS[game]();
  const tag = `evenmatch-${game}-view`;
  define(tag, View);
  return () => {
    const view = document.createElement(tag) as BattleView;
    view.setAttribute("exportparts", View.parts.join());
    return view;
  };
}
