/**
 * Finds the cells that look like slips. The numbers give leads, and a lead becomes a suspect only where undoing it takes
 * a symptom away. Odds and evidence are logarithms, so they add. It all depends on the request and its figures alone.
 */
import { type Cell, OPTION, ownersOf, TABLES, withEdits } from "../../core/cells.ts";
import { type Design, playerCount } from "../../core/game.ts";
import { DEFAULT_WORK_BUDGET } from "../../core/limits.ts";
import { ITEMS, listsOf, rowsOf } from "../../core/lists.ts";
import type { Signs } from "../../core/signs.ts";
import { ln } from "../../core/statistics/elementary.ts";
import { median } from "../../core/statistics/median.ts";
import { sumOf } from "../../core/work.ts";
import { pairsOf } from "../bands.ts";
import { ownerOf, usersOf } from "../owners.ts";
import { designOf, type ResolvedTournament } from "../tournament.ts";
import { groupedBy } from "../traits.ts";
import { builtInRows } from "./built-in.ts";
import { type Gauges, gaugedChecks, gaugesOf, moved, type Observed } from "./gauges.ts";
import { type Lead, leadsIn, type Repair, tempered } from "./leads.ts";
import { type Holding, isTyped } from "./oddness.ts";
import { Examiner, SATURATED, type Symptom } from "./symptoms.ts";
import { ShortTrials } from "./trials.ts";

/** The odds and the evidence that together make a suspect, and the least of each, unless the rules show a sign. */
const CONVINCING = 6;
const MIN_ODDS = 0.4;
const MIN_EVIDENCE = 1;
/** Evidence is this many times the logarithm of how far the symptoms shrink, and counts for less once it is ample. */
const EVIDENCE_WEIGHT = 2.2;
const AMPLE_EVIDENCE = 6;
/** For a repair after which no band is missed, and for one after which the rules see no wrong number. */
const MEETS_BANDS = 2;
const SIGN = { chance: 6, blow: 5, floor: 1.5 } as const;
/** Against going by a row's own symptoms alone, which lets one slip be found beside another. */
const OWN_ONLY = 1;
/** The evidence that an item might yet give, where the run measured no effects. */
const UNMEASURED = 3.5;
/** How far its holders' score must then be from that of its slot's median item. */
const OUT_OF_LINE = 0.04;
/** A lead is not tried if it could beat the best by no more than this. */
const NEAR_ENOUGH = 0.1;
const MAX_SLIPS = 6;
/** The share of the work that is left which leads may not use. */
const KEPT_FOR_TRIALS = 0.4;
/** Looking at one cell, or at one figure. */
const CELL_WORK = 15;
const SYMPTOM_WORK = 10;
const ENTRY_CHARACTERS = 8;
const WATCHED = { few: 2, many: 6 } as const;
/** An option of this size may be a multiplier that has lost its point, which only a few more battles would show. */
const LARGE_OPTION = 10;
/** No chance is this large by accident, no blow is meant to take this many times anyone's hit points, and no formula is meant to be floored this often. */
const IMPOSSIBLE_CHANCE = 2;
const OVERKILL = 2.5;
const MOSTLY_FLOORED = 0.35;

/** A lead that play bears out. */
export interface Slip extends Omit<Lead, "repairs"> {
  readonly repairs: readonly Repair[];
  /** Every figure as it is and as it would be without the slip, with any slip that was found earlier put right. */
  readonly changes: readonly Change[];
  /** What the rules saw, where the repair ends that. */
  readonly signs: Partial<Record<keyof typeof SIGN, number>>;
  readonly evidence: number;
}

export interface Change {
  readonly before: Symptom;
  readonly after: Symptom;
}

/** The trials of a run cost a fifth of it, or else `least`. A very short run gets less, since it shows no symptom. */
const ALLOWANCE = { share: 0.2, least: 1_500_000, shortRun: 25 } as const;

/** The most work that looking for the suspects of a run may take. It is never over a fifth of a host's budget. */
export function suspectsWork(runWork: number, budget = DEFAULT_WORK_BUDGET): number {
  const { share, least, shortRun } = ALLOWANCE;
  const wanted = Math.max(Math.min(least, shortRun * runWork), share * runWork);
  return Math.ceil(Math.min(wanted, share * Math.min(budget, DEFAULT_WORK_BUDGET)));
}

const missesBand = ({ isBanded, size }: Symptom): boolean => isBanded && size > 0;

function evidenceOf(before: number, after: number): number {
  return tempered(EVIDENCE_WEIGHT * ln((1 + before) / (1 + after)), AMPLE_EVIDENCE);
}

/** What is left of a symptom counts as far as the repair touched it, so that another slip's symptoms do not. */
function evidenceIn(changes: readonly Change[]): number {
  let [relief, left, harm] = [0, 0, 0];
  for (const { before, after } of changes) {
    const gain = before.size - after.size;
    if (gain > 0) [relief, left] = [relief + gain, left + (after.size * gain) / before.size];
    else harm -= gain;
  }
  return evidenceOf(relief + left, left + harm);
}

function signsOf(seen: Signs | null): Slip["signs"] {
  if (!seen) return {};
  const [blow, floor] = [seen.blow / seen.hp, seen.floored / seen.floors];
  return {
    ...(seen.chance >= IMPOSSIBLE_CHANCE && { chance: seen.chance }),
    ...(blow >= OVERKILL && { blow }),
    ...(floor >= MOSTLY_FLOORED && { floor }),
  };
}

/** The signs that one version shows, and the other does not. */
function onlyIn(one: Signs | null, other: Signs | null): Slip["signs"] {
  const shared = signsOf(other ?? one);
  return Object.fromEntries(Object.entries(signsOf(one)).filter(([sign]) => !(sign in shared)));
}

const weightOf = (signs: Slip["signs"]): number => sumOf(Object.keys(signs), (sign) => SIGN[sign as keyof typeof SIGN]);

export interface Diagnosis {
  /** In the order in which they were found. */
  readonly slips: readonly Slip[];
  /** The design with all of them put right, and what a long run of it would show. */
  readonly mended: { readonly design: Design; readonly gauges: Gauges };
  /** One more repair, after which no band is missed. */
  readonly remedy?: Slip;
  /** What was not needed of the work. */
  readonly left: number;
}

export interface Inquiry {
  readonly work: number;
  /** Which leads are worth a trial for meeting the bands alone, however little their numbers say. */
  mayRemedy?(lead: Lead): boolean;
}

class Investigation {
  private readonly examiner: Examiner;
  design: Design;
  /** What a long run of `design` shows, and what a short trial of it does. */
  gauges: Gauges;
  private baseline: Gauges | null = null;
  private hasEffects: boolean;
  private readonly users: ReadonlyMap<string, readonly string[]>;
  private readonly ignored = new Map<string, boolean>();
  private readonly outOfLine: (item: number) => boolean;

  constructor(
    private readonly tournament: ResolvedTournament,
    observed: Observed,
    private readonly trials: ShortTrials,
  ) {
    const { game, request, setup } = tournament;
    this.examiner = new Examiner(game, request, setup, gaugedChecks(observed));
    this.design = designOf(setup);
    this.gauges = gaugesOf(observed, tournament.request);
    this.hasEffects = observed.effects !== undefined;
    this.users = usersOf(game.fields, this.design);
    this.outOfLine = outOfLineIn(observed);
  }

  /** The best of the leads that `passes`, which is then put right. `barOf` is the least that its odds and evidence need. */
  next(found: readonly Slip[], barOf: (lead: Lead) => number, passes: (slip: Slip) => boolean): Slip | undefined {
    let best: ReturnType<typeof this.tried>;
    const scoreOf = ({ odds, evidence }: Slip): number => odds + evidence;
    for (const { lead, most } of this.promising(found, barOf)) {
      if (best && most <= scoreOf(best.slip) + NEAR_ENOUGH) break;
      const outcome = this.tried(lead);
      if (!outcome || outcome.slip.evidence < MIN_EVIDENCE || scoreOf(outcome.slip) < barOf(lead)) continue;
      if (passes(outcome.slip) && (!best || scoreOf(outcome.slip) > scoreOf(best.slip))) best = outcome;
    }
    if (best) ({ design: this.design, gauges: this.gauges, baseline: this.baseline } = best);
    return best?.slip;
  }

  /** The leads that could pass their bar, each with the most that it could score, the highest first (branch and bound). */
  private promising(found: readonly Slip[], barOf: (lead: Lead) => number): { lead: Lead; most: number }[] {
    const { game, request } = this.tournament;
    const { design } = this;
    const rows = sumOf(
      listsOf(game.fields),
      ({ name, fields }) => rowsOf(design, name).length * Object.keys(fields).length,
    );
    const cells = rows + JSON.stringify(Object(design.config).tables ?? {}).length / ENTRY_CHARACTERS;
    if (!this.trials.pay(CELL_WORK * cells)) return [];
    const sign = this.signBound();
    let boundOf = this.bounds();
    const mended = new Set(found.flatMap(({ repairs }) => repairs.map(({ path }) => path.join())));
    const isIdle = ({ list, name, field }: Cell): boolean =>
      field !== request.cost &&
      list !== null &&
      !(field in Object(game.fields.lists?.[list]?.fields) && !(field in game.fields.player)) &&
      this.isIgnored(list === TABLES ? name : field);
    const builtIn = builtInRows(game, design);
    const kept = KEPT_FOR_TRIALS * this.trials.left;
    const scope = {
      includes: (owner: Holding): boolean => !builtIn.has(ownerOf(owner)) && boundOf(owner) + sign >= MIN_EVIDENCE,
      pay: (work: number): boolean => this.trials.left - work >= kept && this.trials.pay(work),
    };
    const leads = leadsIn(game.fields, design, request, scope).filter(
      ({ repairs }) => !repairs.some(({ path }) => mended.has(path.join())) && !repairs.every(isIdle),
    );
    const ranked = () =>
      leads
        .flatMap((lead) => {
          const { odds, repairs } = lead;
          const evidence = Math.max(...repairs.map(boundOf)) + (repairs.some(isTooLargeForChance) ? sign : 0);
          return evidence >= MIN_EVIDENCE && odds + evidence >= barOf(lead) ? { lead, most: odds + evidence } : [];
        })
        .sort((a, b) => b.most - a.most);
    if (!this.hasEffects && ranked().some(({ lead }) => lead.repairs[0].list === ITEMS)) {
      this.hasEffects = true;
      this.baseline = this.trials.play(design, true);
      this.gauges = new Map([...(this.baseline ?? []), ...this.gauges]);
      boundOf = this.bounds();
    }
    return ranked();
  }

  /** A game reads all its formulas to answer, and a long list asks about each name many times. */
  private isIgnored(name: string): boolean {
    const { game, setup } = this.tournament;
    const isIgnored = this.ignored.get(name) ?? game.ignores?.(setup, name) === true;
    this.ignored.set(name, isIgnored);
    return isIgnored;
  }

  /** A row that entrants use shows in their figures. */
  private ownersOf(row: Holding): readonly string[] {
    return this.users.get(ownerOf(row)) ?? [ownerOf(row)];
  }

  private symptomsOf(gauges: Gauges, design: Design, judgedBy: Gauges): Symptom[] {
    this.trials.pay(SYMPTOM_WORK * gauges.size);
    return this.examiner.symptomsOf(gauges, design, this.examiner.measureIn(judgedBy));
  }

  /**
   * Gives the evidence that a row's repair would have if it took away every symptom that it could. An entrant with
   * none of its own can take away only those of the whole game, and an item with none takes away nothing.
   */
  private bounds(): (owner: Holding) => number {
    const symptoms = this.symptomsOf(this.gauges, this.design, this.gauges);
    const ills = symptoms.filter(({ size }) => size > 0);
    const boundOn = (some: readonly Symptom[]): number =>
      evidenceOf(
        sumOf(some, ({ size }) => size),
        0,
      ) + (some.some(missesBand) ? MEETS_BANDS : 0);
    const [all, general] = [ills, ills.filter(({ owners }) => owners.length === 0)].map(boundOn);
    const [watched, implicated] = [symptoms, ills].map((some) => new Set(some.flatMap(({ owners }) => owners)));
    return (row) => {
      const owners = this.ownersOf(row);
      if (row.list === ITEMS && !this.hasEffects)
        return this.outOfLine(Number(row.index)) ? Math.max(all, UNMEASURED) : 0;
      if (owners.some((owner) => implicated.has(owner)) || !owners.some((owner) => watched.has(owner))) return all;
      return row.list === ITEMS ? 0 : general;
    };
  }

  /** The most evidence that signs could give an option's repair. It acts on every battle, and may leave every score even. */
  private signBound(): number {
    const options = ownersOf(this.tournament.game.fields, this.design).find(({ kind }) => kind === OPTION);
    const largest = Math.max(...(options?.cells() ?? []).filter(isTyped).map(({ value }) => Number(value) || 0));
    if (largest < IMPOSSIBLE_CHANCE) return 0;
    const tables = this.tablesOf([], largest < LARGE_OPTION ? WATCHED.few : WATCHED.many);
    const { floor: _, ...signs } = signsOf(this.trials.signsIn(this.design, tables));
    return weightOf(signs);
  }

  /** A few battles of these rows, or of anybody where they are no entrants. */
  private tablesOf(owners: readonly string[], count: number): number[][] {
    const { setup } = this.tournament;
    const players = playerCount(setup);
    const all = setup.entrants.length > 1 ? pairsOf(setup).map(({ pair }) => pair) : [[0, 0]];
    const isOwner = (entrant: number): boolean =>
      owners.includes(entrant < players ? `player ${entrant}` : `opponent ${entrant - players}`);
    const own = all.filter((pair) => pair.some(isOwner));
    const tables = own.length > 0 ? own : all;
    return Array.from({ length: count }, (_, at) => tables[Math.floor((at * tables.length) / count)]);
  }

  private tried(lead: Lead) {
    const { game } = this.tournament;
    const { trials, hasEffects } = this;
    this.baseline ??= trials.play(this.design, hasEffects);
    const before = this.baseline;
    const design = withEdits(game.fields, this.design, lead.repairs);
    const after = before && trials.play(design, hasEffects);
    if (!before || !after) return undefined;

    const now = this.gauges;
    const gauges = moved(now, before, after);
    const afters = new Map(this.symptomsOf(gauges, design, gauges).map((symptom) => [symptom.key, symptom]));
    const changes = this.symptomsOf(now, this.design, gauges).map((symptom) => ({
      before: symptom,
      after: afters.get(symptom.key) ?? symptom,
    }));
    const owners = lead.repairs.flatMap((repair) => this.ownersOf(repair));
    const own = changes.filter((change) => change.before.owners.some((owner) => owners.includes(owner)));
    const meetsBands =
      changes.some((each) => missesBand(each.before)) && !changes.some((each) => missesBand(each.after));
    // An option acts on everything, and no number speaks against it, so all that is left counts against its repair.
    const ills = (when: keyof Change): number => sumOf(changes, (change) => change[when].size);
    const relief =
      (lead.repairs[0].kind === OPTION
        ? evidenceOf(ills("before"), ills("after"))
        : Math.max(evidenceIn(changes), evidenceIn(own) - OWN_ONLY)) + (meetsBands ? MEETS_BANDS : 0);
    const tables = this.tablesOf(owners, WATCHED.many);
    const [was, is] = [this.design, design].map((each) =>
      relief > -MIN_EVIDENCE ? trials.signsIn(each, tables) : null,
    );
    const signs = onlyIn(was, is);
    const evidence = relief + weightOf(signs) - weightOf(onlyIn(is, was));
    return { slip: { ...lead, changes, signs, evidence }, design, gauges, baseline: after };
  }
}

const isTooLargeForChance = ({ value }: Cell): boolean => Number(value) >= IMPOSSIBLE_CHANCE;

/**
 * Which items may be out of line, going by their holders' scores, which every run has. Where the score can hardly move,
 * any may be.
 */
function outOfLineIn({ items = [], seats }: Observed): (item: number) => boolean {
  if (Math.abs(seats[0].score.estimate - 0.5) > SATURATED - 0.5) return () => true;
  const held = items.filter(({ score }) => score !== null);
  const inLine = groupedBy(held, ({ slot }) => slot).flatMap((rows) => {
    const usual = median(rows.map(({ score }) => Number(score)));
    return rows.filter(({ score }) => rows.length > 2 && Math.abs(Number(score) - usual) < OUT_OF_LINE);
  });
  const cleared = new Set(inLine.map(({ item }) => item));
  return (item) => !cleared.has(item);
}

/** The least odds at which a lead is tried for the bands' sake. */
const REMEDY_ODDS = -4;

export function investigate(
  tournament: ResolvedTournament,
  observed: Observed,
  { work, mayRemedy }: Inquiry,
): Diagnosis | undefined {
  const trials = new ShortTrials(tournament, work);
  // Gauging every encounter of a huge gauntlet takes much memory, and leads nowhere if no repair can be tried.
  if (!trials.canCompare) return undefined;
  const investigation = new Investigation(tournament, observed, trials);
  const slips: Slip[] = [];
  // Only formulas show signs, so elsewhere a lead with poor odds is not worth a trial.
  const hasSigns = tournament.game.abilities.declaresStats;
  while (slips.length < MAX_SLIPS) {
    const slip = investigation.next(
      slips,
      ({ odds }) => (hasSigns || odds >= MIN_ODDS ? CONVINCING : Number.POSITIVE_INFINITY),
      ({ odds, signs }) => odds >= MIN_ODDS || weightOf(signs) >= SIGN.blow,
    );
    if (!slip) break;
    slips.push(slip);
  }
  const mended = { design: investigation.design, gauges: investigation.gauges };
  if (!mayRemedy) return { slips, mended, left: trials.left };
  const barOf = (lead: Lead): number => (lead.odds >= REMEDY_ODDS && mayRemedy(lead) ? 0 : Number.POSITIVE_INFINITY);
  const meetsBands = ({ changes }: Slip): boolean =>
    changes.some(({ before }) => missesBand(before)) && !changes.some(({ after }) => missesBand(after));
  const remedy = investigation.next(slips, barOf, meetsBands);
  return { slips, mended, remedy, left: trials.left };
}
