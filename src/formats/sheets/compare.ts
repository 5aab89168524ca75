/** What changed between two versions of a game's sheets, as a list and as a patch. */
import { quoted } from "../../domain/core/text.ts";
import { LISTS, type ListName } from "./kind.ts";
import { SheetError } from "./problems.ts";
import type { Entry } from "./types.ts";

export type Lists = { readonly [List in ListName]?: readonly Entry[] };

export interface Difference {
  readonly list: ListName;
  readonly kind: "changed" | "renamed" | "added" | "removed";
  /** The entry's newest name. */
  readonly name: string;
  readonly field?: string;
  /** `null` where the entry has no such value. */
  readonly from?: unknown;
  readonly to?: unknown;
}

type Changes = Record<string, Record<string, unknown>>;

export interface Comparison {
  /** Makes the old version play as the new one. A patch cannot add, remove or rename a player. */
  readonly patch: { edit?: Changes; ban?: string[]; add?: Entry[]; players?: Changes };
  readonly differences: readonly Difference[];
}

/** For each new entry, the index of the old one that it is: by id where both lists have ids, and else by name. */
export function matchEntries(before: readonly Entry[], after: readonly Entry[]): (number | null)[] {
  const free = new Set(before.keys());
  const claim = (isSame: (old: Entry) => boolean): number | null => {
    const index = [...free].find((each) => isSame(before[each])) ?? null;
    if (index !== null) free.delete(index);
    return index;
  };
  const byId = after.map(({ id }) => (id === undefined ? null : claim((old) => old.id === id)));
  const hasNoId = (one: Entry, other: Entry): boolean => one.id === undefined || other.id === undefined;
  return after.map((entry, index) => byId[index] ?? claim((old) => hasNoId(old, entry) && old.name === entry.name));
}

const unnumbered = ({ id: _, ...entry }: Entry): Entry => entry;

/** Tags count as fields of their own. */
function valuesOf({ id: _, tags, ...values }: Entry): Record<string, unknown> {
  return { ...(tags as object | undefined), ...values };
}

/** Lists that only one version has are not compared. Throws `SheetError` where a changed entry cannot be addressed. */
export function compareDesigns(before: Lists, after: Lists): Comparison {
  const differences: Difference[] = [];
  const [edit, players] = [new Map<string, Entry>(), new Map<string, Entry>()];
  const ban: string[] = [];
  const add: Entry[] = [];
  for (const list of LISTS) {
    const [olds, news] = [before[list], after[list]];
    if (!olds || !news) continue;
    const keyOf = ({ id, name = "" }: Entry): string => {
      if (id !== undefined || olds.filter((other) => other.name === name).length === 1) return id ?? name;
      throw new SheetError(
        `Several ${list} are called ${quoted(name)}, and one has changed. Give the sheets an id column.`,
      );
    };
    const matches = matchEntries(olds, news);
    for (const [index, entry] of news.entries()) {
      const [name = "", old] = [entry.name, olds[matches[index] ?? -1] as Entry | undefined];
      if (!old) {
        differences.push({ list, kind: "added", name });
        if (list === "items") add.push(entry);
        continue;
      }
      const [was, now] = [valuesOf(old), valuesOf(entry)];
      const changed = Object.keys({ ...was, ...now }).filter(
        (field) => JSON.stringify(was[field]) !== JSON.stringify(now[field]),
      );
      for (const field of changed) {
        const kind = field === "name" ? "renamed" : "changed";
        differences.push({ list, kind, name, field, from: was[field] ?? null, to: now[field] ?? null });
      }
      // An edit cannot take a stat away, so such an item is replaced.
      if (list === "items" && changed.some((field) => field in old && !(field in entry))) {
        ban.push(keyOf(old));
        add.push(unnumbered(entry));
        continue;
      }
      const fields = changed.filter((field) => list === "items" || field !== "name");
      const values = fields.map((field) =>
        field in old || field in entry ? [field, entry[field] ?? null] : ["tags", entry.tags ?? {}],
      );
      if (values.length > 0) (list === "items" ? edit : players).set(keyOf(old), Object.fromEntries(values));
    }
    for (const old of olds.filter((_, index) => !matches.includes(index))) {
      differences.push({ list, kind: "removed", name: old.name ?? "" });
      if (list === "items") ban.push(keyOf(old));
    }
  }
  const parts = { edit: Object.fromEntries(edit), ban, add, players: Object.fromEntries(players) };
  return {
    patch: Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0)),
    differences,
  };
}
