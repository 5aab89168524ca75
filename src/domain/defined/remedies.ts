/** The ways to play a round again without an item. probe.ts learns which of them suits a game. */
import type { BattleContext } from "../core/game.ts";
import { type ItemConfig, itemsInPlay } from "../core/items.ts";
import { mix, openStream, Purpose } from "../core/random.ts";
import type { Program } from "./definition.ts";
import type { DefinedTypes } from "./position.ts";
import { Runner } from "./runner.ts";
import { playQuietly } from "./trial.ts";
import { varied } from "./variation.ts";

export type Context = BattleContext<DefinedTypes>;

/** From the one that keeps most of a round's luck to the one that keeps none. */
export const REMEDIES = ["none", "lots", "reorder", "redraw"] as const;
export type Remedy = (typeof REMEDIES)[number];

export function configUnder(remedy: Remedy, config: object): object {
  return remedy === "none" ? config : varied(config, { choosesByLot: true });
}

export function keepsDraws(remedy: Remedy): boolean {
  return remedy === "none" || remedy === "lots";
}

/** `salt` keeps one replay of a round apart from the others. */
export function replayUnder(remedy: Remedy, context: Context, salt: number): Context {
  if (keepsDraws(remedy)) return context;
  const key = [mix(context.key[0], salt + 1), mix(context.key[1], salt + 1)] as const;
  if (remedy === "redraw") return { ...context, key };
  const order = itemsInPlay(context.config as ItemConfig);
  openStream({ key, round: context.round }, Purpose.effects).shuffle(order);
  return { ...context, config: varied(context.config, { order }) };
}

export interface Deal {
  /** By seat, the items that it had. It is empty after a timeout or a mistake. */
  readonly hands: readonly (readonly number[])[];
  readonly shares: readonly number[];
}

export function dealOf(program: Program, context: Context): Deal {
  const runner = new Runner(program, context.config);
  const verdict = playQuietly(runner, context);
  const outcome = verdict === null ? null : runner.fullOutcome(verdict);
  return { hands: outcome?.used ?? [], shares: outcome?.shares ?? [] };
}
