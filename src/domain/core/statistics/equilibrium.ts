/** The equilibrium of a symmetric zero-sum game, by the simplex method. */

const DUST = 1e-9;
/** Far more than any table has been seen to need. It only bounds the time. */
const PIVOTS_PER_ROW = 40;

/** `scores[i][j]` is what i scores against j, from 0 to 1, and `scores[j][i]` is the rest. */
export type ScoreTable = readonly (readonly number[])[];

function pivot(tableau: Float64Array[], row: number, column: number): void {
  const leaving = tableau[row];
  const scale = 1 / leaving[column];
  leaving[column] = 1;
  for (let at = 0; at < leaving.length; at++) leaving[at] *= scale;
  for (const other of tableau) {
    const factor = other[column];
    if (other === leaving || factor === 0) continue;
    other[column] = 0;
    for (let at = 0; at < other.length; at++) other[at] -= factor * leaving[at];
  }
}

function tightestRow(tableau: Float64Array[], column: number): number {
  const size = tableau.length - 1;
  let tightest = 0;
  let least = Number.POSITIVE_INFINITY;
  for (let row = 0; row < size; row++) {
    const room = tableau[row][size] / tableau[row][column];
    if (tableau[row][column] > DUST && room < least) [tightest, least] = [row, room];
  }
  return tightest;
}

/** Maximises the sum of weights against which no row gains more than 1. Scaled to add up to 1, they are the answer. */
function solve(scores: ScoreTable): number[] {
  const size = scores.length;
  // Adding 1 makes every gain positive. The limits differ by a trace, so that tied pivots cannot go round in circles.
  const tableau = scores.map((row, index) => Float64Array.of(...row.map((score) => score + 1), 1 + index * 1e-13));
  const gains = new Float64Array(size + 1).fill(-1);
  tableau.push(gains);
  // Weights are numbered from 0, and each row's slack from `size`.
  const inColumn = scores.map((_, index) => index);
  const inRow = scores.map((_, index) => size + index);

  for (let pivots = 0; pivots < PIVOTS_PER_ROW * size; pivots++) {
    const column = inColumn.reduce((best, _, each) => (gains[each] < gains[best] ? each : best), 0);
    if (gains[column] > -DUST) break;
    const row = tightestRow(tableau, column);
    pivot(tableau, row, column);
    [inRow[row], inColumn[column]] = [inColumn[column], inRow[row]];
  }
  const weights = scores.map((_, index) => Math.max(0, tableau[inRow.indexOf(index)]?.[size] ?? 0));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** The mixture against which nobody scores more than a half. Entrants with the same results share their part evenly. */
export function equilibrium(scores: ScoreTable): number[] {
  const keys = scores.map((row) => row.join());
  const kinds = keys.map((key) => keys.indexOf(key));
  const distinct = [...new Set(kinds)];
  const shares = solve(distinct.map((row) => distinct.map((column) => scores[row][column])));
  return kinds.map((kind) => shares[distinct.indexOf(kind)] / kinds.filter((other) => other === kind).length);
}
