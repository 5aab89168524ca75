/** The figures, said in sentences. */
import type { Interval } from "../statistics/rounding.ts";
import { percent } from "../words.ts";
import type { Figures } from "./result.ts";

/** A score this near its fair share is not worth a designer's time, however certain it is. */
const SLIGHT = 0.02;
const MANY_DRAWS = 0.1;
const MANY_TIMEOUTS = 0.01;

/** With as many decimals as it takes to tell the ends apart. */
function withInterval({ estimate, low, high }: Interval): string {
  const decimals = high - low < 0.0002 ? 3 : high - low < 0.002 ? 2 : 1;
  return `${percent(estimate, decimals)} (${percent(low, decimals)} to ${percent(high, decimals)})`;
}

function seatFinding({ seats }: Figures): string {
  const fair = 1 / seats.length;
  const { seat, score } = seats.reduce((best, each) => (each.score.estimate > best.score.estimate ? each : best));
  const evidence = `scores ${withInterval(score)}, where ${percent(fair, 0)} is fair`;
  if (seats.every((each) => each.score.low >= fair - SLIGHT && each.score.high <= fair + SLIGHT)) {
    return `The seats are close to even: the best, seat ${seat}, ${evidence}.`;
  }
  if (score.low > fair) return `Seat ${seat} is favoured: it ${evidence}.`;
  return `No seat is clearly favoured, but more rounds are needed to call them even: seat ${seat} ${evidence}.`;
}

function standingsFindings({ standings }: Figures): string[] {
  if (standings.length < 2) return [];
  const [best, second] = standings;
  const worst = standings[standings.length - 1];
  if (best.score.low <= worst.score.high) {
    return [`No entrant is clearly stronger than another: the best, ${best.name}, scores ${withInterval(best.score)}.`];
  }
  const lead =
    best.score.low > second.score.high
      ? `${best.name} is the strongest entrant, and scores ${withInterval(best.score)}.`
      : `${best.name} leads with ${withInterval(best.score)}, too close to ${second.name} to call.`;
  return standings.length > 2 ? [lead, `${worst.name} is last, and scores ${withInterval(worst.score)}.`] : [lead];
}

function endingFindings({ drawRate, seats, battles }: Figures): string[] {
  const timeouts = seats[0].timeouts / battles;
  return [
    ...(drawRate.low > MANY_DRAWS ? [`Draws are common: ${withInterval(drawRate)} of battles.`] : []),
    ...(timeouts > MANY_TIMEOUTS ? [`${percent(timeouts)} of battles time out, and share their point.`] : []),
  ];
}

export function findingsOf(figures: Figures): string[] {
  return [seatFinding(figures), ...standingsFindings(figures), ...endingFindings(figures)];
}
