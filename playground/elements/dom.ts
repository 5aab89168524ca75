/** Keeps the first definition when the script loads twice, and does nothing where there is no DOM. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, element);
}

/** Sends `evenmatch-<name>`, which bubbles out of any shadow tree. */
export function emit(from: EventTarget, name: string, detail: unknown): void {
  from.dispatchEvent(new CustomEvent(`evenmatch-${name}`, { detail, bubbles: true, composed: true }));
}

/** Hands the user a file to save. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Does the action of the key that was pressed, if it has one. Letters are in lower case, and shortcuts stay the browser's. */
export function handleKey(event: KeyboardEvent, actions: Readonly<Record<string, () => void>>): void {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(actions, key)) return;
  event.preventDefault();
  event.stopPropagation();
  actions[key]();
}
