/** The checks of `evenmatch check`. The engine audits each seed's round 0, so they play that round of many seeds. */

import { type PlayedBattle, planBattle } from "../../domain/battle-plan.ts";
import { GameError, InputError } from "../../domain/core/errors.ts";
import type { Field, FieldValue } from "../../domain/core/fields.ts";
import type { Game, Games } from "../../domain/core/game.ts";
import type { ItemConfig } from "../../domain/core/items.ts";
import { isSameJson } from "../../domain/core/json.ts";
import { TIMEOUT } from "../../domain/core/outcome.ts";
import { mergeTallies } from "../../domain/core/tally.ts";
import { formatList, formatNumber, pluralize } from "../../domain/core/text.ts";
import { planTournament } from "../../domain/tournament-plan.ts";
import { EXIT, UsageError, withoutOwnFrames } from "../failure.ts";
import { isGameModule } from "../game-file.ts";
import { compileGameModule, importGame } from "../game-module.ts";
import { withModule } from "../games.ts";
import { print } from "../terminal/streams.ts";

/** The work that one batch of battles may take, which makes a second or so. */
const BATCH_WORK = 5_000_000;
const MAX_BATTLES = 100;
const FEW_BATTLES = 3;
const FEW_PLAYOUTS = 3;
const MAX_BANS = 50;

/** What a check found to fix. */
class Nonconformance extends Error {}

interface Subject {
  readonly game: Game;
  /** The same module, run a second time. */
  readonly twin: Game;
  /** The request last played, for the report of a failure. */
  request?: object;
  /** What is allowed, but may not be meant. */
  readonly notes: string[];
}

/** Throws at the first thing to fix. Gives what it tried, or `null` if the game has nothing of the kind. */
type Check = (subject: Subject) => string | null;

function play(subject: Subject, request: object, game = subject.game): PlayedBattle {
  subject.request = request;
  return planBattle([game], request).play();
}

/** Plays the request with several seeds: as many as `most`, and fewer of a costly game. */
function playSeveral(subject: Subject, request: object, most = MAX_BATTLES): PlayedBattle[] {
  subject.request = request;
  const affordable = Math.floor(BATCH_WORK / planBattle([subject.game], request).work);
  const length = Math.max(1, Math.min(most, affordable));
  return Array.from({ length }, (_, index) => play(subject, { seed: `check-${index}`, ...request }));
}

/** The roster, repeated to fill the seats. */
function seated({ roster, seats: [usual] }: Game, seats = usual, changes: object = {}): object[] {
  return Array.from({ length: seats }, (_, seat) => {
    const player: { bot?: string } = { ...roster[seat % roster.length], ...changes };
    return player.bot === "mcts" ? { ...player, playouts: FEW_PLAYOUTS } : player;
  });
}

function expectEqual(one: unknown, other: unknown, otherwise: string): void {
  if (!isSameJson(one, other)) throw new Nonconformance(otherwise);
}

function checkBattles(subject: Subject): string {
  const { game, notes } = subject;
  const battles = game.seats.flatMap((seats) => playSeveral(subject, { players: seated(game, seats) }));
  const timeouts = battles.filter(({ outcome }) => outcome?.reason === TIMEOUT).length;
  if (timeouts > 0) {
    notes.push(`${timeouts} of ${battles.length} battles timed out. If they would end later, raise \`maxSteps\`.`);
  }
  return `${pluralize(battles.length, "battle")} of ${formatList(game.seats.map(String), "or")} players`;
}

function checkBots(subject: Subject): string | null {
  const { game, notes } = subject;
  if (!("mcts" in game.bots)) return null;
  const tried = Object.keys(game.bots).filter((bot) => {
    const players = seated(game, game.seats[0], { bot });
    try {
      return playSeveral(subject, { players }, MAX_BATTLES / 4);
    } catch (refusal) {
      if (!(refusal instanceof InputError)) throw refusal;
      notes.push(refusal.message.replace(/^\S+: /, ""));
      return false;
    }
  });
  return formatList(tried);
}

function checkReplays(subject: Subject): string | null {
  if (!("mcts" in subject.game.bots)) return null;
  const battles = playSeveral(subject, { players: seated(subject.game) }, FEW_BATTLES);
  for (const { request, moves, state, outcome } of battles) {
    const people = request.players.map((player) => ({ ...player, bot: null }));
    const again = play(subject, JSON.parse(JSON.stringify({ ...request, players: people, moves })));
    const advice = "Let no rule depend on a player's `bot`, and keep nothing between calls.";
    expectEqual([state, outcome], [again.state, again.outcome], `The same moves led to another end. ${advice}`);
  }
  return pluralize(battles.length, "battle");
}

/** Stops a few battles just before their ends, so that a person is told all that led there. */
function checkViews(subject: Subject): string | null {
  if (!subject.game.secrecy) return null;
  const battles = playSeveral(subject, { players: seated(subject.game) }, FEW_BATTLES);
  for (const { request, moves } of battles) {
    const people = request.players.map((player) => ({ ...player, bot: null }));
    for (let left = 1; left <= Math.min(people.length, moves.length); left++) {
      play(subject, { ...request, players: people, moves: moves.slice(0, -left) });
    }
  }
  return pluralize(battles.length, "battle");
}

function checkThreads(subject: Subject): string {
  const { game, twin } = subject;
  const advice = "Keep nothing between calls, and read no clock as the module loads.";
  for (const battle of playSeveral(subject, { players: seated(game) }, FEW_BATTLES)) {
    const again = play(subject, { seed: battle.request.seed, players: seated(game) }, twin);
    expectEqual(battle, again, `A second copy of the module played another battle from the same seed. ${advice}`);
  }
  const request = { seed: "check", players: seated(game).map((player) => ({ ...player, id: undefined })) };
  subject.request = request;
  const [one, other] = [game, twin].map((each) => planTournament([each], request));
  const half = Math.max(1, Math.min(MAX_BATTLES, Math.floor(BATCH_WORK / one.workPerRound / 100)));
  const backwards = mergeTallies(other.play(half, 2 * half), other.play(0, half));
  expectEqual(one.play(0, 2 * half), backwards, `The same rounds gave other figures in another order. ${advice}`);
  return pluralize(2 * half, "round");
}

/** The values that a request or a tuning may give a field, and that a game is most likely to have overlooked. */
function extremesOf({ type, min, max, choices, nullable, isEffort, default: usual }: Field): FieldValue[] {
  if (isEffort) return [];
  const values = choices ?? (type === "boolean" ? [true, false] : [min, max]);
  return [...values, ...(nullable ? [null] : [])].filter(
    (value) => value !== undefined && value !== usual,
  ) as FieldValue[];
}

function checkRanges(subject: Subject): string | null {
  const { game } = subject;
  const changesOf = (fields: Game["fields"]["options"]): object[] =>
    Object.entries(fields).flatMap(([name, field]) => extremesOf(field).map((value) => ({ [name]: value })));
  const requests = [
    ...changesOf(game.fields.options).map((config) => ({ config, players: seated(game) })),
    ...changesOf(game.fields.player).map((changes) => ({ players: seated(game, game.seats[0], changes) })),
  ];
  for (const request of requests) playSeveral(subject, request, FEW_BATTLES);
  return requests.length > 0 ? pluralize(requests.length, "value") : null;
}

function checkItems(subject: Subject): string | null {
  const { game, notes } = subject;
  if (!game.items) return null;
  const players = seated(game);
  const { request, outcome } = play(subject, { seed: "check-0", players });
  if (!outcome?.used && outcome?.reason !== TIMEOUT) {
    notes.push("The outcome has no `used`, so the items get no pick rates and no effects.");
  }
  const { items } = request.config as ItemConfig;
  const banned = items.length > 1 ? items.slice(0, MAX_BANS) : [];
  for (const { id, name } of banned) playSeveral(subject, { players, patch: { ban: [id ?? name] } }, FEW_BATTLES);
  return `${formatNumber(banned.length)} of ${pluralize(items.length, "item")}`;
}

const CHECKS: Readonly<Record<string, Check>> = {
  "Battles keep the rules": checkBattles,
  "Each bot plays legal moves": checkBots,
  "Moves replay from JSON": checkReplays,
  "A person can be shown the game": checkViews,
  "Threads would agree": checkThreads,
  "Fields work at the ends of their ranges": checkRanges,
  "Each item can be banned": checkItems,
};

function failureLines(error: unknown, { request }: Subject): string[] {
  if (!(error instanceof GameError || error instanceof InputError || error instanceof Nonconformance)) throw error;
  const frames = withoutOwnFrames(error)
    .split("\n")
    .filter((line) => /^\s+at /.test(line));
  return [...error.message.split("\n"), ...frames, `The request was ${JSON.stringify(request)}`];
}

export async function check(builtIn: Games, path: string): Promise<void> {
  if (!isGameModule(path)) throw new UsageError(`Expected a game's .ts, .js or .mjs file, but got ${path}.`);
  const module = await compileGameModule(path);
  const game = (await withModule(builtIn, module))[builtIn.length];
  const subject: Subject = { game, twin: await importGame(module), notes: [] };

  for (const [title, run] of Object.entries(CHECKS)) {
    try {
      const tried = run(subject);
      if (tried !== null) await print(`ok    ${title} (${tried})`);
    } catch (error) {
      const lines = failureLines(error, subject);
      process.exitCode = EXIT.outside;
      return print([`FAIL  ${title}`, ...lines.map((line) => `      ${line}`)].join("\n"));
    }
  }
  const notes = subject.notes.map((note) => `note  ${note}`);
  return print([...notes, "", `${game.name} is ready: evenmatch tournament --game ${path}`].join("\n"));
}
