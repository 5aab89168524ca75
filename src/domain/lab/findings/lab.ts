/** Sentences about what a request asked the lab for. */
import { firstFew, formatList, formatNumber, pluralize, quoted } from "../../core/text.ts";
import type { Change, Effect } from "../result.ts";
import { bestSeat } from "../verdict.ts";
import { inPoints, possessive, type Report, signed, withInterval } from "./phrases.ts";

function isClear({ change }: Change): boolean {
  return change.low > 0 || change.high < 0;
}

function moveText(subject: string, { before, after, change }: Change): string {
  const [from, to] = [before, after].map(({ estimate }) => withInterval({ estimate, low: estimate, high: estimate }));
  return `The patch moves ${subject} from ${from} to ${to}: ${inPoints(change)}.`;
}

export function patchFindings({ patch, patched, request }: Report): string[] {
  if (!patch) return [];
  if (
    JSON.stringify(patched) ===
    JSON.stringify({ players: request.players, opponents: request.opponents, config: request.config })
  ) {
    return ["The patch changes nothing: the game is the same with it."];
  }
  const { seat } = bestSeat({ seats: patch.seats.map((row) => ({ seat: row.seat, score: row.before })) });
  const moved = patch.standings.filter(isClear).sort((a, b) => b.change.estimate - a.change.estimate);
  // Between two entrants, what one gains the other loses.
  const ends = new Set(patch.standings.length > 2 ? [...moved.slice(0, 1), ...moved.slice(-1)] : moved.slice(0, 1));
  return [
    isClear(patch.seats[seat])
      ? moveText(`seat ${seat}'s score`, patch.seats[seat])
      : `The patch has no clear effect on seat ${seat}'s score: ${inPoints(patch.seats[seat].change)}.`,
    ...[...ends].map((row) => moveText(`${possessive(row.name)} score`, row)),
    ...(isClear(patch.drawRate) ? [moveText("the draw rate", patch.drawRate)] : []),
  ];
}

function flagFinding([first, ...others]: readonly Effect[], fault: string): string[] {
  if (!first) return [];
  const worth = `${inPoints(first.score)} of score and ${signed(first.margin.estimate, 2)} of damage margin`;
  const rest =
    others.length > 0 ? ` So ${others.length > 1 ? "are" : "is"} ${firstFew(others.map(({ name }) => name))}.` : "";
  return [`${first.name} is ${fault}: against a replacement, it is worth ${worth}.${rest}`];
}

export function effectFindings({ effects, patched, request }: Report): string[] {
  if (!effects) return [];
  const flagged = (flag: Effect["flag"]): Effect[] => effects.filter((effect) => effect.flag === flag);
  const faults = [
    ...flagFinding(flagged("strong"), "too strong"),
    ...flagFinding(flagged("dead").reverse(), "dead weight"),
  ];
  const bots = [...new Set((patched ?? request).players.map(({ bot }) => quoted(String(bot))))];
  return [
    ...(faults.length > 0 ? faults : [`No item is clearly too strong or dead. The best is ${effects[0].name}.`]),
    `Item effects depend on who drafts: these are for the ${formatList(bots)} ${bots.length > 1 ? "bots" : "bot"}.`,
  ];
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
