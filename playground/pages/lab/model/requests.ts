/** From a draft to the requests that the API takes. */

import { InputError, type Problem } from "../../../../src/domain/core/errors.ts";
import { RESERVED_KEYS } from "../../../../src/domain/core/schema.ts";
import { BUILT_IN_GAMES } from "../../../../src/domain/games/index.ts";
import type { Bands, Tuning } from "../../../../src/domain/lab/request.ts";
import { gameOf } from "../../../../src/domain/request.ts";
import { type Plan, planTournament } from "../../../../src/domain/tournament-plan.ts";
import { type Draft, inPlay, LISTS, type ListName, type Row, reverted } from "./draft.ts";
import { formsOf } from "./fields.ts";
import { difference, merged, type Values } from "./values.ts";

const LARGEST_STAT = 1_000_000;

/** Names that mean something else as keys of a patch, or of a tuning's ranges. */
const RESERVED: readonly unknown[] = [undefined, ...RESERVED_KEYS, "config"];

/** A patch or a lock names its row by id or name, so a row that its name cannot pick out gets an id. */
function entries(draft: Draft, list: ListName): Values[] {
  const uses = new Map<unknown, number>();
  for (const { now } of LISTS.flatMap((each) => inPlay(draft[each]))) uses.set(now.name, (uses.get(now.name) ?? 0) + 1);
  const isClear = ({ id, name }: Values): boolean =>
    id !== undefined || (uses.get(name) === 1 && !RESERVED.includes(name));
  const idOf = (key: number): string => `${list.slice(0, -1)} ${key < 0 ? `+${-key}` : key + 1}`;
  return inPlay(draft[list]).map(({ now, key }) => (isClear(now) ? now : { ...now, id: idOf(key) }));
}

function handleOf({ id, name }: Values): string {
  return String(id ?? name);
}

export function requestOf(draft: Draft): Values {
  const { tuning: _, ...settings } = draft.settings;
  const items = draft.items.sheet || draft.items.rows.length > 0 ? entries(draft, "items") : undefined;
  const config = merged(draft.rules.now, { items });
  return { game: draft.game, ...settings, players: entries(draft, "players"), config };
}

/** Without a lower end a range starts at zero, as tuning does. */
function closed(ranges: Values): Values {
  const ends = Object.entries(ranges) as [string, unknown[]][];
  return Object.fromEntries(ends.map(([field, [low = 0, high = LARGEST_STAT]]) => [field, [low, high]]));
}

/** What tuning may change. A designer's sheet is what they came to mend; without one, a bonus by seat is plainer. */
export function variedIn({ game, items, settings }: Draft): readonly string[] {
  const { item, rules } = formsOf(gameOf(BUILT_IN_GAMES, { game: game }));
  const { tuning, bands } = settings as { tuning?: Tuning; bands?: Bands };
  if (tuning?.vary) return tuning.vary;
  if (!item) return bands?.playerScore ? ["players"] : rules.map(({ key }) => key);
  return ["items", ...rules.filter(({ kind }) => kind === "list" && !items.sheet).map(({ key }) => key)];
}

export function tuningRequestOf(draft: Draft): Values {
  const rows = LISTS.flatMap((list) => {
    const played = inPlay(draft[list]);
    return entries(draft, list).map((entry, index) => ({ ...played[index], handle: handleOf(entry) }));
  });
  const lock = rows.filter(({ locked }) => locked).map(({ handle }) => handle);
  const ranges = Object.fromEntries(rows.flatMap(({ handle, ranges }) => (ranges ? [[handle, closed(ranges)]] : [])));
  return { ...requestOf(draft), tuning: { ...(draft.settings.tuning as Values), vary: variedIn(draft), lock, ranges } };
}

export type Checked =
  { readonly plan: Plan; readonly problems?: never } | { plan?: never; problems: readonly Problem[] };

/** Checks a request here as the API would, so that errors show while typing. */
export function checked(request: Values): Checked {
  try {
    return { plan: planTournament(BUILT_IN_GAMES, request) };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.errors };
    throw error;
  }
}

/** By row key, with every default filled in. */
function filled(rows: readonly Row[], entries: unknown): Map<number, Values> {
  return new Map(rows.map(({ key }, index) => [key, (entries as Values[])[index]]));
}

function edits(before: Map<number, Values>, after: Map<number, Values>): Values {
  return Object.fromEntries(
    [...before].flatMap(([key, was]) => {
      const changes = merged({}, { ...difference(was, after.get(key) ?? was), id: undefined });
      return Object.keys(changes).length > 0 ? [[handleOf(was), changes]] : [];
    }),
  );
}

/** The game as it was, with the changes as its patch. `null` where nothing changed, or either game has an error. */
export function comparisonOf(draft: Draft): Values | null {
  const original = reverted(draft);
  const [before, after] = [original, draft].map((each) => {
    const request = checked(requestOf(each)).plan?.request;
    if (!request) return null;
    const { items, ...rules } = request.config as Values;
    return { rules, items: filled(inPlay(each.items), items), players: filled(inPlay(each.players), request.players) };
  });
  if (!before || !after) return null;
  const parts = Object.entries({
    edit: edits(before.items, after.items),
    ban: [...before.items].filter(([key]) => !after.items.has(key)).map(([, item]) => handleOf(item)),
    add: [...after.items].filter(([key]) => !before.items.has(key)).map(([, item]) => item),
    players: edits(before.players, after.players),
    config: difference(before.rules, after.rules),
  }).filter(([, part]) => Object.keys(part).length > 0);
  return parts.length > 0 ? { ...requestOf(original), patch: Object.fromEntries(parts) } : null;
}
