/** The figures, said in sentences: first what the request asked about, then what every tournament tells. */
import { favouredSeat } from "../verdict.ts";
import { bandFindings } from "./bands.ts";
import { dominanceFindings, endingFindings, seatFinding, standingsFindings, suggestionFindings } from "./figures.ts";
import { cupFindings, effectFindings, patchFindings, precisionFindings } from "./lab.ts";
import type { Report } from "./phrases.ts";

/** A band on the seats has the last word: its own finding tells their score, and seats inside it need no remedy. */
function seatFindings(report: Report): string[] {
  const { verdict, checks = [] } = report.bands ?? {};
  const verdicts = checks.filter(({ band }) => band === "seatScore").map((check) => check.verdict);
  const isTold = verdict !== "inside" && verdicts.some((each) => each === verdict);
  const isWanted = verdicts.length > 0 && verdicts.every((each) => each === "inside");
  return [...(isTold ? [] : [seatFinding(report)]), ...(isWanted ? [] : suggestionFindings(report))];
}

/** `victims` lists, by entrant, the rivals that it clearly beats. */
export function findingsOf(report: Report, victims: readonly number[][]): string[] {
  const { bands, request, knockout } = report;
  const seats = seatFindings(report);
  const others = [
    ...effectFindings(report),
    // In a cup, a score depends on who is met, so it does not say who is strongest.
    ...(knockout ? [] : standingsFindings(report)),
    ...dominanceFindings(report, victims),
    ...endingFindings(report),
  ];
  return [
    ...(bands && request.bands ? bandFindings(bands, request.bands, request.seats) : []),
    ...patchFindings(report),
    ...cupFindings(report),
    // Seats also look even where every battle is drawn, or one entrant wins them all.
    ...(favouredSeat(report) ? [...seats, ...others] : [...others, ...seats]),
    ...precisionFindings(report),
  ];
}
