/** Items and players from CSV, TSV, xlsx and JSON, and edits back into the same file. Bytes in, bytes out. */
export { entryEdits } from "./entry-edits.ts";
export { ITEM_FIELDS, type ItemOptions, readItems } from "./items.ts";
export { SHEET_LIMITS } from "./limits.ts";
export { playerFields, readPlayers } from "./players.ts";
export { explainProblems, SheetError } from "./problems.ts";
export type { Cell, CellEdit, Choice, Reading, SheetOptions, SheetProblem } from "./types.ts";
