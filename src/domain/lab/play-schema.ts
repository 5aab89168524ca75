/** The fields of the questions about how much good play matters, in a request and in a result. */
import * as v from "valibot";
import { about, flag, optional } from "../core/schema.ts";
import { intervalSchema } from "../engine/result.ts";

export const playQuestions = {
  ladder: optional("Play with rising strength, from `random` to the search bot at the players' `playouts`.", flag),
  moves: optional(
    "Count how often each kind of move and each opening is open and chosen, and how its chooser does.",
    flag,
  ),
  drama: optional("Follow the lead through the battles, and count the moves that are open.", flag),
};

const figure = (text: string) => about(text, v.nullable(intervalSchema));

const rung = v.object({
  bot: v.string(),
  playouts: about("`null` for a bot that does not search.", v.nullable(v.number())),
  score: figure(
    "As one side against the rung below, which the first lacks. In a gauntlet or a co-operative game, the players'.",
  ),
  gain: figure("`score` less what the rung below scores in its place, on the same deals."),
  seats: about(
    "Its mirror match, or in a gauntlet the players and the opponents.",
    v.array(v.object({ seat: v.number(), score: intervalSchema })),
  ),
});

const moveRow = v.object({
  name: v.string(),
  open: about("Turns in which it was one of several legal moves.", v.number()),
  chosen: v.number(),
  rate: about("The share of those turns in which it was chosen.", intervalSchema),
  byChance: about("The rate that random play would give it in the same turns.", v.number()),
  score: figure("Its chooser's, over the turns in which it was chosen."),
  otherwise: figure("The mover's score, over the turns in which it was open and not chosen."),
  instead: about(
    "The kind that was most often chosen in its place.",
    v.nullable(v.object({ name: v.string(), times: v.number() })),
  ),
});

const drama = v.object({
  by: about("Where the lead comes from.", v.picklist(["evaluate", "playouts"])),
  branching: figure("The mean number of legal moves."),
  leadChanges: figure("How often in a battle one side takes the lead from another."),
  leadChangeRate: figure("The share of positions whose leaders are not those of the position before."),
  comebacks: figure("The share of won battles whose winner was behind at halfway."),
  settled: figure("How far into a won battle its winner takes the lead for good."),
  decisiveness: figure(
    "The share of a won battle that is left once its winner leads by more than any loser ever does.",
  ),
  leaderWins: about(
    "At each tenth of a won battle: how often a side that leads there is the winner.",
    v.array(v.object({ at: v.number(), share: v.nullable(intervalSchema) })),
  ),
});

export const playAnswers = {
  ladder: optional("By rung, the weakest first.", v.array(rung)),
  skillTrace: optional("From 0 where more search gains nothing, to 1 where it always wins.", v.number()),
  moves: v.optional(
    v.object({
      kinds: about("The most chosen first.", v.array(moveRow)),
      openings: about("A battle's first choice, the best score first.", v.array(moveRow)),
    }),
  ),
  drama: v.optional(drama),
};

export type Rung = v.InferOutput<typeof rung>;
export type MoveRow = v.InferOutput<typeof moveRow>;
