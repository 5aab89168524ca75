/** How the built command's tuning scales with threads, from start to exit. */
import { availableParallelism } from "node:os";
import { fastestOf, runTuning } from "../command.ts";
import { check, figure, MIRROR_30 } from "../measure.ts";

const EVEN_PLAYERS = { bands: { playerScore: [0.485, 0.515] }, tuning: { vary: ["players"] } };

/** Each budget is work for about 20 seconds, so that starting and warming up a thread is a small part of it. */
const TUNINGS = [
  ["The built-in duel's classes", { game: "duel", seed: "bench", ...EVEN_PLAYERS }, "--work-budget 3e8"],
  ["Gear's seats, by items", { ...MIRROR_30, bands: { seatScore: [0.495, 0.505] } }, "--work-budget 6e8"],
  [
    "The auto-battler's units",
    { seed: "bench", players: [{}], bands: { itemEffect: [-0.02, 0.02] } },
    "--work-budget 1.5e8 --game examples/games/auto-battler.ts",
  ],
] as const;

for (const [title, request, flags] of TUNINGS) {
  const [one, two] = fastestOf([1, 2], (threads) => runTuning(request, `${flags} --threads ${threads}`));
  figure(`${title}, on one thread`, one.seconds, "s");
  if (availableParallelism() > 1)
    check("Two threads against one", one.seconds / two.seconds, "times", { atLeast: 1.6 });
}
