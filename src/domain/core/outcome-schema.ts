/** It stands apart from outcome.ts, so that a page which only shows a battle loads no validator. */
import * as v from "valibot";
import { about, type Checked, optional } from "./schema.ts";

export const outcomeSchema = v.object({
  winner: about("A seat, or `null` where the point is shared.", v.nullable(v.number())),
  scores: about("By seat, in the game's own terms.", v.array(v.number())),
  shares: about(
    "By seat, the part of the one point that its team takes. Where everyone loses, nobody has any.",
    v.array(v.number()),
  ),
  reason: v.string(),
  metrics: optional(
    "The game's own figures, each for the battle or by seat. Only a timeout may lack them.",
    v.record(v.string(), v.union([v.number(), v.array(v.number())])),
  ),
  used: optional("By seat, the items that it had, as indexes into `config.items`.", v.array(v.array(v.number()))),
});

export type Outcome = Checked<typeof outcomeSchema>;
