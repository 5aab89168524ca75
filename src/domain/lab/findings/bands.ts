import type { Game } from "../../core/game.ts";
import { formatList, formatPercent, pluralize, said } from "../../core/text.ts";
import { meanOf } from "../../core/work.ts";
import type { Bands } from "../request.ts";
import type { Balance, BandCheck } from "../result.ts";
import { excessTimeouts, timeoutShare } from "../timeouts.ts";
import { byBand, distanceFrom, rangeOf } from "../verdict.ts";
import {
  changeText,
  inPoints,
  metricLabel,
  namesOf,
  possessive,
  type Report,
  rangeText,
  roughly,
  spacedOut,
  withInterval,
} from "./phrases.ts";

type Checks = NonNullable<Balance["bands"]>;
interface Wording extends Pick<Report, "metrics"> {
  /** Whether a suspect accounts for a miss. */
  isExplained?(check: BandCheck): boolean;
}

/** An entrant is named as the cause of timeouts when it has this many times the usual share. */
const STANDS_OUT = 1.25;

/** What a check of a rate is about, in words. A check of anything else has none. */
export function rateName({ band, index, name }: BandCheck): string | undefined {
  if (band === "timeoutRate") return `the share of timeouts${index === null ? "" : ` for ${name}`}`;
  return band === "drawRate" ? "the draw rate" : undefined;
}

function checkText(check: BandCheck, bands: Bands, wording: Wording): string {
  const { band, metric, index, name, value } = check;
  const range = rangeOf(bands, check);
  if (band === "length" || band === "metrics") {
    const subject = `the mean ${metric ? `of ${metricLabel(wording, metric)}` : "length"}${index === null ? "" : ` for ${name}`}`;
    return `${subject} is ${roughly(value.estimate)} (${roughly(value.low)} to ${roughly(value.high)}), and its band is ${range.join(" to ")}`;
  }
  if (band === "itemEffect" && metric !== undefined) {
    return `${name} moves ${metricLabel(wording, metric)} by ${changeText(value, {})}, and its band is ${range.join(" to ")}`;
  }
  if (band === "buildScore")
    return `${possessive(name)} best build scores ${withInterval(value)}, and its band is ${rangeText(range, "%")}`;
  if (band === "itemEffect") return `${name} is worth ${inPoints(value)}, and its band is ${rangeText(range, "")}`;
  const rate = rateName(check);
  const scorer = band === "seatScore" ? name.replace(/^(Seat|The) /, (word) => word.toLowerCase()) : name;
  return `${rate ? `${rate} is` : `${scorer} scores`} ${withInterval(value)}, and its band is ${rangeText(range, "%")}`;
}

/** For each band with checks of this verdict, the worst of them, and the next worst by name. */
function worstChecks({ verdict, checks }: Checks, bands: Bands, wording: Wording): string[] {
  const miss = (check: BandCheck): number =>
    Math.max(...[check.value.low, check.value.high].map((end) => distanceFrom(end, rangeOf(bands, check))));
  const told = new Set(excessTimeouts(checks, bands).checks);
  const failing = checks
    .filter((check) => check.verdict === verdict && !told.has(check))
    .sort((a, b) => miss(b) - miss(a));
  const isExplained = (check: BandCheck): boolean => verdict === "outside" && wording.isExplained?.(check) === true;
  const explained = failing.filter(isExplained);
  const isHigh = (check: BandCheck): boolean => check.value.estimate > meanOf(rangeOf(bands, check));
  const count = checks.filter(({ defaultBand }) => !defaultBand).length;
  // A table of standings has the same figure, with the narrower interval that holds for it alone.
  const opening = (check: BandCheck): string =>
    `${checkText(check, bands, wording).replace(/\)(?=, and its band is [^)]*$)/, count > 1 ? `, widened for ${pluralize(count, "check")})` : ")")}.`;
  const own = byBand(failing.filter((check) => !isExplained(check))).map(([worst, ...others]) => {
    if (verdict !== "outside")
      return said(opening(worst), others.length > 0 && `The same goes for ${pluralize(others.length, "other")}.`);
    const [same, opposite] = [true, false].map((isSame) =>
      others.filter((check) => (isHigh(check) === isHigh(worst)) === isSame),
    );
    return said(
      opening(worst),
      same.length > 0 && `The same goes for ${namesOf(same)}.`,
      opposite.length > 0 && `It is missed on the other side by ${namesOf(opposite)}.`,
    );
  });
  const more = explained.length > 1 ? `, and for ${pluralize(explained.length - 1, "more miss", "more misses")}` : "";
  const folded = explained.slice(0, 1).map((worst) => [opening(worst), `A suspect accounts for this${more}.`]);
  return [...folded, ...own].map((sentences) => sentences.join(" "));
}

/** Scores average a fair share, so a band without that share in it holds for nobody. That needs seats that each play for one point. */
function impossibleBands(bands: Bands, seats: number | null): string[] {
  if (seats === null) return [];
  const names = seats > 2 ? (["seatScore", "playerScore"] as const) : (["playerScore"] as const);
  return names
    .filter((name) => distanceFrom(1 / seats, bands[name] ?? [0, 1]) > 0)
    .map(
      (name) =>
        `With ${seats} seats a fair score is ${formatPercent(1 / seats)}, which the ${spacedOut(name)} band leaves out.`,
    );
}

/** Stands in place of any verdict on the entrants whose battles time out. */
export function timeoutFindings(
  { fields }: Game,
  checks: readonly BandCheck[],
  { request: { bands }, standings }: Pick<Report, "request" | "standings">,
): string[] {
  const excess = excessTimeouts(checks, bands);
  const [worst, ...others] = excess.checks;
  if (!worst) return [];
  const stalled = standings
    .filter((row) => timeoutShare(row) > excess.limit)
    .sort((a, b) => timeoutShare(b) - timeoutShare(a));
  const isOverall = worst.index === null;
  const share = `${formatPercent(worst.value.estimate)} of ${isOverall ? "battles" : `the battles of ${worst.name}`} never end`;
  const [most] = isOverall ? stalled : [];
  const scores = isOverall && standings.length > 1 && most ? `the scores of ${namesOf(stalled)} say` : "the score says";
  const sentences = said(
    `${bands ? "Outside a band: " : ""}${share}${bands ? `, and the band on timeouts is ${rangeText(rangeOf(bands, worst), "%")}` : ""}.`,
    others.length > 0 && `The same goes for ${namesOf(others)}.`,
    most &&
      timeoutShare(most) > STANDS_OUT * worst.value.estimate &&
      `${most.name} times out most, in ${formatPercent(timeoutShare(most))} of its battles.`,
    `A battle that times out is shared, so ${scores} little about who is stronger.`,
    `Make battles end sooner${Object.hasOwn(fields.options, "maxTurns") ? ", or raise maxTurns" : ""}.`,
    bands && worst.defaultBand && 'If timeouts are meant, give them a band, such as "timeoutRate": [0, 1].',
  );
  return [sentences.join(" ")];
}

/** A gate that passes vouches only for what it has bands on. */
export function uncheckedFinding({ request, standings, items, encounters, length }: Report): string {
  const { bands = {}, opponents } = request;
  const topics: [applies: unknown, band: unknown, words: string][] = [
    [!opponents, bands.seatScore, "the seats"],
    [standings.length > 1, bands.playerScore ?? bands.matchupScore ?? bands.encounterScore, "the entrants' scores"],
    [standings.length > 2 && !opponents, bands.matchupScore, "single matchups"],
    [encounters, bands.encounterScore ?? bands.encounters, "single encounters"],
    [items?.length, bands.itemEffect, "the items"],
    [true, bands.drawRate, "the draw rate"],
    [length.min < length.max, bands.length, "the length of battles"],
  ];
  const unchecked = topics.filter(([applies, band]) => applies && !band).map(([, , words]) => words);
  if (unchecked.length === 0) return "Every figure is inside its band.";
  return `Every figure that has a band is inside it. No band checks ${formatList(unchecked, "or")}.`;
}

/** For checks that did not all pass. Too many timeouts have a finding of their own. */
export function bandFindings(
  result: Checks,
  bands: Bands,
  seats: number | null,
  wording: Wording & Pick<Report, "encounters"> = {},
): string[] {
  if (result.verdict === "inside") return [];
  const opening = result.verdict === "outside" ? "Outside a band" : "Undecided, so play more rounds";
  return worstChecks(result, bands, wording)
    .map((text) => `${opening}: ${text}`)
    .concat(wording.encounters ? [] : impossibleBands(bands, seats));
}
