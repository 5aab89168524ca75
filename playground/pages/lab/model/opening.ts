/** Where drafts come from: a game's sample, a request in a link, or a tuning's edits. */
import type { PlayedTuning } from "../../../../src/domain/balance/tuning/result.ts";
import { GAMES, type GameName } from "../../../../src/domain/games/index.ts";
import { planTournament } from "../../../../src/domain/tournament/plan.ts";
import type { FullTournamentRequest } from "../../../../src/domain/tournament/request.ts";
import { type Draft, inPlay, type List, type Row, withAdded, withRow, withRules, withSettings } from "./draft.ts";
import { merged, same, type Values } from "./values.ts";

/** A run of this much work is over in about a second, so the page starts it unasked. */
export const QUICK_WORK = 4_000_000;

/** Some points either side of a fair share, in whole percentages. */
export function fairBand(seats: number, points = 2): number[] {
  const fair = Math.round(100 / seats);
  return [(fair - points) / 100, (fair + points) / 100];
}

/** Bands that lay around the old fair share move to the new one. */
export function withSeats(draft: Draft, seats: number): Draft {
  const { bands, seats: before } = draft.settings as { bands?: Values; seats: number };
  const moved = (key: string, points: number): Values =>
    same(bands?.[key], fairBand(before, points)) ? { [key]: fairBand(seats, points) } : {};
  return withSettings(draft, {
    seats,
    bands: bands && { ...bands, ...moved("seatScore", 2), ...moved("playerScore", 5) },
  });
}

export function draftOf({
  version: _,
  game,
  players,
  config,
  patch = {},
  tuning,
  ...rest
}: FullTournamentRequest): Draft {
  const { items = [], ...rules } = config as Values;
  const { lock = [], ranges = {}, ...search } = tuning ?? {};
  const listOf = (entries: unknown, edits: Values = {}, banned: readonly string[] = []): List => ({
    rows: (entries as Values[]).map((was, key): Row => {
      const isIt = (handle: string): boolean => handle === was.id || handle === was.name;
      const own = (byHandle: Values) => Object.entries(byHandle).find(([handle]) => isIt(handle))?.[1] as Values;
      return {
        key,
        was,
        now: merged(was, own(edits)),
        out: banned.some(isIt),
        locked: lock.some(isIt),
        ranges: own(ranges),
      };
    }),
  });
  const draft: Draft = {
    game: game as GameName,
    items: listOf(items, patch.edit, patch.ban),
    players: listOf(players, patch.players),
    rules: { was: rules, now: merged(rules, patch.config ?? {}) },
    settings: { ...rest, tuning: search },
  };
  return (patch.add ?? []).reduce((next, item) => withAdded(next, "items", item), draft);
}

export function sampleOf(game: GameName): Draft {
  const [seats] = GAMES[game].seats;
  const effects = GAMES[game].lab ? true : undefined;
  const plan = planTournament(merged({ game, seed: "lab", bands: { seatScore: fairBand(seats) } }, { effects }));
  const affordable = Math.max(1, Math.min(plan.rounds, Math.floor(QUICK_WORK / plan.workARound)));
  const magnitude = 10 ** (String(affordable).length - 1);
  return draftOf({ ...plan.request, rounds: affordable - (affordable % magnitude) });
}

/** `draft` must be the one that was tuned. It takes the rounds that the tuning's verdict needs, too. */
export function withTuning(draft: Draft, { edits, tuned }: PlayedTuning): Draft {
  return edits.reduce(
    (next, { kind, index, field, to }) => {
      if (kind === "option" || kind === "seatBonus") {
        const option = kind === "option" ? field : kind;
        return withRules(next, { [option]: (tuned.config as Values)[option] });
      }
      const list = kind === "item" ? "items" : "players";
      const { key, now } = inPlay(next[list])[index ?? 0];
      return withRow(next, list, key, { now: { ...now, [field]: to } });
    },
    withSettings(draft, { rounds: tuned.rounds }),
  );
}
