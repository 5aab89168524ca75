/** Plain JSON values, as typed: any of them may be wrong until the request is checked. */

export type Values = Readonly<Record<string, unknown>>;

export function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** The fields in which `to` differs. One that it lacks is there as `undefined`. */
export function difference(from: Values, to: Values): Values {
  if (from === to) return {};
  const keys = Object.keys({ ...from, ...to }).filter((key) => !same(from[key], to[key]));
  return Object.fromEntries(keys.map((key) => [key, to[key]]));
}

/** `undefined` takes a field out. */
export function merged(values: Values, changes: Values): Values {
  return Object.fromEntries(Object.entries({ ...values, ...changes }).filter(([, value]) => value !== undefined));
}
