import { isAmount, meanRoll } from "../../core/dice.ts";
import type { Game } from "../../core/game.ts";
import { OPPONENTS, PLAYERS } from "../../core/lists.ts";
import { formatList, formatNumber, formatPercent, pluralize, said } from "../../core/text.ts";
import { incompleteFindings } from "../incomplete.ts";
import type { Bands } from "../request.ts";
import type { BandCheck } from "../result.ts";
import { sideTitle } from "../sides.ts";
import type { Slip } from "../suspects/index.ts";
import { timeoutShare } from "../timeouts.ts";
import { defaultVary, hasStats } from "../tuning/parameters.ts";
import type { Edit, PlayedTuning } from "../tuning/result.ts";
import { byBand, distanceFrom, rangeOf } from "../verdict.ts";
import { bandFindings, rateName, timeoutFindings } from "./bands.ts";
import { changeText, possessive, roughly, spacedOut, withInterval } from "./phrases.ts";

import { slipFinding } from "./suspects.ts";

type Outcome = Omit<PlayedTuning, "findings">;

const MAX_TOLD = 3;
const NOTABLE = 0.01;

function editText({ fields }: Game, { kind, name, field, from, to }: Edit): string {
  const bySeat = fields.perSeat?.[kind];
  const owner = bySeat ? `${name.toLowerCase()}'s bonus` : possessive(name);
  const subject = kind === "option" ? `the ${fields.options[field].label ?? spacedOut(field)}` : `${owner} ${field}`;
  if (!isAmount(from) || !isAmount(to)) return `Set ${subject} to ${JSON.stringify(to)}.`;
  return `${meanRoll(to) > meanRoll(from) ? "Raise" : "Lower"} ${subject} from ${from} to ${to}.`;
}

/** Of a long list, only the largest. */
function editFindings(game: Game, edits: readonly Edit[]): string[] {
  const told = (edit: Edit): string => editText(game, edit);
  if (edits.length <= MAX_TOLD + 1) return edits.map(told);
  const largest = edits.toSorted((a, b) => b.steps - a.steps).slice(0, MAX_TOLD);
  return [...largest.map(told), `The list of edits has ${edits.length - MAX_TOLD} more, none of them larger.`];
}

function suspectFinding(slip: Slip, edits: readonly Edit[]): string {
  const isEdited = slip.repairs.some(({ kind, index, name, field }) =>
    edits.some((edit) => edit.kind === kind && edit.index === index && edit.name === name && edit.field === field),
  );
  const left = " It was left as it is, since that edit is outside what the tuning allows or what the bands do.";
  return slipFinding(slip) + (isEdited ? "" : left);
}

/** What else the edits moved, that no band watches. */
function sideEffects({ request, before, after }: Outcome, bands: Bands): string[] {
  const figures = [
    [
      request.opponents ? "The players' overall score" : `${possessive(sideTitle(after, 0))} score`,
      bands.seatScore,
      before.seats[0].score,
      after.seats[0].score,
    ],
    ["The draw rate", bands.drawRate, before.drawRate, after.drawRate],
  ] as const;
  return figures
    .filter(([, band, from, to]) => !band && Math.max(to.low - from.high, from.low - to.high) > NOTABLE)
    .map(
      ([name, , from, to]) =>
        `${name}, which has no band, goes from ${formatPercent(from.estimate)} to ${formatPercent(to.estimate)}.`,
    );
}

function headline({ found, edits, steps, after, before, suspects = [] }: Outcome): string {
  const size = `${pluralize(edits.length, "edit")}, ${pluralize(steps, "step")} in all`;
  if (found && edits.length === 0) {
    const doubt = suspects.length > 0 ? "but a value looks like a slip" : "and needs no edit";
    return `The game is already inside its bands, ${doubt}.`;
  }
  if (found && before.bands.verdict === "inside" && suspects.length > 0) {
    return `The game is inside its bands with or without ${pluralize(edits.length, "edit")}, made to put right what looks like a slip.`;
  }
  if (found) return `The smallest change found that meets the bands is ${size}. A smaller one may exist.`;
  if (edits.length === 0) return "No change was found that meets the bands, or that comes closer to them.";
  if (after.bands.verdict === "inside") return `The bands were met only by making draws more common, with ${size}.`;
  const failure = after.bands.verdict === "undecided" ? "could be shown to meet" : "was found that meets";
  return `No change ${failure} the bands. The closest is ${size}.`;
}

/** For each band, what became of the figure that was furthest out. */
function movements({ before, after }: Outcome, bands: Bands): string[] {
  const miss = (check: BandCheck): number => distanceFrom(check.value.estimate, rangeOf(bands, check));
  const [was, is] = [before, after].map(({ bands: { checks } }) => checks.filter(({ defaultBand }) => !defaultBand));
  const worstFirst = was.filter((check) => miss(check) > 0).sort((a, b) => miss(b) - miss(a));
  return byBand(worstFirst)
    .map(([check]) => {
      const { band, metric, index, name, value } = check;
      const now = is[was.indexOf(check)].value;
      if (band === "itemEffect") {
        const [from, to] = [value, now].map((each) => changeText(each, { isShare: metric === undefined }));
        return `${possessive(name)} worth goes from ${from} to ${to}`;
      }
      if (band === "length" || band === "metrics") {
        const subject = `the mean ${spacedOut(metric ?? "length")}${index === null ? "" : ` for ${name}`}`;
        return `${subject} goes from ${roughly(value.estimate)} to ${roughly(now.estimate)}`;
      }
      const scorer =
        band === "buildScore" ? `${possessive(name)} best build` : band === "seatScore" ? name.toLowerCase() : name;
      return `${rateName(check) ?? `the score of ${scorer}`} goes from ${formatPercent(value.estimate)} to ${withInterval(now)}`;
    })
    .concat(
      was.length < before.bands.checks.length
        ? `the share of timeouts goes from ${[before, after].map(({ seats }) => formatPercent(timeoutShare(seats[0]))).join(" to ")}`
        : [],
    )
    .map((text) => `On a fresh seed, ${text}.`);
}

export interface Spending {
  /** The likeliest first. */
  readonly slips: readonly Slip[];
  readonly workBudget: number;
  readonly ranOut: boolean;
  /** Whether a change that met the bands was refused for leaving too many battles undecided. */
  readonly wasGuarded: boolean;
  /** The edits that the ranges call for, where they could not be made. */
  readonly unmoved: readonly Edit[];
}

/** What to try after a failure, the likeliest first. */
function advice(
  game: Game,
  { request, edits, after }: Outcome,
  { workBudget, ranOut, wasGuarded }: Spending,
): string[] {
  if (wasGuarded) {
    return [
      'A change that meets the bands was refused, because it makes draws or timeouts much more common. If that is fine, give them a band, such as "drawRate": [0, 0.3] or "timeoutRate": [0, 0.3].',
    ];
  }
  const misses = (name: BandCheck["band"]): boolean =>
    after.bands.checks.some(({ band, verdict }) => band === name && verdict !== "inside");
  const { vary = defaultVary(game.fields, request), maxEdits, maxChange } = request.tuning ?? {};
  const missesEntrants = misses("playerScore") || misses("matchupScore") || misses("encounterScore");
  const levers = said(
    ...(misses("seatScore") ? Object.keys(game.fields.perSeat ?? {}) : []),
    misses("timeoutRate") && Object.hasOwn(game.fields.options, "maxTurns") && "maxTurns",
    missesEntrants && hasStats(game.fields, request, PLAYERS) && PLAYERS,
    misses("encounterScore") && hasStats(game.fields, request, OPPONENTS) && OPPONENTS,
  ).filter((part) => !vary.includes(part));
  const limits = said(
    edits.length === maxEdits && `more than ${pluralize(maxEdits, "edit")}`,
    maxChange !== undefined && `a change of more than ${formatPercent(maxChange, 0)}`,
  );
  return said(
    limits.length > 0 && `The bands may need ${formatList(limits, "or")}, which you did not allow.`,
    ...levers.map((part) => `Let "${part}" vary too, since that acts on every deal.`),
    misses("itemEffect") &&
      "Try a wider band on item effects: the closer the battles, the more each step of a stat is worth.",
    ranOut || after.bands.verdict === "undecided"
      ? `The work budget was ${formatNumber(workBudget)}. A larger one, such as ${formatNumber(4 * workBudget)}, or wider bands may settle it.`
      : "The search ran out of moves that help. Let more vary, try another step size, or widen the bands.",
  );
}

export function tuningFindings(game: Game, outcome: Outcome, bands: Bands, effort: Spending): string[] {
  const { found, edits, after, request } = outcome;
  const [unmoved] = effort.unmoved;
  // A report leads with only a few findings, which after a failure must say what is still wrong.
  const misses = found ? [] : bandFindings(after.bands, bands, request.seats);
  return [
    ...timeoutFindings(game, after.bands.checks, { request, standings: after.standings }),
    unmoved
      ? `The ranges cannot be kept: the game breaks a rule or costs too much after this edit. ${editText(game, unmoved)}`
      : headline(outcome),
    ...incompleteFindings(request),
    ...misses.slice(0, 1),
    ...effort.slips.map((slip) => suspectFinding(slip, edits)),
    ...editFindings(game, edits),
    ...(edits.length > 0 ? movements(outcome, bands) : []),
    ...sideEffects(outcome, bands),
    ...misses.slice(1),
    ...(found ? [] : advice(game, outcome, effort)),
  ];
}
