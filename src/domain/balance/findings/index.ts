/** The figures, said in sentences: first what the request asked about, then what every tournament tells. */
import { bandFindings } from "./bands.ts";
import { dominanceFindings, endingFindings, seatFinding, standingsFindings, suggestionFindings } from "./figures.ts";
import { cupFindings, effectFindings, patchFindings, precisionFindings } from "./lab.ts";
import type { Report } from "./phrases.ts";

/** `victims` lists, by entrant, the rivals that it clearly beats. */
export function findingsOf(report: Report, victims: readonly number[][]): string[] {
  const { bands, request } = report;
  // A seat that fails its band has had its score told, with a wider interval.
  const isSeatTold = bands?.checks.some(({ band, verdict }) => band === "seatScore" && verdict === "outside");
  return [
    ...(bands && request.bands ? bandFindings(bands, request.bands, request.seats) : []),
    ...patchFindings(report),
    ...cupFindings(report),
    ...(isSeatTold ? [] : [seatFinding(report)]),
    ...suggestionFindings(report),
    ...effectFindings(report),
    ...standingsFindings(report),
    ...dominanceFindings(report, victims),
    ...endingFindings(report),
    ...precisionFindings(report),
  ];
}
