/** Sentences about the figures that every tournament has. */
import { firstFew, formatList, formatPercent } from "../../core/text.ts";
import { bestSeat, SLIGHT } from "../verdict.ts";
import { type Report, withInterval } from "./phrases.ts";

const MANY_DRAWS = 0.1;
const MANY_TIMEOUTS = 0.01;

export function seatFinding({ seats }: Report): string {
  const fair = 1 / seats.length;
  const { seat, score } = bestSeat({ seats });
  const evidence = `scores ${withInterval(score)}, where ${formatPercent(fair, 0)} is fair`;
  if (seats.every((each) => each.score.low >= fair - SLIGHT && each.score.high <= fair + SLIGHT)) {
    return `The seats are close to even: the best, seat ${seat}, ${evidence}.`;
  }
  if (score.low > fair) return `Seat ${seat} is favoured: it ${evidence}.`;
  return `No seat is clearly favoured, but more rounds are needed to call them even: seat ${seat} ${evidence}.`;
}

export function suggestionFindings({ seats, suggestions = [] }: Report): string[] {
  const { seat } = bestSeat({ seats });
  return suggestions.map(
    ({ about, score }, rank) =>
      `${rank === 0 ? "Try" : "Or try"} ${about}: in a test, seat ${seat} then scored ${withInterval(score)}.`,
  );
}

export function standingsFindings({ standings }: Report): string[] {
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

/** `victims` lists, by entrant, the rivals that it clearly beats. */
export function dominanceFindings(report: Report, victims: readonly number[][]): string[] {
  const { request, cycles = [], equilibrium = [] } = report;
  const nameOf = (entrant: number): string => request.players[entrant].name;
  const findings: string[] = [];
  const dominant = victims.findIndex((beaten) => beaten.length === victims.length - 1);
  if (dominant >= 0 && victims.length > 2) {
    findings.push(`${nameOf(dominant)} dominates: it beats every other entrant, so nothing counters it.`);
  }
  if (cycles.length === 0) return findings;

  const [ring] = cycles;
  const links = ring.map((entrant, at) => `${nameOf(entrant)} beats ${nameOf(ring[(at + 1) % ring.length])}`);
  findings.push(`The matchups have a cycle, which ratings hide: ${formatList(links)}.`);
  if (equilibrium.length > 1) {
    const shares = equilibrium.map(({ name, share }) => `${name} ${formatPercent(share, 0)}`);
    findings.push(`No single entrant is the best choice. The mixture that none beats is ${firstFew(shares)}.`);
  }
  return findings;
}

export function endingFindings({ drawRate, seats, battles }: Report): string[] {
  const timeouts = seats[0].timeouts / battles;
  return [
    ...(drawRate.low > MANY_DRAWS ? [`Draws are common: ${withInterval(drawRate)} of battles.`] : []),
    ...(timeouts > MANY_TIMEOUTS ? [`${formatPercent(timeouts)} of battles time out, and share their point.`] : []),
  ];
}
