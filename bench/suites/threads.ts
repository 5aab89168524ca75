/** The built command, timed from start to exit: how it scales with threads, and what memory it needs. */
import { availableParallelism } from "node:os";
import { fastestOf, runCommand } from "../command.ts";
import { check, figure, MIRROR_30 } from "../measure.ts";

const SHORT = 3e6;
const LONG = 3e8;

const short = runCommand(MIRROR_30, SHORT, 1);
const [one, two] = fastestOf([1, 2], (threads) => runCommand(MIRROR_30, LONG, threads));

figure("3 × 10^8 battles on one thread", LONG / one.seconds, "battles/s");
figure("3 × 10^8 battles on two threads", LONG / two.seconds, "battles/s");
if (availableParallelism() > 1) check("Two threads against one", one.seconds / two.seconds, "times", { atLeast: 1.7 });
figure("Peak memory for 3 × 10^6 battles on one thread", short.megabytes, "MB");
check("Peak memory for 3 × 10^8 battles on one thread", one.megabytes, "MB", { atMost: 150 });
check("Peak memory for 3 × 10^8 battles against 3 × 10^6", one.megabytes / short.megabytes, "times", { atMost: 1.2 });
figure("Peak memory for 3 × 10^8 battles on two threads", two.megabytes, "MB");
