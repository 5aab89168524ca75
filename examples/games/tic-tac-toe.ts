import { defineGame } from "evenmatch";

const SQUARES = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];
const MARKS = ["X", "O"];

export default defineGame({
  name: "tic-tac-toe",
  start: () => ({ board: SQUARES.map(() => ".") }),
  legal: ({ board }) => SQUARES.filter((square) => board[square] === "."),
  step: ({ board }, square, { seat }) => ({ board: board.map((mark, at) => (at === square ? MARKS[seat] : mark)) }),
  // Here `seat` is the one that has just moved, and only it can have made a line.
  outcome({ board }, { seat }) {
    if (LINES.some((line) => line.every((square) => board[square] === MARKS[seat]))) return { winner: seat };
    return board.includes(".") ? null : { winner: null };
  },
  narrate: (_state, square, { seat }) => `${MARKS[seat]} takes square ${square}.`,
});
