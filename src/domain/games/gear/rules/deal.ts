import { openStream, Purpose, type RoundKey } from "../../../core/random.ts";
import { Amender, isAmended, unamended } from "./amendment.ts";
import type { GearConfig } from "./types.ts";

/**
 * The round's pool, as rising indexes into `config.items`. This is Floyd's sampling: one draw an item, and every
 * set equally likely. It reads the list's length alone, so a change of stats keeps every deal.
 */
export function deal(config: GearConfig, chance: RoundKey): number[] {
  const { items, poolSize } = unamended(config);
  const undealt = items.length - poolSize;
  const draws = new Int32Array(poolSize);
  openStream(chance, Purpose.deal).belowRising(undealt + 1, poolSize, draws);

  const pool: number[] = [];
  for (const draw of draws) pool.push(pool.includes(draw) ? undealt + pool.length : draw);
  if (!isAmended(config)) return pool.sort((a, b) => a - b);

  const amended = Int32Array.from(pool);
  new Amender(config, chance.key).amend(amended, chance.round);
  return [...amended.sort()];
}
