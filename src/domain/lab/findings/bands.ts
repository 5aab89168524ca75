import { formatPercent, pluralize } from "../../core/text.ts";
import type { Bands } from "../request.ts";
import type { Balance, BandCheck } from "../result.ts";
import { distanceFrom, rangeOf } from "../verdict.ts";
import { inPoints, rangeText, withInterval } from "./phrases.ts";

function checkText({ band, metric, name, value }: BandCheck, bands: Bands): string {
  const range = rangeOf(bands, { band, metric });
  if (band === "length" || band === "metrics") {
    const mean = Number(value.estimate.toPrecision(3));
    return `the mean ${metric ?? "length"} is ${mean} (${name}), and its band is ${range.join(" to ")}`;
  }
  if (band === "itemEffect")
    return `${name} is worth ${inPoints(value)}, and its band is ${rangeText(range, "")} points`;
  const subject =
    band === "drawRate" ? "the draw rate is" : `${band === "seatScore" ? name.toLowerCase() : name} scores`;
  return `${subject} ${withInterval(value)}, and its band is ${rangeText(range, "%")}`;
}

/** For each band with checks of this verdict, the worst of them and a count of the others. */
function worstChecks({ verdict, checks }: NonNullable<Balance["bands"]>, bands: Bands): string[] {
  const miss = ({ band, metric, value }: BandCheck): number =>
    Math.max(
      distanceFrom(value.low, rangeOf(bands, { band, metric })),
      distanceFrom(value.high, rangeOf(bands, { band, metric })),
    );
  const failing = checks.filter((check) => check.verdict === verdict).sort((a, b) => miss(b) - miss(a));
  return [...new Set(failing.map(({ band }) => band))].map((band) => {
    const [worst, ...others] = failing.filter((check) => check.band === band);
    const rest = others.length > 0 ? ` The same goes for ${pluralize(others.length, "other")}.` : "";
    return `${checkText(worst, bands)}.${rest}`;
  });
}

/** Scores average a fair share, so a band without that share in it holds for nobody. */
function impossibleBands(bands: Bands, seats: number): string[] {
  const names = seats > 2 ? (["seatScore", "playerScore"] as const) : (["playerScore"] as const);
  return names
    .filter((name) => distanceFrom(1 / seats, bands[name] ?? [0, 1]) > 0)
    .map(
      (name) => `With ${seats} seats a fair score is ${formatPercent(1 / seats)}, which the ${name} band leaves out.`,
    );
}

export function bandFindings(result: NonNullable<Balance["bands"]>, bands: Bands, seats: number): string[] {
  if (result.verdict === "inside") return ["Every figure is inside its band."];
  const opening = result.verdict === "outside" ? "Outside a band" : "Undecided, so play more rounds";
  return [...worstChecks(result, bands).map((text) => `${opening}: ${text}`), ...impossibleBands(bands, seats)];
}
