/** A game of teams: what its units and skills did and are worth, and how its waves wear a team down. */

import { html, nothing, type TemplateResult } from "lit";
import { SKILLS, type TeamList, UNITS } from "../../../domain/core/ledger.ts";
import { nounOf, OPPONENTS, PLAYERS } from "../../../domain/core/lists.ts";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import type { Encounter } from "../../../domain/engine/result.ts";
import { MEASURED, withUnitsValued } from "../../../domain/lab/team-effects.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { barChart } from "../charts/bar-chart.ts";
import { changeChart } from "../charts/interval-chart.ts";
import { curveChart, MAX_LINES } from "../charts/plot.ts";
import { aside, foldedTable, type Part, type RenderTarget, type Section, section } from "../layout.ts";
import { effectsTable } from "../tables/lab.ts";
import { PEER_FLAGS, peersTable } from "../tables/questions.ts";
import { skillsTable, unitsTable, waveMetrics, wavesTable } from "../tables/teams.ts";
import { PLAIN, SHARE, type Unit } from "../units.ts";
import { entrantNames, measureWording, metricTitle, metricUnit, opponentNames } from "../wording.ts";
import { costChart, effectRow } from "./items.ts";

/** A chart has this many bars, and its table the rest. */
const MAX_BARS = 12;

type Bars<Row> = readonly [caption: string, of: (row: Row) => number, decimals?: number];

/** A chart for each of `bars` that has anything to show, and for each side of a gauntlet. */
function barsOf<Row extends { readonly name: string; readonly side: string }>(
  result: PlayedTournament,
  target: RenderTarget,
  label: string,
  rows: readonly Row[],
  bars: readonly Bars<Row>[],
): TemplateResult {
  function charts(side: string): TemplateResult {
    const drawn = bars.map(([caption, of, decimals]) => {
      const highest = rows.filter((row) => row.side === side && of(row) > 0).sort((a, b) => of(b) - of(a));
      const amounts = highest.slice(0, MAX_BARS).map((row) => [row.name, of(row)] as const);
      return barChart(caption, amounts, PLAIN, decimals);
    });
    return html`<div class="pair">${drawn}</div>`;
  }
  const choose = (at: number): TemplateResult => charts([PLAYERS, OPPONENTS][at]);
  return result.encounters ? target.choice(label, ["the players", "the opponents"], choose) : charts(PLAYERS);
}

function effectParts(given: PlayedTournament, target: RenderTarget, list: TeamList): Part[] {
  const result = list === UNITS ? withUnitsValued(given) : given;
  const [effects, peers] = [result[MEASURED[list].effects], result[MEASURED[list].peers]];
  if (!effects) return [];
  const asked = measureWording(result, effects);
  const flags = new Map(peers?.map(({ item, flag }) => [item, flag ? PEER_FLAGS[flag] : undefined]));
  const ranked = asked ? effects : effects.toSorted((a, b) => b.score.estimate - a.score.estimate);
  const rows = ranked.map((effect) => ({ ...effectRow(effect), flag: flags.get(effect.item) }));
  const measure = `What a ${nounOf(list)} adds to ${asked?.words ?? "its side's score, in percentage points"}, against the same battle without it.`;
  return [
    changeChart("without it", measure, rows, { unit: asked?.unit }),
    costChart(result, list),
    foldedTable(target, effectsTable(result, list)),
    foldedTable(target, peersTable(result, list)),
  ];
}

export const units: Section = (result, target) => {
  if (!result.units?.length) return nothing;
  return section("Units", "Who deals the damage, who takes it, and who falls?", [
    barsOf(result, target, "Units of", result.units, [
      ["Damage dealt in a battle, by all of a unit's fighters.", ({ dealt }) => dealt],
      ["Damage taken.", ({ taken }) => taken],
      ["Healing given.", ({ healing }) => healing],
      ["Falls.", ({ falls }) => falls, 2],
    ]),
    ...effectParts(result, target, UNITS),
    foldedTable(target, unitsTable(result)),
  ]);
};

export const skills: Section = (result, target) => {
  if (!result.skills?.length) return nothing;
  return section("Skills", result.skillEffects ? "Which are worth their cost?" : "Which are used?", [
    barsOf(result, target, "Skills of", result.skills, [
      ["Uses in a battle, by a side that has the skill.", ({ uses }) => uses, 2],
      ["Damage dealt.", ({ damage }) => damage],
    ]),
    ...effectParts(result, target, SKILLS),
    aside(!result.skillEffects && "Ask for effects to learn what each skill is worth."),
    foldedTable(target, skillsTable(result)),
  ]);
};

type Wave = NonNullable<Encounter["waves"]>[number];

export const waves: Section = (result, target) => {
  const runs = result.encounters?.filter((encounter) => (encounter.waves?.length ?? 0) > 1) ?? [];
  if (runs.length === 0) return nothing;
  const [entrants, opponents] = [entrantNames(result), opponentNames(result)];
  const met = [...new Set(runs.map(({ opponent }) => opponent))];

  function charts(at: number): TemplateResult {
    const drawn = runs.filter(({ opponent }) => opponent === met[at]).slice(0, MAX_LINES);
    const steps = (drawn[0].waves ?? []).map(({ wave }) => ({ name: `Wave ${wave + 1}` }));
    function chart(caption: string, unit: Unit, of: (wave: Wave) => Interval | null): TemplateResult {
      const lines = drawn.map(({ entrant, waves = [] }) => ({ name: entrants[entrant], points: waves.map(of) }));
      return curveChart({ caption, unit, across: "Wave" }, steps, lines);
    }
    const cleared = chart(
      `The share of battles that clear each wave of ${opponents[met[at]]}.`,
      SHARE,
      (wave) => wave.cleared,
    );
    const left = waveMetrics(result).map((name) => {
      const caption = `${metricTitle(result, name)} at its end, in the battles that reach it.`;
      return chart(caption, metricUnit(result, name), (wave) => wave.metrics[name]);
    });
    return html`<div class="pair">${cleared}${left}</div>`;
  }
  const names = met.map((opponent) => opponents[opponent]);
  return section("Waves", "How does a run of fights wear a team down?", [
    met.length > 1 ? target.choice("Waves of", names, charts) : charts(0),
    foldedTable(target, wavesTable(result)),
  ]);
};
