/** In a single battle, `greedy` and `search` think on the kernel, which gives the interpreter's choice far sooner. */
import type { Bot } from "../../../core/game.ts";
import { offsetsOf } from "../../../core/layout.ts";
import { modelOf } from "../model/model.ts";
import { BOTS as INTERPRETED } from "../rules/battle.ts";
import type { Fighter, Move, PartyContext, PartyState, PartyTypes } from "../rules/state.ts";
import { LAYOUT } from "./layout.ts";
import { type Build, buildOf, IN_DOUBT, type Machine, machineOf } from "./machine.ts";

const { structs } = LAYOUT;
const [FIGHT, FIGHTER, SPENT] = [offsetsOf(structs.Fight), offsetsOf(structs.Fighter), offsetsOf(structs.Spent)];

/** Apart from those of tournaments, which would otherwise be compiled again after each battle. */
const builds = new WeakMap<object, Build>();

/** Writes the state to the kernel's memory. Gives the fighters by their addresses there. */
function setUp({ wasm, program: { places } }: Machine, state: PartyState): Map<number, Fighter> {
  const memory = new DataView(wasm.memory.buffer);
  const double = (address: number, value: number): void => memory.setFloat64(address, value, true);
  const word = (address: number, value: number | boolean): void => memory.setInt32(address, Number(value), true);

  const fighters = [...state.sides.flatMap((side) => side.fighters), ...state.departed];
  const addresses = new Map(
    fighters.map((each) => [each.id, wasm.enlist(each.seat, places.member(each), each.serial, each.hasLeft)]),
  );
  const addressOf = (id: number): number => addresses.get(id) as number;
  for (const fighter of fighters) {
    const at = addressOf(fighter.id);
    for (const item of fighter.gear) wasm.equip(at, places.item(item));
    for (const [offset, value] of places.values(fighter)) double(at + offset, value);
    double(at + FIGHTER.due, fighter.due);
    double(at + FIGHTER.fullHp, fighter.fullHp);
    word(at + FIGHTER.isDown, fighter.isDown);
    for (const { skill, uses, closed } of fighter.spent) {
      word(at + places.spent(skill) + SPENT.uses, uses);
      word(at + places.spent(skill) + SPENT.opens, closed);
    }
    for (const skill of fighter.plan) wasm.plan(at, places.skill(skill));
    for (const { status, giver, stacks, turns, isFresh } of fighter.statuses)
      wasm.hold(at, places.status(status), addressOf(giver), stacks, turns, isFresh);
  }

  const fight = wasm.FIGHT.value;
  for (const field of ["wave", "turn", "time", "pastTime"] as const) double(fight + FIGHT[field], state[field]);
  for (const field of ["isOwnTurn", "action", "actions"] as const) word(fight + FIGHT[field], state[field] ?? -1);
  word(fight + FIGHT.phase, wasm[`Phase.${state.phase}`].value);
  for (const id of state.waiting) wasm.lineUp(addressOf(id));
  return new Map(fighters.map((fighter) => [addressOf(fighter.id), fighter]));
}

/** `null` where the interpreter is to think. */
export function advice({ key, round, config, players, hasOpponent }: PartyContext, state: PartyState): Move | null {
  const machine = machineOf(buildOf({ config, entrants: players, opponents: Number(hasOpponent ?? 0) }, builds));
  if (!machine) return null;
  let fighters = new Map<number, Fighter>();
  machine.begin(key, round, 0, 1);
  const skill = machine.run(() => {
    fighters = setUp(machine, state);
    return machine.wasm.advise(state.sides[0].made, state.sides[1].made);
  });
  machine.pay();
  if (skill === IN_DOUBT) return null;
  const target = state.phase === "plan" ? undefined : fighters.get(machine.wasm.aim());
  return { skill: modelOf(config).skills[skill].key, ...(target && { target: target.id }) };
}

function onKernel(name: keyof typeof INTERPRETED): Bot<PartyTypes> {
  const bot = INTERPRETED[name];
  return {
    ...bot,
    // The kernel asks the seat's own bot, and a caller may want another's choice.
    choose: (context, state, seat, stream) =>
      (context.players[seat].bot === name && advice(context, state)) || bot.choose(context, state, seat, stream),
  };
}

export const BOTS = { ...INTERPRETED, greedy: onKernel("greedy"), search: { ...onKernel("search"), isSearch: true } };
