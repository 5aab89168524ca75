import { nothing } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Example } from "../../../domain/engine/result.ts";
import { exampleRequest } from "../../../domain/replay.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import type { Replay } from "../render-target.ts";
import { type Section, section } from "../section.ts";

/** A tuning has none. */
export function replaysOf({
  request,
  examples = [],
}: Pick<PlayedTournament, "request"> & { readonly examples?: Example[] }): Replay[] {
  return examples.map(({ about, round, seating }) => {
    const battle = exampleRequest(request, { round, seating });
    const detail = `${[...battle.players, ...(battle.opponents ?? [])].map(({ name }) => name).join(" v ")}, round ${formatNumber(round)}`;
    return { about, detail, request: battle };
  });
}

export const examples: Section = (result, target) =>
  result.examples.length === 0
    ? nothing
    : section("Examples", "What does it look like?", target.replays(replaysOf(result)));
