import { html, nothing } from "lit";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { itemsTable } from "../tables/figures.ts";
import { effectsTable } from "../tables/lab.ts";
import { AMOUNT, figure, POINTS } from "../units.ts";
import { FLAGS } from "../wording.ts";

export const items: Section = (result, target) => {
  const { effects, request } = result;
  if (!result.items?.length) return nothing;
  const picks = foldedTable(target, itemsTable(result));
  if (!effects) {
    return section("Items", "Who has what?", [
      html`<p class="aside">A holder's score reflects who had it as much as the item. Ask for effects to learn what each item is worth.</p>`,
      picks,
    ]);
  }
  return section("Item effects", result.peers ? "What is each worth?" : "Which are too strong, or dead?", [
    intervalChart({
      measure:
        "What an item adds to its holder's score, in percentage points, against a replacement. Ranked by margin, which keeps growing where the score levels off.",
      unit: POINTS,
      line: { at: 0, label: "replacement" },
      reach: 0.05,
      band: request.bands?.itemEffect,
      rows: effects.map(({ name, slot, margin, score, flag }) => ({
        label: name,
        note: `${slot && `${slot} · `}margin ${figure(margin.estimate, AMOUNT)}`,
        flag: flag && !result.peers ? FLAGS[flag] : undefined,
        interval: score,
      })),
    }),
    foldedTable(target, effectsTable(result)),
    picks,
  ]);
};
