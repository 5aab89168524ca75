/** "k17 c18" is a knight on tile 17, then a castle on tile 18. */
export const movesOf = (text: string) =>
  text.split(" ").map((move) => ({ piece: move[0] === "k" ? "knight" : "castle", tile: Number(move.slice(1)) }));

export const textOfMoves = (moves) => moves.map(({ piece, tile }) => piece[0] + tile).join(" ");
