/** What a page needs to show a battle. It stands apart from index.ts, so that pages load no kernel. */
export * from "./board.ts";
export * from "./rules.ts";
export type * from "./schema.ts";
export * from "./transcript.ts";
