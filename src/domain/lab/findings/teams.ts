/** Sentences about a game of teams: its scripts, skills and units, and how its waves wear a team down. */

import type { Game } from "../../core/game.ts";
import { SKILLS, type TeamList, UNITS } from "../../core/ledger.ts";
import { nounOf, OPPONENTS, PLAYERS } from "../../core/lists.ts";
import type { Interval } from "../../core/statistics/rounding.ts";
import { distinctNames, firstFew, formatList, formatPercent, quoted, said } from "../../core/text.ts";
import type { Encounter } from "../../engine/result.ts";
import { isIncomplete } from "../incomplete.ts";
import { gainOf } from "../measure.ts";
import { measureOf } from "../peers.ts";
import type { Effect } from "../result.ts";
import { MEASURED, withUnitsValued } from "../team-effects.ts";
import { SLIGHT } from "../verdict.ts";
import { changeText, measureLabel, metricLabel, namesOf, type Report, roughly, withInterval } from "./phrases.ts";

/** The outliers, and the runs of waves, that get a finding each. */
const MAX_TOLD = 3;

function teamsIn({ patched, request }: Report) {
  const { players, opponents = [], config } = patched ?? request;
  return { players, opponents, config };
}

/** Who chose the skills, such as `the "scripted" bot`. */
export function botsText(report: Report): string {
  const { players, opponents } = teamsIn(report);
  const [own, other] = [players, opponents].map((teams) => {
    const bots = [...new Set(teams.map(({ bot }) => quoted(String(bot))))];
    return `the ${formatList(bots)} ${bots.length > 1 ? "bots" : "bot"}`;
  });
  return opponents.length === 0 || own === other ? own : `${own} against ${other}`;
}

function scriptFindings(game: Game, report: Report): string[] {
  const { players, opponents, config } = teamsIn(report);
  const teams = [...players, ...opponents].filter((team) => game.units?.lacksScript(config, team));
  const [has, draws] = teams.length > 1 ? ["have", "they draw"] : ["has", "it draws"];
  return said(
    teams.length > 0 &&
      `${namesOf(teams)} ${has} a choice of skills and no script, so ${draws} them by lot. Give the skills a "priority", or try a bot that needs no script.`,
  );
}

/** What a side gains by a row, in the result's measure or else in the score. */
function gainIn({ measure }: Report, { value, score }: Effect): Interval {
  return value ? gainOf(value, measure) : score;
}

function moved({ measure }: Report, { value, score }: Effect): string {
  return value && measure
    ? `moves ${measureLabel(measure)} by ${changeText(value, measure)}`
    : `moves the score by ${changeText(score, { isShare: true })}`;
}

function bestFirst(report: Report, list: TeamList): Effect[] {
  const effects = report[MEASURED[list].effects] ?? [];
  return effects.toSorted((a, b) => gainIn(report, b).estimate - gainIn(report, a).estimate);
}

function peerFindings(report: Report, list: TeamList): string[] {
  const peers = report[MEASURED[list].peers];
  if (!peers) return [];
  const [noun, { cost: costName }] = [nounOf(list), report.request];
  const usual = { by: measureOf(report[MEASURED[list].effects] ?? []) };
  const label = measureLabel(report.measure ?? usual).replace(/^the /, "");
  const outliers = peers.filter(({ flag }) => flag);
  const alone = peers.filter(({ expected }) => expected === null);
  const told = outliers.slice(0, MAX_TOLD).map(({ name, flag, cost, worth, expected }) => {
    const price = cost === null ? "" : ` at ${costName} ${roughly(cost)}`;
    return `${name} is far ${flag === "strong" ? "stronger" : "weaker"} than its kind: it is worth ${roughly(worth.estimate)} in ${label}, where its peers suggest ${roughly(expected ?? 0)}${price}.`;
  });
  return said(
    ...told,
    outliers.length > MAX_TOLD && `Less far from their peers are ${namesOf(outliers.slice(MAX_TOLD))}.`,
    outliers.length === 0 && alone.length < peers.length && `No ${noun} stands out from its peers.`,
    alone.length > 0 && `Not judged, for want of two peers: ${namesOf(alone)}. Group by less to include them.`,
  );
}

function skillEffectFindings(report: Report): string[] {
  const used = new Set(
    report.skills?.filter(({ side, uses }) => side === PLAYERS && uses > 0).map(({ skill }) => skill),
  );
  const effects = bestFirst(report, SKILLS).filter(({ item }) => used.has(item));
  const [worst, ...harmful] = effects
    .filter((effect) => gainIn(report, effect).high < 0 && effect.score.low <= 0)
    .reverse();
  const idle = effects.filter(
    (effect) =>
      gainIn(report, effect).high >= 0 &&
      gainIn(report, effect).low <= 0 &&
      effect.margin.low <= 0 &&
      effect.score.high < SLIGHT,
  );
  const best = effects.length > 1 && effects[0];
  return said(
    worst &&
      `${worst.name} is not worth its cost: its side does better without it. Having it ${moved(report, worst)}.${harmful.length > 0 ? ` The same goes for ${namesOf(harmful)}.` : ""}`,
    idle.length > 0 && `Used, and yet not missed: a side does as well without ${namesOf(idle, "or")}.`,
    best &&
      gainIn(report, best).low > 0 &&
      `The skill that would be missed most: ${best.name}, which ${moved(report, best)}.`,
  );
}

function unitEffectFindings(report: Report): string[] {
  const judged = withUnitsValued(report);
  const effects = bestFirst(judged, UNITS);
  const [best, worst] = [effects[0], effects[effects.length - 1]];
  if (effects.length < 2 || gainIn(judged, best).low <= gainIn(judged, worst).high) return [];
  return [
    `The unit that would be missed most: ${best.name}, which ${moved(judged, best)}. The least missed is ${worst.name}, which ${moved(judged, worst)}.`,
  ];
}

function most<Row>(rows: readonly Row[], of: (row: Row) => number): Row | undefined {
  return rows.filter((row) => of(row) > 0).sort((a, b) => of(b) - of(a))[0];
}

/** These go by the single fighter, so that a unit does not lead by coming in numbers. */
function unitFindings({ units = [] }: Report): string[] {
  type Row = (typeof units)[number];
  const [own, rivals] = [PLAYERS, OPPONENTS].map((side) => units.filter((row) => row.side === side));
  const each = (row: Row, count: "dealt" | "taken" | "falls"): number => row[count] / row.fighters;
  const [dealer, taker, faller] = (["dealt", "taken", "falls"] as const).map((count) =>
    own.length > 1 ? most(own, (row) => each(row, count)) : undefined,
  );
  const threat = rivals.length > 1 && most(rivals, (row) => each(row, "dealt"));
  // The table has the sum over a unit's fighters, so a sentence says where its figure is for one of them.
  const per = units.some(({ fighters }) => fighters !== 1) ? "For each fighter, " : "";
  return said(
    dealer &&
      `${per}${dealer.name} deals the most damage: ${roughly(each(dealer, "dealt"))} a battle.${taker ? ` ${taker.name} takes the most, ${roughly(each(taker, "taken"))}.` : ""}${threat ? ` Among the opponents ${threat.name} deals the most, ${roughly(each(threat, "dealt"))}.` : ""}`,
    faller && `${per}${faller.name} falls most often: ${each(faller, "falls").toFixed(2)} times a battle.`,
  );
}

function skillFindings({ skills = [] }: Report): { unused: string[]; usual: string[] } {
  const used = new Set(skills.filter(({ uses }) => uses > 0).map(({ skill }) => skill));
  const unused = [...new Map(skills.filter(({ skill }) => !used.has(skill)).map((row) => [row.skill, row])).values()];
  const own = skills.filter(({ side }) => side === PLAYERS);
  const [commonest, hardest] = [most(own, ({ uses }) => uses), most(own, ({ damage }) => damage)];
  return {
    unused: said(
      unused.length > 0 &&
        `Never used: ${namesOf(unused)}. ${unused.length > 1 ? "They are" : "It is"} never usable, or another skill always comes first.`,
    ),
    usual: said(
      own.length > 1 &&
        commonest &&
        `The most used skill: ${commonest.name}, ${roughly(commonest.uses)} times a battle by a side that has it.${hardest ? ` ${hardest === commonest ? "It also" : hardest.name} deals the most damage, ${roughly(hardest.damage)}.` : ""}`,
    ),
  };
}

function wearText(report: Report, { entrant, opponent, waves = [] }: Encounter): string {
  const { players, opponents } = teamsIn(report);
  const reached = waves.filter(({ battles }) => battles > 0);
  const [first, last] = [reached[0], reached[reached.length - 1]];
  const stopping = ({ battles, cleared }: (typeof waves)[number]): number => battles / first.battles - cleared.estimate;
  // A share has eight decimals, so a wave that nobody fails may leave a speck.
  const wall = most(waves, (wave) => Math.round(stopping(wave) * first.battles));
  const course = Object.keys(first.metrics).flatMap((name) => {
    const [from, to] = [first, last].map(({ metrics }) => metrics[name]?.estimate ?? 0);
    return to < from && report.metrics?.[name].better !== "lower"
      ? `${metricLabel(report, name)} from ${roughly(from)} to ${roughly(to)}`
      : [];
  });
  return said(
    `The waves of ${distinctNames(opponents)[opponent]}: ${distinctNames(players)[entrant]} clears all ${waves.length} in ${withInterval(waves[waves.length - 1].cleared)} of battles.`,
    wall && `Wave ${wall.wave + 1} stops it most often, in ${formatPercent(stopping(wall))}.`,
    course.length > 0 &&
      `From the end of wave 1 to the end of wave ${last.wave + 1}, it is worn down: ${firstFew(course, MAX_TOLD)}.`,
  ).join(" ");
}

/** The hardest runs first. */
function waveFindings(report: Report): string[] {
  const runs =
    report.encounters?.filter(
      ({ opponent, waves = [] }) => waves.length > 1 && !isIncomplete(report.request, opponent),
    ) ?? [];
  return runs
    .sort((a, b) => a.score.estimate - b.score.estimate)
    .slice(0, MAX_TOLD)
    .map((run) => wearText(report, run));
}

/** `leading` are topics that each deserve a place near the top. `closing` follow all the others. */
export function teamFindings(game: Game, report: Report): { leading: string[][]; closing: string[] } {
  if (!game.units) return { leading: [], closing: [] };
  const { unused, usual } = skillFindings(report);
  return {
    leading: [
      scriptFindings(game, report),
      [...peerFindings(report, SKILLS), ...peerFindings(report, UNITS)],
      waveFindings(report),
      [...unused, ...skillEffectFindings(report), ...unitEffectFindings(report)],
    ],
    closing: [
      ...unitFindings(report),
      ...usual,
      `All of this depends on who plays: these figures are for ${botsText(report)}.`,
    ],
  };
}
