/** A party's builds are line-ups, the gear of their members, or both. */
import { cached } from "../../../core/cache.ts";
import { refuse } from "../../../core/errors.ts";
import { matchingRows, rowsInPlay } from "../../../core/lists.ts";
import { GEAR, type Loadouts, type Outfitter, type Rack, type Varied } from "../../../core/loadouts.ts";
import type { GearChoices } from "../../../formulas/gear.ts";
import { gearRacks, gearWith } from "../../../formulas/racks.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import { type MemberEntry, type PartyConfig, type Team, UNITS } from "../model/config.ts";
import { modelOf } from "../model/model.ts";
import { countOf, squadOf } from "../model/squad.ts";

/** Reading one member and laying it out. */
const MEMBER_WORK = 300;

type Member = Exclude<MemberEntry, string>;

/** Each by itself, and without those whose unit is banned. */
function membersOf(config: PartyConfig, { units = [] }: Team): { readonly unit: number; readonly member: Member }[] {
  const inPlay = rowsInPlay(config, UNITS);
  return units.flatMap((entry) => {
    const { count: _, ...member } = typeof entry === "string" ? ({ unit: entry } as Member) : entry;
    const [unit] = matchingRows(config.units, member.unit);
    return inPlay.includes(unit) ? Array.from({ length: countOf(entry) }, () => ({ unit, member })) : [];
  });
}

function loadoutsOf(config: PartyConfig, team: Team, { vary, size, repeats }: Varied): Loadouts<Team> {
  const model = modelOf(config);
  const given = membersOf(config, team);
  const [variesUnits, variesGear] = [vary.includes(UNITS), vary.includes(GEAR)];
  const count = variesUnits ? (size ?? given.length) : given.length;
  if (count > PARTY_LIMITS.fighters)
    refuse("/builds/size", `Expected at most ${PARTY_LIMITS.fighters} members, but got ${count}.`);

  // A unit that the team has already keeps what the team gives it, such as its level.
  const byUnit = config.units.map(
    ({ id, name }, unit): Member => given.find((each) => each.unit === unit)?.member ?? { unit: id ?? name },
  );
  const choicesOf = cached((member: Member): GearChoices => {
    const squad = squadOf(model, { ...team, units: [member] }, "");
    return squad.choicesOf(squad.members[0]);
  });

  const anyUnit = { rows: rowsInPlay(config, UNITS), room: 1 };
  const racksOf = (place: number, first: number): Rack[] => {
    const own: Rack[] = variesUnits ? [{ list: UNITS, isInLineup: true, repeats, offer: () => anyUnit }] : [];
    if (!variesGear) return own;
    if (variesUnits) return [...own, ...gearRacks(config, model.gear, (unit) => choicesOf(byUnit[unit]), first)];
    const { unit, member } = given[place];
    return gearRacks(config, model.gear, () => choicesOf(member), { name: member.name ?? config.units[unit].name });
  };
  const width = Number(variesUnits) + (variesGear ? model.gear.slots.length : 0);
  const places = Array.from({ length: count }, (_, place) => place);

  return {
    racks: places.flatMap((place) => racksOf(place, place * width)),
    player(rows, keyOf) {
      const units = places.map((place): MemberEntry => {
        const own = rows.slice(place * width, (place + 1) * width);
        const unit = variesUnits ? own[0][0] : given[place].unit;
        const member = variesUnits ? { ...byUnit[unit], unit: keyOf(UNITS, unit) } : given[place].member;
        const chosen = own.slice(Number(variesUnits));
        if (chosen.every(({ length }) => length === 0)) return Object.keys(member).length > 1 ? member : member.unit;
        return { ...member, gear: gearWith(member.gear ?? config.units[unit].gear, chosen, keyOf) };
      });
      return { ...team, units };
    },
  };
}

export const outfitter: Outfitter<PartyConfig, Team> = {
  varies: [GEAR, UNITS],
  drawsGear: ({ equip }) => equip === "random",
  perKernel: 128,
  entrantWork: (config, { units = [] }) =>
    units.reduce((members, entry) => members + countOf(entry), 0) * (MEMBER_WORK + modelOf(config).gear.wearerWork),
  of: loadoutsOf,
};
