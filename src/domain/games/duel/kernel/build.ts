/** All that is worked out about a lineup before any fight. It needs no WebAssembly, so prices are equal everywhere. */
import { spend, sumOf } from "../../../core/work.ts";
import { formulasOf, rulesOf } from "../rules/rules.ts";
import type { Lineup } from "../rules/types.ts";
import { compileFight } from "./compile.ts";
import { COST } from "./costs.ts";
import { type GearLayout, gearLayoutOf } from "./gear-layout.ts";
import { Graph, TooLarge } from "./graph.ts";
import { type Program, programOf } from "./program.ts";

/** About 8 MB of them. */
const MAX_COLUMNS = 4000;

/** Reading and checking one character of a formula. */
const READING_WORK = 12;

export interface Build {
  readonly gearLayout: GearLayout;
  /** `null` for a game that is too large for the kernel. */
  readonly program: Program | null;
  /** What it costs the interpreter to draw and put on both fighters' gear, in the units of `COST`. */
  readonly dressing: number;
  /** What building it cost. */
  readonly work: number;
}

function dressingCost({ config }: Lineup, { gearRules, draws, places }: GearLayout): number {
  const looks = sumOf(draws.map((count, slot) => (1 + count) * gearRules.slots[slot].listed.length));
  const stats = (2 + places.length) * rulesOf(config).stats.size;
  return 2 * (looks * (COST.interpretedItem + COST.interpretedWorn * places.length) + stats * COST.interpretedStat);
}

function build(lineup: Lineup): Build {
  const reading = READING_WORK * sumOf(formulasOf(rulesOf(lineup.config)), ({ text }) => text.length);
  spend(reading);
  const gearLayout = gearLayoutOf(lineup);
  const graph = new Graph();
  let program: Program | null = null;
  try {
    program = programOf(compileFight(graph, lineup.config, gearLayout));
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
  }
  const work =
    reading + graph.work + (lineup.entrants.length - (lineup.opponents ?? 0)) * gearLayout.gearRules.wearerWork;
  const dressing = dressingCost(lineup, gearLayout);
  return { gearLayout, dressing, program: program && program.columns <= MAX_COLUMNS ? program : null, work };
}

/** A plan asks for its price several times, and then for its kernel. By config: the last lineup that was built. */
const latest = new WeakMap<Lineup["config"], Lineup & { readonly built: Build }>();

export function buildOf({ config, entrants, opponents = 0 }: Lineup): Build {
  const last = latest.get(config);
  const isSame = last?.entrants.length === entrants.length && last.entrants.every((each, at) => each === entrants[at]);
  if (isSame && last.opponents === opponents) return last.built;
  const lineup = { config, entrants, opponents };
  const built = build(lineup);
  latest.set(config, { ...lineup, built });
  return built;
}
