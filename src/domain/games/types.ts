/** Each registered game's types, looked up by its name. */
import type * as v from "valibot";
import type { Game, GameTypes } from "../core/game.ts";
import type { GameName, Registry } from "./index.ts";

type Schemas<Name extends GameName> = Registry[Name]["schemas"];

/** Without the index signature that the contract's own type adds. */
type Declared<Entries> = { [Key in keyof Entries as string extends Key ? never : Key]: Entries[Key] };

export type TypesOf<Name extends GameName> = Registry[Name] extends Game<infer S extends GameTypes> ? S : never;

export type ConfigInput<Name extends GameName> = v.InferInput<Schemas<Name>["config"]>;

export type PlayerInput<Name extends GameName> = {
  readonly id?: string | number;
  readonly name?: string;
  readonly bot?: keyof Declared<Registry[Name]["bots"]> | (string & {}) | null;
} & {
  readonly [Key in keyof Declared<Schemas<Name>["player"]>]?: v.InferInput<Schemas<Name>["player"][Key & string]>;
};
