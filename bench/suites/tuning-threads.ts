/** How the built command's tuning scales with threads, from start to exit. */
import { availableParallelism } from "node:os";
import { runTuning } from "../command.ts";
import { check, figure } from "../measure.ts";

/** The built-in duel's classes, brought close to even. */
const REQUEST = { game: "duel", seed: "bench", bands: { playerScore: [0.485, 0.515] }, tuning: { vary: ["players"] } };
/** Long enough that starting and warming up each thread is a small part of it. */
const WORK_BUDGET = 3e8;

const [one, two] = [1, 2].map((threads) => runTuning(REQUEST, WORK_BUDGET, threads));
if (one.result !== two.result) throw new Error("One thread and two gave different results.");

figure("A duel's tuning on one thread", one.seconds, "s");
figure("On two threads", two.seconds, "s");
if (availableParallelism() > 1) check("Two threads against one", one.seconds / two.seconds, "times", { atLeast: 1.6 });
