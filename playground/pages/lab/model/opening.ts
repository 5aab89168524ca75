/** Where drafts come from: a game's sample, a request in a link, or a tuning's edits. */

import { cellsAt, TABLES, tableOwners } from "../../../../src/domain/core/cells.ts";
import { mergedOptions } from "../../../../src/domain/core/fields.ts";
import { isSameJson } from "../../../../src/domain/core/json.ts";
import { ITEMS, matchingRows, OPPONENTS, PLAYERS, rowsOf } from "../../../../src/domain/core/lists.ts";
import { rivalsOf, type Sides, sidesAt } from "../../../../src/domain/core/sides.ts";
import { mapValues } from "../../../../src/domain/formulas/declarations.ts";
import type { FullTournamentRequest } from "../../../../src/domain/lab/request.ts";
import type { PlayedTuning } from "../../../../src/domain/lab/tuning/result.ts";
import { type Game, rulesIn } from "../../../../src/formats/project/book.ts";
import {
  BLANK,
  type Draft,
  inPlay,
  type Opened,
  settingsOf,
  withAdded,
  withCells,
  withLimits,
  withOut,
  withSettings,
} from "../../../../src/formats/project/draft.ts";
import { difference, merged, ruleEdits, withRuleEdits } from "../../../../src/formats/project/edits.ts";
import { keyOfOwn } from "../../../../src/formats/project/rows.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import { withBandsInRows } from "../../../../src/formats/sheets/encounters.ts";
import { type Planner, quickRounds } from "./requests.ts";

/**
 * What the lab page opens on: changes to a built-in game's defaults, to a band around the fair seat score, and to
 * measuring its items. Each is quick to play and has a fault that one request's tuning mends. A game needs none.
 */
const SAMPLES: Readonly<Record<string, Values>> = {
  gear: { tuning: { vary: [ITEMS, "seatBonus"] } },
  duel: { effects: false, bands: { playerScore: [0.48, 0.52] } },
  castles: {
    seats: 2,
    players: [{ name: "Aldric" }],
    config: { knightStrength: 3 },
    bands: { seatScore: [0.47, 0.53] },
  },
  soccer: {
    players: [
      { name: "Sprinter", speed: 360, radius: 24 },
      { name: "Giant", speed: 240, radius: 32 },
    ],
    config: { pointsToWin: 1, maxTicks: 3000 },
    bands: { playerScore: [0.4, 0.6] },
    tuning: { vary: [PLAYERS] },
  },
};

/** Some percentage points either side of a fair share, in whole percentages. Without known rivals, no share is fair. */
export function fairBand(game: Sides, seats: number, points = 2): number[] {
  if (rivalsOf(game, seats, 0) === 0) return [0.3, 0.7];
  const fair = Math.round(100 / sidesAt(game, seats).length);
  return [(fair - points) / 100, (fair + points) / 100];
}

/** Bands around the fair share move with the number of seats, and so do options at their default: `old`, then `next`. */
export function withSeats({ draft, game, settings }: Opened, seats: number, old: Values, next: Values): Draft {
  const { bands, seats: before } = settings as { bands?: Values; seats: number };
  const option = (value: unknown, key: string): unknown => (isSameJson(value, old[key]) ? next[key] : value);
  const band = (value: unknown, key: string): unknown => {
    if (!key.endsWith("Score")) return value;
    const [low, high] = value as number[];
    const points = rivalsOf(game, before, 0) === 0 ? undefined : Math.round((high - low) * 50);
    return isSameJson(value, fairBand(game, before, points)) ? fairBand(game, seats, points) : value;
  };
  const config = mapValues(Object(draft.request.config), option);
  return withSettings(draft, { seats, bands: bands && mapValues(bands, band), config });
}

/** The request's patch becomes the draft's changes, and its locks and ranges go to their rows. */
export function draftOf(given: FullTournamentRequest): Draft {
  // A draft outlives the `revision` of its game's code.
  const { version: _, revision: _revision, compareEffects: _effects, ...lasting } = withBandsInRows(given);
  const { patch = {}, tuning = {}, ...request } = lasting;
  const { [TABLES]: tables, ...others } = patch.lists ?? {};
  const entrants = { edit: patch.players };
  const changes: typeof others = { [ITEMS]: patch, ...others, [PLAYERS]: entrants, [OPPONENTS]: entrants };
  const cells = Object.entries(tables?.edit ?? {}).flatMap(([row, values]) =>
    Object.entries(values).map(([field, value]) => {
      const [{ path }] = cellsAt(tableOwners(request), { list: TABLES, row, field }, () => "");
      return { path: path.slice(1).map(String), value };
    }),
  );
  const config = request.config as Values;
  // A patch replaces what it names, but for `options`, which merge by name.
  const { options, ...replaced }: Values = patch.config ?? {};
  const patched = merged(
    config,
    options ? { ...replaced, options: mergedOptions(Object(config.options), options) } : replaced,
  );
  let draft: Draft = { ...BLANK, request, edits: { rules: [...ruleEdits(config, patched), ...cells], rows: {} } };
  let [lock, ranges] = [tuning.lock ?? [], { ...tuning.ranges } as Values];
  for (const list of [...Object.keys(config), PLAYERS, OPPONENTS]) {
    const rows = rowsOf(request, list).filter((row) => row?.name !== undefined);
    const named = (handle: unknown) =>
      matchingRows(rows, handle as string).map((at) => ({ key: keyOfOwn(rows[at], at), read: rows[at] }));
    const { edit = {}, ban = [], add = [] } = changes[list] ?? {};
    for (const [handle, values] of Object.entries(edit))
      for (const row of named(handle)) draft = withCells(draft, list, row, values);
    for (const { key } of ban.flatMap(named)) draft = withOut(draft, list, key, true);
    for (const values of add) draft = withAdded(draft, list, values);
    for (const { key } of lock.flatMap(named)) draft = withLimits(draft, list, key, { locked: true });
    for (const [handle, own] of Object.entries(ranges))
      for (const { key } of named(handle)) draft = withLimits(draft, list, key, { ranges: Object(own) });
    lock = lock.filter((handle) => named(handle).length === 0);
    ranges = Object.fromEntries(Object.entries(ranges).filter(([handle]) => named(handle).length === 0));
  }
  return withSettings(draft, { tuning: { ...tuning, lock, ranges } });
}

/** A request as a draft to start from: with a seed, and a round number of rounds that can be played quickly. */
export async function startingDraftOf(given: Values, planOf: Planner): Promise<Draft> {
  const plan = await planOf({ seed: "lab", ...given });
  return draftOf({ ...plan.request, rounds: quickRounds(plan) });
}

export async function sampleOf(game: Game, planOf: Planner): Promise<Draft> {
  const { name, seats, fields } = game;
  const sample = {
    game: name,
    effects: fields.lists?.[ITEMS] !== undefined,
    bands: { seatScore: fairBand(game, seats[0]) },
    // A game without lists must say what to vary.
    ...(!fields.lists && { tuning: { vary: Object.keys({ ...fields.options, ...fields.perSeat }) } }),
    ...SAMPLES[name],
  };
  const draft = await startingDraftOf(sample, planOf);
  return { ...draft, sample: settingsOf(draft.request) };
}

/** `opened` must be the draft that was tuned. */
export function withTuning(opened: Opened, { request, tuned }: Pick<PlayedTuning, "request" | "tuned">): Draft {
  const { draft, game, rows } = opened;
  const rules = ruleEdits(rulesIn(game, request.config), rulesIn(game, tuned.config));
  let next = { ...draft, edits: withRuleEdits(draft.edits, rules) };
  for (const list of Object.keys(rows)) {
    for (const [at, row] of inPlay(rows[list]).entries()) {
      const changes = difference(rowsOf(request, list)[at], rowsOf(tuned, list)[at]);
      if (Object.keys(changes).length > 0) next = withCells(next, list, row, changes);
    }
  }
  return next;
}
