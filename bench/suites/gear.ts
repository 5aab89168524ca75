import { execFileSync, execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { Stream, seedKey } from "../../src/domain/core/random.ts";
import { gear } from "../../src/domain/games/gear/index.ts";
import type { Item } from "../../src/domain/games/gear/rules/types.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { type TournamentRequest, tournament } from "../../src/index.ts";
import { check, figure, headlineRate, MIRROR_30, rate } from "../measure.ts";

const PEER = "bench/boardgame";

interface PeerRun {
  readonly battlesASecond: number;
  readonly battles: number;
  readonly seatScore: number;
}

function runPeer(): PeerRun {
  if (!existsSync(`${PEER}/node_modules`)) execSync("npm ci --ignore-scripts", { cwd: PEER, stdio: "ignore" });
  const env = { ...process.env, NODE_ENV: "production" };
  const input = JSON.stringify(MIRROR_30);
  return JSON.parse(execFileSync(process.execPath, ["--import", "tsx", `${PEER}/play.ts`], { env, input }).toString());
}

/** Stats from 0 to 9, as in the headline catalogue, so that ties are as common. */
function catalogue(size: number): Item[] {
  const stream = new Stream().enter(seedKey("catalogue"), 0).open(0, 0);
  return Array.from({ length: size }, (_, item) => {
    const slot = stream.pick(["head", "hand", "hand", "foot", "foot"]);
    const [attack, defense] = [slot === "head" ? 0 : stream.below(10), slot === "hand" ? 0 : stream.below(10)];
    return { name: `Item ${item}`, slot, attack, defense };
  });
}

function rateOf(changes: TournamentRequest): Promise<number> {
  return rate(() => tournament({ ...MIRROR_30, ...changes }).battles);
}

const kernel = await headlineRate();
const large = await rateOf({ rounds: 1_500_000, config: { items: catalogue(300) } });
const largest = await rateOf({ rounds: 1_000_000, config: { items: catalogue(1000) } });
const bots = ["classic", "power", "defensive", "random"];
const players = Array.from({ length: 256 }, (_, entrant) => ({ attack: entrant % 17, bot: bots[entrant % 4] }));
const roster = await rateOf({ rounds: 100_000, players });
const floored = await rateOf({ rounds: 500, players, config: { ...MIRROR_30.config, minDamage: 0 } });
const searched = await rateOf({ rounds: 1000, players: [{ bot: "optimal" }] });
const byRules = planFor({ ...gear, kernel: undefined }, MIRROR_30);
const rules = await rate(() => byRules.play(0, 10_000).rounds);
const peer = runPeer();

figure("Kernel, 30 items, a deal and a draft for every battle", kernel, "battles/s");
figure("Kernel, 300 items", large, "battles/s");
figure("Kernel, 1,000 items", largest, "battles/s");
figure("Kernel, 256 entrants who share 16 drafts a round", roster, "battles/s");
figure("The same with minDamage, counted battle by battle", floored, "battles/s");
figure("Readable rules", rules, "battles/s");
figure("Readable rules, with the optimal bot", searched, "battles/s");
figure("boardgame.io", peer.battlesASecond, "battles/s");
check("Kernel against boardgame.io", kernel / peer.battlesASecond, "times", { atLeast: 3000 });
check("300 items against 30", large / kernel, "times", { atLeast: 1 / 3 });

// The comparison is fair only if the peer plays the same game.
const ownScore = tournament(MIRROR_30).seats[0].score.estimate;
const standardError = Math.sqrt((ownScore * (1 - ownScore)) / peer.battles);
check("Seat 0's score there, against ours", Math.abs(peer.seatScore - ownScore) / standardError, "std. errors", {
  atMost: 4,
});
