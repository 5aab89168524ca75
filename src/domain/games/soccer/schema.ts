import * as v from "valibot";
import { refuseAny } from "../../core/errors.ts";
import { type Field, fieldSchemas, type GameFields } from "../../core/fields.ts";
import type { BattleContext, Player } from "../../core/game.ts";
import { about, type Checked, type CheckedEntries, expected, integer, strictObject } from "../../core/schema.ts";
import { quoted } from "../../core/text.ts";
import { DIRECTIONS, type Direction, LEAST, MAX_TICKS, SOCCER_LIMITS } from "./pitch.ts";

/** Ten minutes: over twice as long as most matches between strikers. */
const BOTS_MAX_TICKS = 36_000;

const BALL_SPEED = 540;

function range(key: keyof typeof LEAST): Field & { type: "number" } {
  return { type: "number", min: LEAST[key], max: SOCCER_LIMITS[key], integer: true };
}

export const FIELDS = {
  options: {
    pointsToWin: { ...range("pointsToWin"), default: 10, about: "The goals that win the match." },
    goalWidth: { ...range("goalWidth"), default: 240, about: "On a pitch of 1,000 by 600 units." },
    ballSpeed: {
      ...range("ballSpeed"),
      default: BALL_SPEED,
      about: "In units a second. It must be above every player's speed.",
    },
    playerSpeed: {
      ...range("playerSpeed"),
      default: 300,
      about: "In units a second, for players with no `speed` of their own.",
    },
    maxTicks: {
      ...range("maxTicks"),
      about:
        "When the match times out, at 60 ticks a second. By default 36,000 between bots, and 108,000 when a person plays.",
    },
  },
  player: {
    speed: {
      ...range("playerSpeed"),
      default: null,
      nullable: true,
      inherits: "playerSpeed",
      aliases: [["spd", "movespeed", "velocity", "pace"]],
      about: "In units a second. `null` takes `config.playerSpeed`.",
    },
    radius: { ...range("radius"), default: 26, aliases: [["size"]], about: "The player's size, in units." },
  },
} as const satisfies GameFields;

const direction = integer(0, DIRECTIONS.length - 1);
const notARun: v.ErrorMessage<v.StrictTupleIssue> = (issue) =>
  expected(issue.expected === "never" ? "nothing after [ticks, left, right]" : "[ticks, left, right]")(issue);

const runSchema: v.GenericSchema<Run> = about(
  "`[ticks, left, right]`: both players' directions, held for some ticks. 0 stands, and 1 to 8 run clockwise from up.",
  v.strictTuple([integer(1, MAX_TICKS), direction, direction], notARun),
);

const body = { x: v.number(), y: v.number(), dx: v.number(), dy: v.number() };

const stateSchema = v.object({
  tick: v.number(),
  ball: about("The centre spot is (0, 0), and y grows downwards. `dx` and `dy` are a tick's travel.", v.object(body)),
  players: v.array(
    v.object({
      ...body,
      heading: about("The latest move.", v.number()),
      stride: about("The farthest the player can go in a tick.", v.number()),
      radius: v.number(),
      goals: v.number(),
      shots: v.number(),
      blocks: v.number(),
    }),
  ),
  offense: about("The seat on offense, or `null` while the ball is loose.", v.nullable(v.number())),
  // A point leaves the ball on the goal line. The next tick lines up the kick-off.
  scorer: about("The seat that won a point in this tick, if any.", v.nullable(v.number())),
  crowding: about("Rises with touches in quick succession, until players must give way.", v.number()),
});

export const SCHEMAS = {
  config: strictObject(fieldSchemas(FIELDS.options)),
  player: fieldSchemas(FIELDS.player),
  entry: runSchema,
  state: stateSchema,
};

export type SoccerConfig = Checked<typeof SCHEMAS.config>;
export type SoccerState = Checked<typeof stateSchema>;
export type Body = SoccerState["ball"];
export type Footballer = SoccerState["players"][number];
export type Athlete = Player & CheckedEntries<typeof SCHEMAS.player>;

/** Both players' directions, and for how many ticks they are held. */
export type Run = readonly [ticks: number, left: Direction, right: Direction];

export interface SoccerTypes {
  config: SoccerConfig;
  player: Athlete;
  state: SoccerState;
  move: Direction;
  entry: Run;
}

export type SoccerContext = BattleContext<SoccerTypes>;

export function resolveConfig(config: SoccerConfig, players: readonly Athlete[]): SoccerConfig {
  const { ballSpeed, playerSpeed } = config;
  const problems = players.flatMap(({ name, speed }, index) => {
    if (speed === null || speed < ballSpeed) return [];
    const detail = `Expected ${quoted(name)} to be slower than the ball, whose speed is ${ballSpeed}, but got ${speed}.`;
    return [{ pointer: `/players/${index}/speed`, detail }];
  });
  if (playerSpeed >= ballSpeed && players.some(({ speed }) => speed === null)) {
    const detail = `Expected the ball to be faster than the players, but ballSpeed is ${ballSpeed} and playerSpeed is ${playerSpeed}.`;
    // The option that the request changed is the likelier mistake.
    problems.unshift({ pointer: ballSpeed === BALL_SPEED ? "/config/playerSpeed" : "/config/ballSpeed", detail });
  }
  refuseAny(problems);
  const hasPerson = players.some(({ bot }) => bot === null);
  return { ...config, maxTicks: config.maxTicks ?? (hasPerson ? MAX_TICKS : BOTS_MAX_TICKS) };
}
