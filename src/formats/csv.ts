import Papa from "papaparse";
import type { DataTable } from "./tables.ts";

/** Where a spreadsheet would start a formula. In much of the world it starts a new cell at a semicolon too. */
const FORMULA = /(?<=^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** Text cannot run as a formula, and numbers stay numbers. The byte-order mark tells Excel that it is UTF-8. */
export function toCsv({ columns, rows }: Pick<DataTable, "columns" | "rows">): string {
  const safe = [columns, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "string" ? cell.replace(FORMULA, "'") : cell)),
  );
  return `\ufeff${Papa.unparse(safe, { quotes: (cell: unknown) => /[;\t]/.test(String(cell)) })}\r\n`;
}
