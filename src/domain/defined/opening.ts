/** What chance decides before the first move. */
import { refuse } from "../core/errors.ts";
import type { TournamentSetup } from "../core/game.ts";
import { seedKey } from "../core/random.ts";
import { within } from "./ambient.ts";
import { type DefinedPlayer, looksAhead } from "./bots.ts";
import type { Program } from "./definition.ts";
import type { DefinedTypes } from "./position.ts";
import { Runner } from "./runner.ts";
import { silence } from "./shown.ts";
import { playQuietly, standIns, tableOf } from "./trial.ts";

const KEY = seedKey("opening");
const OPENINGS = 24;
/** The battles in which a shuffle is looked for. */
const SHUFFLE_SEARCH = 8;

const WOULD_CHEAT = {
  start: "The game's `start` draws chance, so `mcts` might see hidden cards.",
  step: "The game's `step` shuffles, so `mcts` might see the cards to come.",
  view: "The game has a `view`, so `mcts` would see what is hidden.",
  remedy: "Give the game a `resample`. If it hides nothing, that is `resample: (state) => state`.",
};

/** A mistake gives no opening. The run itself reports it. */
function opening(runner: Runner, round: number, players: readonly DefinedPlayer[]): { first: number } | null {
  runner.begin(KEY, round, standIns(runner.program, players));
  try {
    return within(runner, () => {
      const state = runner.start();
      silence(state);
      return { first: runner.toMove(state, 0, 0) };
    });
  } catch {
    return null;
  }
}

/** Whether chance alone says who moves first, so that a seat's score cannot show what moving first is worth. */
export function drawsFirstMover(program: Program, setup: TournamentSetup<DefinedTypes>): boolean {
  if (program.play || !program.rules.toMove) return false;
  const runner = new Runner(program, setup.config);
  const firsts = new Set<number>();
  for (let round = 0; round < OPENINGS; round++) {
    const table = tableOf(setup, round);
    const [mixed, mirror] = [table, table.map(() => table[0])].map((players) => opening(runner, round, players));
    if (!mixed || mixed.first !== mirror?.first) return false;
    if (runner.count.draws === 0) return false;
    firsts.add(mixed.first);
  }
  return firsts.size > 1;
}

function whySearchCheats(program: Program, setup: TournamentSetup<DefinedTypes>): string | null {
  const { rules, adapter } = program;
  const runner = new Runner(program, setup.config);
  if (adapter) {
    runner.begin(KEY, 0, tableOf(setup, 0));
    return runner.asStart(adapter.whySearchCheats);
  }
  if (rules.resample) return null;
  if (rules.view) return `${WOULD_CHEAT.view} ${WOULD_CHEAT.remedy}`;
  setup.entrants.forEach((_, round) => void opening(runner, round, tableOf(setup, round)));
  if (runner.count.draws > 0) return `${WOULD_CHEAT.start} ${WOULD_CHEAT.remedy}`;
  // Nothing tells a roll that all can see from a secret one. But a shuffle is all but always a deck's.
  for (let round = 0; round < SHUFFLE_SEARCH && runner.count.shuffles === 0; round++) {
    const players = tableOf(setup, round).map((player) => ({ ...player, bot: null }));
    playQuietly(runner, { key: KEY, round, players: standIns(program, players) });
  }
  return runner.count.shuffles > 0 ? `${WOULD_CHEAT.step} ${WOULD_CHEAT.remedy}` : null;
}

/** It is asked only of battles in which a search is to choose, so a stored battle with all its moves still opens. */
export function refuseCheating(program: Program, setup: TournamentSetup<DefinedTypes>): void {
  const { entrants, opponents = 0 } = setup;
  const searcher = entrants.findIndex(({ bot }) => looksAhead(program, bot));
  const why = searcher >= 0 && whySearchCheats(program, setup);
  const opponent = searcher - (entrants.length - opponents);
  if (why)
    refuse(
      opponent < 0 ? `/players/${searcher}/bot` : `/opponents/${opponent}/bot`,
      why.replace("`mcts`", `\`${entrants[searcher].bot}\``),
    );
}
