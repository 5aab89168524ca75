import { nothing } from "lit";
import type { Example, PlayedTournament } from "../../../domain/tournament/result.ts";
import { grouped } from "../../../domain/words.ts";
import type { Replay } from "../medium.ts";
import { type Section, section } from "../section.ts";

function replayOf({ request }: PlayedTournament, { about, round, seating }: Example): Replay {
  const { game, seed, config, patch } = request;
  const players = seating.map((entrant) => request.players[entrant]);
  return {
    about,
    detail: `${players.map(({ name }) => name).join(" v ")}, round ${grouped(round)}`,
    request: { game, seed, round, players, config, patch },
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
