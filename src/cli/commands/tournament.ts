import type { Games } from "../../domain/core/game.ts";
import { isObject } from "../../domain/core/schema.ts";
import { EXIT } from "../failure.ts";
import type { Input } from "../request.ts";
import { carryOut, type PlanFlags } from "../running/carry-out.ts";

/** A comparison of sheets also compares the items' effects, where the request allows effects. */
function withEffectsCompared({ document, sheets }: Input): unknown {
  if (!sheets?.differences || !sheets.game.fields.item || !isObject(document)) return document;
  return document.rounds === "exact" || document.effects === false ? document : { compareEffects: true, ...document };
}

export async function tournament(games: Games, file: string | undefined, flags: PlanFlags): Promise<void> {
  const { bands } = await carryOut("tournament", games, file, flags, (input) => ({
    request: withEffectsCompared(input),
  }));
  process.exitCode = EXIT[bands?.verdict ?? "inside"];
}
