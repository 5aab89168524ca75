/** The sections of a search for builds. */

import { nothing } from "lit";
import { distinctNames, formatList, formatNumber } from "../../../domain/core/text.ts";
import type { BestBuild, PlayedBuilds } from "../../../domain/lab/builds/result.ts";
import { battleOf } from "../../../domain/replay.ts";
import { changeChart } from "../charts/interval-chart.ts";
import { MAX_LINES, pointChart } from "../charts/plot.ts";
import { aside, foldedTable, htmlTable, type Part, type RenderTarget, type Replay, section } from "../layout.ts";
import { BUILD_NOTES, bestTable, CHOICE_FLAGS, choicesTable, mixtureTable, pairsTable } from "../tables/builds.ts";
import type { Table } from "../tables/columns.ts";
import { AMOUNT, figure, PLAIN, SHARE } from "../units.ts";
import { measureWording, titleOf } from "../wording.ts";
import { bands } from "./bands.ts";

/** On a page it is the first column that has room for long text. */
function buildsFirst({ columns, ...table }: Table): Part {
  return htmlTable({ ...table, columns: [...columns.slice(-1), ...columns.slice(0, -1)] });
}

/** For each entrant a point for each of its builds, and a line through those that no cheaper one beats. */
function costChart(result: PlayedBuilds): Part {
  const { best, request } = result;
  if (new Set(best.map(({ cost }) => cost)).size < 2) return nothing;
  const wording = best.every(({ value }) => value) ? measureWording(result, best) : undefined;
  const figureOf = (build: BestBuild) => (wording && build.value) || build.score;
  const sign = wording && result.measure?.better === "lower" ? -1 : 1;
  const lines = distinctNames(request.players).map((name, entrant) => {
    const own = best.filter((build) => build.entrant === entrant);
    const isBeaten = (build: BestBuild): boolean =>
      own.some(
        (other) =>
          Number(other.cost) <= Number(build.cost) && sign * figureOf(other).estimate > sign * figureOf(build).estimate,
      );
    const points = own.map((build) => ({
      name: build.about,
      across: Number(build.cost),
      ...figureOf(build),
      isOnLine: !isBeaten(build),
    }));
    return { name, points };
  });
  const frame = {
    caption: `${wording?.title ?? "Score"} against cost. Each dot is a build, and a line joins those that no cheaper one beats.`,
    unit: wording?.unit === AMOUNT ? PLAIN : SHARE,
    across: titleOf(String(request.cost)),
    band: wording ? undefined : request.bands?.buildScore,
  };
  return pointChart(frame, lines.slice(0, MAX_LINES));
}

function choices(result: PlayedBuilds, target: RenderTarget): Part {
  if (result.choices.length === 0) return nothing;
  const labels = distinctNames(result.request.players);
  function chart(entrant: number) {
    const own = result.choices.filter((choice) => choice.entrant === entrant);
    const wording = measureWording(result, own);
    const rows = own.flatMap(({ name, flag, value, ...sides }) => {
      if (!sides.with || !sides.without || (wording && !value)) return [];
      const [having, lacking] = [sides.with, sides.without];
      const change = {
        estimate: having.estimate - lacking.estimate,
        low: having.low - lacking.high,
        high: having.high - lacking.low,
      };
      const note = `${figure(having.estimate, SHARE, 0)} with, ${figure(lacking.estimate, SHARE, 0)} without`;
      return { label: name, flag: flag ? CHOICE_FLAGS[flag] : undefined, note, interval: value ?? change };
    });
    const measure = `The best build with it less the best without it, ${wording ? `by ${wording.words}` : "in percentage points"}.`;
    return changeChart("no matter", measure, rows, { unit: wording?.unit });
  }
  return section("Choices", "What is in every good build, and what is in none?", [
    labels.length > 1 ? target.choice("Choices of", labels, chart) : chart(0),
    foldedTable(target, choicesTable(result)),
  ]);
}

/** A saved report has a transcript of each, so it offers only so many. */
const MAX_REPLAYS = 30;

/** Each build against the first rival, with the best of each entrant and budget first. */
export function buildReplays({ request, best, equilibrium = [] }: PlayedBuilds): Replay[] {
  const { players, opponents, seats } = request;
  const rivals = Array.from({ length: seats - 1 }, (_, seat) => players[seat % players.length]);
  const isFirst = (build: BestBuild, at: number): boolean =>
    build.entrant !== best[at - 1]?.entrant || build.budget !== best[at - 1]?.budget;
  const builds = [
    ...best.filter(isFirst),
    ...(equilibrium.length > 1 ? equilibrium : []),
    ...best.filter((build, at) => !isFirst(build, at)),
  ];
  return builds.slice(0, MAX_REPLAYS).map(({ player, about, cost }, at) => {
    const opponent = opponents?.[at % opponents.length];
    const met = opponent ? [opponent] : rivals;
    const seated = opponent ? { players: [player], opponents: met } : { players: [player, ...met] };
    const against = met.length > 0 ? ` Against ${formatList([...new Set(met.map(({ name }) => name))])}.` : "";
    return {
      about: player.name,
      detail: `${about}${cost === null ? "" : `, for ${formatNumber(cost)}`}.${against}`,
      request: battleOf(request, seated),
    };
  });
}

export function buildSections(result: PlayedBuilds, target: RenderTarget): Part[] {
  const mixture = mixtureTable(result);
  return [
    bands(result, target),
    section("Best builds", "What would a player who optimizes choose?", [
      costChart(result),
      buildsFirst(bestTable(result)),
      aside(BUILD_NOTES.best),
    ]),
    result.pairs.length > 0
      ? section("Pairs", "What is worth more together than apart?", [
          htmlTable(pairsTable(result)),
          aside(BUILD_NOTES.pairs),
        ])
      : nothing,
    choices(result, target),
    mixture && mixture.rows.length > 1
      ? section("Equilibrium", "What holds up once players answer each other?", [
          buildsFirst(mixture),
          aside(BUILD_NOTES.mixture),
        ])
      : nothing,
    section("Examples", "What does each look like?", target.replays(buildReplays(result))),
  ];
}
