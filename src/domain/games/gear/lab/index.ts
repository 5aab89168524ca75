import type { Lab, Remedies } from "../../../core/lab.ts";
import type { Seat } from "../../../core/outcome.ts";
import { stepFor } from "../../../core/step.ts";
import type { Knob } from "../../../lab/tuning/parameters.ts";
import { GEAR_LIMITS } from "../rules/schema.ts";
import { exactSum } from "../rules/stats.ts";
import type { GearConfig, GearTypes, Stats } from "../rules/types.ts";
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

export const lab: Lab<GearTypes> = {
  items: ({ items, banned }) => items.map((item, index) => (banned?.includes(index) ? null : item)),
  amend,
  knobs,
  remedies,
  effects,
  forecasts,
  exact,
};
