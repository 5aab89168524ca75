/** A tuning's first stage: it looks for slips, and puts right those that the request lets it. */
import { type Address, sizeOf, TABLES, withEdits } from "../../core/cells.ts";
import type { Game } from "../../core/game.ts";
import { DEFAULT_ROUNDS } from "../../core/limits.ts";
import { PLAYERS } from "../../core/lists.ts";
import { SampleEstimator } from "../../core/statistics/estimator.ts";
import { figuresOf } from "../../engine/figures.ts";
import { checkBands } from "../bands.ts";
import { effectsOf } from "../effects.ts";
import { yardstickOf } from "../measure.ts";
import type { FullTournamentRequest } from "../request.ts";
import type { BandCheck } from "../result.ts";
import { createRoundRunner } from "../round-runner.ts";
import { investigate, type Slip } from "../suspects/index.ts";
import type { Lead, Repair } from "../suspects/leads.ts";
import type { Shape } from "../suspects/typos.ts";
import { resolveTournament, setUpWorkOf, workPerRound } from "../tournament.ts";
import { limitsOf } from "./order.ts";
import { keyOf, openParameters, type Parameter } from "./parameters.ts";
import type { Edit, TuningReading } from "./result.ts";

/** The share of the stage's work that goes on the run whose symptoms it starts from. */
const RUN_SHARE = 1 / 3;
const MIN_ROUNDS = 20;
/** The slips whose shapes do not tell the value that was meant. */
const GUESSES: readonly Shape[] = ["stray", "tier", "digit", "dropped", "extra", "point"];
const BY_ENCOUNTER: readonly BandCheck["band"][] = ["encounterScore", "length", "metrics"];

/** What the stage found. `remedy` is no suspect, but one more repair after which the bands seem to be met. */
export interface Inquest {
  readonly slips: readonly Slip[];
  readonly remedy?: Slip;
}

/**
 * A task's answer is stored, so it keeps only the figures that were symptoms. A checkpoint is refused if the answer
 * comes out otherwise, so it leaves out each cell's description, whose wording and aliases any release may change.
 */
function pared(slip: Slip): Slip {
  const repairs = slip.repairs.map(({ list, kind, index, name, field, value, path, to, usual }) => {
    return { list, kind, index, name, field, value, path, to, usual };
  });
  return { ...slip, repairs, changes: slip.changes.filter(({ before }) => before.size > 0) };
}

/** It plays the request's own seed, so that it accuses what a tournament of the request does. */
export function inquestOf(game: Game, given: FullTournamentRequest, work: number): { work: number; inquest: Inquest } {
  const request = { ...given, rounds: 1, precision: undefined };
  const tournament = resolveTournament(game, request);
  const { setup } = tournament;
  const affordable = (RUN_SHARE * work - setUpWorkOf(tournament)) / workPerRound(tournament);
  const rounds = Math.floor(Math.min(DEFAULT_ROUNDS, affordable));
  if (rounds < MIN_ROUNDS) return { work: setUpWorkOf(tournament), inquest: { slips: [] } };
  const tally = createRoundRunner(tournament)(0, rounds);
  const estimator = new SampleEstimator();
  const yardstick = yardstickOf(game, setup, request.measure);
  const observed = {
    ...figuresOf(tally, game, setup, estimator),
    bands: checkBands(tournament, tally, request.bands ?? {}, estimator),
    ...(request.effects && { effects: effectsOf(setup, tally, undefined, estimator, yardstick) }),
  };
  const open = new Set(openParameters(game, given).map(keyOf));
  const mayRemedy = ({ repairs }: Lead): boolean =>
    given.tuning?.step === undefined && repairs.every((repair) => open.has(keyOf(repair)));
  const inquiry = { work: (1 - RUN_SHARE) * work, mayRemedy };
  const { slips = [], remedy, left = inquiry.work } = investigate(tournament, observed, inquiry) ?? {};
  const unplayed = (affordable - rounds) * workPerRound(tournament);
  const inquest = { slips: slips.map(pared), ...(remedy && { remedy: pared(remedy) }) };
  return { work: Math.ceil(work - unplayed - left), inquest };
}

function addressOf({ list, index, name, field }: Repair): Address {
  if (list === null) return { field };
  return list === TABLES ? { list, row: name, field } : { list, index: Number(index), field };
}

/** A slip's edits, or `null` where the request closes one of its cells or does not allow its value. */
function editsFor(game: Game, request: FullTournamentRequest, { repairs }: Slip): Edit[] | null {
  const { vary, keepOrder, maxChange } = request.tuning ?? {};
  const addresses = repairs.filter(({ list }) => !vary || vary.includes(String(list))).map(addressOf);
  const parameters = openParameters(game, request, addresses);
  const limits = limitsOf(game.fields, request, parameters);
  const unmoved = parameters.map(() => 0);
  function isWithinLimits({ isRanged, valueAt }: Parameter, at: number, size: number): boolean {
    if (!isRanged && keepOrder === undefined && maxChange === undefined) return true;
    const { least, most } = limits(unmoved, at);
    return size >= sizeOf(valueAt(least)) && size <= sizeOf(valueAt(most));
  }
  const edits = repairs.flatMap((repair) => {
    const { kind, index, name, field, value: from, to } = repair;
    const at = parameters.findIndex((parameter) => keyOf(parameter) === keyOf(repair));
    if (at < 0 || field === keepOrder || !isWithinLimits(parameters[at], at, sizeOf(to))) return [];
    const steps = Math.max(1, Math.round(Math.abs(sizeOf(to) - sizeOf(from)) / parameters[at].step));
    return { kind, index, name, field, from, to, steps };
  });
  return edits.length === repairs.length ? edits : null;
}

export interface Mending {
  readonly slip: Slip;
  readonly edits: readonly Edit[];
}

/** Up to `most` edits. A remedy was tried with every slip put right, so it is no use without them. */
export function mendingsOf(game: Game, request: FullTournamentRequest, inquest: Inquest, most: number): Mending[] {
  const mendings: Mending[] = [];
  for (const slip of inquest.remedy ? [...inquest.slips, inquest.remedy] : inquest.slips) {
    if (slip === inquest.remedy && mendings.length < inquest.slips.length) break;
    const made = mendings.flatMap(({ edits }) => edits);
    const edits = editsFor(game, withEdits(game.fields, request, made), slip);
    if (edits && made.length + edits.length <= most) mendings.push({ slip, edits });
  }
  return mendings;
}

/** The few heroes of a gauntlet who miss their bands against most opponents, which says more of them than of those. */
function misfitsIn({ players, opponents = [] }: FullTournamentRequest, { bands }: TuningReading): Address[] {
  const missed = bands.checks.filter(
    ({ band, index, verdict }) => verdict === "outside" && index !== null && BY_ENCOUNTER.includes(band),
  );
  const encounters = new Set(missed.map(({ index }) => Number(index)));
  const misfits = [...players.keys()].filter(
    (hero) => opponents.filter((_, foe) => encounters.has(hero * opponents.length + foe)).length > opponents.length / 2,
  );
  return misfits.length <= players.length / 2 ? misfits.map((index) => ({ list: PLAYERS, index })) : [];
}

/** What a search may change once the repairs are made, or `null` where that is what it was before them. */
export function furtherParameters(
  game: Game,
  mended: FullTournamentRequest,
  mendings: readonly Mending[],
  reading: TuningReading,
): Parameter[] | null {
  const { vary, maxChange } = mended.tuning ?? {};
  const misfits = vary ? [] : misfitsIn(mended, reading);
  if (mendings.length + misfits.length === 0) return null;
  // A guessed value may be adjusted, but for a limit that it has already used. Any other is taken to be the one meant.
  const isGuess = ({ slip }: Mending): boolean => GUESSES.includes(slip.shape) && maxChange === undefined;
  const [guessed, settled] = [true, false].map((wanted) =>
    mendings.filter((mending) => isGuess(mending) === wanted).flatMap(({ slip }) => slip.repairs),
  );
  const [guessedKeys, settledKeys] = [guessed, settled].map((repairs) => new Set(repairs.map(keyOf)));
  const open = openParameters(game, mended, [...misfits, ...guessed.map(addressOf)])
    .filter((parameter) => !settledKeys.has(keyOf(parameter)))
    .map((parameter) => Object.assign(parameter, { isGuessed: guessedKeys.has(keyOf(parameter)) }));
  // Where the misfits have every miss, the opponents are innocent.
  const heroes = misfits.map(({ index }) => index);
  const heroOf = ({ index }: BandCheck): number => Math.floor(Number(index) / (mended.opponents?.length ?? 1));
  const areAlone = reading.bands.checks.every(
    (check) => check.verdict !== "outside" || (BY_ENCOUNTER.includes(check.band) && heroes.includes(heroOf(check))),
  );
  const isTheirs = ({ list, index }: Parameter): boolean => list === PLAYERS && heroes.includes(Number(index));
  return areAlone && open.some(isTheirs)
    ? open.filter((each) => isTheirs(each) || each.isRanged || each.isGuessed)
    : open;
}

/** The repairs and then a search's edits, as one edit for each cell that ends with another value. */
export function joined(repairs: readonly Edit[], further: readonly Edit[]): Edit[] {
  const isSame = (a: Edit, b: Edit): boolean =>
    a.kind === b.kind && a.index === b.index && a.name === b.name && a.field === b.field;
  const refined = repairs.map((repair) => {
    const { from, to, steps } = repair;
    const later = further.find((edit) => isSame(edit, repair));
    if (!later) return repair;
    const share = Math.abs((sizeOf(later.to) - sizeOf(from)) / (sizeOf(to) - sizeOf(from) || 1));
    return { ...repair, to: later.to, steps: Math.max(1, Math.round(steps * share)) };
  });
  const others = further.filter((edit) => !repairs.some((repair) => isSame(edit, repair)));
  return [...refined.filter(({ from, to }) => from !== to), ...others];
}
