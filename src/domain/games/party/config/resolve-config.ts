/** The checks that span several fields of a party's request. */
import { type Conflict, type Problem, pointerTo, problemsIn, refuse, refuseAny } from "../../../core/errors.ts";
import { isSameJson } from "../../../core/json.ts";
import { OPPONENTS, PLAYERS } from "../../../core/lists.ts";
import { formatNumber, quoted } from "../../../core/text.ts";
import { sumOf } from "../../../core/work.ts";
import { configProblems, strayOptions } from "../../../formulas/config.ts";
import { MEASURES } from "../../../formulas/metrics.ts";
import { UNSAFE_KEYS } from "../../../formulas/names.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import { RESERVED } from "../language/names.ts";
import { type MemberEntry, type PartyConfig, SKILLS, type Team, UNITS } from "../model/config.ts";
import { type Model, modelOf, NO_ROW } from "../model/model.ts";
import { countOf, lineupsOf, squadOf, waveCount } from "../model/squad.ts";
import { picksOf } from "../rules/choices.ts";
import { METRICS } from "../rules/metrics.ts";
import type { Shape } from "./schema.ts";

function conflictsOf({ order, stats, derived, metrics, skills }: PartyConfig): Conflict[] {
  const hasClock = order.wait !== undefined;
  return [
    [hasClock && order.priority !== undefined, "/config/order/wait", 'An order with "wait" has no "priority".'],
    [
      hasClock && order.plan,
      "/config/order/plan",
      'An order with "wait" cannot plan, since only some act in each turn.',
    ],
    ...skills.flatMap((skill, index) =>
      Object.entries({ count: skill.count > 1, prefer: Boolean(skill.prefer) }).map(
        ([field, isGiven]): Conflict => [
          isGiven && picksOf(skill) === 0,
          pointerTo("config", SKILLS, index, field),
          `A skill whose target is ${quoted(skill.target)} picks nobody, so it has no ${quoted(field)}. Leave that out, or make its target "enemy" or "ally".`,
        ],
      ),
    ),
    ...Object.keys(derived).map(
      (name): Conflict => [
        Object.hasOwn(stats, name) || RESERVED.notStats.includes(name),
        pointerTo("config", "derived", name),
        `${quoted(name)} is ${Object.hasOwn(stats, name) ? "a stat too" : "reserved"}. Choose another name.`,
      ],
    ),
    ...Object.keys(metrics).map(
      (name): Conflict => [
        Object.hasOwn(METRICS, name) || [...MEASURES, ...UNSAFE_KEYS].includes(name),
        pointerTo("config", "metrics", name),
        `${quoted(name)} is reserved. Give this metric another name.`,
      ],
    ),
  ];
}

function teamProblems(team: Team, at: string, isOpponent: boolean): Problem[] {
  const { units, waves } = team;
  const { fighters, waves: mostWaves } = PARTY_LIMITS;
  return problemsIn([
    [!units && !waves, at, 'Expected "units", to say who is in this team, such as "units": ["Knight", "Cleric"].'],
    [units && waves, `${at}/waves`, 'Expected "units" or "waves", but got both.'],
    [waves && !isOpponent, `${at}/waves`, 'Only one of the "opponents" can come in waves.'],
    [waveCount(team) > mostWaves, `${at}/waves`, `Expected at most ${mostWaves} waves, but got ${waveCount(team)}.`],
    ...lineupsOf(team).map(({ at: place, entries }): Conflict => {
      const size = sumOf(entries, countOf);
      return [size > fighters, at + place, `Expected at most ${fighters} members, but got ${size}.`];
    }),
  ]);
}

/** A ban takes its unit out of every team, and a side with nobody has no fight to play. */
function emptyLineups({ unitNamed }: Model, team: Team, at: string): Problem[] {
  const isInPlay = (entry: MemberEntry): boolean => unitNamed.get(Object(entry).unit ?? entry) !== NO_ROW;
  return problemsIn(
    lineupsOf(team).map(({ at: place, wave, entries }): Conflict => {
      const who = `${team.waves ? `Wave ${wave + 1} of ` : ""}${quoted(team.name)}`;
      return [!entries.some(isInPlay), at + place, `${who} has nobody left. Give it a unit that is not banned.`];
    }),
  );
}

/** Own gear must fit, in a unit and in a member that has its own. */
function gearProblems({ config, gear }: Model, teams: readonly Team[], places: readonly string[]): Problem[] {
  const members = teams.flatMap((team, index) =>
    lineupsOf(team).flatMap(({ at, entries }) =>
      entries.flatMap((entry, member) =>
        typeof entry === "string"
          ? []
          : { wearer: { name: entry.unit, ...entry }, at: `${places[index]}${at}/${member}` },
      ),
    ),
  );
  const units = config.units.map((wearer, index) => ({ wearer, at: pointerTo("config", UNITS, index) }));
  return [...units, ...members].flatMap(({ wearer, at }) =>
    wearer.gear ? gear.overfilledSlots(wearer, `${at}/gear`) : [],
  );
}

/** `shape` is what the request declares, before any patch. The last `opponents` of the teams are opponents. */
export function resolveConfig(
  shape: Shape,
  config: PartyConfig,
  teams: readonly Team[],
  opponents: number,
): PartyConfig {
  for (const field of ["stats", "skillStats"] as const) {
    if (isSameJson(config[field], shape[field])) continue;
    refuse(`/config/${field}`, 'A patch cannot declare these anew. Change the values in the rows, with "lists".');
  }
  const players = teams.length - opponents;
  const places = teams.map((_, index) =>
    index < players ? pointerTo(PLAYERS, index) : pointerTo(OPPONENTS, index - players),
  );
  refuseAny([
    ...configProblems(config, conflictsOf(config)),
    ...teams.flatMap((team, index) => teamProblems(team, places[index], index >= players)),
  ]);
  const members = sumOf(teams.flatMap(lineupsOf), ({ entries }) => entries.length);
  if (members > PARTY_LIMITS.members) {
    const [most, got] = [PARTY_LIMITS.members, members].map(formatNumber);
    refuse(pointerTo(PLAYERS), `Expected at most ${most} members in all the teams and their waves, but got ${got}.`);
  }

  const model = modelOf(config);
  refuseAny(teams.flatMap((team, index) => emptyLineups(model, team, places[index])));
  teams.forEach((team, index) => void squadOf(model, team, places[index]));
  refuseAny(strayOptions(config, shape.options, model.reader.options));
  const trying = model.canUse.body.kind === "literal" ? 0 : model.canUse.size;
  if ((members + config.units.length) * config.items.length * trying > 2 * PARTY_LIMITS.operations) {
    refuse("/config/canUse", "Trying this for every member and item takes too many operations. Shorten it.");
  }
  refuseAny(gearProblems(model, teams, places));
  return config;
}
