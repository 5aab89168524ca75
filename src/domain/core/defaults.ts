/** A game gives only what it has. This fills in the rest of the contract, once. */
import * as v from "valibot";
import { fieldSchemas, type GameFields, rowIdentity } from "./fields.ts";
import { type Abilities, type Bot, type Game, type GameTypes, searchBotOf } from "./game.ts";
import { ITEMS } from "./lists.ts";
import { TIMEOUT } from "./outcome.ts";
import { expected, list, strictObject } from "./schema.ts";

type Needed = "name" | "start" | "step" | "outcome" | "length" | "price";

/** A game with moves gives `toMove` and `legal`. Its schemas come from its fields, unless a request may hold more. */
export interface GameSpec<S extends GameTypes = GameTypes>
  extends Pick<Game<S>, Needed>,
    Partial<Omit<Game<S>, Needed | "abilities" | "fields" | "schemas">> {
  readonly abilities?: Partial<Abilities>;
  readonly fields?: Partial<GameFields>;
  readonly schemas?: Partial<Game<S>["schemas"]>;
  /** By list: the rows of a request that gives none. A game that gives its own `schemas.config` has them there. */
  readonly rows?: Readonly<Record<string, readonly object[]>>;
}

/** "tic-tac-toe" as "Tic tac toe". */
function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[-_]+/g, " ");
}

function schemasOf<S extends GameTypes>(spec: GameSpec<S>, fields: GameFields): Game<S>["schemas"] {
  const lists = Object.entries(fields.lists ?? {}).map(([name, { fields: own, max, references = {} }]) => {
    const row = spec.schemas?.rows?.[name] ?? strictObject({ ...rowIdentity, ...fieldSchemas(own, references) });
    return { name, row, rows: v.optional(list(row, 0, max), spec.rows?.[name] ?? []) };
  });
  const config = {
    ...fieldSchemas(fields.options),
    ...Object.fromEntries(lists.map(({ name, rows }) => [name, rows])),
  };
  return {
    config: strictObject(config),
    player: fieldSchemas(fields.player, fields.references),
    entry: spec.legal ? v.unknown() : v.never(expected("no moves, since this game has no choices")),
    state: v.unknown(),
    ...spec.schemas,
    rows: Object.fromEntries(lists.map(({ name, row }) => [name, row])),
  } as Game<S>["schemas"];
}

/** The result keeps the exact types of what was given, from which the library types its requests. */
export function withDefaults<S extends GameTypes, Given = unknown>(spec: GameSpec<S> & Given): Game<S> & Given {
  const { name, seats = [2], legal = () => [], defaultBot = Object.keys(spec.bots ?? {})[0] ?? "random" } = spec;
  const moves = spec.legal !== undefined;
  const fields = { options: {}, player: {}, ...spec.fields };
  const anyMove: Bot<S> = {
    about: moves ? "Plays any legal move, each as likely as the next." : "Follows the rules, which leave no choices.",
    choose: (context, state, seat, stream) => stream.pick(legal(context, state, seat)),
  };
  const game: Game<S> = {
    title: titleOf(name),
    seats,
    roster: Array.from({ length: seats[0] }, (_, seat) => ({ name: `Player ${seat + 1}` })),
    limits: {},
    resolveConfig: (config) => config,
    bots: { [defaultBot]: anyMove },
    defaultBot,
    toMove: () => [],
    legal,
    // Where one seat moves at a time, an entry is a move.
    notation: {
      read: (entry) => ({ moves: moves ? [entry] : [], times: 1 }),
      append: (entries, step) => void entries.push(...step),
    },
    narrate: () => [],
    endings: ["win", "draw", TIMEOUT],
    ...(fields.lists?.[ITEMS] && { items: {} }),
    ...(spec as GameSpec<S>),
    abilities: {
      moves,
      exact: spec.exact !== undefined,
      declaresStats: false,
      search: searchBotOf(spec) !== undefined,
      ...spec.abilities,
    },
    fields,
    schemas: schemasOf(spec, fields),
  };
  return game as Game<S> & Given;
}
