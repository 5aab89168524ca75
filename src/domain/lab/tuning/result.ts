/** The tuning result. Its types and its API reference both come from these schemas. */
import * as v from "valibot";
import type { GameTypes } from "../../core/game.ts";
import { VERSION } from "../../core/limits.ts";
import { about, optional } from "../../core/schema.ts";
import { figuresSchema } from "../../engine/result.ts";
import type { FullTournamentRequest } from "../request.ts";
import { balanceSchema } from "../result.ts";
import { suspectSchema } from "../suspect-schema.ts";

const value = v.nullable(v.union([v.number(), v.string(), v.boolean()]));

const edit = v.object({
  kind: about(
    'What its list holds, such as "item" or "opponent", or else "table", "option", or the name of an option that has a row for each seat.',
    v.string(),
  ),
  index: about("The row or the seat. `null` for an option or a table.", v.nullable(v.number())),
  name: about('The row\'s or the table\'s name, "Seat 1", or "Rules".', v.string()),
  field: about('The stat, the option, or an entry such as "fire.grass".', v.string()),
  from: value,
  to: value,
  steps: v.number(),
});

/** The figures that a reading keeps of a tournament's. */
export const READ = v.pick(figuresSchema, ["rounds", "battles", "seats", "teams", "winRate", "drawRate", "standings"]);

const reading = v.object({ ...READ.entries, bands: v.unwrap(balanceSchema.entries.bands) });

export const tuningResultSchema = v.object({
  version: v.literal(VERSION),
  request: about("The request with every default filled in.", v.looseObject({})),
  found: about(
    "Whether `after` is inside every band, and every range holds. If not, the edits are the closest found.",
    v.boolean(),
  ),
  edits: v.array(edit),
  suspects: optional("The cells of the request that look like slips, edited or not.", v.array(suspectSchema)),
  steps: about("The size of all the edits: the smallest found, and maybe not the smallest there is.", v.number()),
  before: about("The game as it is, on a seed that the search did not use.", reading),
  after: about("The game with the edits, on that same seed.", reading),
  tuned: about("A tournament request with the edits made, ready to run.", v.looseObject({})),
  findings: about("The main conclusions, the most important first.", v.array(v.string())),
});

export type Edit = v.InferOutput<typeof edit>;
export type TuningReading = v.InferOutput<typeof reading>;

export interface PlayedTuning<S extends GameTypes = GameTypes>
  extends Omit<v.InferOutput<typeof tuningResultSchema>, "request" | "tuned"> {
  readonly request: FullTournamentRequest<S>;
  readonly tuned: FullTournamentRequest<S>;
}
