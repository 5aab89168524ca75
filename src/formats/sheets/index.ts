/** Items and players from CSV, TSV, xlsx and JSON, and edits back into the same file. Bytes in, bytes out. */
export { entryEdits } from "./entry-edits.ts";
export { type ListName, sheetFields } from "./kind.ts";
export { SHEET_LIMITS } from "./limits.ts";
export { explainProblems, SheetError } from "./problems.ts";
export { readItems, readPlayers } from "./read.ts";
export type { Cell, CellEdit, Choice, Reading, SheetOptions, SheetProblem, Slots } from "./types.ts";
