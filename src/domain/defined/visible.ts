import { type ItemConfig, itemsInPlay } from "../core/items.ts";
import { deepFreeze } from "./audit.ts";

/** A config as the game sees it: frozen, and without the items that a patch banned. */
export interface VisibleConfig {
  readonly config: object;
  /** By item that the game sees, its index in the request. */
  readonly indexes: readonly number[];
}

const known = new WeakMap<object, VisibleConfig>();

function withoutBanned(config: ItemConfig): VisibleConfig {
  const { banned: _banned, added: _added, ...options } = config;
  const indexes = itemsInPlay(config);
  return { config: { ...options, items: indexes.map((item) => config.items[item]) }, indexes };
}

export function visibleConfig(config: object): VisibleConfig {
  let visible = known.get(config);
  if (!visible) {
    const copy = structuredClone(config);
    visible = "items" in copy ? withoutBanned(copy as ItemConfig) : { config: copy, indexes: [] };
    deepFreeze(visible.config);
    known.set(config, visible);
  }
  return visible;
}
