/** Where drafts come from: a game's sample, a request in a link, or a tuning's edits. */

import { BUILT_IN_GAMES, type GameName } from "../../../../src/domain/games/index.ts";
import type { FullTournamentRequest } from "../../../../src/domain/lab/request.ts";
import type { Edit, PlayedTuning } from "../../../../src/domain/lab/tuning/result.ts";
import { gameOf } from "../../../../src/domain/request.ts";
import { type Plan, planTournament } from "../../../../src/domain/tournament-plan.ts";
import { type Draft, inPlay, type List, type Row, withAdded, withRow, withRules, withSettings } from "./draft.ts";
import { SAMPLES } from "./samples.ts";
import { merged, same, type Values } from "./values.ts";

/** A run of this much work is over in a second or two, so the page starts it unasked. */
export const QUICK_WORK = 8_000_000;

/** Some points either side of a fair share, in whole percentages. */
export function fairBand(seats: number, points = 2): number[] {
  const fair = Math.round(100 / seats);
  return [(fair - points) / 100, (fair + points) / 100];
}

/** Bands around the fair share, and options at their default, move with the number of seats. */
export function withSeats(draft: Draft, seats: number): Draft {
  const { bands, seats: before } = draft.settings as { bands?: Values; seats: number };
  const [old, next] = [before, seats].map(
    (count) => planTournament(BUILT_IN_GAMES, { game: draft.game, seats: count }).request.config as Values,
  );
  const moved = (values: Values, move: (value: unknown, key: string) => unknown): Values =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, move(value, key)]));
  const option = (value: unknown, key: string): unknown => (same(value, old[key]) ? next[key] : value);
  const band = (value: unknown, key: string): unknown => {
    const [low, high] = value as number[];
    const points = Math.round((high - low) * 50);
    return key.endsWith("Score") && same(value, fairBand(before, points)) ? fairBand(seats, points) : value;
  };
  const rules = { now: moved(draft.rules.now, option), was: moved(draft.rules.was, option) };
  return withSettings({ ...draft, rules }, { seats, bands: bands && moved(bands, band) });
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

/** A round number of rounds, up to `most`, that `work` pays for. */
function roundsWithin({ workPerRound }: Plan, work: number, most: number): number {
  const affordable = Math.max(1, Math.min(most, Math.floor(work / workPerRound)));
  return affordable - (affordable % 10 ** (String(affordable).length - 1));
}

export function sampleOf(game: GameName): Draft {
  const sample = SAMPLES[game];
  const bands = { seatScore: fairBand(sample?.seats ?? gameOf(BUILT_IN_GAMES, { game: game }).seats[0]) };
  const plan = planTournament(BUILT_IN_GAMES, { game, seed: "lab", bands, ...sample });
  return draftOf({ ...plan.request, rounds: roundsWithin(plan, QUICK_WORK, plan.rounds) });
}

/** `draft` must be the one that was tuned. A tuned game lies near a band's edge, so it gets more rounds while they are quick. */
export function withTuning(draft: Draft, { request, edits, tuned }: PlayedTuning): Draft {
  const plan = planTournament(BUILT_IN_GAMES, tuned);
  const rounds =
    request.rounds === "exact" ? "exact" : Math.max(request.rounds, roundsWithin(plan, QUICK_WORK, plan.rounds));
  const apply = (next: Draft, { kind, index, field, to }: Edit): Draft => {
    if (kind === "option" || kind === "seatBonus") {
      const option = kind === "option" ? field : kind;
      return withRules(next, { [option]: (tuned.config as Values)[option] });
    }
    const list = kind === "item" ? "items" : "players";
    const { key, now } = inPlay(next[list])[index ?? 0];
    return withRow(next, list, key, { now: { ...now, [field]: to } });
  };
  return edits.reduce(apply, withSettings(draft, { rounds }));
}
