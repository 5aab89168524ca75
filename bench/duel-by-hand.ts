/** The fight of test/cases/duel-mirror.json as a careful designer would write it, with its formula in the code. */

interface Stats {
  hp: number;
  atk: number;
  def: number;
  speed: number;
  hit: number;
  crit: number;
}

interface MirrorConfig {
  readonly stats: Stats;
  readonly items: readonly (Partial<Stats> & { readonly slot: string })[];
}

const MAX_TURNS = 200;

/** Seeded, with fresh gear for every fight, a tally for each item, and no allocation in the loop. */
export function simulateMirror(
  { stats, items }: MirrorConfig,
  fights: number,
): { meanTurns: number; itemScores: number[] } {
  const gains = items.map(({ hp = 0, atk = 0, def = 0, speed = 0, hit = 0, crit = 0 }) => ({
    hp,
    atk,
    def,
    speed,
    hit,
    crit,
  }));
  const slots = [...new Set(items.map(({ slot }) => slot))].map((name) =>
    items.flatMap(({ slot }, item) => (slot === name ? item : [])),
  );
  const fighters = [0, 1].map(() => ({ ...stats, worn: new Int32Array(slots.length) }));
  const [worn, won] = [new Float64Array(items.length), new Float64Array(items.length)];

  // Mulberry32. Its state is in a typed array, since a captured variable would be boxed.
  const state = new Int32Array(1);
  function random(): number {
    state[0] += 0x6d2b79f5;
    let bits = Math.imul(state[0] ^ (state[0] >>> 15), state[0] | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 0x1_0000_0000;
  }

  function equip(fighter: (typeof fighters)[number]): void {
    let { hp, atk, def, speed, hit, crit } = stats;
    for (let slot = 0; slot < slots.length; slot++) {
      const item = slots[slot][Math.floor(random() * slots[slot].length)];
      const gain = gains[item];
      fighter.worn[slot] = item;
      hp += gain.hp;
      atk += gain.atk;
      def += gain.def;
      speed += gain.speed;
      hit += gain.hit;
      crit += gain.crit;
    }
    fighter.hp = hp;
    fighter.atk = atk;
    fighter.def = def;
    fighter.speed = speed;
    fighter.hit = hit;
    fighter.crit = crit;
  }

  function fells(a: Stats, b: Stats): boolean {
    if (random() >= a.hit) return false;
    b.hp -= Math.max(1, Math.floor((a.atk * 4 - b.def * 2) * (0.8 + 0.4 * random()) * (random() < a.crit ? 3 : 1)));
    return b.hp <= 0;
  }

  function fight(): number {
    const [left, right] = [fighters[0], fighters[1]];
    equip(left);
    equip(right);
    let turns = 0;
    let winner = null;
    for (; !winner && turns < MAX_TURNS; turns++) {
      const leftLeads = left.speed === right.speed ? random() < 0.5 : left.speed > right.speed;
      const first = leftLeads ? left : right;
      const second = leftLeads ? right : left;
      winner = fells(first, second) ? first : fells(second, first) ? second : null;
    }
    for (let slot = 0; slot < slots.length; slot++) {
      worn[left.worn[slot]]++;
      worn[right.worn[slot]]++;
      if (winner) won[winner.worn[slot]]++;
    }
    return turns;
  }

  let turns = 0;
  for (let played = 0; played < fights; played++) turns += fight();
  return { meanTurns: turns / fights, itemScores: Array.from(won, (wins, item) => wins / worn[item]) };
}
