/** Balanced games with one to five numbers broken, so that a fix is known: put them back. */
import { readFileSync } from "node:fs";
import autoBattler from "../examples/games/auto-battler.ts";
import pig from "../examples/games/pig.ts";
import { withEdits } from "../src/domain/core/cells.ts";
import type { Games } from "../src/domain/core/game.ts";
import { Stream, seedKey } from "../src/domain/core/random.ts";
import { BUILT_IN_GAMES } from "../src/domain/games/index.ts";
import type { Bands, FullTournamentRequest, Tuning } from "../src/domain/lab/request.ts";
import { parametersOf } from "../src/domain/lab/tuning/parameters.ts";
import { gameOf } from "../src/domain/request.ts";
import { planTournament } from "../src/domain/tournament-plan.ts";

export const GAMES: Games = [...BUILT_IN_GAMES, autoBattler, pig];

export interface Problem {
  readonly title: string;
  /** The balanced game, with bands that it meets. */
  readonly request: Readonly<Record<string, unknown>> & { readonly bands: Bands; readonly tuning?: Tuning };
  /** Each is the `kind` and `index` of an edit, its field, and the wrong value. */
  readonly breaks: readonly (readonly [string, number | null, string, number])[];
}

/** Items of about equal worth, whose stats add up to between 4 and 8. */
function catalogue(size: number): object[] {
  const stream = new Stream().enter(seedKey("tuning"), size).open(0, 0);
  return Array.from({ length: size }, (_, item) => {
    const total = 4 + stream.below(5);
    const attack = [0, total, 1 + stream.below(total - 1)][item % 3];
    return { name: `Item ${item}`, slot: ["head", "hand", "foot"][item % 3], attack, defense: total - attack };
  });
}

function gearItems(size: number, bot: string, breaks: readonly (readonly [number, string, number])[]): Problem {
  const config = { items: catalogue(size), order: "snake", poolSize: 8 };
  return {
    title: `Gear, ${size} items, ${bot} bot`,
    request: { players: [{ bot }], config, bands: { itemEffect: [-0.3, 0.3] } },
    breaks: breaks.map((edit) => ["item", ...edit]),
  };
}

function gearPlayers(count: number, breaks: readonly (readonly [number, string, number])[]): Problem {
  const players = Array.from({ length: count }, (_, at) => ({ attack: 10 + at, defense: 20 - at }));
  return {
    title: `Gear, ${count} entrants`,
    request: { players, bands: { playerScore: [0.42, 0.58] }, tuning: { vary: ["players"] } },
    breaks: breaks.map((edit) => ["player", ...edit]),
  };
}

const MIRROR_16 = JSON.parse(readFileSync("test/cases/mirror-16.json", "utf8"));
const EVEN_SEATS = {
  ...MIRROR_16,
  config: { ...MIRROR_16.config, seatBonus: [{}, { defense: 5 }] },
  bands: { seatScore: [0.44, 0.56] },
};

function duel(template: string, bands: Bands, vary: string[], breaks: Problem["breaks"]): Problem {
  const request =
    template === "built-in" ? { game: "duel" } : JSON.parse(readFileSync(`examples/duels/${template}.json`, "utf8"));
  return { title: `Duel, ${template}`, request: { ...request, bands, tuning: { vary } }, breaks };
}

const EVEN_PLAYERS: Bands = { playerScore: [0.39, 0.61] };

const EVEN_UNITS = { game: "auto-battler", players: [{}], bands: { itemEffect: [-0.15, 0.15] } };

const CHOSEN: readonly Problem[] = [
  gearItems(18, "power", [[1, "attack", 25]]),
  gearItems(30, "random", [
    [3, "defense", 30],
    [7, "attack", 45],
  ]),
  gearItems(60, "power", [
    [4, "attack", 25],
    [11, "defense", 22],
    [30, "defense", 40],
  ]),
  gearItems(60, "random", [
    [10, "attack", 50],
    [20, "attack", 33],
    [40, "attack", 18],
    [43, "attack", 70],
  ]),
  gearItems(150, "power", [
    [1, "attack", 30],
    [33, "defense", 24],
    [80, "defense", 60],
    [100, "attack", 19],
    [149, "attack", 44],
  ]),
  gearItems(300, "power", [[100, "attack", 40]]),
  gearItems(300, "power", [
    [7, "attack", 60],
    [150, "defense", 35],
    [299, "defense", 50],
  ]),
  gearPlayers(2, [[1, "attack", 41]]),
  gearPlayers(4, [
    [0, "defense", 14],
    [2, "attack", 17],
  ]),
  gearPlayers(8, [
    [1, "attack", 21],
    [4, "defense", 6],
    [6, "defense", 19],
  ]),
  gearPlayers(8, [
    [0, "attack", 1],
    [2, "attack", 16],
    [3, "defense", 27],
    [5, "attack", 10],
    [7, "defense", 31],
  ]),
  {
    title: "Gear, seats by bonus",
    request: { ...EVEN_SEATS, tuning: { vary: ["items", "seatBonus"] } },
    breaks: [["seatBonus", 1, "defense", 15]],
  },
  { title: "Gear, seats by items", request: EVEN_SEATS, breaks: [["item", 2, "attack", 28]] },
  duel("rpg", EVEN_PLAYERS, ["players"], [["player", 1, "atk", 28]]),
  duel(
    "rpg",
    { itemEffect: [-0.25, 0.25] },
    ["items"],
    [
      ["item", 0, "atk", 40],
      ["item", 5, "def", 13],
    ],
  ),
  duel("rpg", { ...EVEN_PLAYERS, length: [3.5, 7] }, ["critBonus"], [["option", null, "critBonus", 20]]),
  duel(
    "built-in",
    EVEN_PLAYERS,
    ["players"],
    [
      ["player", 0, "hp", 220],
      ["player", 2, "atk", 8],
      ["player", 4, "def", 14],
    ],
  ),
  duel("built-in", { matchupScore: [0.3, 0.7] }, ["players"], [["player", 3, "atk", 35]]),
  duel(
    "built-in",
    { itemEffect: [-0.25, 0.25] },
    ["items"],
    [
      ["item", 0, "atk", 30],
      ["item", 2, "atk", 25],
      ["item", 12, "def", 20],
    ],
  ),
  duel(
    "monsters",
    { encounterScore: [0.55, 1] },
    ["opponents"],
    [
      ["opponent", 3, "hp", 170],
      ["opponent", 0, "atk", 21],
    ],
  ),
  { title: "Auto-battler", request: EVEN_UNITS, breaks: [["item", 1, "attack", 28]] },
  {
    title: "Auto-battler",
    request: EVEN_UNITS,
    breaks: [
      ["item", 0, "health", 70],
      ["item", 2, "armor", 7],
    ],
  },
  {
    title: "Pig",
    request: {
      game: "pig",
      players: [{}],
      config: { headStart: 4 },
      bands: { seatScore: [0.47, 0.53] },
      tuning: { vary: ["headStart"] },
    },
    breaks: [["option", null, "headStart", 40]],
  },
];

/** The work of a run that checks a game on a seed of its own. */
const CHECKING_WORK = 4e6;

export function verdictOf(request: FullTournamentRequest): string | undefined {
  const rounds = Math.ceil(CHECKING_WORK / planTournament(GAMES, request).workPerRound);
  return planTournament(GAMES, { ...request, seed: "check", rounds }).run().bands?.verdict;
}

export function versionsOf({ request, breaks }: Problem): Record<"balanced" | "broken", FullTournamentRequest> {
  const balanced = planTournament(GAMES, { seed: "bench", ...request }).request;
  const edits = breaks.map(([kind, index, field, to]) => ({ kind, index, name: "", field, from: null, to, steps: 0 }));
  return { balanced, broken: withEdits(gameOf(GAMES, request).fields, balanced, edits) };
}

/** What a drawn mistake multiplies a number by. An item that is too weak seldom leaves a band. */
const ITEM_FACTORS = [3, 4, 5, 6, 8, 10];
const FACTORS = [0.3, 0.5, 1.5, 2, 3];

/** The same game with other numbers broken, which are drawn until they put it outside its bands. */
function redrawn(problem: Problem, seed: string): Problem {
  const parameters = parametersOf(gameOf(GAMES, problem.request), versionsOf(problem).balanced);
  const numbers = parameters.filter(({ value }) => typeof value === "number" && value > 0);
  const lots = new Stream().enter(seedKey(seed), CHOSEN.indexOf(problem)).open(0, 0);
  for (;;) {
    const order = [...numbers.keys()];
    lots.shuffle(order);
    const breaks = order.slice(0, 1 + lots.below(5)).map((at) => {
      const { kind, index, field, origin, step, valueAt } = numbers[at];
      const steps = ((lots.pick(kind === "item" ? ITEM_FACTORS : FACTORS) - 1) * origin) / step;
      return [kind, index, field, Number(valueAt(Math.trunc(steps)))] as const;
    });
    const drawn = { title: `${problem.title}, drawn`, request: { ...problem.request, seed }, breaks };
    if (verdictOf(versionsOf(drawn).broken) === "outside") return drawn;
  }
}

/** The chosen problems, and as many that nobody chose. */
export function problemsFor(seed: string): Problem[] {
  return [...CHOSEN, ...CHOSEN.map((problem) => redrawn(problem, seed))];
}
