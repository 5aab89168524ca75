/** Plain JSON values, as typed: any of them may be wrong until the server has checked the request. */

export type Values = Readonly<Record<string, unknown>>;

/** Equal as JSON, whatever the order of keys. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same((a as Values)[key], (b as Values)[key]));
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
