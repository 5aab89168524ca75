/** `defineGame`: compiles a user's short definition into the engine's own contract. */

import * as v from "valibot";
import { withDefaults } from "../core/defaults.ts";
import { InputError, refuse } from "../core/errors.ts";
import { fieldSchemas, type GameFields, rowIdentity } from "../core/fields.ts";
import type { Game } from "../core/game.ts";
import { type ItemConfig, itemsInPlay } from "../core/items.ts";
import { LIMITS } from "../core/limits.ts";
import { ITEMS, itemFields, PLAYERS } from "../core/lists.ts";
import { botSchema, label, list, name, parse, strictObject } from "../core/schema.ts";
import { quoted } from "../core/text.ts";
import { searchFields } from "./bots.ts";
import { DEFINED_LIMITS, type Program, readFields, readProgram, refuseReserved } from "./definition.ts";
import { kernelOf } from "./kernel.ts";
import { outfitterOf } from "./outfitter.ts";
import { pilotedMembers } from "./pilot.ts";
import type { DefinedTypes } from "./position.ts";
import { steppedRules } from "./rules.ts";
import type { AnyDefinition, DefinedGame, Definition, NoFields, WrittenFields } from "./types.ts";

function fieldsOf({ options, player, items }: AnyDefinition, program: Program): GameFields {
  // A patch notes in the config which items it banned and added.
  const notOptions = [ITEMS, PLAYERS, ...(items ? ["banned", "added"] : [])];
  const searching = program.play ? {} : searchFields(program);
  return {
    options: readFields(options, notOptions, "/options"),
    player: {
      ...readFields(
        player,
        ["id", "name", "bot", "playouts", ...(items?.picks ? ["gear"] : []), ...Object.keys(searching)],
        "/player",
      ),
      ...searching,
    },
    ...(items?.picks && { references: { gear: ITEMS } }),
    ...(items && {
      lists: {
        items: {
          fields: readFields(items.fields, ["id", "name"], "/items/fields"),
          max: DEFINED_LIMITS.items,
          isSparse: true,
        },
      },
    }),
  };
}

/** The benchmark compares a game with a bare loop over its `definition`. */
export type CompiledGame = Game<DefinedTypes> & { readonly definition: AnyDefinition };

function compile(definition: AnyDefinition): CompiledGame {
  const program = readProgram(definition);
  const { seats, endings, maxSteps, play } = program;
  const { items, revision } = definition;
  refuseReserved(program.rules.bots, ["random", "mcts"], "/bots");
  const fields = fieldsOf(definition, program);
  const rules = steppedRules(program);
  const { price, usedPerBattle, comparison, shapeOf } = pilotedMembers(program);

  const item = strictObject({ ...rowIdentity, ...fieldSchemas(itemFields(fields)) });
  const itemList = list(item, 1, DEFINED_LIMITS.items);
  const defaults = items && parse(itemList, items.defaults, "/items/defaults");
  const options: v.ObjectEntries = fieldSchemas(fields.options);
  const gear = items?.picks && { gear: v.optional(list(label(LIMITS.nameLength), 0, items.picks), []) };
  const player = { ...fieldSchemas(fields.player), ...gear };
  const { roster } = definition;
  const identity = { id: v.optional(label(LIMITS.nameLength)), name: v.optional(name()) };
  const entrant = strictObject({ ...identity, ...player, bot: v.optional(botSchema(rules)) });
  if (roster) parse(list(entrant, 1, LIMITS.entrants), roster, "/roster");

  return withDefaults<DefinedTypes, Pick<CompiledGame, "definition">>({
    definition,
    name: program.name,
    abilities: { moves: !play },
    ...(revision !== undefined && { revision: String(revision) }),
    seats,
    ...program.sides,
    ...(roster && { roster }),
    limits: play ? {} : { maxSteps, playouts: DEFINED_LIMITS.playouts },
    fields,
    schemas: defaults && { player, config: strictObject({ ...options, items: v.optional(itemList, defaults) }) },
    resolveConfig(config, players) {
      if (items && itemsInPlay(config as ItemConfig).length === 0)
        refuse("/patch/ban", "Expected at least 1 item to stay in play.");
      const person = players.findIndex(({ bot }) => bot === null);
      if (play && person >= 0)
        refuse(`/players/${person}/bot`, "This game is a simulation, with no moves for a person.");
      return config;
    },
    ...rules,
    price,
    endings,
    length: { unit: "moves", most: () => maxSteps },
    metrics: (setup) => [shapeOf(setup).metrics ?? [], shapeOf(setup).places ?? []].flat(),
    kernel: (setup) => kernelOf(program, setup, shapeOf(setup)),
    ...(items?.picks && { outfitter: outfitterOf(items.picks) }),
    ...(items && { items: { usedPerBattle, comparison } }),
  });
}

/**
 * Makes a game from one function, `play`, or from the four rules `start`, `legal`, `step` and `outcome`. The state's
 * type is what `start` returns and a move's is what `legal` lists, so write those two first. Throws a `TypeError` that
 * names what is wrong with the definition.
 */
export function defineGame<
  const Name extends string,
  const Options extends WrittenFields = NoFields,
  const Player extends WrittenFields = NoFields,
  const Item extends WrittenFields = never,
  State = unknown,
  Move = unknown,
>(
  definition: Definition<Name, Options, Player, Item, State, Move>,
): DefinedGame<Name, Options, Player, Item, State, Move> {
  try {
    return compile(definition as unknown as AnyDefinition) as never;
  } catch (error) {
    // A wrong definition is a mistake in a program and not in a request, so it is no `InputError`.
    if (!(error instanceof InputError)) throw error;
    const game = typeof definition?.name === "string" ? `game ${quoted(definition.name)}` : "game";
    throw new TypeError(`The ${game} is not well defined.\n${error.message}`);
  }
}
