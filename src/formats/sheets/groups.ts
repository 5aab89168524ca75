/** Fighters that are listed inside groups, as a level has its monsters. */
import { isEntrants } from "../../domain/core/lists.ts";
import { sumOf } from "../../domain/core/work.ts";
import { anyWordFor } from "../../domain/formulas/synonyms.ts";
import { groupedBy } from "../../domain/lab/traits.ts";
import { anyOf, hasHitPoints, leavesOf } from "./leaves.ts";
import { SHEET_LIMITS } from "./problems.ts";
import type { Path, Tree } from "./trees.ts";
import { keyOf, listNamed } from "./vocabulary.ts";

/** A record, and its place in the file. */
export interface Placed {
  readonly at: Path;
  readonly key?: Tree;
  readonly tree: Tree;
}

export function placedIn({ fields, entries = [] }: Tree, path: Path): Placed[] {
  return fields
    ? Array.from(fields, ([step, { key, value }]) => ({ at: [...path, step], key, tree: value }))
    : entries.map((tree, step) => ({ at: [...path, step], tree }));
}

/** In a tab's name, every entry of a list, as in "zones.*.monsters". */
const EACH = "*";

const STATS = (["hp", "attack", "defense", "damage", "speed", "strength"] as const).map(anyWordFor);
const OWN_STAT = new RegExp(`^(?:(?:base)?stats|attributes)?(?:max|base|starting)?(?:${STATS.join("|")})$`);

/** What has such a stat fights itself, and only summons or leads those that it lists. */
const fights = ({ tree }: Placed): boolean => anyOf(leavesOf(tree), ({ path }) => OWN_STAT.test(keyOf(path.join(" "))));

/** Other lists with hit points may be one fighter's levels, phases or limbs. */
const namesFighters = (key: string): boolean =>
  isEntrants(listNamed(key) ?? "") || /^(?:units|members|troops|spawns|roster)$/i.test(key);

const sizeOf = ({ tree }: Placed): number => tree.fields?.size ?? tree.entries?.length ?? 0;

export interface Joined {
  /** From the groups to their lists. */
  readonly steps: Path;
  readonly lists: readonly Placed[];
  readonly records: readonly Placed[];
}

/** The fighters under each field of these groups, or of groups inside them. */
export function fightersIn(groups: readonly Placed[], isInner = false): Joined[] {
  const fields = groups.flatMap(({ at, tree }) => (tree.fields ? placedIn(tree, at) : [])).filter(sizeOf);
  // Aliases may repeat a list without end.
  if (sumOf(fields, sizeOf) > SHEET_LIMITS.cells) return [];
  const found = groupedBy(fields, ({ at }) => at.at(-1)).flatMap((lists): Joined[] => {
    const key = String(lists[0].at.at(-1));
    const isNamed = namesFighters(key);
    // A level's boss stands alone.
    const inside = (list: Placed): Placed[] =>
      isNamed && hasHitPoints(list.tree) ? [{ ...list, key: undefined }] : placedIn(list.tree, list.at);
    const records = lists.flatMap(inside).filter(({ tree }) => tree.fields);
    if (isNamed && records.filter(({ tree }) => hasHitPoints(tree)).length * 2 > records.length)
      return [{ steps: [EACH, key], lists, records }];
    const deeper = isInner ? [] : fightersIn(records, true);
    return deeper.map((each) => ({ ...each, steps: [EACH, key, ...each.steps] }));
  });
  const holders = sumOf(found, ({ lists }) => lists.length);
  return holders * 2 >= groups.length && !groups.some(fights) ? found : [];
}

/** Whether most of these records only hold fighters, as a folder's levels do. */
export const areGroups = (trees: readonly Tree[]): boolean =>
  fightersIn(trees.map((tree) => ({ at: [], tree }))).length > 0;
