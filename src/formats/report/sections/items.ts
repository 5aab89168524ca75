import { html, nothing, type TemplateResult } from "lit";
import type { ItemRow } from "../../../domain/engine/result.ts";
import type { Effect } from "../../../domain/lab/result.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import type { Medium } from "../medium.ts";
import { type Section, section } from "../section.ts";
import { foldedTable, intervalColumns } from "../table.ts";
import { AMOUNT, count, figure, POINTS, SHARE } from "../units.ts";

export const FLAGS = { strong: "too strong", dead: "dead" };

function picks(items: readonly ItemRow[], medium: Medium): TemplateResult {
  const ofDealt = (times: number, { dealt }: ItemRow): string => (dealt > 0 ? figure(times / dealt, SHARE) : "–");
  return foldedTable<ItemRow>(
    medium,
    "picks",
    [
      { title: "Item", cell: ({ name }) => name },
      { title: "Slot", words: true, cell: ({ slot }) => slot },
      { title: "Dealt", cell: ({ dealt }) => count(dealt) },
      ...items[0].taken.map((_, seat) => ({
        title: `To seat ${seat}`,
        cell: (item: ItemRow) => ofDealt(item.taken[seat], item),
      })),
      { title: "Taker's score", cell: ({ score }) => (score === null ? "–" : figure(score, SHARE)) },
    ],
    items,
  );
}

export const items: Section = ({ items: census = [], effects, request }, medium) => {
  if (census.length === 0) return nothing;
  if (!effects) {
    return section("Items", "Who takes what?", [
      html`<p class="aside">A taker's score reflects the seat as much as the item. Ask for effects to learn what each item is worth.</p>`,
      picks(census, medium),
    ]);
  }
  return section("Item effects", "Which are too strong, or dead?", [
    intervalChart({
      measure:
        "What an item adds to its taker's score, in percentage points, against a replacement. Ranked by damage margin, which keeps growing where the score levels off.",
      unit: POINTS,
      line: { at: 0, label: "replacement" },
      reach: 0.05,
      band: request.bands?.itemEffect,
      rows: effects.map(({ name, slot, margin, score, flag }) => ({
        label: name,
        note: `${slot} · margin ${figure(margin.estimate, AMOUNT)}`,
        flag: flag ? FLAGS[flag] : undefined,
        interval: score,
      })),
    }),
    foldedTable<Effect>(
      medium,
      "item effects",
      [
        { title: "Item", cell: ({ name }) => name },
        { title: "Slot", words: true, cell: ({ slot }) => slot },
        { title: "Verdict", words: true, cell: ({ flag }) => (flag ? FLAGS[flag] : "") },
        ...intervalColumns<Effect>("Score", POINTS, ({ score }) => score),
        ...intervalColumns<Effect>("Margin", AMOUNT, ({ margin }) => margin),
        { title: "Rounds", cell: ({ rounds }) => count(rounds) },
      ],
      effects,
    ),
    picks(census, medium),
  ]);
};
