/** What the forms need to know of a game's request, read from its schema, so that a new option needs no new form. */
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type { Game } from "../../../../src/domain/core/game.ts";
import { tournamentRequestSchema } from "../../../../src/domain/tournament-request.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";

interface Described {
  readonly key: string;
  readonly title: string;
  readonly about: string;
  readonly fallback: unknown;
}

type Kind =
  | { readonly kind: "text" }
  | { readonly kind: "number"; readonly signed: boolean }
  | { readonly kind: "choice" | "choices"; readonly options: readonly (string | number)[] }
  /** `list` is by seat, and `dictionary` by the user's own names. */
  | { readonly kind: "list" | "dictionary"; readonly columns: readonly Field[] };

export type Field = Described & Kind;

export interface Forms {
  /** `null` for a game without items. */
  readonly item: readonly Field[] | null;
  readonly player: readonly Field[];
  readonly rules: readonly Field[];
}

function inner(definition: unknown): JsonSchema {
  return typeof definition === "object" && definition !== null ? definition : {};
}

function kindOf(schema: JsonSchema): Kind {
  if (schema.anyOf) return kindOf(inner(schema.anyOf[0]));
  if (schema.enum) return { kind: "choice", options: schema.enum as string[] };
  if (schema.type === "number" || schema.type === "integer")
    return { kind: "number", signed: (schema.minimum ?? -1) < 0 };
  if (schema.type === "object") return { kind: "dictionary", columns: fieldsOf(schema.additionalProperties) };
  if (schema.type !== "array") return { kind: "text" };
  const options = inner(schema.items).enum as string[] | undefined;
  return options ? { kind: "choices", options } : { kind: "list", columns: fieldsOf(schema.items) };
}

function fieldsOf(definition: unknown): Field[] {
  return Object.entries(inner(definition).properties ?? {}).map(([key, each]) => {
    const schema = inner(each);
    return { key, title: titleOf(key), about: schema.description ?? "", fallback: schema.default, ...kindOf(schema) };
  });
}

const known = new Map<Game, Forms>();

export function formsOf(game: Game): Forms {
  const forms = known.get(game) ?? readForms(game);
  known.set(game, forms);
  return forms;
}

function readForms(game: Game): Forms {
  const { config, players } = toJsonSchema(tournamentRequestSchema(game), { errorMode: "ignore" }).properties ?? {};
  const options = fieldsOf(config);
  const items = options.find(({ key }) => key === "items");
  return {
    item: items?.kind === "list" ? items.columns : null,
    player: fieldsOf(inner(players).items),
    rules: options.filter((option) => option !== items),
  };
}
