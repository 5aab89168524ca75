/** Sentences about what a request asked the lab for. */
import { formatList, formatNumber, formatPercent, pluralize } from "../../core/text.ts";
import { type Difference, differencesOf } from "../differences.ts";
import type { Change } from "../result.ts";
import { bestSeat, SLIGHT, seatsMatter } from "../verdict.ts";
import { inPoints, possessive, type Report, withInterval } from "./phrases.ts";

function isClear({ change }: Change): boolean {
  return change.low > 0 || change.high < 0;
}

function moveText(subject: string, { before, after, change }: Change): string {
  const decimals = Math.abs(change.estimate) < SLIGHT / 10 ? 2 : 1;
  const [from, to] = [before, after].map(({ estimate }) => formatPercent(estimate, decimals));
  return `The patch moves ${subject} from ${from} to ${to}: ${inPoints(change)}.`;
}

/** Such as "changes 3 items, adds 1 item and changes the rules". */
function patchSummary(differences: readonly Difference[]): string {
  const counted = (verb: string, kind: string, change: string): string[] => {
    const { size } = new Set(
      differences.filter((each) => each.kind === kind && each.change === change).map(({ name }) => name),
    );
    return size === 0 ? [] : [`${verb} ${kind === "option" ? "the rules" : pluralize(size, kind)}`];
  };
  return formatList([
    ...counted("changes", "item", "changed"),
    ...counted("adds", "item", "added"),
    ...counted("removes", "item", "removed"),
    ...counted("changes", "player", "changed"),
    ...counted("changes", "option", "changed"),
  ]);
}

export function patchFindings(report: Report): string[] {
  const { patch, patched, request, encounters } = report;
  if (!patch || !patched) return [];
  const differences = differencesOf(request, patched);
  if (differences.length === 0) return ["The patch changes nothing: the game is the same with it."];
  const scores = patch.seats.map((row) => ({ seat: row.seat, score: row.before }));
  const seat = encounters ? 0 : bestSeat({ seats: scores }).seat;
  const side = encounters ? "the players' score" : `seat ${seat}'s score`;
  const moved = patch.standings.filter(isClear).sort((a, b) => b.change.estimate - a.change.estimate);
  // Between two entrants, what one gains the other loses.
  const ends = new Set(patch.standings.length > 2 ? [...moved.slice(0, 1), ...moved.slice(-1)] : moved.slice(0, 1));
  const moves = [
    ...(isClear(patch.seats[seat]) ? [moveText(side, patch.seats[seat])] : []),
    ...[...ends].map((row) => moveText(`${possessive(row.name)} score`, row)),
    ...(isClear(patch.drawRate) ? [moveText("the draw rate", patch.drawRate)] : []),
  ];
  if (moves.length > 0) return moves;
  const evidence =
    encounters || seatsMatter(report, request.bands) ? `${side}: ${inPoints(patch.seats[seat].change)}` : "any score";
  return [`The patch ${patchSummary(differences)}, and has no clear effect on ${evidence}.`];
}

export function cupFindings({ knockout }: Report): string[] {
  if (!knockout) return [];
  const [first, second] = knockout.entrants.map(({ name, reaches }) => ({ name, odds: reaches[reaches.length - 1] }));
  const rival = `${first.odds.low > second.odds.high ? "ahead of" : "too close to call against"} ${second.name}`;
  return [
    `${first.name} wins the cup ${withInterval(first.odds)} of the time, ${rival} at ${withInterval(second.odds)}.`,
  ];
}

export function precisionFindings({ precision, request, rounds }: Report): string[] {
  if (!precision || precision.met || request.precision === undefined) return [];
  const shortfall = precision.halfWidth / request.precision;
  const needed = Number((rounds * shortfall * shortfall * 1.05).toPrecision(2));
  return [
    `After ${pluralize(rounds, "round")}, scores are known to ±${Number(precision.halfWidth.toPrecision(2))}, not yet to ±${request.precision}. That takes about ${formatNumber(Math.ceil(needed))} rounds.`,
  ];
}
