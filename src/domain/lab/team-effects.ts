/** What each skill and each unit is worth to its side, alone and beside its peers. They are measured as items are. */

import { runInBlocks } from "../core/accumulator.ts";
import type { Problem } from "../core/errors.ts";
import { SKILLS, type TeamList, UNITS } from "../core/ledger.ts";
import { ITEMS, PLAYERS, rowsOf } from "../core/lists.ts";
import { type Interval, roundedInterval } from "../core/statistics/rounding.ts";
import { unknownName } from "../core/suggest.ts";
import { unprefixed } from "../core/tally.ts";
import { quoted } from "../core/text.ts";
import type { Figures } from "../engine/result.ts";
import { stagingOf } from "../engine/staging.ts";
import type { Analysis } from "./analysis.ts";
import { effectAccumulator, effectsFor, effectsOf } from "./effects.ts";
import { marginYardstick, rankedBy, type Yardstick } from "./measure.ts";
import { playPatched } from "./patch.ts";
import { peersOf } from "./peers.ts";
import type { Balance, Effect } from "./result.ts";
import type { ResolvedTournament } from "./tournament.ts";
import { traitOf } from "./traits.ts";

/** By list: where a result has its figures. */
export const MEASURED = {
  [ITEMS]: { effects: "effects", peers: "peers" },
  [SKILLS]: { effects: "skillEffects", peers: "skillPeers" },
  [UNITS]: { effects: "unitEffects", peers: "unitPeers" },
} as const;

export const TEAM_LISTS: readonly TeamList[] = [SKILLS, UNITS];

/** By list: the stats and tags that any of its rows has. */
function traitsOf({ game, setup }: ResolvedTournament, list: string): string[] {
  const rows = rowsOf(setup, list);
  const fields = Object.keys(game.fields.lists?.[list]?.fields ?? {}).filter((field) =>
    rows.some((row) => row[field] !== undefined),
  );
  return [...new Set([...fields, ...rows.flatMap((row) => Object.keys(row.tags ?? {}))])];
}

/** A skill's mp is its cost and a unit's is not, and every unit has the stat that is an item's price. Hence this order. */
const GROUPED = [SKILLS, ITEMS, UNITS] as const;

/** The list that `groupBy` and `cost` are about: the first that has all their names. */
export function groupedList(tournament: ResolvedTournament): (typeof GROUPED)[number] | undefined {
  const { groupBy = [], cost } = tournament.request;
  const names = [...groupBy, ...(cost ? [cost] : [])];
  if (names.length === 0) return undefined;
  if (!tournament.game.units) return ITEMS;
  return GROUPED.find((list) => names.every((name) => traitsOf(tournament, list).includes(name)));
}

export function groupingProblems(tournament: ResolvedTournament): Problem[] {
  const { groupBy = [], cost } = tournament.request;
  const asked = groupBy.map((name, index) => [name, `/groupBy/${index}`]).concat(cost ? [[cost, "/cost"]] : []);
  const list = groupedList(tournament);
  if (asked.length === 0) return [];
  const known = [...new Set((list ? [list] : GROUPED).flatMap((each) => traitsOf(tournament, each)))];
  const problems = asked.flatMap(([name, pointer]) => {
    if (!known.includes(name))
      return { pointer, detail: unknownName(list ? "item stat or tag" : "stat or tag", name, known) };
    const unpriced =
      list &&
      pointer === "/cost" &&
      rowsOf(tournament.setup, list).find((row) => typeof (traitOf(row, name) ?? 0) !== "number");
    if (!unpriced) return [];
    const value = quoted(String(traitOf(unpriced, name)));
    return { pointer, detail: `Expected a cost that is a number, but ${quoted(unpriced.name)} has ${value}.` };
  });
  const detail = 'Expected "groupBy" and "cost" to be all of skills, all of items or all of units.';
  return list || problems.length > 0 ? problems : [{ pointer: "/groupBy", detail }];
}

/** A side that lacks any of its units mostly loses, so units that have no `value` are told by the margin. */
export function withUnitsValued<Result extends Partial<Balance>>(result: Result): Result {
  const { unitEffects } = result;
  if (!unitEffects || unitEffects.some(({ value }) => value)) return result;
  const valued = unitEffects.map((effect) => ({ ...effect, value: effect.margin }));
  return { ...result, unitEffects: valued, measure: marginYardstick(2).measure };
}

/** A unit's cost and its tier are those of one fighter, while its effect is that of all that a side has of it. */
function perFighter(effects: readonly Effect[], { units = [] }: Figures): Effect[] {
  return effects.map(({ score, margin, value, ...effect }) => {
    const { fighters = 1 } = units.find(({ unit, side }) => unit === effect.item && side === PLAYERS) ?? {};
    const share = ({ estimate, low, high }: Interval): Interval =>
      roundedInterval(estimate / fighters, low / fighters, high / fighters);
    return { ...effect, score: share(score), margin: share(margin), ...(value && { value: share(value) }) };
  });
}

export function teamEffectsAnalysis(tournament: ResolvedTournament, list: TeamList, yardstick?: Yardstick): Analysis {
  const { game, request, setup } = tournament;
  const prefix = `${list}.`;
  return {
    work: (narrowed) => effectsFor(game, list).work(stagingOf(narrowed(setup)).setup),
    runner() {
      const run = runInBlocks(effectAccumulator(game, setup, yardstick, list));
      return (from, to) => {
        const { sums } = playPatched(request.patch, () => run(from, to));
        return Object.fromEntries(Object.entries(sums).map(([name, column]) => [prefix + name, column]));
      };
    },
    answer(tally, estimator, figures) {
      const effects = effectsOf(setup, unprefixed(prefix, tally), undefined, estimator, yardstick, list);
      const { rows, measure } = rankedBy(effects, yardstick?.measure, figures);
      // A side that lacks any of its units mostly loses, so the score cannot tell them apart.
      const [judged, by] =
        list === UNITS ? [perFighter(rows, figures), measure ?? marginYardstick(2).measure] : [rows, measure];
      // These rows differ in their formulas too, so better stats do not make one outclass another.
      const peers = groupedList(tournament) === list && peersOf(rowsOf(setup, list), judged, request, () => false, by);
      return {
        ...(measure && { measure }),
        [MEASURED[list].effects]: rows,
        ...(peers && { [MEASURED[list].peers]: peers }),
      };
    },
  };
}
