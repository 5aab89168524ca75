/** What a patch made different, value by value. */
import type { Design, Player } from "../core/game.ts";
import type { ItemConfig } from "../core/items.ts";
import { isObject } from "../core/schema.ts";

export interface Difference {
  readonly kind: "item" | "player" | "option";
  readonly change: "changed" | "added" | "removed";
  /** As it is after the patch. */
  readonly name: string;
  /** `null` for an item that was added or removed. */
  readonly field: string | null;
  readonly from: unknown;
  readonly to: unknown;
}

/** An object, such as an item's tags, is compared by its own fields. */
function changesIn(kind: Difference["kind"], name: string, before: object, after: object): Difference[] {
  const [old, now] = [before, after].map((each) => new Map<string, unknown>(Object.entries(each)));
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((field): Difference[] => {
    const [from = null, to = null] = [old.get(field), now.get(field)];
    if (JSON.stringify(from) === JSON.stringify(to)) return [];
    if (!isObject(from ?? {}) || !isObject(to ?? {})) return [{ kind, change: "changed", name, field, from, to }];
    const isHolder = field === "tags" || field === "options";
    return changesIn(kind, name, from ?? {}, to ?? {}).map((inner) =>
      isHolder ? inner : { ...inner, field: inner.field === "default" ? field : `${field} ${inner.field}` },
    );
  });
}

/** `after` is what a patch made of `before`, so their lists have the same order. */
export function differencesOf(before: Design, after: Design): Difference[] {
  const [{ items: old = [], ...oldOptions }, { items = [], added: _added, banned = [], ...options }] = [
    before,
    after,
  ].map(({ config }) => config as Partial<ItemConfig>);
  const everyone = ({ players, opponents = [] }: Design): Player[] => [...players, ...opponents];
  const oldPlayers = everyone(before);
  return [
    ...items.flatMap((item, index): Difference[] => {
      const { name, id: _id, ...stats } = item;
      const whole = { kind: "item", name, field: null } as const;
      if (index >= old.length) return [{ ...whole, change: "added", from: null, to: stats }];
      if (banned.includes(index)) return [{ ...whole, change: "removed", from: stats, to: null }];
      return changesIn("item", name, old[index], item);
    }),
    ...everyone(after).flatMap((player, index) => changesIn("player", player.name, oldPlayers[index], player)),
    ...changesIn("option", "Rules", oldOptions, options),
  ];
}
