/** A rulebook for an editor. It is made from a game's description, and takes configs that are still being typed. */
import { cached } from "../../domain/core/cache.ts";
import { InputError } from "../../domain/core/errors.ts";
import type { GameFields } from "../../domain/core/fields.ts";
import type { GameDescription } from "../../domain/description.ts";
import { type Declared, fieldOf } from "../../domain/formulas/vocabulary.ts";
import type { Rulebook, Values } from "./types.ts";

export type Game = GameDescription;

export interface Book extends Rulebook {
  /** As the server describes it, before any config. */
  readonly game: Game;
  /** Why the game cannot have these declarations. */
  objectionTo(config: Values): string | undefined;
}

/** What a game adds whose stats come from its config. */
interface Declaring extends Pick<Rulebook, "guess" | "readWholeGame" | "renameStat"> {
  /** Takes an unchecked config. Throws `InputError`. */
  shapeOf(config: unknown): { readonly fields: GameFields };
}

/** Enough for every list of both versions of a game, and of some steps to undo. */
const MAX_REMEMBERED = 48;

let files = 0;
const idOf = cached((_: Uint8Array) => files++);

/** A file stands in a key by its number, as its bytes are never changed in place. */
function withFileIds(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const bytes = this[key];
  return bytes instanceof Uint8Array ? idOf(bytes) : value;
}

export function typesOf(stats: unknown): Values {
  const declared = Object.entries<Declared>(Object(stats));
  return Object.fromEntries(declared.map(([name, stat]) => [name, { type: fieldOf(stat).type }]));
}

/** The config but for its lists. */
export function rulesIn({ fields }: Game, config: unknown): Values {
  return Object.fromEntries(Object.entries(Object(config)).filter(([key]) => !fields.lists?.[key]));
}

export function bookOf(game: Game, declaring?: Declaring): Book {
  const results = new Map<string, unknown>();
  function remember<Result>(given: unknown, work: () => Result): Result {
    const key = JSON.stringify(given, withFileIds);
    const result = results.has(key) ? (results.get(key) as Result) : work();
    results.delete(key);
    results.set(key, result);
    if (results.size > MAX_REMEMBERED) results.delete(results.keys().next().value as string);
    return result;
  }
  /** The fields that a config declares, or else why it cannot. */
  function declaredBy(config: Values): { fields?: GameFields; objection?: string } {
    try {
      return { fields: declaring?.shapeOf(config).fields };
    } catch (error) {
      if (error instanceof InputError) return { objection: error.errors[0].detail };
      throw error;
    }
  }
  function describe(config: unknown): Game {
    const { stats, slots = stats ? {} : game.defaults.config.slots } = Object(config);
    const rules = rulesIn(game, config);
    // While a declaration has an error, the tables keep their columns by the stats' types alone.
    const declared = () => declaredBy(rules).fields ?? declaredBy({ stats: typesOf(stats) }).fields;
    const fields = remember(["fields", rules], declared) ?? game.fields;
    return { ...game, fields, defaults: { ...game.defaults, config: { ...game.defaults.config, slots } } };
  }
  return { ...declaring, game, describe, remember, objectionTo: (config) => declaredBy(config).objection };
}
