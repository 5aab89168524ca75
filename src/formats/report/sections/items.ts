/** What the items are worth, alone and beside their peers. */

import { nothing } from "lit";
import { ITEMS, nounOf } from "../../../domain/core/lists.ts";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Measured } from "../../../domain/lab/effects.ts";
import { excessOf } from "../../../domain/lab/peers.ts";
import type { Effect, Peer } from "../../../domain/lab/result.ts";
import { MEASURED } from "../../../domain/lab/team-effects.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { changeChart } from "../charts/interval-chart.ts";
import { scatterChart } from "../charts/plot.ts";
import { aside, foldedTable, type Part, type Section, section } from "../layout.ts";
import { itemsTable } from "../tables/figures.ts";
import { effectsTable } from "../tables/lab.ts";
import { groupOf, PEER_FLAGS, peersTable, worthUnit } from "../tables/questions.ts";
import { AMOUNT, figure, POINTS } from "../units.ts";
import { FLAGS, measureWording, titleOf } from "../wording.ts";

/** A chart's row, with the figure that it does not draw as its note. */
export function effectRow({ name, margin, score, value }: Effect) {
  const note = value ? `score ${figure(score.estimate, POINTS)}` : `margin ${figure(margin.estimate, AMOUNT)}`;
  return { label: name, note, interval: value ?? score };
}

/** Worth against cost, where the request has one. */
export function costChart(result: PlayedTournament, list: Measured): Part {
  const [{ cost }, { unit, words }] = [result.request, worthUnit(result, list)];
  const priced = (result[MEASURED[list].peers] ?? []).flatMap(({ name, cost: across, worth, flag }) =>
    across === null ? [] : { name, across, value: worth.estimate, side: flag ? SIDES[flag] : undefined },
  );
  const caption = `What each ${nounOf(list)} adds to ${words}, against its cost.`;
  return cost && priced.length > 0 ? scatterChart({ caption, unit, across: titleOf(cost), line: 0 }, priced) : nothing;
}

export const items: Section = (result, target) => {
  const { effects, request } = result;
  if (!result.items?.length) return nothing;
  const picks = foldedTable(target, itemsTable(result));
  if (!effects) {
    const advice =
      "A holder's score reflects who had it as much as the item. Ask for effects to learn what each item is worth.";
    return section("Items", "Who has what?", [aside(advice), picks]);
  }
  const asked = measureWording(result, effects);
  const measure = asked
    ? `What an item adds to ${asked.words}, against a replacement.`
    : "What an item adds to its holder's score, in percentage points, against a replacement. Ranked by margin, which keeps growing where the score levels off.";
  const rows = effects.map((effect) => {
    const [{ slot, flag }, row] = [effect, effectRow(effect)];
    return {
      ...row,
      note: `${slot && `${slot} · `}${row.note}`,
      flag: flag && !result.peers ? FLAGS[flag] : undefined,
    };
  });
  const band = asked && !request.measure ? undefined : request.bands?.itemEffect;
  return section("Item effects", result.peers ? "What is each worth?" : "Which are too strong, or dead?", [
    changeChart("replacement", measure, rows, { unit: asked?.unit, band }),
    foldedTable(target, effectsTable(result)),
    picks,
  ]);
};

/** The chart names this many items at each end, or else every outlier. */
const MIN_ENDS = 5;
const SIDES = { strong: "above", weak: "below" } as const;

function excessInterval({ worth, expected }: Peer) {
  const level = expected ?? 0;
  return { estimate: worth.estimate - level, low: worth.low - level, high: worth.high - level };
}

export const peers: Section = (result, target) => {
  if (!result.peers) return nothing;
  const { cost } = result.request;
  const { unit, words } = worthUnit(result);
  const judged = result.peers.filter(({ expected }) => expected !== null).sort((a, b) => excessOf(b) - excessOf(a));
  const rows = judged.map((peer) => ({
    label: peer.name,
    note: [groupOf(peer), peer.cost === null ? "" : `${cost} ${formatNumber(peer.cost)}`].filter(Boolean).join(" · "),
    flag: peer.flag ? PEER_FLAGS[peer.flag] : undefined,
    interval: excessInterval(peer),
  }));
  const outliers = ["strong", "weak"].map((side) => judged.filter(({ flag }) => flag === side).length);
  const measure = `What an item adds to ${words}, less what its peers add${cost ? " at its cost" : ""}.`;
  return section("Peers", "Which items stand out from their kind?", [
    changeChart("its peers", measure, rows, { unit, ends: Math.max(MIN_ENDS, ...outliers) }),
    costChart(result, ITEMS),
    foldedTable(target, peersTable(result)),
  ]);
};
