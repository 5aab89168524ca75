/** Whether an argument names a game's file, and not a game or a request. */
export function isGameModule(text: string): boolean {
  return /\.[cm]?[jt]s$/i.test(text);
}
