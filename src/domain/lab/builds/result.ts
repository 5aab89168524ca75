/** The result of a search for builds. Its types and its API reference both come from these schemas. */
import * as v from "valibot";
import type { Design, GameTypes } from "../../core/game.ts";
import { VERSION } from "../../core/limits.ts";
import { about, optional } from "../../core/schema.ts";
import { intervalSchema } from "../../engine/result.ts";
import type { FullTournamentRequest } from "../request.ts";
import { balanceSchema } from "../result.ts";

const entrant = about("An index into `request.players`.", v.number());

const build = {
  entrant,
  player: about("Ready to be an entrant.", v.looseObject({ name: v.string() })),
  names: about("Of the parts that were chosen, in order.", v.array(v.string())),
  about: about("The same in words.", v.string()),
  cost: about("By the request's `cost`, with any gear of its own. `null` without that field.", v.nullable(v.number())),
};

const score = about("From a seed that the search never saw.", intervalSchema);
const value = optional("Its mean by the result's `measure`.", intervalSchema);

const best = v.object({
  ...build,
  budget: v.nullable(v.number()),
  score,
  value,
  reversed: optional(
    "For a best line-up: the same members from back to front.",
    v.object({ score: intervalSchema, value }),
  ),
});

const choice = v.object({
  entrant,
  list: about("The list that it is in, or the player's field that it is a choice of.", v.string()),
  index: about("Its place there.", v.number()),
  name: v.string(),
  with: about("The score of the best build found with it. `null` if none was.", v.nullable(intervalSchema)),
  without: about("The same without it.", v.nullable(intervalSchema)),
  value: optional("By the result's `measure`: the first of those less the second.", intervalSchema),
  flag: about(
    "Set where every good build has it, or none does. A good build is within 5 percentage points of the best, or 5% by a measure.",
    v.nullable(v.picklist(["must-have", "trap"])),
  ),
});

const pair = v.object({
  entrant,
  names: v.array(v.string()),
  gain: about(
    "The score that the two add together, less what each adds alone, against ordinary parts in their places.",
    intervalSchema,
  ),
  value: optional("The same by the result's `measure`.", intervalSchema),
});

const search = v.object({
  entrant,
  budget: v.nullable(v.number()),
  isExhaustive: about("Whether every build was tried.", v.boolean()),
});

export const buildsResultSchema = v.object({
  version: v.literal(VERSION),
  request: about("The request with every default filled in.", v.looseObject({})),
  patched: optional("With a patch: the `players` and `config` that were searched.", v.looseObject({})),
  best: about("Up to five for each entrant and budget, best first.", v.array(best)),
  choices: about("For each entrant at the largest budget: each part, the most needed first.", v.array(choice)),
  pairs: about("Parts that are worth clearly more together than apart, the largest gain first.", v.array(pair)),
  equilibrium: optional(
    "Without opponents: the mixture of builds that no build was found to beat, the largest share first.",
    v.array(v.object({ ...build, share: v.number() })),
  ),
  counter: optional(
    "The best answer found to that mixture, with its score against it. Clearly above a half, the work ran out first.",
    v.object({ ...build, score }),
  ),
  measure: optional(
    "What builds were ranked by, if not the score: the request's `measure`, or the margin where the score cannot move.",
    v.unwrap(balanceSchema.entries.measure),
  ),
  bands: optional("With `bands.buildScore`: a check of each entrant.", v.unwrap(balanceSchema.entries.bands)),
  searches: v.array(search),
  tried: about("How many different builds were played.", v.number()),
  battles: v.number(),
  findings: about("The main conclusions, the most important first.", v.array(v.string())),
});

type Output = v.InferOutput<typeof buildsResultSchema>;
type Playing<Row, S extends GameTypes> = Omit<Row, "player"> & { readonly player: S["player"] };

export type BestBuild<S extends GameTypes = GameTypes> = Playing<v.InferOutput<typeof best>, S>;
export type Built = Pick<BestBuild, keyof typeof build>;
export type Choice = v.InferOutput<typeof choice>;
export type Pair = v.InferOutput<typeof pair>;

export interface PlayedBuilds<S extends GameTypes = GameTypes>
  extends Omit<Output, "request" | "patched" | "best" | "equilibrium" | "counter"> {
  readonly request: FullTournamentRequest<S>;
  readonly patched?: Design<S>;
  readonly best: BestBuild<S>[];
  readonly equilibrium?: Playing<NonNullable<Output["equilibrium"]>[number], S>[];
  readonly counter?: Playing<NonNullable<Output["counter"]>, S>;
}
