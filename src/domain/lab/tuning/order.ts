/** `tuning.keepOrder`: a stat that rises or falls with a column such as the tier goes on doing so, slot by slot. */

import { remembered } from "../../core/cache.ts";
import { sizeOf } from "../../core/cells.ts";
import { refuse } from "../../core/errors.ts";
import type { GameFields } from "../../core/fields.ts";
import { listsOf, rowsOf } from "../../core/lists.ts";
import { rounded } from "../../core/statistics/rounding.ts";
import { unknownName } from "../../core/suggest.ts";
import type { FullTournamentRequest } from "../request.ts";
import type { Parameter, Settings } from "./parameters.ts";

/** The settings that a parameter may take, while the others stay at theirs. */
export type Limits = (settings: Settings, parameter: number) => Pick<Parameter, "least" | "most">;

/** By row: its place in the order. Words are in the order in which they first appear. `NaN` where a row has none. */
function ranksOf(rows: ReturnType<typeof rowsOf>, column: string): number[] {
  const values = rows.map((row) => row[column] ?? (row.tags as Record<string, unknown> | undefined)?.[column]);
  const isNumeric = values.every((value) => value === undefined || Number.isFinite(Number(value)));
  return values.map((value) => (isNumeric || value === undefined ? Number(value) : values.indexOf(value)));
}

export function limitsOf(fields: GameFields, request: FullTournamentRequest, parameters: readonly Parameter[]): Limits {
  const column = request.tuning?.keepOrder;
  if (column === undefined) return (_, parameter) => parameters[parameter];
  const groups = listsOf(fields).map(({ name }) => name);
  const ranks = new Map(groups.map((group) => [group, ranksOf(rowsOf(request, group), column)]));
  if ([...ranks.values()].flat().every(Number.isNaN)) {
    const rows = groups.flatMap((group) => rowsOf(request, group));
    const known = new Set(rows.flatMap(({ tags, ...row }) => Object.keys({ ...row, ...(tags as object) })));
    refuse("/tuning/keepOrder", unknownName("column", column, [...known]));
  }
  const opened = new Map(parameters.map(({ group, index, field }, at) => [`${group} ${index} ${field}`, at]));

  /** 1 where a stat mostly rises with the order, and -1 where it mostly falls: the sign of Kendall's tau. */
  const trends = new Map<string, number>();
  function trendOf(key: string, peers: readonly { rank: number; value: number }[]): number {
    return remembered(trends, key, () => {
      let concordance = 0;
      for (const a of peers) for (const b of peers) concordance += Math.sign((a.rank - b.rank) * (a.value - b.value));
      return concordance < 0 ? -1 : 1;
    });
  }

  return (settings, parameter) => {
    const { group, index, field, origin, step, isChoice } = parameters[parameter];
    let { least, most } = parameters[parameter];
    const rank = ranks.get(group);
    if (!rank || index === null || isChoice) return { least, most };
    const rows = rowsOf(request, group);
    const peers = rows.flatMap(({ slot, [field]: value }, row) =>
      slot === rows[index].slot && sizeOf(value) !== 0 && !Number.isNaN(rank[row])
        ? { row, rank: rank[row], value: sizeOf(value) }
        : [],
    );
    const trend = trendOf(`${group} ${rows[index].slot} ${field}`, peers);
    for (const peer of peers) {
      const side = trend * Math.sign(peer.rank - rank[index]);
      // A pair that is out of order already may be the very mistake to mend.
      if (!side || side * (peer.value - origin) < 0) continue;
      const other = opened.get(`${group} ${peer.row} ${field}`);
      const now = other === undefined ? peer.value : sizeOf(parameters[other].valueAt(settings[other]));
      const steps = rounded((now - origin) / step, 1e6);
      if (side > 0) most = Math.min(most, Math.floor(steps));
      else least = Math.max(least, Math.ceil(steps));
    }
    return { least: Math.min(least, settings[parameter]), most: Math.max(most, settings[parameter]) };
  };
}
