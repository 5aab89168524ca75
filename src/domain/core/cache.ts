/** Keeping what was costly to make. None of it may be `undefined`. */

/** What `known` has for the key, which is made the first time. */
export function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** Runs `make` once for each object, and keeps the result as long as the object lives. `means` play no part in the key. */
export function cached<Key extends object, Value, Means = void>(make: (key: Key, means: Means) => Value) {
  const known = new WeakMap<Key, Value>();
  return (key: Key, means: Means): Value => known.get(key) ?? (known.set(key, make(key, means)).get(key) as Value);
}

/** Keeps only the latest value, for as long as its subject has the same JSON. */
export function latestOnly() {
  let latest: { readonly key: string; readonly value: unknown } | undefined;
  return <Value>(subject: unknown, make: () => Value): Value => {
    const key = JSON.stringify(subject);
    if (latest?.key !== key) latest = { key, value: make() };
    return latest.value as Value;
  };
}
