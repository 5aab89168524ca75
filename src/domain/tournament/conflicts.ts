/** Requests whose fields are each sound, but cannot be played together. */
import { rangesOf } from "../balance/bands.ts";
import type { Lab } from "../balance/lab.ts";
import type { Problem } from "../document/input-error.ts";
import type { Game } from "../game.ts";
import { LIMITS } from "../limits.ts";
import { counted, grouped, quoted } from "../words.ts";
import type { FullTournamentRequest } from "./request.ts";
import { battlesARound, type Study, versionsOf } from "./study.ts";

/** Exact mode takes no more work than this: a few minutes of one core. */
const MOST_EXACT_WORK = 1e10;
/** A deal that takes more than this would hold too many positions in memory. */
const MOST_DEAL_WORK = 3e7;

export function conflictsIn(game: Game, request: FullTournamentRequest): Problem[] {
  const { rounds, schedule, effects, bands, precision, players } = request;
  const isExact = rounds === "exact";
  const effectsAt = bands?.itemEffect ? "/bands/itemEffect" : "/effects";
  const name = quoted(game.name);
  const conflicts: [unknown, string, string][] = [
    [effects && !game.lab, effectsAt, `The game ${name} has no items, so it has no item effects.`],
    [isExact && !game.lab, "/rounds", `The game ${name} has no list of deals to solve. Expected a number of rounds.`],
    [isExact && effects, effectsAt, 'Item effects are sampled, so they need a number of rounds and not "exact".'],
    [isExact && precision, "/precision", 'With "rounds": "exact" there is no error to narrow. Remove one of the two.'],
    [
      isExact && schedule === "knockout",
      "/schedule",
      'A knockout is sampled, so it needs a number of rounds and not "exact".',
    ],
    [
      schedule === "knockout" && players.length < 2,
      "/players",
      "Expected at least 2 entrants for a knockout, but got 1.",
    ],
    [bands?.itemEffect && !effects, "/effects", "Expected true, since the itemEffect band needs the effects."],
    [
      bands && rangesOf(bands).length === 0,
      "/bands",
      'Expected at least one band, such as "seatScore": [0.48, 0.52], but got none.',
    ],
  ];
  return conflicts.filter(([applies]) => applies).map(([, pointer, detail]) => ({ pointer, detail }));
}

function exactProblems(study: Study, { exact }: Lab): Problem[] {
  for (const field of versionsOf(study)) {
    const [deals, work] = [exact.deals(field.config), exact.work(field)];
    const affordable = work > MOST_DEAL_WORK ? 0 : MOST_EXACT_WORK / work;
    const most = Math.floor(Math.min(affordable, LIMITS.battles / battlesARound(study)));
    if (deals <= most) continue;
    const count = deals === 1n ? "is 1 deal" : `are ${grouped(deals)} deals`;
    const detail = `There ${count}, and with these bots and rules exact mode solves at most ${grouped(most)}. Give a number of rounds, or use fewer items or a smaller pool.`;
    return [{ pointer: "/rounds", detail }];
  }
  return [];
}

export function sizeProblems(study: Study): Problem[] {
  const { game, request } = study;
  if (request.rounds === "exact") return game.lab ? exactProblems(study, game.lab) : [];
  const battles = battlesARound(study);
  const most = Math.floor(LIMITS.battles / battles);
  if (request.rounds <= most) return [];
  const detail = `Expected at most ${grouped(most)}, but got ${grouped(request.rounds)}. A round here is ${counted(battles, "battle")}, and the limit is ${grouped(LIMITS.battles)} battles.`;
  return [{ pointer: "/rounds", detail }];
}
