/** Sentences about how much good play matters, and about a table that wins or loses as one. */
import { firstFew, formatNumber, formatPercent, pluralize, quoted, said } from "../../core/text.ts";
import { MAX_MOVE_NAMES } from "../play/moves.ts";
import type { MoveRow, Rung } from "../play-schema.ts";
import { fairScore, sideName, sideRows } from "../sides.ts";
import { bestSeat, isAhead, SLIGHT } from "../verdict.ts";
import { botsOf } from "./items.ts";
import { MAX_NAMED, namesOf, type Report, roughly, withInterval } from "./phrases.ts";

/** Each word holds up to its win rate. */
const DIFFICULTIES = [
  [0.05, "all but impossible"],
  [0.3, "hard"],
  [0.7, "a real contest"],
  [0.95, "easy"],
  [1, "all but impossible to lose"],
] as const;

/** A gain that is known to lie below this is none. */
const FLAT = 0.1;
/** A move must be open this often before it is called a favourite. */
const OFTEN_OPEN = 30;
/** A move that chance would choose this often is unwanted if it gets less than this part of that. */
const [EXPECTED_CHOICES, HARDLY_EVER] = [10, 0.1];
const MOSTLY = 0.75;
const MAX_FAVOURITES = 3;
/** Scores that are known no better than this are called rough. */
const ROUGH = 0.03;

const percent = (share: number): string => formatPercent(share, 0);

export function difficultyFindings(report: Report): string[] {
  const { winRate, seats } = report;
  if (!winRate) return [];
  const difficulty = DIFFICULTIES.find(([limit]) => winRate.estimate <= limit)?.[1];
  const who = seats.length === 1 ? "a lone player" : `a table of ${seats.length}`;
  // A game that plays itself has no bot to speak of.
  const bots = botsOf(report).filter((bot) => bot !== "none");
  const by = bots.length > 0 ? `, played by ${firstFew(bots, MAX_NAMED)}` : "";
  return [`The game is ${difficulty}: ${who} wins ${withInterval(winRate)} of battles${by}.`];
}

function rungText({ bot, playouts }: Rung): string {
  return playouts === null ? `${bot} play` : `${bot} at ${pluralize(playouts, "playout")}`;
}

/** Whether more skill pays, and up to where. */
function skillFindings(ladder: readonly Rung[], isAlone: boolean): string[] {
  const [bottom, top] = [ladder[0], ladder[ladder.length - 1]];
  const pays = ({ gain }: Rung): boolean => gain !== null && gain.low > 0;
  const last = ladder.findLast(pays);
  const above = ladder.slice(last ? ladder.indexOf(last) + 1 : 1);
  // Against the rung below, a gain is the score less a fair one, so it is known no better than the score.
  const mostGained = ({ gain, score }: Rung): number =>
    Math.max(gain?.high ?? 0, gain && score && !isAlone ? gain.estimate + score.high - score.estimate : 0);
  const doubt = Math.max(...above.map(mostGained));
  const against = (rung: Rung): string =>
    `${rungText(rung)} scores ${rung.score && withInterval(rung.score)}${isAlone ? ", more than" : " against"} ${rungText(ladder[ladder.indexOf(rung) - 1])}`;
  const setback = ladder.find(({ gain }) => gain !== null && gain.high < 0);
  const best = ladder.reduce((a, b) => ((b.score?.estimate ?? 0) > (a.score?.estimate ?? 0) ? b : a));
  const [least, most] = [bottom, best].map(({ score }) => score ?? { estimate: 0, low: 0, high: 1 });
  const rises = isAlone && most.low > least.high;
  const limit = last?.playouts ? pluralize(last.playouts, "playout") : `${last?.bot} play`;
  const unsure = `, but more rounds are needed: these could miss a gain of ${formatNumber(Math.round(100 * doubt))} points`;
  return said(
    rises &&
      `Good play matters: the score goes from ${withInterval(least)} with ${rungText(bottom)} to ${withInterval(most)} with ${rungText(best)}.`,
    !last &&
      !rises &&
      (doubt < FLAT
        ? `Skill does not pay: no rung up to ${rungText(top)} does clearly better than the one below.`
        : `No rung up to ${rungText(top)} does clearly better than the one below${unsure}.`),
    last === top && `Skill still pays at the top of the ladder: ${against(top)}.`,
    last &&
      last !== top &&
      (doubt < FLAT
        ? `Skill stops paying above ${limit}: ${against(last)}, and no higher rung clearly gains.`
        : `Skill pays at least up to ${limit}: ${against(last)}. No higher rung clearly gains${unsure}.`),
    setback &&
      `A higher rung does worse: ${rungText(setback)} is clearly weaker than ${rungText(ladder[ladder.indexOf(setback) - 1])}.`,
  );
}

/** How the sides stand between novices, and between experts. */
function mirrorFinding(report: Report, ladder: readonly Rung[]): string {
  const [novices, experts] = [ladder[0], ladder[ladder.length - 1]].map(({ seats }) => {
    const { seat, score } = bestSeat({ seats: sideRows(report, seats) });
    const fair = fairScore({ ...report, seats });
    const isFavoured = isAhead(score, fair, sideRows(report, seats).length) && score.estimate > fair + SLIGHT;
    return { score, isFavoured, text: `${sideName(report, seat)} scores ${withInterval(score)}` };
  });
  const strongest = `between experts (${rungText(ladder[ladder.length - 1])})`;
  if (!experts.isFavoured) {
    return novices.isFavoured
      ? `Only novices clearly favour a side: ${novices.text} between them, and the best scores ${withInterval(experts.score)} ${strongest}.`
      : `No side is clearly favoured between novices, nor ${strongest}, where ${experts.text}.`;
  }
  return novices.isFavoured
    ? `A side is favoured at both ends of the ladder: ${novices.text} between novices, and ${experts.text} ${strongest}.`
    : `It looks fair between novices, but ${experts.text} ${strongest}. Between novices, the best side scores ${withInterval(novices.score)}.`;
}

/** Two topics: fairness at each end of the ladder, and what skill gains. */
export function ladderFindings(report: Report): string[][] {
  const { ladder, encounters, winRate } = report;
  if (!ladder) return [];
  const isAlone = Boolean(encounters || winRate);
  return [isAlone ? [] : [mirrorFinding(report, ladder)], skillFindings(ladder, isAlone)];
}

function openingFindings(openings: readonly MoveRow[]): string[] {
  const tried = openings.flatMap(({ name, score }) => (score ? { name: quoted(name), score } : []));
  if (tried.length < 2) return [];
  const [best, second] = tried.toSorted((a, b) => b.score.low - a.score.low);
  const worst = tried.reduce((least, each) => (each.score.high < least.score.high ? each : least));
  if (best.score.low <= worst.score.high) return ["No opening does clearly better than another."];
  const isClear = tried.every((other) => other === best || best.score.low > other.score.high);
  return [
    `The best opening is ${best.name}: it scores ${withInterval(best.score)}${isClear ? "" : `, too close to ${second.name} to call`}. The worst, ${worst.name}, scores ${withInterval(worst.score)}.`,
  ];
}

/** A kind that is mostly chosen is a favourite, and so is one that mostly yields only to another favourite. */
function favouritesOf(kinds: readonly MoveRow[]): string[] {
  const told = new Map<string, string>();
  for (const { name, open, chosen, byChance, instead } of kinds.toSorted((a, b) => b.rate.estimate - a.rate.estimate)) {
    const rival = instead && told.has(instead.name) ? instead : null;
    const turns = open - (rival?.times ?? 0);
    // What chance would always choose has no rival to crowd out.
    if (byChance === 1) continue;
    if (turns < OFTEN_OPEN || chosen / turns < Math.max(MOSTLY, (1 + byChance) / 2)) continue;
    const unless = rival ? ` and they do not choose ${quoted(rival.name)}` : "";
    told.set(name, `${quoted(name)} in ${percent(chosen / turns)} of the turns in which it is open${unless}`);
  }
  return [...told.values()];
}

export function moveFindings({ moves }: Report): string[] {
  if (!moves) return [];
  const { kinds, openings } = moves;
  const names = (rows: readonly MoveRow[]): string => namesOf(rows.map(({ name }) => ({ name: quoted(name) })));
  const isShunned = ({ open, chosen, byChance }: MoveRow): boolean =>
    open * byChance >= EXPECTED_CHOICES && chosen < HARDLY_EVER * open * byChance;
  // That nobody passes is no news.
  const shunned = kinds.filter((kind) => kind.name !== "pass" && isShunned(kind)).sort((a, b) => b.open - a.open);
  const [never, seldom] = [shunned.filter(({ chosen }) => chosen === 0), shunned.filter(({ chosen }) => chosen > 0)];
  const favourites = favouritesOf(kinds);
  const edgeOf = ({ score, otherwise }: MoveRow): number => (score && otherwise ? score.low - otherwise.high : 0);
  const [paying] = kinds.filter((kind) => edgeOf(kind) > 0).sort((a, b) => edgeOf(b) - edgeOf(a));
  return said(
    kinds.length === 0 && "No turn offered a choice of moves.",
    favourites.length > 0 && `Some moves crowd out the rest: players choose ${firstFew(favourites, MAX_FAVOURITES)}.`,
    never.length > 0 && `Nobody ever chooses ${names(never)}, which ${never.length > 1 ? "are" : "is"} often open.`,
    ...openingFindings(openings),
    !!paying?.score &&
      !!paying.otherwise &&
      `The move that goes most with winning is ${quoted(paying.name)}: those who choose it score ${withInterval(paying.score)}, and those who pass it over ${withInterval(paying.otherwise)}.`,
    seldom.length > 0 && `Hardly anyone chooses ${names(seldom)}.`,
    kinds.length >= MAX_MOVE_NAMES &&
      `Only the ${MAX_MOVE_NAMES} kinds of move with the shortest names are counted. Give the game a \`moveName\` that has fewer.`,
  );
}

export function dramaFindings({ drama, winRate }: Report): string[] {
  if (!drama) return [];
  const { leadChanges, comebacks, settled, branching } = drama;
  const changes = `The lead changes hands ${roughly(leadChanges?.estimate ?? 0)} times in a battle`;
  const pace = settled && (settled.high < 1 / 3 ? "early" : settled.low > 2 / 3 ? "late" : "in their middle part");
  return said(
    settled !== null &&
      comebacks !== null &&
      (winRate
        ? `Battles are settled ${pace}: on average the end is in sight after ${withInterval(settled)} of the moves, and ${withInterval(comebacks)} of them looked set for the other end at halfway.`
        : `Battles are settled ${pace}: on average the winner leads for good after ${withInterval(settled)} of the moves, and ${withInterval(comebacks)} of winners were behind at halfway.`),
    `${changes}${branching ? `, and a turn offers ${roughly(branching.estimate)} moves` : ""} on average.`,
  );
}

/** For a game whose bots search, which makes rounds dear. */
export function roughnessFindings(report: Report): string[] {
  const { seats, standings, rounds, precision, request, ladder = [] } = report;
  const scores = [...seats, ...standings, ...ladder.flatMap((rung) => rung.seats)].map(({ score }) => score);
  const reach = Math.max(...scores.map(({ low, high }) => (high - low) / 2));
  if (precision || reach <= ROUGH) return [];
  const needed = Number((rounds * (reach / ROUGH) * (reach / ROUGH)).toPrecision(1));
  return [
    `These figures are rough: after ${pluralize(rounds, "round")}, scores are known to ±${Math.round(100 * reach)} percentage points.${needed > Number(request.rounds) ? ` About ${formatNumber(needed)} would give ±${100 * ROUGH}.` : ""}`,
  ];
}
