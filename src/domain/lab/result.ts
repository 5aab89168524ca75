/** The fields that the balance lab adds to a tournament result. */

import * as v from "valibot";
import { about, optional } from "../core/schema.ts";
import { encounterSchema, intervalSchema } from "../engine/result.ts";
import { playAnswers } from "./play-schema.ts";
import { suspectSchema } from "./suspect-schema.ts";

const entrant = { entrant: about("An index into `request.players`.", v.number()), name: v.string() };
const verdict = v.picklist(["inside", "outside", "undecided"]);

const bandCheck = v.object({
  band: v.picklist([
    "seatScore",
    "playerScore",
    "itemEffect",
    "buildScore",
    "drawRate",
    "timeoutRate",
    "matchupScore",
    "encounterScore",
    "length",
    "metrics",
  ]),
  metric: optional("Its name, for a band on a metric, or the `measure` of an item's effect.", v.string()),
  index: about(
    "The seat, entrant, item, matchup or encounter. `null` for a figure of the whole game.",
    v.nullable(v.number()),
  ),
  name: v.string(),
  defaultBand: optional("The game's own band, where the request gave none.", v.array(v.number())),
  ownBand: optional("Its opponent's band, from `bands.encounters`.", v.array(v.number())),
  value: about("Widened so that all the checks' intervals hold together, 95 times in 100.", intervalSchema),
  verdict,
});

const bands = v.object({
  verdict: about("Outside if any check is, and inside if all are.", verdict),
  checks: v.array(bandCheck),
});

const measure = v.object({
  by: about('"score", "margin", "length" or a metric\'s name.', v.string()),
  better: v.picklist(["higher", "lower"]),
  label: optional("What reports call it.", v.string()),
  isShare: v.optional(v.boolean()),
});

const measured = optional("What it adds to the result's `measure`, in that one's own unit.", intervalSchema);

const effect = v.object({
  item: about("An index into `request.config.items`, continued by `request.patch.add`.", v.number()),
  name: v.string(),
  slot: about("Empty in a game without slots.", v.string()),
  rounds: about("Rounds in which it was dealt, and so measured.", v.number()),
  score: about("What it adds to its holder's score.", intervalSchema),
  margin: about("What it adds to its holder's margin.", intervalSchema),
  value: measured,
  flag: about(
    "Set where the score's corrected interval lies beyond `bands.itemEffect`, by default ±0.05. With a `measure`, only that band sets it. An item is not dead if a lesser one measures clearly better.",
    v.nullable(v.picklist(["strong", "dead"])),
  ),
});

const change = {
  before: intervalSchema,
  after: intervalSchema,
  change: about("After less before, from the same deals.", intervalSchema),
};

const itemEffect = v.nullable(v.pick(effect, ["score", "margin", "value"]));

const { item, name, slot } = effect.entries;
const effectChange = v.object({ item, name, slot, before: itemEffect, after: itemEffect });

const patch = v.object({
  seats: about("Scores by seat.", v.array(v.object({ seat: v.number(), ...change }))),
  standings: about("Scores, in the order of `standings`.", v.array(v.object({ ...entrant, ...change }))),
  drawRate: v.object(change),
  metrics: optional(
    "Overall means, by name. `change` is over the battles in which both versions have a value.",
    v.record(v.string(), v.object(change)),
  ),
  effects: optional(
    "With `compareEffects`, the largest move first. A side is `null` where the item was not used.",
    v.array(effectChange),
  ),
});

const weight = v.object({
  stat: v.string(),
  step: v.number(),
  score: about("What one step more adds to one player's score, on the same rolls.", intervalSchema),
  margin: optional("What it adds to that player's margin.", intervalSchema),
  value: measured,
});

const value = v.nullable(v.union([v.number(), v.string(), v.boolean()]));

const sweepPoint = v.object({
  value,
  seats: v.array(v.object({ seat: v.number(), score: intervalSchema })),
  standings: about("In the order of `request.players`.", v.array(v.object({ ...entrant, score: intervalSchema }))),
  drawRate: intervalSchema,
  length: about("The mean length.", v.nullable(intervalSchema)),
  metrics: about("The mean of each metric.", v.record(v.string(), v.nullable(intervalSchema))),
  encounters: optional(
    "With `opponents`, in the order of the result's own.",
    v.array(v.pick(encounterSchema, ["entrant", "opponent", "score", "length", "metrics"])),
  ),
});

const reach = v.object({
  ...v.pick(encounterSchema, ["entrant", "opponent"]).entries,
  value: about("The first of the values at which the score is clearly at least the goal, or `null`.", value),
});

const peer = v.object({
  item,
  name,
  group: about("Its value of each of `groupBy`.", v.record(v.string(), value)),
  cost: v.nullable(v.number()),
  worth: about(
    "Its effect on the `measure`, turned so that more is better. Without one, on the margin, or on the score in a game whose margins say nothing.",
    intervalSchema,
  ),
  value: measured,
  expected: about("What its peers are worth, at its cost. `null` with fewer than two peers.", v.nullable(v.number())),
  flag: about(
    "Set for an outlier, unless it only looks like one because of a suspect.",
    v.nullable(v.picklist(["strong", "weak"])),
  ),
  fairCost: optional("About what the items of its slot that are worth as much cost.", v.number()),
  beatenBy: about(
    "The cheapest item that costs less, is better in some stat and worse in none.",
    v.nullable(v.number()),
  ),
});

const precision = v.object({
  met: about("False if `rounds` ran out first.", v.boolean()),
  halfWidth: about("Of the widest interval among the seats' and the standings' scores.", v.number()),
});

const knockout = v.object({
  stages: about("How many places each stage has after the first. The last is 1: the cup.", v.array(v.number())),
  entrants: about(
    "The likeliest winner first.",
    v.array(v.object({ ...entrant, reaches: about("The odds of reaching each stage.", v.array(intervalSchema)) })),
  ),
});

const suggestion = v.object({
  about: about("The change, in words.", v.string()),
  config: about("The options to change. As a patch's `config`, it can be tried at once.", v.looseObject({})),
  score: about("The favoured seat's score with the change, on deals that did not help to choose it.", intervalSchema),
});

export const balanceSchema = v.object({
  cycles: about(
    "Rings of entrants in which each clearly beats the next, and the last beats the first. At most 10.",
    v.array(v.array(v.number())),
  ),
  equilibrium: about(
    "The mixture of entrants that no entrant beats, the largest share first. Empty until every pair has met.",
    v.array(v.object({ ...entrant, share: v.number() })),
  ),
  bands: v.optional(bands),
  precision: v.optional(precision),
  knockout: v.optional(knockout),
  measure: optional(
    "What the rows' `value` is: the request's `measure`, or the margin where the score cannot move.",
    measure,
  ),
  effects: optional("Each item that was dealt, the best `value` or else the largest margin first.", v.array(effect)),
  skillEffects: optional(
    "With `effects`, in a game of units: what a side loses when it alone must do without a skill. `item` is an index into `request.config.skills`.",
    v.array(effect),
  ),
  unitEffects: optional("The same for units, whose places are then left empty.", v.array(effect)),
  skillPeers: optional("As `peers`, where `groupBy` and `cost` name what skills carry.", v.array(peer)),
  unitPeers: optional("As `peers`, where they name what only units carry.", v.array(peer)),
  patch: optional("What the patch changed. Every other figure is the patched game's.", patch),
  peers: optional("With `groupBy` or `cost`: each item, the furthest from its peers first.", v.array(peer)),
  weights: optional("Each numeric stat of the players, the most valuable step first.", v.array(weight)),
  sweep: v.optional(
    v.object({
      list: v.optional(v.string()),
      row: v.optional(v.string()),
      field: v.string(),
      points: about("By value.", v.array(sweepPoint)),
      goal: v.optional(v.number()),
      reaches: optional("With `opponents`: by encounter.", v.array(reach)),
    }),
  ),
  ...playAnswers,
  suspects: optional(
    "The cells that look like slips, the likeliest first. A run that is cut short has no such field.",
    v.array(suspectSchema),
  ),
  suggestions: optional("Tested changes that even out a favoured seat, the best first.", v.array(suggestion)),
});

export type Verdict = v.InferOutput<typeof verdict>;
export type BandCheck = v.InferOutput<typeof bandCheck>;
export type Measure = v.InferOutput<typeof measure>;
export type Effect = v.InferOutput<typeof effect>;
export type EffectChange = v.InferOutput<typeof effectChange>;
export type Peer = v.InferOutput<typeof peer>;
export type Weight = v.InferOutput<typeof weight>;
export type SweepPoint = v.InferOutput<typeof sweepPoint>;
export type Change = v.InferOutput<v.ObjectSchema<typeof change, undefined>>;
export type Suggestion = v.InferOutput<typeof suggestion>;
export type Balance = v.InferOutput<typeof balanceSchema>;
