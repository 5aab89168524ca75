/** Which tab shows a table, its rows and its questions. */
import type { Opened, Row } from "../../../../src/formats/project/draft.ts";
import type { Table } from "../../../../src/formats/project/types.ts";

/** The tab of the tables that wait to be told what they hold. The list that they are read into meanwhile means nothing. */
export const UNSORTED = "unsorted";

export function tabOfTable({ list, reading }: Table): string {
  return reading.problems.some(({ choice }) => choice?.option === "side" && choice.values.length > 1) ? UNSORTED : list;
}

export const tablesOn = ({ now }: Opened, tab: string): Table[] =>
  now.tables.filter((table) => tabOfTable(table) === tab);

export const rowsOn = ({ rows }: Opened, list: string): Row[] =>
  rows[list].filter(({ table }) => !table || tabOfTable(table) !== UNSORTED);

/** The tabs with questions. What a table holds comes first, since the answer may change the others. */
export function tabsAsking({ now }: Opened): string[] {
  const tabs = now.questions.flatMap(({ table }) => (table ? tabOfTable(table) : []));
  return [...new Set(tabs.includes(UNSORTED) ? [UNSORTED, ...tabs] : tabs)];
}
