export function fragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** `undefined` takes a part out. */
export function setAddress(game: string, parts: Readonly<Record<string, string | undefined>>): void {
  const hash = fragment();
  for (const [name, value] of Object.entries(parts)) {
    if (value === undefined) hash.delete(name);
    else hash.set(name, value);
  }
  const address = new URL(`?game=${game}${hash.size > 0 ? `#${hash}` : ""}`, location.href).href;
  if (address !== location.href) history.replaceState(null, "", address);
}
