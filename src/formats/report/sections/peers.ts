import { nothing } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import { excessOf } from "../../../domain/lab/peers.ts";
import type { Peer } from "../../../domain/lab/result.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { scatterChart } from "../charts/plot.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { groupOf, PEER_FLAGS, peersTable, worthUnit } from "../tables/questions.ts";
import { titleOf } from "../wording.ts";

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
  const priced = result.peers.flatMap(({ name, cost: across, worth, flag }) =>
    across === null ? [] : { name, across, value: worth.estimate, side: flag ? SIDES[flag] : undefined },
  );
  return section("Peers", "Which items stand out from their kind?", [
    intervalChart({
      measure: `What an item adds to ${words}, less what its peers add${cost ? " at its cost" : ""}.`,
      unit,
      line: { at: 0, label: "its peers" },
      reach: 0.05,
      ends: Math.max(MIN_ENDS, ...["strong", "weak"].map((side) => judged.filter(({ flag }) => flag === side).length)),
      rows: judged.map((peer) => ({
        label: peer.name,
        note: [groupOf(peer), peer.cost === null ? "" : `${cost} ${formatNumber(peer.cost)}`]
          .filter(Boolean)
          .join(" · "),
        flag: peer.flag ? PEER_FLAGS[peer.flag] : undefined,
        interval: excessInterval(peer),
      })),
    }),
    cost && priced.length > 0
      ? scatterChart(
          { caption: `What each item adds to ${words}, against its cost.`, unit, across: titleOf(cost), line: 0 },
          priced,
        )
      : nothing,
    foldedTable(target, peersTable(result)),
  ]);
};
