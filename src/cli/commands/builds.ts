import type { Games } from "../../domain/core/game.ts";
import { isObject } from "../../domain/core/schema.ts";
import { buildsSchema } from "../../domain/lab/builds-schema.ts";
import { EXIT } from "../failure.ts";
import { flagsNamed } from "../request.ts";
import { carryOut, type PlanFlags } from "../running/carry-out.ts";

/** The flags add to the request's own `builds`. */
function withBuilds(document: unknown, flags: PlanFlags): unknown {
  const given = flagsNamed(flags, Object.keys(buildsSchema.entries));
  if (Object.keys(given).length === 0 || !isObject(document) || !isObject(document.builds ?? {})) return document;
  return { ...document, builds: { ...Object(document.builds), ...given } };
}

export async function builds(games: Games, file: string | undefined, flags: PlanFlags): Promise<void> {
  const { bands } = await carryOut("builds", games, file, flags, ({ document }) => ({
    request: withBuilds(document, flags),
  }));
  process.exitCode = EXIT[bands?.verdict ?? "inside"];
}
