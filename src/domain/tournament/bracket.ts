/** Who meets whom in a knockout. */

/** How many places each stage has, from the first to the cup, which has one. */
export function stagePlaces(entrants: number, seats: number): number[] {
  const places = [1];
  while (places[0] < entrants) places.unshift(places[0] * seats);
  return places;
}

/**
 * The first stage's tables, in bracket order. Entrants are seeded in entry order, so that the earliest meet last and
 * get the byes, which are the tables of one.
 */
export function firstTables(entrants: number, seats: number): number[][] {
  let tables = [[0]];
  for (let places = 1; places < entrants; places *= seats) {
    // Seeds are dealt to the tables back and forth, so that the best meets the worst.
    const rival = (seed: number, turn: number): number => turn * places + (turn % 2 === 0 ? seed : places - 1 - seed);
    tables = tables.flat().map((seed) => Array.from({ length: seats }, (_, turn) => rival(seed, turn)));
  }
  return tables.map((table) => table.filter((seed) => seed < entrants));
}

export function bracketBattles(entrants: number, seats: number): number {
  const later = stagePlaces(entrants, seats).slice(2);
  const first = firstTables(entrants, seats).filter((table) => table.length > 1);
  return later.reduce((battles, places) => battles + places, first.length);
}
