/** The tournament result. Its types and its API reference both come from these schemas. */
import * as v from "valibot";
import { OPPONENTS, PLAYERS } from "../core/lists.ts";
import { about, optional } from "../core/schema.ts";

export const intervalSchema = about(
  "An estimate and its 95% interval.",
  v.object({ estimate: v.number(), low: v.number(), high: v.number() }),
);

/** In exact mode a count is an expectation, and may have a fraction. */
const count = v.number();
const entrant = about("An index into `request.players`.", v.number());

const form = {
  wins: count,
  draws: about("Battles in which it shared the point.", count),
  losses: count,
  timeouts: count,
  score: intervalSchema,
};

const seatRow = v.object({ seat: v.number(), ...form });

const standing = v.object({
  entrant,
  name: v.string(),
  ...form,
  rating: about("Bradley–Terry on the Elo scale, with a mean of 1500 and a prior of one draw.", v.number()),
});

const matchup = v.object({
  entrants: about("Two indexes into `request.players`. The figures are the first one's.", v.array(v.number())),
  ...form,
});

const length = v.object({
  unit: v.string(),
  mean: v.number(),
  min: v.number(),
  max: v.number(),
  histogram: v.array(v.object({ from: v.number(), to: about("Inclusive.", v.number()), battles: count })),
});

const itemRow = v.object({
  item: about("An index into `request.config.items`, continued by `request.patch.add`.", v.number()),
  name: v.string(),
  slot: about("Empty in a game without slots.", v.string()),
  dealt: about("How often a seat had it.", count),
  taken: about("By seat.", v.array(count)),
  wins: about("Its holder's, like `draws` and `losses`.", count),
  draws: count,
  losses: count,
  score: about(
    "Its holder's. It reflects the seat as much as the item. `null` if never dealt.",
    v.nullable(v.number()),
  ),
});

const mean = about("`null` if no battle gave it a value.", v.nullable(intervalSchema));

const quantiles = about(
  "The values that a tenth, half and nine tenths of battles do not exceed, to within 2%.",
  v.nullable(v.object({ p10: v.number(), p50: v.number(), p90: v.number() })),
);

const whenWon = about("The winner's mean, over the battles that were won: in a gauntlet, by the entrant.", mean);

const metric = v.object({
  label: optional("What reports call it.", v.string()),
  isShare: optional("Whether its mean is a share of battles.", v.boolean()),
  better: optional("Set where less is better.", v.literal("lower")),
  mean: about("Over all battles and seats. In a gauntlet, the players' alone.", v.nullable(intervalSchema)),
  quantiles: v.optional(quantiles),
  whenWon: v.optional(whenWon),
  seats: optional("By seat, for a metric that each seat has.", v.array(mean)),
  entrants: optional("By index into `request.players`, where there are several and no opponents.", v.array(mean)),
});

const fielded = {
  name: v.string(),
  side: about("In a gauntlet, a row is for the players or for the opponents.", v.picklist([PLAYERS, OPPONENTS])),
  battles: about("How often a side had it. The other figures are means over those battles.", count),
};

const unitRow = v.object({
  unit: about("An index into `request.config.units`, continued by those that a patch adds.", v.number()),
  ...fielded,
  fighters: about("How many were made from it, summons too. The other figures are for all of them.", v.number()),
  dealt: about("Damage to others, without overkill. What a status does to its holder is its giver's.", v.number()),
  taken: v.number(),
  healing: about("The hit points that it gave, to itself too.", v.number()),
  falls: v.number(),
});

const skillRow = v.object({
  skill: about("An index into `request.config.skills`, continued by those that a patch adds.", v.number()),
  ...fielded,
  uses: v.number(),
  damage: about("What its effect itself took from others, without overkill.", v.number()),
  healing: v.number(),
});

const wave = v.object({
  wave: about("From 0.", v.number()),
  battles: about("Those that reached it.", count),
  cleared: about("The share of all the encounter's battles that cleared it.", intervalSchema),
  metrics: about("The entrant's means at its end, over the battles that reached it.", v.record(v.string(), mean)),
});

export const encounterSchema = v.object({
  entrant,
  opponent: about("An index into `request.opponents`.", v.number()),
  ...form,
  length: about("The mean length.", v.number()),
  metrics: about("The entrant's means, by name.", v.record(v.string(), mean)),
  margin: optional("The entrant's mean lead in the game's own `scores`.", mean),
  quantiles: optional("By metric. `null` where encounters times metrics pass 1,024.", v.record(v.string(), quantiles)),
  whenWon: optional(
    "By metric. Left out, with `quantiles`, where encounters times metrics pass 16,384.",
    v.record(v.string(), whenWon),
  ),
  waves: optional(
    "For an opponent that comes in waves. Left out where the waves of all encounters, times one more than the metrics, pass 16,384.",
    v.array(wave),
  ),
});

const exampleSchema = v.object({
  about: v.string(),
  round: v.number(),
  seating: about("By seat, indexes into `request.players`, continued by `request.opponents`.", v.array(v.number())),
});

export const figuresSchema = v.object({
  rounds: about("How many were played.", count),
  battles: count,
  seats: v.array(seatRow),
  teams: optional(
    "In a game of fixed teams, whose seats each have their team's figures.",
    v.array(v.object({ name: v.string(), seats: v.array(v.number()), ...form })),
  ),
  winRate: optional("In a co-operative game, or at a table of one: the share of battles won.", intervalSchema),
  drawRate: intervalSchema,
  standings: about("Best first.", v.array(standing)),
  matchups: about("Each pair of entrants that met.", v.array(matchup)),
  endings: about("Battles by reason for ending.", v.record(v.string(), count)),
  length,
  metrics: optional("The means of the game's metrics, by name.", v.record(v.string(), metric)),
  encounters: optional("With `opponents`: how each entrant fares against each.", v.array(encounterSchema)),
  items: optional("In a game with items.", v.array(itemRow)),
  units: optional("In a game of units: each that took the field.", v.array(unitRow)),
  skills: optional("In a game of units: each that a side had.", v.array(skillRow)),
  examples: about("Battles to replay, with the same seed, config and patch.", v.array(exampleSchema)),
});

export type Form = v.InferOutput<v.ObjectSchema<typeof form, undefined>>;
export type SeatRow = v.InferOutput<typeof seatRow>;
export type Standing = v.InferOutput<typeof standing>;
export type Matchup = v.InferOutput<typeof matchup>;
export type ItemRow = v.InferOutput<typeof itemRow>;
export type Encounter = v.InferOutput<typeof encounterSchema>;
export type Example = v.InferOutput<typeof exampleSchema>;
export type Figures = v.InferOutput<typeof figuresSchema>;
