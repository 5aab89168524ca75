/**
 * The classic gear battle as one would write it on boardgame.io, given every fair advantage: production mode, the bare
 * reducer with no client, log or undo, and item indexes in the state. Reads a mirror-match request from standard input.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Game, State } from "boardgame.io";

// The package has no exports map, so Node can load its subpaths only through require.
const { CreateGameReducer, InitializeGame, ProcessGameConfig }: typeof import("boardgame.io/internal") = createRequire(
  import.meta.url,
)("boardgame.io/internal");

type Slot = "head" | "hand" | "foot";

interface Item {
  readonly slot: Slot;
  readonly attack: number;
  readonly defense: number;
}

interface Draft {
  pool: number[];
  held: number[][];
}

const POOL_SIZE = 10;
const CAPACITY: Record<Slot, number> = { head: 1, hand: 2, foot: 2 };
const BATTLES_A_RUN = 1500;
const RUNS = 4;

const items: Item[] = JSON.parse(readFileSync(0, "utf8")).config.items;

function power(held: readonly number[]): number {
  return held.reduce((sum, item) => sum + items[item].attack + items[item].defense, 0);
}

const game: Game<Draft> = ProcessGameConfig({
  disableUndo: true,
  setup: ({ random }): Draft => ({ pool: random.Shuffle([...items.keys()]).slice(0, POOL_SIZE), held: [[], []] }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    take: ({ G, ctx }, item: number) => {
      G.pool.splice(G.pool.indexOf(item), 1);
      G.held[ctx.playOrderPos].push(item);
    },
  },
  endIf: ({ G }) => (G.pool.length === 0 ? { margin: power(G.held[0]) - power(G.held[1]) } : undefined),
} satisfies Game<Draft>);

/** The pool is shuffled, so the first of several equal items is a random one. */
function classicPick({ pool, held }: Draft, seat: number): number {
  const hasRoom = (slot: Slot): boolean =>
    held[seat].filter((item) => items[item].slot === slot).length < CAPACITY[slot];
  const fitting = pool.filter((item) => hasRoom(items[item].slot));
  return (fitting.length > 0 ? fitting : pool).reduce((best, item) =>
    (items[item].attack - items[best].attack || items[item].defense - items[best].defense) > 0 ? item : best,
  );
}

const reducer = CreateGameReducer({ game });
const results = [0, 0, 0];
const taken = new Float64Array(items.length * 6);

function playBattle(seed: number): void {
  let state: State<Draft> = InitializeGame({ game: { ...game, seed }, numPlayers: 2 });
  while (!state.ctx.gameover) {
    const payload = {
      type: "take",
      args: [classicPick(state.G, state.ctx.playOrderPos)],
      playerID: state.ctx.currentPlayer,
    };
    state = reducer(state, { type: "MAKE_MOVE", payload });
  }
  const result = 1 - Math.sign(state.ctx.gameover.margin);
  results[result]++;
  for (const seat of [0, 1]) for (const item of state.G.held[seat]) taken[item * 6 + seat * 3 + result]++;
}

let battlesASecond = 0;
for (let run = 0; run < RUNS; run++) {
  const started = performance.now();
  for (let battle = 0; battle < BATTLES_A_RUN; battle++) playBattle(run * BATTLES_A_RUN + battle + 1);
  battlesASecond = Math.max(battlesASecond, (BATTLES_A_RUN * 1000) / (performance.now() - started));
}
const battles = RUNS * BATTLES_A_RUN;
console.log(JSON.stringify({ battlesASecond, battles, seatScore: (results[0] + results[1] / 2) / battles }));
