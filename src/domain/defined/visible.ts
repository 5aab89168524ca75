/** What a game is shown of a request: frozen copies, so that it can change nothing for later battles. */

import { cached } from "../core/cache.ts";
import { type ItemConfig, itemsInPlay } from "../core/items.ts";
import { VARIATION, type Variation } from "./variation.ts";

/** A player or an item. Their fields hold no objects. */
export const frozen = cached((row: object) => Object.freeze({ ...row })) as <Row extends object>(row: Row) => Row;

/** A config without the items that a patch banned. */
export interface VisibleConfig {
  readonly config: { readonly items?: readonly object[] };
  /** By item that the game sees, its index in the request. */
  readonly indexes: readonly number[];
}

export function visibleConfig(config: object): VisibleConfig {
  if (!("items" in config)) return { config: frozen(config), indexes: [] };
  const given: ItemConfig & { readonly [VARIATION]?: Variation } = config as ItemConfig;
  const { items, banned: _banned, added: _added, [VARIATION]: variation, ...options } = given;
  const indexes = variation?.order ?? itemsInPlay(given);
  const inPlay = Object.freeze(indexes.map((item) => frozen(items[item])));
  return { config: Object.freeze({ ...options, items: inPlay }), indexes };
}
