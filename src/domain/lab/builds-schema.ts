/** The request's `builds`. */
import * as v from "valibot";
import { MAX_NUMBER } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { decimal, flag, integer, label, list, name, optional, strictObject } from "../core/schema.ts";

const MAX_BUDGETS = 16;
const MAX_VARIED = 64;
const MAX_NAMED = 20_000;
const MAX_SIZE = 64;

const amount = decimal(0, MAX_NUMBER);
const amounts = list(amount, 1, MAX_BUDGETS);

export const buildsSchema = strictObject({
  vary: optional(
    '"gear", "units" for a party\'s line-up and its order, or a player\'s field that has `choices`. By default, the gear.',
    list(name(), 1, MAX_VARIED),
  ),
  budget: optional(
    "The most that a build may cost, by the request's `cost`. A list gives an answer for each.",
    v.lazy((given) => (given === undefined ? v.union([amount, amounts]) : Array.isArray(given) ? amounts : amount)),
  ),
  size: optional("How many units. By default, as many as the team has.", integer(1, MAX_SIZE)),
  repeats: optional("Whether one may be taken twice.", flag),
  from: optional(
    "The ids or names that may be chosen. A list with none of them stays open.",
    list(label(LIMITS.nameLength), 1, MAX_NAMED),
  ),
});

/** A build that a tuning holds to `bands.buildScore`. */
export interface Watched {
  readonly entrant: number;
  /** What it has in place of that entrant's own. */
  readonly fields: object;
  /** The rows that make it strong, each as `kind index`. */
  readonly owners: readonly string[];
}
