/** What a party costs. Few fights come near their limits, so the price comes from a small pilot. */
import { InputError } from "../../../core/errors.ts";
import { type Price, playerCount } from "../../../core/game.ts";
import { isSameJson } from "../../../core/json.ts";
import { Ledger, SKILLS, UNITS } from "../../../core/ledger.ts";
import type { Seat } from "../../../core/outcome.ts";
import { tableCount } from "../../../core/tally.ts";
import { meanOf, PILOT_WORK, pilot, sumOf } from "../../../core/work.ts";
import { TOLD_CHARACTERS } from "../../../formulas/limits.ts";
import { outfitter } from "../config/outfitter.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import { BOTS, DEFAULT_PLAYOUTS, type Team } from "../model/config.ts";
import { modelOf, readingWork } from "../model/model.ts";
import { lineupsOf } from "../model/squad.ts";
import { Fight } from "../rules/fight.ts";
import { OPERATIONS_PER_CHARACTER, WORK_PER_OPERATION } from "../rules/operations.ts";
import {
  newState,
  type PartyContext,
  type PartyRoster,
  type PartySetup,
  type PartyTypes,
  SEATS,
} from "../rules/state.ts";
import { playOn } from "../rules/thinking.ts";
import { RESULT, THOUGHT } from "./layout.ts";
import { buildOf, EFFORT_PER_WORK, IN_DOUBT, type Machine, machineOf } from "./machine.ts";

/** A run of waves is long, so a pilot's fight may go on for this much work. One that is not over is taken to be the longest. */
const LONGEST_SAMPLE = 10 * PILOT_WORK;

const LONGEST_FIGHT = PARTY_LIMITS.operations * WORK_PER_OPERATION;

/** Playing a battle step by step costs this many times its fight, and telling it this many, until the transcript is cut. */
const STEPPING = 3;
const TELLING = 30;
const LONGEST_TELLING = TOLD_CHARACTERS * OPERATIONS_PER_CHARACTER * WORK_PER_OPERATION;

/** A single battle is taken to be this many times the longest of the pilot. */
const UNSEEN_LENGTH = 3;

/** The interpreter also works out scripts and copies lists, which the operations of a fight leave out. */
const EFFORT_PER_OPERATION = 1.5;

/** On the interpreter, a choice of `greedy` costs about this many of a script. */
const GREEDY_FACTOR = 40;

const MAX_PILOTS = 32;

/** What a sample costs beside its fight: itself, and each counter of its ledger. */
const SAMPLING_WORK = { own: 300, counter: 0.05 } as const;

/** What a seat's choices in one fight cost `greedy`, and `search` for each playout and at the least. */
type Thought = Readonly<Record<"greedy" | "playout" | "least", number>>;

interface Sample {
  readonly work: number;
  /** What the fight costs in a tournament, and on the interpreter. */
  readonly battle: number;
  readonly interpreted: number;
  /** By seat. */
  readonly thought: readonly Thought[];
  /** How many different items the fighters of a seat wore. */
  readonly worn: number;
  /** The same for the units that they were made from, and for their skills. */
  readonly units: number;
  readonly skills: number;
}

function fieldedIn(ledger: Ledger): Pick<Sample, "units" | "skills"> {
  const [units, skills] = ([UNITS, SKILLS] as const).map((list) =>
    Math.max(...SEATS.map((seat) => ledger.fielded(list, seat).length)),
  );
  return { units, skills };
}

/** `before` is what the kernel did until it gave the fight up. */
function interpretedSample(context: PartyContext, ledger: Ledger, before: number): Sample {
  const players = context.players.map((team) => (team.bot === "random" ? team : { ...team, bot: "scripted" }));
  const fight = new Fight({ ...context, players }, newState(), { isPaidFor: true, ledger });
  let isCut = false;
  try {
    isCut = !playOn(fight, LONGEST_SAMPLE / WORK_PER_OPERATION);
  } catch (error) {
    // Only the request's own rounds can refuse it, so that the error names the lowest of them.
    if (!(error instanceof InputError)) throw error;
  }
  const worn = Math.max(...fight.state.sides.map(({ gear }) => gear.length));
  const interpreted = isCut ? LONGEST_FIGHT : fight.work;
  // A playout is about half of a fight, and each fighter chooses about once in a turn.
  const thought = fight.state.sides.map(({ fighters }): Thought => {
    const playout = (fight.state.length * fighters.length * interpreted) / 2;
    return { greedy: (GREEDY_FACTOR * interpreted) / 2, playout, least: GREEDY_FACTOR * playout };
  });
  return { work: before + fight.work, battle: before + interpreted, interpreted, thought, worn, ...fieldedIn(ledger) };
}

/** By seat: a bit for each bot that may sit there. */
function botsBySeat(setup: PartySetup): number[] {
  const { entrants, opponents } = setup;
  const seated = opponents ? [entrants.slice(0, -opponents), entrants.slice(-opponents)] : [entrants, entrants];
  return seated.map((teams) =>
    sumOf(BOTS, (bot) => Number(teams.some((team) => team.bot === bot)) << BOTS.indexOf(bot)),
  );
}

function thoughtOf({ views }: Machine, seat: Seat): Thought {
  const row = views.THOUGHT.subarray(seat * THOUGHT.width);
  const scale = row[THOUGHT.choices] / Math.max(1, row[THOUGHT.measured]) / EFFORT_PER_WORK;
  return {
    greedy: scale * row[THOUGHT.greedy],
    playout: scale * row[THOUGHT.playout],
    least: scale * row[THOUGHT.least],
  };
}

function sampleOf(setup: PartySetup, machine: Machine | null, context: PartyContext): Sample {
  const { entrants } = setup;
  const { key, round, config, players } = context;
  const ledger = new Ledger(config.units.length, config.skills.length);
  if (!machine) return interpretedSample(context, ledger, 0);
  // A player that meets an opponent's `playersAt` is a copy of one of the entrants, or at least has its units.
  const [first, second] = players.map((player) => {
    if (entrants.includes(player)) return entrants.indexOf(player);
    const alike = entrants.filter(({ units }) => units === player.units);
    return entrants.indexOf(alike.find((each) => isSameJson(each, player)) ?? alike[0]);
  });
  const [firstBots, secondBots] = botsBySeat(setup);
  machine.begin(key, round, first, second, LONGEST_SAMPLE);
  if (machine.run(() => machine.wasm.pilot(firstBots, secondBots), ledger) === IN_DOUBT)
    return interpretedSample(context, ledger, machine.work);
  const { work, views } = machine;
  const interpreted = views.RESULT[RESULT.operations] * EFFORT_PER_OPERATION * WORK_PER_OPERATION;
  const worn = Math.max(...SEATS.map((seat) => machine.wornBy(seat).length));
  const battle = work - machine.wasm.effortMeasuring() / EFFORT_PER_WORK;
  return {
    work,
    battle,
    interpreted,
    thought: SEATS.map((seat) => thoughtOf(machine, seat)),
    worn,
    ...fieldedIn(ledger),
  };
}

interface Piloted {
  readonly setup: PartySetup;
  readonly samples: readonly Sample[];
  /** What compiling cost, and what playing the samples did. */
  readonly compiling: number;
  readonly work: number;
}

/** A plan asks several times. By config: its last pilot. */
const latest = new WeakMap<object, Piloted>();

/** Bots that think would use up a pilot at a few of the tables, and fights at the others may be far longer. */
function pilotBudget({ entrants, opponents }: PartySetup): number {
  const thinks = entrants.some(({ bot }) => bot === "greedy" || bot === "search");
  return PILOT_WORK * (thinks ? Math.min(tableCount(entrants.length, 2, opponents), MAX_PILOTS) : 1);
}

/** A pilot does not go by `playouts`, and a plan may try several. */
function isSameButForPlayouts(one: Team, other: Team): boolean {
  return (
    one === other || Object.keys({ ...one, ...other }).every((key) => key === "playouts" || one[key] === other[key])
  );
}

function pilotOf(setup: PartySetup): Piloted {
  const { config, entrants, opponents } = setup;
  const last = latest.get(config);
  const isAlike = last?.setup.entrants.length === entrants.length && last.setup.opponents === opponents;
  if (isAlike && entrants.every((team, at) => isSameButForPlayouts(team, last.setup.entrants[at]))) return last;
  const build = buildOf(setup);
  const samples = pilot(setup, (context) => sampleOf(setup, machineOf(build), context), pilotBudget(setup));
  const { counts } = new Ledger(config.units.length, config.skills.length);
  const sampling = SAMPLING_WORK.own + SAMPLING_WORK.counter * counts.length;
  const piloted = { setup, samples, compiling: build.work, work: sumOf(samples, ({ work }) => work + sampling) };
  latest.set(config, piloted);
  return piloted;
}

/** By entrant: what its bot's thinking adds to a fight. */
function thinkingOf(setup: PartySetup): number[] {
  const [players, samples] = [playerCount(setup), pilotOf(setup).samples];
  const [ofPlayers, ofOpponents] = SEATS.map((seat) => {
    const thoughts = samples.flatMap(({ thought }) => (setup.opponents ? thought[seat] : thought));
    return (["greedy", "playout", "least"] as const).map((cost) => meanOf(thoughts, (thought) => thought[cost]));
  });
  return setup.entrants.map(({ bot, playouts = DEFAULT_PLAYOUTS }, entrant) => {
    const [greedy, playout, least] = entrant < players ? ofPlayers : ofOpponents;
    return bot === "greedy" ? greedy : bot === "search" ? Math.max(least, playouts * playout) : 0;
  });
}

/** `battle` is the mean fight, with the thinking of its bots. */
export function estimateOf(setup: PartySetup): Pick<Sample, "battle" | "worn" | "units" | "skills"> {
  const { samples } = pilotOf(setup);
  const mean = (field: Exclude<keyof Sample, "thought">): number => meanOf(samples, (sample) => sample[field]);
  const [thinking, players] = [thinkingOf(setup), playerCount(setup)];
  const seats = setup.opponents ? [thinking.slice(0, players), thinking.slice(players)] : [thinking, thinking];
  const battle = mean("battle") + sumOf(seats, (each) => meanOf(each));
  return { battle, worn: mean("worn"), units: mean("units"), skills: mean("skills") };
}

/** What compiling costs, without the reading and the pilot of a price, and without the teams, which a search pays for. */
export function kernelWork(roster: PartyRoster): number {
  const build = buildOf(roster);
  machineOf(build);
  return Math.max(0, build.work - sumOf(roster.entrants, (team) => outfitter.entrantWork(roster.config, team)));
}

export function price(setup: PartySetup): Price<PartyTypes> {
  const { samples, compiling, work } = pilotOf(setup);
  const members = sumOf(setup.entrants.flatMap(lineupsOf), ({ entries }) => entries.length);
  const reading = readingWork(setup.config) + members * modelOf(setup.config).gear.wearerWork;
  const longest = Math.min(LONGEST_FIGHT, UNSEEN_LENGTH * Math.max(...samples.map(({ interpreted }) => interpreted)));
  const bySeat = thinkingOf(setup);
  return {
    setUp: reading + compiling + work,
    pilot: work,
    battle: meanOf(samples, ({ battle }) => battle),
    ...(bySeat.some(Boolean) && { bySeat }),
    alone: () => UNSEEN_LENGTH * sumOf(bySeat) + STEPPING * longest + Math.min(TELLING * longest, LONGEST_TELLING),
  };
}
