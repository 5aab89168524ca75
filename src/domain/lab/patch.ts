/** Makes the version of a game that a patch describes. */
import * as v from "valibot";
import { InputError, pointerTo, RoundError, refuse, refuseAny } from "../core/errors.ts";
import { withOption } from "../core/fields.ts";
import type { Design, Game, GameTypes, Items, Player } from "../core/game.ts";
import type { ItemBase, ItemConfig } from "../core/items.ts";
import { botSchema, isObject, parse, strictObject } from "../core/schema.ts";
import { matchingTargets, targetOf } from "../core/targets.ts";
import { formatNumber, quoted } from "../core/text.ts";
import type { Patch } from "./request.ts";

/** Finds the players that a key of `patch.players` changes. */
type Finder = (players: readonly Player[], key: string, at: string) => number[];

const findEntrant: Finder = (players, key, at) => [targetOf("player", players, key, at)];

/** A battle takes its tournament's patch as it is, so an entrant may sit in no seat, or in several. */
export const findSeated: Finder = (players, key, at) => {
  const seats = matchingTargets(players, key);
  const kinds = new Set(seats.map((seat) => JSON.stringify({ ...players[seat], bot: null })));
  return kinds.size > 1 ? findEntrant(players, key, at) : seats;
};

function patchedPlayers(game: Game, players: readonly Player[], patch: Patch, find: Finder): Player[] {
  const schema = strictObject({ ...game.schemas.player, bot: v.optional(botSchema(game)) });
  const patched = [...players];
  for (const [key, changes] of Object.entries(patch.players ?? {})) {
    const at = pointerTo("patch", "players", key);
    const given = Object.entries(parse(schema, changes, at)).filter(([field]) => Object.hasOwn(changes, field));
    for (const index of find(players, key, at)) {
      const { bot } = patched[index];
      // A person keeps the seat, whichever bot the patch would give it.
      patched[index] = { ...patched[index], ...Object.fromEntries(given), ...(bot === null && { bot }) };
    }
  }
  return patched;
}

/** Makes a patch's `edit`, `add` and `ban`. A banned item stays in the list, so that the others keep their indexes. */
function patchedItems({ schema, max, problems }: Items<GameTypes>, config: ItemConfig, patch: Patch): ItemConfig {
  const { edit = {}, ban = [], add = [] } = patch;
  function checked(given: object, at: string): ItemBase {
    const item = parse(schema, given, at);
    refuseAny(problems?.(item, config, at) ?? []);
    return item;
  }

  const items = [...config.items];
  for (const [key, changes] of Object.entries(edit)) {
    const at = pointerTo("patch", "edit", key);
    const item = targetOf("item", config.items, key, at);
    items[item] = checked({ ...items[item], ...changes }, at);
  }
  items.push(...add.map((given, index) => checked(given, `/patch/add/${index}`)));
  if (items.length > max) {
    refuse("/patch/add", `Expected at most ${formatNumber(max)} items in all, but got ${formatNumber(items.length)}.`);
  }
  const targets = ban.map((key, index) => targetOf("item", config.items, key, `/patch/ban/${index}`));
  const banned = [...new Set(targets)].sort((a, b) => a - b);
  return { ...config, items, ...(add.length > 0 && { added: add.length }), ...(banned.length > 0 && { banned }) };
}

/** An object that holds options merges by name. Anything else in a patch's `config` replaces what was there. */
function patchedOptions(game: Game, config: object, changes: Record<string, unknown>): object {
  const holders = Object.values(game.fields.options).map(({ within }) => within);
  let merged: Record<string, unknown> = { ...config };
  for (const [key, change] of Object.entries(changes)) {
    if (!holders.includes(key) || !isObject(merged[key]) || !isObject(change)) merged[key] = change;
    else for (const [name, value] of Object.entries(change)) merged = withOption(merged, name, { within: key }, value);
  }
  return parse(game.schemas.config, merged, "/patch/config");
}

function patchedConfig(game: Game, config: object, patch: Patch): object {
  if (game.items && patch.config && Object.hasOwn(patch.config, "items")) {
    refuse(
      "/patch/config/items",
      'A patch cannot replace the items, as it keeps the deals. Use "edit", "ban" and "add".',
    );
  }
  const options = patch.config ? patchedOptions(game, config, patch.config) : config;
  if (game.items) return patchedItems(game.items, options as ItemConfig, patch);
  for (const field of ["edit", "ban", "add"] as const) {
    if (Object.keys(patch[field] ?? {}).length === 0) continue;
    refuse(`/patch/${field}`, `The game ${quoted(game.name)} has no items. Its patches change "players" and "config".`);
  }
  return options;
}

/** The request was sound without the patch, so whatever is wrong now is laid at the patch's door. */
function blamed({ errors }: InputError, patch: Patch): InputError {
  return new InputError(
    errors.map(({ pointer, detail }) => {
      const [, part, option] = pointer.split("/");
      if (part === "patch") return { pointer, detail };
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
  try {
    return game.resolveConfig(config, [...players, ...opponents], seats);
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
  const players = patchedPlayers(game, [...design.players, ...(design.opponents ?? [])], patch, find);
  const opponents = players.splice(design.players.length);
  const patched = {
    players,
    ...(design.opponents && { opponents }),
    config: patchedConfig(game, design.config, patch),
  };
  try {
    return { ...patched, config: resolvedConfig(game, patched, seats) };
  } catch (error) {
    throw error instanceof InputError ? blamed(error, patch) : error;
  }
}
