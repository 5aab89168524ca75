/** What a page needs to show a battle. It stands apart from index.ts, so that pages load no kernel. */
export { BOTS } from "./bots.ts";
export { isResting } from "./physics.ts";
export * from "./pitch.ts";
export * from "./rules.ts";
export type * from "./schema.ts";
export { clock, narrate } from "./transcript.ts";
