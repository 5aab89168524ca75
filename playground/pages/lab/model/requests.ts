/** From a draft to the requests that the API takes, and what the server says of them. */

import type { Address } from "../../../../src/domain/core/cells.ts";
import { type Problem, pointerTo } from "../../../../src/domain/core/errors.ts";
import { isSameJson } from "../../../../src/domain/core/json.ts";
import { followingRenames, ITEMS, nounOf, OPPONENTS, rowsOf, withRows } from "../../../../src/domain/core/lists.ts";
import { fieldsWithChoices, GEAR } from "../../../../src/domain/core/loadouts.ts";
import { RESERVED_KEYS } from "../../../../src/domain/core/schema.ts";
import { mapValues } from "../../../../src/domain/formulas/declarations.ts";
import type { FullTournamentRequest, Tuning } from "../../../../src/domain/lab/request.ts";
import { defaultVary } from "../../../../src/domain/lab/tuning/parameters.ts";
import type { TournamentPlan } from "../../../../src/domain/tournament-plan.ts";
import { rulesIn } from "../../../../src/formats/project/book.ts";
import { type Draft, inPlay, type Opened, open, type Row, reverted } from "../../../../src/formats/project/draft.ts";
import { difference, merged } from "../../../../src/formats/project/edits.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import { asPatch } from "../../../../src/formats/sheets/baseline.ts";
import { withFormulasLocked } from "../../../../src/formats/sheets/locks.ts";
import { ApiError, post } from "../../../elements/api.ts";
import { columnsOf } from "./forms.ts";
import { inPageWords, inTermsOfBoxes } from "./wording.ts";

export type Question = "run" | "compare" | "tune" | "builds";

export function routeOf(question: Question): string {
  return question === "tune" ? "/v1/tunings" : question === "builds" ? "/v1/builds" : "/v1/tournaments";
}

/** A search's question is also the kind of its job. */
export const isSearch = (question: unknown): question is "tune" | "builds" =>
  question === "tune" || question === "builds";

export interface Asked {
  readonly question: Question;
  readonly draft: Draft;
}

export type Priced = Pick<TournamentPlan, "request" | "rounds" | "battlesPerRound" | "workPerRound">;

export type Planner = (request: object) => Promise<Priced>;

export const planOf: Planner = (request) => post("/v1/plans", request);

/** A run of this much work is over in a second or two, so the page starts it unasked. */
export const QUICK_WORK = 8_000_000;
const LARGEST_STAT = 1_000_000;

/** Names that mean something else as keys of a patch, or of a tuning's ranges. */
const RESERVED: readonly unknown[] = [undefined, ...RESERVED_KEYS, "config"];

/** A round number of rounds that can be played quickly. */
export function quickRounds({ rounds, workPerRound }: Priced): number {
  const affordable = Math.max(1, Math.min(rounds, Math.floor(QUICK_WORK / workPerRound)));
  return affordable - (affordable % 10 ** (String(affordable).length - 1));
}

/**
 * A patch or a lock names its row by id or name. So a row that its name cannot pick out gets an id, and so does one
 * whose id another sheet uses too, as when each numbers its rows from 1.
 */
function withHandles({ now, rows, game }: Opened): Values {
  const uses = new Map<unknown, number>();
  for (const { id, name } of Object.keys(rows).flatMap((list) => rowsOf(now.request, list)))
    for (const handle of new Set([name, id])) uses.set(handle, (uses.get(handle) ?? 0) + 1);
  let named = now.request;
  for (const [list, all] of Object.entries(rows)) {
    const played = all.flatMap(({ out, table }, place) => (out ? [] : { table, id: `${nounOf(list)} ${place + 1}` }));
    const isClear = ({ id, name }: Values, at: number): boolean =>
      (id !== undefined && !played[at].table) || (uses.get(id ?? name) === 1 && !RESERVED.includes(id ?? name));
    const entries = rowsOf(named, list).map((row, at) => (isClear(row, at) ? row : { ...row, id: played[at].id }));
    if (entries.length > 0) named = withRows(named, list, entries);
  }
  return followingRenames(game.fields, now.request, named);
}

/** An address names its row as the file or the request has it, and follows that row through a renaming. */
function following<Given extends Address>({ rows }: Opened, request: Values, address: Given): Given {
  const { list = "", row } = address;
  const at = inPlay(rows[list]).findIndex(({ read }) => row !== undefined && [read?.id, read?.name].includes(row));
  const { id, name } = rowsOf(request, list)[at] ?? {};
  return at < 0 ? address : { ...address, row: id ?? name };
}

/** Those of the settings that name a column which the items lack now wait until it is back. */
export function groupingOf(opened: Opened): { groupBy?: string[]; cost?: string; keepOrder?: string } {
  const { groupBy = [], cost, tuning: { keepOrder } = {} } = opened.settings as Partial<FullTournamentRequest>;
  if (groupBy.length === 0 && !cost && !keepOrder) return {};
  const columns = columnsOf(opened).map(({ key }) => key.toLowerCase());
  const known = (name = ""): string | undefined => (columns.includes(name.toLowerCase()) ? name : undefined);
  const groups = groupBy.some(known) ? groupBy.filter(known) : undefined;
  const isOfEntrants = Object.hasOwn(opened.game.fields.player, keepOrder ?? "");
  return { groupBy: groups, cost: known(cost), keepOrder: isOfEntrants ? keepOrder : known(keepOrder) };
}

/** Whether another setting turns item effects on. */
export function needsEffects(opened: Opened): boolean {
  const { groupBy, cost } = groupingOf(opened);
  return Boolean(groupBy || cost || Object(opened.settings.bands).itemEffect);
}

export function requestOf(opened: Opened, request = opened.now.request): Values {
  const { notes: own = [], sweep } = request as Partial<FullTournamentRequest>;
  const notes = [...new Set([...own, ...opened.now.notes].map(inPageWords))];
  const { groupBy, cost } = groupingOf(opened);
  return merged(request, {
    tuning: undefined,
    groupBy,
    cost,
    sweep: sweep && following(opened, request, sweep),
    notes: notes.length > 0 ? notes : undefined,
    ...(needsEffects(opened) && { effects: true }),
  });
}

/** Without a lower end a range starts at zero, as tuning does. */
function closed(ranges: Values, entry: Values): Values {
  const ends = Object.entries(ranges).filter(([field]) => field in entry) as [string, unknown[]][];
  return Object.fromEntries(ends.map(([field, [low, high]]) => [field, [low ?? 0, high ?? LARGEST_STAT]]));
}

export function variedIn({ game, now, settings }: Opened): NonNullable<Tuning["vary"]> {
  return (settings.tuning as Tuning | undefined)?.vary ?? defaultVary(game.fields, now.request);
}

/** What a search for builds could vary in this draft. */
export function variesIn({ game, rows }: Opened): string[] {
  const lists = game.builds.filter((word) => inPlay(rows[word === GEAR ? ITEMS : word]).length > 0);
  return [...lists, ...fieldsWithChoices(game.fields)];
}

export function tuningRequestOf(opened: Opened): Values {
  const request = requestOf(opened, withHandles(opened));
  const { lock = [], ranges, ...tuning } = (opened.settings.tuning ?? {}) as Tuning;
  const rows = Object.entries(opened.rows).flatMap(([list, all]) =>
    inPlay(all).map((row, at) => ({ ...row, handle: String(rowsOf(request, list)[at].id ?? row.now.name) })),
  );
  const followed = (part: string | Address) => (typeof part === "string" ? part : following(opened, request, part));
  const own = rows.flatMap(({ handle, ranges, now }) =>
    ranges ? [[handle, closed(ranges, { ...opened.game.fields.player, ...now })]] : [],
  );
  const locks = [...rows.filter(({ locked }) => locked).map(({ handle }) => handle), ...lock.map(followed)];
  const search = merged(tuning, {
    vary: tuning.vary?.map(followed),
    keepOrder: groupingOf(opened).keepOrder,
    lock: locks,
    ranges: { ...ranges, ...Object.fromEntries(own) },
  });
  const locked = withFormulasLocked({ ...request, tuning: search }, opened.now.lists);
  const notes = [...((request.notes ?? []) as string[]), ...locked.notes.map(inPageWords)];
  // The locks of a workbook's formulas count the rows of the sheets, and a request counts only those in play.
  const placed = (locked.request.tuning as Tuning).lock?.flatMap((cell) => {
    if (locks.includes(cell) || typeof cell === "string" || cell.index === undefined) return cell;
    const list = opened.rows[cell.list ?? ""];
    return list[cell.index].out ? [] : { ...cell, index: inPlay(list.slice(0, cell.index)).length };
  });
  return { ...request, tuning: { ...search, lock: placed }, ...(notes.length > 0 && { notes }) };
}

/** What the goals still need before a tuning. */
export function adviceOnTuning(opened: Opened): string | undefined {
  if (!opened.settings.bands) return "Tuning needs a goal. Set a band first.";
  const hasRanges = (): boolean => Object.keys(Object(tuningRequestOf(opened).tuning).ranges).length > 0;
  return variedIn(opened).length > 0 || hasRanges() ? undefined : "Tick what the tuning may change.";
}

/** Whether asking the same of the present draft would play the same games. */
export function answers({ question, draft }: Asked, opened: Opened): boolean {
  const basis = (each: Opened): unknown => {
    if (question === "tune") return tuningRequestOf(each);
    return [requestOf(each), question === "compare" && each.was.request];
  };
  return draft === opened.draft || isSameJson(basis(open(opened.book, draft)), basis(opened));
}

/** What a request from elsewhere asks. */
export function questionOf({ tuning, bands, patch, builds }: FullTournamentRequest, maySearch = true): Question {
  if (maySearch && tuning && bands) return "tune";
  if (maySearch && builds) return "builds";
  return patch ? "compare" : "run";
}

/** The game as it was, with the changes as its patch, if there are any. Rejects where either game has an error. */
export async function comparisonOf(opened: Opened, planOf: Planner): Promise<Values | undefined> {
  const { book, draft, game } = opened;
  const original = open(book, reverted(draft));
  const [old, request] = [original, opened].map((each) => requestOf(each, withHandles(each)));
  // The server fills in the defaults, which a patch needs for a value that has been cleared.
  const [{ request: before }, { request: after }] = await Promise.all([planOf(old), planOf(request)]);
  const matches = (list: string): (number | null)[] => {
    const places = new Map(inPlay(original.rows[list]).map(({ key }, at) => [key, at]));
    return inPlay(opened.rows[list]).map(({ key }) => places.get(key) ?? null);
  };
  const { patch: rows, config, players, opponents } = asPatch(game.fields, before, after, matches);
  const rules = difference(rulesIn(game, before.config), rulesIn(game, after.config));
  const changed = Object.keys(rules).length > 0 ? mapValues(rules, (value) => value ?? null) : undefined;
  const patch = merged({ ...rows }, { config: changed });
  if (Object.keys(patch).length === 0) return undefined;
  return merged(request, { config, players, opponents, patch, compareEffects: request.effects || undefined });
}

export interface Review {
  /** The pointers of `problems` count this draft's rows. */
  readonly draft: Draft;
  readonly problems: readonly Problem[];
  /** Missing where there are problems, or the server did not answer. */
  readonly plan?: Priced;
  /** For a guessed game, which names none itself. */
  readonly rounds?: number;
}

/** A request has an opponent's own bands among the settings, and the page has them in its row. */
function inRow({ rows }: Opened, { pointer, detail }: Problem): Problem {
  const [own] = /^\/bands\/encounters\/[^/]+/.exec(pointer) ?? [];
  const isOwner = ({ now }: Row): boolean => own === pointerTo("bands", "encounters", String(now.id ?? now.name));
  const at = own ? inPlay(rows[OPPONENTS]).findLastIndex((row) => row.now.bands && isOwner(row)) : -1;
  return { pointer: own && at >= 0 ? pointer.replace(own, pointerTo(OPPONENTS, at, "bands")) : pointer, detail };
}

/** The server checks and prices each draft, since only it has the game's code. */
export async function reviewOf(opened: Opened): Promise<Review> {
  const { draft, settings, now } = opened;
  if (now.questions.length > 0) return { draft, problems: [] };
  // What may change is checked only by a tuning.
  const tuning = merged(Object(settings.tuning), { vary: undefined, keepOrder: groupingOf(opened).keepOrder });
  try {
    const plan = await planOf({ ...requestOf(opened), tuning });
    const rounds = draft.guess && !settings.rounds && !settings.precision ? quickRounds(plan) : undefined;
    return { draft, problems: [], plan: { ...plan, rounds: rounds ?? plan.rounds }, rounds };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { draft, problems: error.errors.map((problem) => inRow(opened, inTermsOfBoxes(opened, problem))) };
  }
}
