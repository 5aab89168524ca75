/** Each registered game's types, looked up by its name. */
import type * as v from "valibot";
import type { Game, Shape } from "../game.ts";
import type { GameName, Registry } from "./index.ts";

type Schemas<Name extends GameName> = Registry[Name]["schemas"];

export type ShapeOf<Name extends GameName> = Registry[Name] extends Game<infer S extends Shape> ? S : never;

export type ConfigInput<Name extends GameName> = v.InferInput<Schemas<Name>["config"]>;

export type PlayerInput<Name extends GameName> = {
  readonly id?: string | number;
  readonly name?: string;
  readonly bot?: keyof Registry[Name]["bots"] | (string & {}) | null;
} & v.InferInput<v.ObjectSchema<Schemas<Name>["player"], undefined>>;
