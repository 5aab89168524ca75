/** A team, read into the members that its fighters are made from. */
import { cached } from "../../../core/cache.ts";
import type { GearChoices } from "../../../formulas/gear.ts";
import type { MemberEntry, Team, WaveEntry } from "./config.ts";
import { type Model, NO_ROW } from "./model.ts";
import { type Kit, keyOf } from "./reader.ts";

export interface Member extends Kit {
  readonly unit: number;
  readonly name: string;
  /** The fields that it has in place of its unit's. */
  readonly overrides: object;
}

/** Some members from front to back, as indexes into `Squad.members`. Banned units are left out. */
export type Lineup = readonly number[];

export function countOf(entry: MemberEntry | WaveEntry): number {
  return (typeof entry === "object" && "count" in entry && entry.count) || 1;
}

/** Each list of members that a team has, with its place within the team. */
export function lineupsOf({
  units = [],
  waves,
}: Team): { readonly wave: number; readonly at: string; readonly entries: readonly MemberEntry[] }[] {
  if (!waves) return [{ wave: 0, at: "/units", entries: units }];
  return waves.flatMap((given, wave) =>
    "oneOf" in given
      ? given.oneOf.map((entries, index) => ({ wave, at: `/waves/${wave}/oneOf/${index}`, entries }))
      : { wave, at: `/waves/${wave}`, entries: given },
  );
}

export function waveCount({ waves }: Team): number {
  return waves ? waves.reduce((count, wave) => count + countOf(wave), 0) : 1;
}

export class Squad {
  /** Those of the team's entries, each once. */
  readonly members: Member[] = [];
  /** By wave: the lineups that it is drawn from. A team without waves has one of each. */
  readonly waves: readonly (readonly Lineup[])[];
  /** Those of its members. */
  readonly names: ReadonlySet<string>;
  /** Those that its members' handlers are for. */
  readonly events: ReadonlySet<string>;
  private readonly summoned = new Map<number, Member>();
  private readonly choices = new Map<Member, GearChoices>();

  /** `at` is the team's place in the request. Throws `InputError`. */
  constructor(
    private readonly model: Model,
    private readonly team: Team,
    at: string,
  ) {
    const waves = (team.waves ?? [[]]).map((): Lineup[] => []);
    for (const { wave, at: place, entries } of lineupsOf(team)) {
      waves[wave].push(entries.flatMap((entry, index) => this.enlist(entry, `${at}${place}/${index}`)));
    }
    this.waves = waves.flatMap((lineups, wave) =>
      Array.from({ length: countOf(team.waves?.[wave] ?? []) }, () => lineups),
    );
    this.names = new Set(this.members.map(({ name }) => name));
    this.events = new Set(this.members.flatMap(({ on }) => Object.keys(on)));
    model.reader.finish();
  }

  private enlist(entry: MemberEntry, at: string): Lineup {
    const { config, reader, units, unitNamed } = this.model;
    const overrides = typeof entry === "string" ? { unit: entry } : entry;
    const unit = unitNamed.get(overrides.unit) ?? NO_ROW;
    if (unit === NO_ROW) return [];
    const own = reader.kit(at, overrides, `unit ${keyOf(config.units[unit])}`);
    const { entries } = overrides.skills ? own : units[unit];
    const { on } = overrides.on ? own : units[unit];
    const member =
      this.members.push({ unit, name: overrides.name ?? config.units[unit].name, overrides, entries, on }) - 1;
    return Array.from({ length: countOf(entry) }, () => member);
  }

  /** What a summoned fighter is made from. */
  summon(unit: number): Member {
    const { config, units } = this.model;
    const member = this.summoned.get(unit) ?? { ...units[unit], unit, name: config.units[unit].name, overrides: {} };
    this.summoned.set(unit, member);
    return member;
  }

  /** A member's stats before its gear, its own gear, and what else it may draw. Throws `InputError`. */
  choicesOf(member: Member): GearChoices {
    const found = this.choices.get(member);
    if (found) return found;
    const { config, gear } = this.model;
    const unit = config.units[member.unit];
    const choices = gear.choicesFrom({ ...unit, ...member.overrides }, this.team, member.overrides, unit);
    this.choices.set(member, choices);
    return choices;
  }
}

const squadsOf = cached((model: Model) => cached((team: Team, at: string) => new Squad(model, team, at)));

/** `at` is the team's place in the request, which errors in its members' own formulas name. Throws `InputError`. */
export function squadOf(model: Model, team: Team, at: string): Squad {
  return squadsOf(model)(team, at);
}
