/** From a draft to the requests that the API takes. */

import { RESERVED_KEYS } from "../../../../src/domain/core/schema.ts";
import type { Bands, FullTournamentRequest, Tuning } from "../../../../src/domain/lab/request.ts";
import { type Draft, inPlay, LISTS, type ListName, type Row, reverted } from "./draft.ts";
import type { Game } from "./forms.ts";
import { difference, merged, same, type Values } from "./values.ts";

export type Question = "run" | "compare" | "tune";

export interface Asked {
  readonly question: Question;
  readonly draft: Draft;
}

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
  const items = draft.items.sheets.length + draft.items.rows.length > 0 ? entries(draft, "items") : undefined;
  const opponents = entries(draft, "opponents");
  return {
    game: draft.game,
    ...settings,
    players: entries(draft, "players"),
    ...(opponents.length > 0 && { opponents }),
    config: merged(draft.rules.now, { items }),
  };
}

/** Without a lower end a range starts at zero, as tuning does. */
function closed(ranges: Values): Values {
  const ends = Object.entries(ranges) as [string, unknown[]][];
  return Object.fromEntries(ends.map(([field, [low = 0, high = LARGEST_STAT]]) => [field, [low, high]]));
}

/** What tuning may change. A designer's sheet is what they came to mend; without one, a bonus by seat is plainer. */
export function variedIn({ fields }: Game, { items, settings }: Draft): readonly string[] {
  const { tuning, bands } = settings as { tuning?: Tuning; bands?: Bands };
  const perSeat = Object.keys(fields.perSeat ?? {});
  if (tuning?.vary) return tuning.vary;
  if (items.rows.length > 0) return ["items", ...(items.sheets.length > 0 ? [] : perSeat)];
  return bands?.playerScore ? ["players"] : [...Object.keys(fields.options), ...perSeat];
}

export function tuningRequestOf(game: Game, draft: Draft): Values {
  const rows = LISTS.flatMap((list) => {
    const played = inPlay(draft[list]);
    return entries(draft, list).map((entry, index) => ({ ...played[index], handle: handleOf(entry) }));
  });
  const lock = rows.filter(({ locked }) => locked).map(({ handle }) => handle);
  const ranges = Object.fromEntries(rows.flatMap(({ handle, ranges }) => (ranges ? [[handle, closed(ranges)]] : [])));
  return {
    ...requestOf(draft),
    tuning: { ...(draft.settings.tuning as Values), vary: variedIn(game, draft), lock, ranges },
  };
}

/** Whether asking the same of `draft` would play the same games. */
export function answers({ question, draft: asked }: Asked, game: Game, draft: Draft): boolean {
  const basis = (each: Draft): unknown => {
    if (question === "tune") return tuningRequestOf(game, each);
    return [requestOf(each), question === "compare" && requestOf(reverted(each))];
  };
  return asked === draft || same(basis(asked), basis(draft));
}

/** What a request from elsewhere asks. */
export function questionOf({ tuning, bands, patch }: FullTournamentRequest, mayTune = true): Question {
  if (mayTune && tuning && bands) return "tune";
  return patch ? "compare" : "run";
}

/** A request's game, in the parts that a draft has. */
export function partsOf(request: object): Record<ListName, readonly Values[]> & { readonly rules: Values } {
  const { config, players, opponents = [] } = request as { config: Values; players: Values[]; opponents?: Values[] };
  const { items = [], ...rules } = config;
  return { items: items as Values[], players, opponents, rules };
}

/** By row key, with every default filled in. */
function filled(rows: readonly Row[], entries: readonly Values[]): Map<number, Values> {
  return new Map(rows.map(({ key }, index) => [key, entries[index]]));
}

function edits(before: Map<number, Values>, after: Map<number, Values>): Values {
  return Object.fromEntries(
    [...before].flatMap(([key, was]) => {
      const changes = merged({}, { ...difference(was, after.get(key) ?? was), id: undefined });
      return Object.keys(changes).length > 0 ? [[handleOf(was), changes]] : [];
    }),
  );
}

/** The game as it was, with the changes as its patch, if there are any. Rejects where either game has an error. */
export async function comparisonOf(
  draft: Draft,
  planOf: (request: object) => Promise<{ readonly request: FullTournamentRequest }>,
): Promise<Values | undefined> {
  const original = reverted(draft);
  const filledIn = async (each: Draft) => {
    const parts = partsOf((await planOf(requestOf(each))).request);
    const [items, players, opponents] = LISTS.map((list) => filled(inPlay(each[list]), parts[list]));
    return { rules: parts.rules, items, players, opponents };
  };
  const [before, after] = await Promise.all([original, draft].map(filledIn));
  const parts = Object.entries({
    edit: edits(before.items, after.items),
    ban: [...before.items].filter(([key]) => !after.items.has(key)).map(([, item]) => handleOf(item)),
    add: [...after.items].filter(([key]) => !before.items.has(key)).map(([, item]) => item),
    players: { ...edits(before.players, after.players), ...edits(before.opponents, after.opponents) },
    config: difference(before.rules, after.rules),
  }).filter(([, part]) => Object.keys(part).length > 0);
  return parts.length > 0 ? { ...requestOf(original), patch: Object.fromEntries(parts) } : undefined;
}
