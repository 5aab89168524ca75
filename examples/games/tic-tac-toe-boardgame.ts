import type { Game } from "boardgame.io";
import { fromBoardgameIO } from "evenmatch/boardgame.io";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** An ordinary boardgame.io game, which knows nothing of Evenmatch. */
export const TicTacToe: Game<{ cells: (string | null)[] }> = {
  name: "tic-tac-toe",
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, cell: number) {
      G.cells[cell] = playerID;
    },
  },
  endIf({ G: { cells } }) {
    const line = LINES.find(([a, b, c]) => cells[a] !== null && cells[a] === cells[b] && cells[a] === cells[c]);
    if (line) return { winner: cells[line[0]] };
    if (!cells.includes(null)) return { draw: true };
  },
  ai: {
    enumerate: ({ cells }) => cells.flatMap((owner, cell) => (owner === null ? { move: "mark", args: [cell] } : [])),
  },
};

export default fromBoardgameIO(TicTacToe);
