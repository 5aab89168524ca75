import { nothing } from "lit";
import { exampleRequest } from "../../../domain/tournament/replay.ts";
import type { Example, PlayedTournament } from "../../../domain/tournament/result.ts";
import { grouped } from "../../../domain/words.ts";
import type { Replay } from "../medium.ts";
import { type Section, section } from "../section.ts";

function replayOf({ request }: PlayedTournament, { about, round, seating }: Example): Replay {
  const battle = exampleRequest(request, { round, seating });
  return {
    about,
    detail: `${battle.players.map(({ name }) => name).join(" v ")}, round ${grouped(round)}`,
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
