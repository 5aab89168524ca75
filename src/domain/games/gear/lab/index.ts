import type { Lab, Remedies } from "../../../balance/lab.ts";
import { stepFor } from "../../../balance/step.ts";
import type { Knob } from "../../../balance/tuning/knob.ts";
import type { Seat } from "../../../game.ts";
import { GEAR_LIMITS } from "../schema.ts";
import { exactSum } from "../stats.ts";
import type { GearConfig, GearShape, Stats } from "../types.ts";
import { amend } from "./amend.ts";
import { effects } from "./effects.ts";
import { exact } from "./exact.ts";
import { forecasts } from "./forecast.ts";

const STATS = ["attack", "defense"] as const;

function statStep({ items }: GearConfig): number {
  return stepFor(items.flatMap(({ attack, defense }) => [attack, defense]));
}

function knobs(config: GearConfig): Knob[] {
  const scale = { step: statStep(config), limit: GEAR_LIMITS.stat };
  const knob = (group: "items" | "seatBonus", index: number, name: string, field: keyof Stats): Knob => ({
    kind: group === "items" ? "item" : group,
    index,
    name,
    field,
    from: config[group][index][field],
    group,
    path: ["config", group, index, field],
    ...scale,
  });
  return [
    ...config.items.flatMap(({ name, slot }, item) =>
      STATS.filter((stat) => config.slots[slot].stats.includes(stat)).map((stat) => knob("items", item, name, stat)),
    ),
    // Defense comes first, so that it wins where the two do the same.
    ...config.seatBonus.flatMap((_, seat) =>
      STATS.toReversed().map((stat) => knob("seatBonus", seat, `Seat ${seat}`, stat)),
    ),
  ];
}

function remedies(config: GearConfig, favoured: Seat): Remedies {
  const step = statStep(config);
  const order = config.order === "snake" ? "alternate" : "snake";
  const weaker = 1 - favoured;
  return {
    switches: [{ about: `the ${order} order`, config: { order } }],
    handicap(steps) {
      const { attack, defense: given } = config.seatBonus[weaker];
      const defense = Math.min(GEAR_LIMITS.stat, exactSum(given, steps * step));
      const about = `a seatBonus of ${defense} defense for seat ${weaker}${given === 0 ? "" : ` in place of ${given}`}`;
      return { about, config: { seatBonus: config.seatBonus.with(weaker, { attack, defense }) } };
    },
  };
}

export const lab: Lab<GearShape> = {
  items: ({ items, banned }) => items.map((item, index) => (banned?.includes(index) ? null : item)),
  amend,
  knobs,
  remedies,
  effects,
  forecasts,
  exact,
};
