/** Battles that are played only to learn something about a game. */
import type { BattleContext, TournamentSetup } from "../core/game.ts";
import { Purpose } from "../core/random.ts";
import { within } from "./ambient.ts";
import { chooseMove, type DefinedPlayer, looksAhead } from "./bots.ts";
import type { Program } from "./definition.ts";
import type { DefinedTypes } from "./position.ts";
import { GOES_ON, type Runner } from "./runner.ts";
import { silence } from "./shown.ts";
import { frozen } from "./visible.ts";

/** `random` plays for a person and for a bot that looks ahead. */
export function standIns(program: Program, players: readonly DefinedPlayer[]): DefinedPlayer[] {
  const needsOne = ({ bot }: DefinedPlayer): boolean => bot === null || looksAhead(program, bot);
  return players.map((player) => frozen(needsOne(player) ? { ...player, bot: "random" } : player));
}

/** Seats the entrants in turn. */
export function tableOf({ entrants, seats, opponents }: TournamentSetup<DefinedTypes>, round: number): DefinedPlayer[] {
  return opponents
    ? [entrants[round % (entrants.length - opponents)], entrants[entrants.length - 1 - (round % opponents)]]
    : Array.from({ length: seats }, (_, seat) => entrants[(round + seat) % entrants.length]);
}

/** Gives its verdict, or `null` after a mistake. The run itself reports that, with a round that the user can replay. */
export function playQuietly(
  runner: Runner,
  { key, round, players }: Omit<BattleContext<DefinedTypes>, "config">,
  beforeMove?: (state: unknown, seat: number) => void,
): number | null {
  function play(): number {
    if (runner.program.play) return runner.play();
    let state = runner.start();
    for (let steps = 0, seat = 0; ; steps++) {
      // This comes before any audit, which is what refuses a promise in a state.
      silence(state);
      const verdict = runner.verdict(state, steps, seat);
      if (verdict !== GOES_ON) return verdict;
      seat = runner.toMove(state, steps, seat);
      beforeMove?.(state, seat);
      const move = chooseMove(runner, players[seat], state, steps, seat);
      runner.stream.open(Purpose.play, steps);
      state = runner.step(state, move, seat);
    }
  }
  runner.begin(key, round, players);
  try {
    return within(runner, play);
  } catch {
    return null;
  }
}
