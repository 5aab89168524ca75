import { formatList, formatPercent, pluralize } from "../../core/text.ts";
import type { Bands } from "../request.ts";
import type { Balance, BandCheck } from "../result.ts";
import { byBand, distanceFrom, rangeOf } from "../verdict.ts";
import { inPoints, metricLabel, namesOf, type Report, rangeText, roughly, spacedOut, withInterval } from "./phrases.ts";

type Checks = NonNullable<Balance["bands"]>;
type Wording = Pick<Report, "metrics">;

function checkText(check: BandCheck, bands: Bands, wording: Wording): string {
  const { band, metric, index, name, value } = check;
  const range = rangeOf(bands, check);
  if (band === "length" || band === "metrics") {
    const subject = `the mean ${metric ? `of ${metricLabel(wording, metric)}` : "length"}${index === null ? "" : ` for ${name}`}`;
    return `${subject} is ${roughly(value.estimate)} (${roughly(value.low)} to ${roughly(value.high)}), and its band is ${range.join(" to ")}`;
  }
  if (band === "itemEffect") return `${name} is worth ${inPoints(value)}, and its band is ${rangeText(range, "")}`;
  const subject =
    band === "drawRate" ? "the draw rate is" : `${band === "seatScore" ? name.toLowerCase() : name} scores`;
  return `${subject} ${withInterval(value)}, and its band is ${rangeText(range, "%")}`;
}

/** For each band with checks of this verdict, the worst of them, and the next worst by name. */
function worstChecks({ verdict, checks }: Checks, bands: Bands, wording: Wording): string[] {
  const miss = (check: BandCheck): number =>
    Math.max(...[check.value.low, check.value.high].map((end) => distanceFrom(end, rangeOf(bands, check))));
  const failing = checks.filter((check) => check.verdict === verdict).sort((a, b) => miss(b) - miss(a));
  return byBand(failing).map(([worst, ...others]) => {
    const rest = verdict === "outside" ? namesOf(others) : pluralize(others.length, "other");
    return `${checkText(worst, bands, wording)}.${others.length > 0 ? ` The same goes for ${rest}.` : ""}`;
  });
}

/** Scores average a fair share, so a band without that share in it holds for nobody. */
function impossibleBands(bands: Bands, seats: number): string[] {
  const names = seats > 2 ? (["seatScore", "playerScore"] as const) : (["playerScore"] as const);
  return names
    .filter((name) => distanceFrom(1 / seats, bands[name] ?? [0, 1]) > 0)
    .map(
      (name) =>
        `With ${seats} seats a fair score is ${formatPercent(1 / seats)}, which the ${spacedOut(name)} band leaves out.`,
    );
}

/** A gate that passes vouches only for what it has bands on. */
export function uncheckedFinding({ request, standings, items, encounters, length }: Report): string {
  const { bands = {}, opponents } = request;
  const topics: [applies: unknown, band: unknown, words: string][] = [
    [!opponents, bands.seatScore, "the seats"],
    [standings.length > 1, bands.playerScore ?? bands.matchupScore ?? bands.encounterScore, "the entrants' scores"],
    [standings.length > 2 && !opponents, bands.matchupScore, "single matchups"],
    [encounters, bands.encounterScore, "single encounters"],
    [items?.length, bands.itemEffect, "the items"],
    [true, bands.drawRate, "the draw rate"],
    [length.min < length.max, bands.length, "the length of battles"],
  ];
  const unchecked = topics.filter(([applies, band]) => applies && !band).map(([, , words]) => words);
  if (unchecked.length === 0) return "Every figure is inside its band.";
  return `Every figure that has a band is inside it. No band checks ${formatList(unchecked, "or")}.`;
}

/** For checks that did not all pass. */
export function bandFindings(
  result: Checks,
  bands: Bands,
  seats: number,
  wording: Wording & Pick<Report, "encounters"> = {},
): string[] {
  if (result.verdict === "inside") return [];
  const opening = result.verdict === "outside" ? "Outside a band" : "Undecided, so play more rounds";
  return worstChecks(result, bands, wording)
    .map((text) => `${opening}: ${text}`)
    .concat(wording.encounters ? [] : impossibleBands(bands, seats));
}
