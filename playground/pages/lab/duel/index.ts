/** The duel's own editors. Its rules are data, so a designer writes them here. Only a duel's page loads this. */
export { gearChoice } from "./gear.ts";
export { rulesEditor } from "./rules.ts";
export { specialize, statsEditor } from "./stats.ts";
