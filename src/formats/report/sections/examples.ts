import { nothing } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Example } from "../../../domain/engine/result.ts";
import { exampleRequest } from "../../../domain/replay.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import type { Replay } from "../medium.ts";
import { type Section, section } from "../section.ts";

function replayOf({ request }: PlayedTournament, { about, round, seating }: Example): Replay {
  const battle = exampleRequest(request, { round, seating });
  return {
    about,
    detail: `${battle.players.map(({ name }) => name).join(" v ")}, round ${formatNumber(round)}`,
    request: battle,
  };
}

export const examples: Section = (result, medium) =>
  result.examples.length === 0
    ? nothing
    : section(
        "Examples",
        "What does it look like?",
        medium.replays(result.examples.map((example) => replayOf(result, example))),
      );
