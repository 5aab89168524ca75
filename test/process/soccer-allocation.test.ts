import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { BOT_NAMES } from "../soccer/support.ts";

test("once compiled, the soccer kernel allocates nothing as it plays", () => {
  const contents = `
    import { kernel } from "./src/domain/games/soccer/kernel.ts";
    import { Scoresheet } from "./src/domain/core/scoresheet.ts";
    const config = { pointsToWin: 10, goalWidth: 240, ballSpeed: 540, playerSpeed: 300, maxTicks: 36000 };
    const entrants = ${JSON.stringify(BOT_NAMES.map((bot) => ({ bot, speed: null, radius: 26 })))};
    const player = kernel({ key: [1, 2], config, entrants, seats: 2 });
    const seatings = Int32Array.of(3, 3, 0, 1, 1, 2, 2, 3);
    const sheet = new Scoresheet(40, 0);
    const bytesATick = Array.from({ length: 12 }, (_, batch) => {
      gc();
      const before = process.memoryUsage().heapUsed;
      player.play(10 * batch, 10, seatings, sheet);
      return (process.memoryUsage().heapUsed - before) / sheet.lengths.reduce((sum, ticks) => sum + ticks);
    });
    console.log(Math.min(...bytesATick));`;
  const [bundle] = buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, write: false }).outputFiles;
  // The young generation is made too large to be collected in mid-batch.
  const flags = ["--expose-gc", "--min-semi-space-size=256", "--max-semi-space-size=256"];
  const { stdout } = spawnSync(process.execPath, flags, { input: bundle.text, encoding: "utf8" });
  // One boxed number a tick would be 16 bytes.
  expect(Number.parseFloat(stdout)).toBeLessThan(0.1);
});
