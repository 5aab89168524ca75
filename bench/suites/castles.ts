import { tournament } from "../../src/index.ts";
import { check, figure, rate, referenceRate } from "../measure.ts";

function rateOf(bot: string, seats: number, rounds: number): Promise<number> {
  return rate(() => tournament({ game: "castles", seed: "bench", seats, rounds, players: [{ bot }] }).battles);
}

const reference = await referenceRate();
const random = await rateOf("random", 2, 200_000);

figure("Random bots, two players", random, "games/s");
figure("Random bots, four players", await rateOf("random", 4, 100_000), "games/s");
figure("Greedy bots, two players", await rateOf("greedy", 2, 10_000), "games/s");
figure("Tree search at 2,000 playouts a move, two players", await rateOf("mcts", 2, 4), "games/s");
check("Random two-player games against the reference's battles", random / reference, "times", { atLeast: 1 / 20 });
