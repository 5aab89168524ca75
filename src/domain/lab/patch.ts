/** Makes the version of a game that a patch describes. */
import * as v from "valibot";
import { cellsAt, TABLES, tableOwners, withValue } from "../core/cells.ts";
import { InputError, pointerTo, RoundError, refuse, refuseAny } from "../core/errors.ts";
import { type Fields, mergedOptions, opponentEntries, valueSchema } from "../core/fields.ts";
import type { Design, Game, GameTypes, Player } from "../core/game.ts";
import {
  findRow,
  followingRenames,
  ITEMS,
  isEntrants,
  type List,
  listNamed,
  listProblems,
  matchingRows,
  type Named,
  nounOf,
  OPPONENTS,
  PLAYERS,
  rowsOf,
  withMarks,
  withRows,
} from "../core/lists.ts";
import { botSchema, isObject, parse, strictObject } from "../core/schema.ts";
import { formatNumber, quoted } from "../core/text.ts";
import type { ListChanges, Patch } from "./request.ts";

/** Finds the players that a key of `patch.players` changes. */
type Finder = (players: readonly Player[], key: string, at: string) => readonly number[];

const findEntrant: Finder = (players, key, at) => [findRow("player", players, key, at)];

/** A battle takes its tournament's patch as it is, so an entrant may sit in no seat, or in several. */
export const findSeated: Finder = (players, key, at) => {
  const seats = matchingRows(players, key);
  const kinds = new Set(seats.map((seat) => JSON.stringify({ ...players[seat], bot: null })));
  return kinds.size > 1 ? findEntrant(players, key, at) : seats;
};

/** A row with some fields replaced. `null` takes a field away, unless it is one of that field's values. */
function changed(row: object, changes: object, fields: Fields): object {
  const isKept = ([field, value]: [string, unknown]): boolean => value !== null || fields[field]?.nullable === true;
  return Object.fromEntries(Object.entries({ ...row, ...changes }).filter(isKept));
}

/** A row with some fields replaced, and checked. `at` is the changes' place in the request. */
export function changedRow(game: Game, list: List, row: Named, changes: object, at: string): Named {
  if (!isEntrants(list.name)) return parse(game.schemas.rows[list.name], changed(row, changes, list.fields), at);
  const { id, name, bot, ...stats } = row as Player;
  const own = list.name === OPPONENTS ? opponentEntries(game.fields) : {};
  const schema = strictObject({ ...game.schemas.player, ...own, bot: v.optional(botSchema(game)) });
  const now = parse(schema, changed(stats, changes, list.fields), at);
  // A person keeps the seat, whichever bot the patch would give it.
  return { ...(id !== undefined && { id }), name, ...now, bot: bot && (now.bot ?? bot) } as Player;
}

function patchedPlayers(game: Game, design: Design, patch: Patch, find: Finder): Design {
  const given = [...design.players, ...(design.opponents ?? [])];
  const players = [...given];
  for (const [key, changes] of Object.entries(patch.players ?? {})) {
    const at = pointerTo("patch", "players", key);
    for (const index of find(given, key, at)) {
      const list = listNamed(game.fields, index < design.players.length ? PLAYERS : OPPONENTS, at);
      players[index] = changedRow(game, list, players[index], changes, at) as Player;
    }
  }
  const opponents = players.splice(design.players.length);
  return { players, ...(design.opponents && { opponents }), config: design.config };
}

/** A list's changes, with their place in the request. */
type Placed = [list: string, changes: ListChanges, at: string];

function listChangesOf({ edit = {}, ban = [], add = [], lists = {} }: Patch): Placed[] {
  const named = Object.entries(lists).map(
    ([list, changes]): Placed => [list, changes, pointerTo("patch", "lists", list)],
  );
  if (Object.keys(edit).length + ban.length + add.length === 0) return named;
  const twice = named.find(([list]) => list === ITEMS);
  if (twice) refuse(twice[2], 'The patch\'s own "edit", "ban" and "add" are the items\'. Use one place.');
  return [[ITEMS, { edit, ban, add }, "/patch"], ...named];
}

function patchedTables(design: Design, { edit = {}, ban = [], add = [] }: ListChanges, at: string): Design {
  if (ban.length + add.length > 0) refuse(at, 'Expected "edit" alone. The tables themselves are in "config".');
  const owners = tableOwners(design);
  let patched = design;
  for (const [row, changes] of Object.entries(edit)) {
    findRow(nounOf(TABLES), owners, row, at + pointerTo("edit", row));
    for (const [field, given] of Object.entries(changes)) {
      const place = at + pointerTo("edit", row, field);
      const [{ path, description }] = cellsAt(owners, { list: TABLES, row, field }, () => place);
      patched = withValue(patched, path, parse(valueSchema(field, description), given, place));
    }
  }
  return patched;
}

/** A banned row stays in its list, so that the others keep their indexes. `origins` learns where changed rows came from. */
function patchedList(game: Game, design: Design, [name, changes, at]: Placed, origins: Map<string, string>): Design {
  if (name === TABLES && game.fields.tables) return patchedTables(design, changes, at);
  const { edit = {}, ban = [], add = [] } = changes;
  if (isEntrants(name)) refuse(at, 'Both versions have the same entrants. Change their values with "players".');
  if (name === ITEMS && !game.items) {
    const part = ban.length > 0 ? "ban" : add.length > 0 ? "add" : "edit";
    refuse(`${at}/${part}`, `The game ${quoted(game.name)} has no items. Its patches change "players" and "config".`);
  }
  const list = listNamed(game.fields, name, at);
  const given = rowsOf(design, name);
  const rows: Named[] = [...given];
  function set(index: number, values: object, place: string): void {
    rows[index] = changedRow(game, list, rows[index], values, place);
    origins.set(pointerTo("config", name, index), place);
  }
  for (const [key, values] of Object.entries(edit)) {
    const place = at + pointerTo("edit", key);
    set(findRow(list.noun, given, key, place), values, place);
  }
  for (const [index, row] of add.entries()) set(rows.length, row, `${at}/add/${index}`);
  if (rows.length > list.max) {
    refuse(
      `${at}/add`,
      `Expected at most ${formatNumber(list.max)} ${name} in all, but got ${formatNumber(rows.length)}.`,
    );
  }
  const banned = [...new Set(ban.map((key, index) => findRow(list.noun, given, key, `${at}/ban/${index}`)))];
  const marks = {
    ...(add.length > 0 && { added: add.length }),
    ...(ban.length > 0 && { banned: banned.sort((a, b) => a - b) }),
  };
  return withRows({ ...design, config: withMarks(design.config, name, marks) }, name, rows);
}

/** An object that holds options merges by name. Anything else in a patch's `config` replaces what was there. */
function patchedOptions(game: Game, config: object, changes: Record<string, unknown>): object {
  const list = Object.keys(game.fields.lists ?? {}).find((name) => Object.hasOwn(changes, name));
  if (list) {
    refuse(
      pointerTo("patch", "config", list),
      `A patch cannot replace the ${list}, as it keeps the deals. Use "edit", "ban" and "add".`,
    );
  }
  const holders = Object.values(game.fields.options).map(({ within }) => within);
  const merged: Record<string, unknown> = { ...config };
  for (const [key, change] of Object.entries(changes)) {
    const was = merged[key];
    merged[key] = holders.includes(key) && isObject(was) && isObject(change) ? mergedOptions(was, change) : change;
  }
  return parse(game.schemas.config, merged, "/patch/config");
}

/** The request was sound without the patch, so whatever is wrong now is laid at the patch's door. */
function blamed({ errors }: InputError, patch: Patch, origins?: ReadonlyMap<string, string>): InputError {
  return new InputError(
    errors.map(({ pointer, detail }) => {
      const [, part, option, index] = pointer.split("/");
      if (part === "patch") return { pointer, detail };
      const row = `/${part}/${option}/${index}`;
      if (origins?.has(row)) return { pointer: origins.get(row) + pointer.slice(row.length), detail };
      return part === "config" && Object.hasOwn(patch.config ?? {}, option)
        ? { pointer: `/patch${pointer}`, detail }
        : { pointer: "/patch", detail: `The patch leaves ${pointer} wrong. ${detail}` };
    }),
  );
}

/** Plays the patched version. A fault in a round then points at the patch's own option, where it has that one. */
export function playPatched<Result>(patch: Patch | undefined, play: () => Result): Result {
  try {
    return play();
  } catch (error) {
    throw patch && error instanceof RoundError ? new RoundError(blamed(error, patch).errors, error.round) : error;
  }
}

/** Has the game check a design and fill in its config. The game sees opponents as further players. */
export function resolvedConfig<S extends GameTypes>(game: Game<S>, design: Design<S>, seats: number): S["config"] {
  const { players, opponents = [], config } = design;
  refuseAny(listProblems(game.fields, design));
  try {
    return game.resolveConfig(config, [...players, ...opponents], seats, opponents.length);
  } catch (error) {
    if (!(error instanceof InputError) || opponents.length === 0) throw error;
    const placed = (player: string, index: string): string =>
      Number(index) < players.length ? player : `/opponents/${Number(index) - players.length}`;
    throw new InputError(
      error.errors.map(({ pointer, detail }) => ({ pointer: pointer.replace(/^\/players\/(\d+)/, placed), detail })),
    );
  }
}

export function patchedDesign<S extends GameTypes>(
  game: Game<S>,
  design: Design<S>,
  patch: Patch,
  seats: number,
  find = findEntrant,
): Design<S> {
  const config = patch.config ? patchedOptions(game, design.config, patch.config) : design.config;
  const origins = new Map<string, string>();
  const edited = listChangesOf(patch).reduce(
    (now, changes) => patchedList(game, now, changes, origins),
    patchedPlayers(game, { ...design, config }, patch, find),
  );
  const patched = followingRenames(game.fields, design, edited);
  try {
    return { ...patched, config: resolvedConfig(game, patched, seats) };
  } catch (error) {
    throw error instanceof InputError ? blamed(error, patch, origins) : error;
  }
}
