import { execFileSync } from "node:child_process";
import { Stream, seedKey } from "../../src/domain/core/random.ts";
import { gear } from "../../src/domain/games/gear/index.ts";
import type { Item } from "../../src/domain/games/gear/rules/types.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { type TournamentRequest, tournament } from "../../src/index.ts";
import { check, figure, headlineRate, MIRROR_30, rate, referenceRate } from "../measure.ts";

interface PeerRun {
  readonly battlesASecond: number;
  readonly battles: number;
  readonly seatScore: number;
}

function runPeer(): PeerRun {
  const env = { ...process.env, NODE_ENV: "production" };
  const input = JSON.stringify(MIRROR_30);
  return JSON.parse(
    execFileSync(process.execPath, ["--import", "tsx", "bench/boardgame.ts"], { env, input }).toString(),
  );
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

async function withoutWasm(measure: () => Promise<number>): Promise<number> {
  const saved = Reflect.get(globalThis, "WebAssembly");
  Reflect.set(globalThis, "WebAssembly", undefined);
  return measure().finally(() => Reflect.set(globalThis, "WebAssembly", saved));
}

const reference = await referenceRate();
const kernel = await headlineRate();
const brief = await rateOf({});
const large = await rateOf({ rounds: 4_000_000, config: { items: catalogue(300) } });
const largest = await rateOf({ rounds: 3_000_000, config: { items: catalogue(1000) } });
const bots = ["classic", "power", "defensive", "random"];
const players = Array.from({ length: 256 }, (_, entrant) => ({ attack: entrant % 17, bot: bots[entrant % 4] }));
const roster = await rateOf({ rounds: 30_000, players });
const floored = await rateOf({ rounds: 200, players, config: { ...MIRROR_30.config, minDamage: 0 } });
const searched = await rateOf({ rounds: 1000, players: [{ bot: "optimal" }] });
const beside = await rateOf({ rounds: 200, players: [...players.slice(0, 15), { bot: "optimal" }] });
const plain = await withoutWasm(() => rateOf({ rounds: 200_000 }));
const byRules = planFor({ ...gear, kernel: undefined }, MIRROR_30);
const rules = await rate(() => byRules.play(0, 10_000).rounds);
const peer = runPeer();

figure("The reference, a hand-written JavaScript simulator", reference, "battles/s");
figure("Kernel, 30 items, a deal and a draft for every battle", kernel, "battles/s");
figure("The same at 1,000,000 rounds, where suggestions count", brief, "battles/s");
figure("Kernel, 300 items", large, "battles/s");
figure("Kernel, 1,000 items", largest, "battles/s");
figure("Kernel, 256 entrants, 16 drafts a round", roster / (256 * 255), "rounds/s");
figure("The same with minDamage, counted battle by battle", floored / (256 * 255), "rounds/s");
figure("With no WebAssembly, 30 items", plain, "battles/s");
figure("Readable rules", rules, "battles/s");
figure("Readable rules, with the optimal bot", searched, "battles/s");
figure("boardgame.io", peer.battlesASecond, "battles/s");
check("Kernel against the reference", kernel / reference, "times", { atLeast: 3 });
check("Kernel against boardgame.io", kernel / peer.battlesASecond, "times", { atLeast: 9000 });
check("300 items against 30", large / kernel, "times", { atLeast: 0.6 });
// An eighth of these battles have the optimal bot in them.
check("16 entrants, one optimal, against optimal alone", beside / searched, "times", { atLeast: 5 });

// The comparison is fair only if the peer plays the same game.
const ownScore = tournament(MIRROR_30).seats[0].score.estimate;
const standardError = Math.sqrt((ownScore * (1 - ownScore)) / peer.battles);
check("Seat 0's score there, against ours", Math.abs(peer.seatScore - ownScore) / standardError, "std. errors", {
  atMost: 4,
});
