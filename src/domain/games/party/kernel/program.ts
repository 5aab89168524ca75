/**
 * Compiles all that some teams can come to use, and lays it out as layout.ts describes. Each part is compiled as it is
 * reached, and gives a `Late` that writes it once the places of the columns are known.
 */
import { remembered } from "../../../core/cache.ts";
import { type Dice, diceOf } from "../../../core/dice.ts";
import { playerCount } from "../../../core/game.ts";
import { bytesOf, type Image } from "../../../core/layout.ts";
import type { GearChoices } from "../../../formulas/gear.ts";
import { givenStat, type Stats } from "../../../formulas/vocabulary.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import type { Column } from "../language/tree.ts";
import { BOTS, DEFAULT_PLAYOUTS, EVENTS, TARGETS, TICKS } from "../model/config.ts";
import { type Model, modelOf, NO_ROW } from "../model/model.ts";
import type { Entry, Handlers, Kit, Value } from "../model/reader.ts";
import { type Member, type Squad, squadOf } from "../model/squad.ts";
import { picksOf } from "../rules/choices.ts";
import { LOTS, placeOf } from "../rules/rolls.ts";
import type { Fighter, PartyRoster } from "../rules/state.ts";
import { Assembler } from "./assembler.ts";
import { type Late, resolved, TooLarge, type Word } from "./emitter.ts";
import { COUNTER_BYTES, LAYOUT, MAX_OPTIONS, SLOTS, UNKNOWN } from "./layout.ts";
import { type Addresses, NAME, NODE_WORK, once, Symbols } from "./symbols.ts";

const { structs } = LAYOUT;

/** The most that a program may take of the kernel's memory, which never shrinks. */
const MAX_BYTES = 32 * 1024 * 1024;

/** What linking takes, as so many nodes: a struct, a list, a word of a list, and a member's stat. */
const NODES = { struct: 15, list: 2, word: 0.125, stat: 0.75 } as const;

const NO_KIT: Kit = { entries: [], on: {} };

export interface Target extends Addresses {
  opcode(name: string): number;
}

export interface Program {
  readonly bytes: Uint8Array;
  /** That of its `Program`, and where the slots of the fighters and of their copies begin and end. */
  readonly address: number;
  readonly fighters: number;
  readonly end: number;
  readonly work: number;
  readonly places: Places;
}

/** Where a program of two teams, by seat, has the parts of a fighter that the interpreter has made. */
interface Places {
  member(fighter: Fighter): number;
  item(index: number): number;
  status(index: number): number;
  skill(index: number): number;
  spent(skill: number): number;
  /** Its columns' offsets, each with its value. */
  values(fighter: Fighter): (readonly [offset: number, value: number])[];
}

function bitsOf(indexes: readonly number[]): number {
  return indexes.reduce((bits, index) => bits | (1 << index), 0);
}

function eventsOf(all: readonly { readonly on: Handlers }[]): number {
  return bitsOf(EVENTS.flatMap((event, index) => (all.some(({ on }) => on[event]) ? index : [])));
}

function roundedUp(bytes: number, to: number): number {
  return Math.ceil(bytes / to) * to;
}

class Linker {
  private readonly model: Model;
  private readonly symbols: Symbols;
  private readonly image: Image;
  private readonly squads: readonly Squad[];
  private readonly assembler: Assembler;
  private readonly skills = new Map<number, Late>();
  /** By skill: the conditions of an entry that adds none. */
  private readonly conditions = new Map<number, Late>();
  private readonly kits = new Map<Kit["entries"], Map<Handlers, Late>>();
  private readonly items = new Map<number, Late>();
  /** Members mostly share their lists of the items that they may use. */
  private readonly itemLists = new Map<readonly number[], Late>();
  private readonly statuses = new Map<number, Late>();
  private readonly members: (Pick<GearChoices, "own"> & Kit & { valueIn(column: Column): number | string })[] = [];
  /** By team: its members. */
  private readonly teams: (readonly Late[])[] = [];
  private readonly summons = new Map<Member, Late>();
  /** The skills with a cooldown or a limit. */
  private readonly limited: number[] = [];

  constructor(
    private readonly setup: PartyRoster,
    target: Target,
    private readonly hasSwaps: boolean,
  ) {
    this.model = modelOf(setup.config);
    this.symbols = new Symbols(this.model, target);
    this.image = this.symbols.image;
    this.assembler = new Assembler(this.symbols, target.opcode);
    this.squads = setup.entrants.map((team, index) => squadOf(this.model, team, `/players/${index}`));
  }

  private struct<Name extends keyof typeof structs>(
    name: Name,
    fields: Record<keyof (typeof structs)[Name], Word>,
  ): Late {
    this.symbols.countNodes(NODES.struct);
    return once(() => {
      if (this.image.end > MAX_BYTES) throw new TooLarge();
      return this.image.words(Object.keys(structs[name]).map((field) => resolved(Reflect.get(fields, field))));
    });
  }

  private list(words: readonly Word[]): Late {
    this.symbols.countNodes(NODES.list + NODES.word * words.length);
    return once(() => this.image.list(words.map(resolved)));
  }

  private dice({ terms, bonus }: Dice): number {
    const fields = Object.keys(structs.Term) as (keyof typeof structs.Term)[];
    const doubles = [bonus, terms.length, ...terms.flatMap((term) => fields.map((field) => Number(term[field])))];
    return this.image.array(Float64Array.from(doubles), 8, `dice ${doubles}`);
  }

  private isUsable(index: number, own: Value | null = null): Late {
    const { can, when, fields } = this.model.skills[index];
    const tests = own ? [can, when, own] : [can, when];
    const compile = (): Late => this.assembler.test(tests, fields);
    return own ? compile() : remembered(this.conditions, index, compile);
  }

  private fields(skill: Stats): Late {
    const { symbols } = this;
    return () => {
      const values = Array.from(symbols.skillFields.keys(), (name) => symbols.code(symbols.fieldValue(skill, name)));
      return this.image.array(Float64Array.from(values));
    };
  }

  private skill(index: number): Late {
    return remembered(this.skills, index, () => {
      const skill = this.model.skills[index];
      const { cooldown, uses, where, prefer, fields } = skill;
      const { body } = prefer;
      const isNegated = body.kind === "operation" && body.operator === "negate" && body.operands[0].kind !== "literal";
      if (cooldown > 0 || Number.isFinite(uses)) this.limited.push(index);
      return this.struct("Skill", {
        ...{ index, cooldown, target: TARGETS.indexOf(skill.target), picks: picksOf(skill) },
        uses: Math.min(uses, PARTY_LIMITS.operations),
        spent: () => this.spentAt(index),
        isUsable: this.model.order.isPlanned ? this.isUsable(index) : 0,
        where: where.body.kind === "literal" && where.body.value !== 0 ? 0 : this.assembler.test([where], fields),
        prefer:
          body.kind === "literal"
            ? 0
            : this.assembler.code(isNegated ? { ...prefer, body: body.operands[0] } : prefer, fields),
        prefersLow: Number(isNegated),
        pay: this.assembler.code(skill.pay, fields),
        effect: this.assembler.code(skill.effect, fields),
        place: placeOf(LOTS.target, prefer.salt),
        fields: this.fields(fields),
      });
    });
  }

  private spentAt(skill: number): number {
    const index = this.limited.indexOf(skill);
    return index < 0 ? 0 : this.symbols.offsets().end + index * bytesOf(structs.Spent);
  }

  private entry({ skill: index, when, weight, priority }: Entry): Late {
    const skill = this.model.skills[index];
    const script = [weight ?? skill.weight, priority ?? skill.priority];
    const fixed = script.flatMap(({ body }) => (body.kind === "literal" ? Number(body.value) : []));
    return this.struct("Entry", {
      fixed: fixed.length === script.length ? this.image.array(Float64Array.from(fixed), 16, `script ${fixed}`) : 0,
      skill: this.skill(index),
      isUsable: this.isUsable(index, when),
      weight: this.assembler.code(script[0], skill.fields),
      priority: this.assembler.code(script[1], skill.fields),
    });
  }

  private handlers(on: Handlers): Late {
    return this.list(EVENTS.map((event) => this.assembler.code(on[event])));
  }

  private kit(kit: Kit): Late {
    // Most items bring nothing, and then share one kit.
    const { entries, on } = kit.entries.length === 0 && Object.keys(kit.on).length === 0 ? NO_KIT : kit;
    const alike = remembered(this.kits, entries, () => new Map<Handlers, Late>());
    return remembered(alike, on, () =>
      this.struct("Kit", {
        entries: this.list(entries.map((entry) => this.entry(entry))),
        on: this.handlers(on),
        events: eventsOf([kit]),
      }),
    );
  }

  /** The columns in use that a row gives a value for, each with the address of its `Column`. */
  private givenBy(given: (column: Column) => number | string | undefined): { address: Late; value: number }[] {
    return [...this.symbols.columns].flatMap(([column, { address }]) => {
      const value = given(column);
      return value === undefined ? [] : { address, value: this.symbols.coded(column, value) };
    });
  }

  private givenByItem(index: number): ReturnType<Linker["givenBy"]> {
    const { config, stats } = this.model;
    return this.givenBy(({ name }) => (stats.has(name) ? givenStat(config.items[index], name) : undefined));
  }

  private item(index: number): Late {
    return remembered(this.items, index, () => {
      const { gear, items, columns, config } = this.model;
      // A product that overflows is an error, even where no formula reads it.
      for (const column of columns) {
        if (column.stack === "multiply" && Math.abs(Number(givenStat(config.items[index], column.name))) > 1)
          this.symbols.column(column);
      }
      const given = once(() => this.givenByItem(index));
      return this.struct("Item", {
        ...{ index, slot: gear.slotOf[index], places: gear.placesOf[index], kind: gear.kindOf[index] },
        kit: this.kit(items[index]),
        columns: () => this.image.list(given().map(({ address }) => address())),
        values: () => this.image.array(Float64Array.from(given(), ({ value }) => value)),
      });
    });
  }

  private givenByStatus(index: number): ReturnType<Linker["givenBy"]> {
    return this.givenBy((column) => this.model.statuses[index].gives[column.index]);
  }

  private status(index: number): Late {
    return remembered(this.statuses, index, () => {
      const { ticks, maxStacks, lasts, turns, on } = this.model.statuses[index];
      return this.struct("Status", {
        ...{ ticks: TICKS.indexOf(ticks), maxStacks, lasts: Number(lasts), on: this.handlers(on) },
        rank: () => this.symbols.statuses().indexOf(index),
        turns: this.dice(turns),
        isRolled: Number(turns.terms.some(({ count }) => count > 0)),
        columns: () => this.image.list(this.givenByStatus(index).map(({ address }) => address())),
      });
    });
  }

  private member(squad: Squad, member: Member, draws: boolean): Late {
    const { symbols, model, hasSwaps } = this;
    symbols.countNodes(NODES.stat * model.columns.length);
    const { stats, own, usable, hpDice } = squad.choicesOf(member);
    const valueIn = (column: Column): number | string =>
      column === NAME ? model.config.units[member.unit].name : (givenStat(stats, column.name) ?? 0);
    const isOpen = (slot: number): boolean =>
      draws || (hasSwaps && own.some((item) => model.gear.slotOf[item] === slot));
    const items = (list: readonly number[]): Late =>
      remembered(this.itemLists, list, () => this.list(list.map((item) => this.item(item))));
    const values = (): number => {
      const { byColumn, first } = symbols.offsets();
      const doubles = new Float64Array(roundedUp(this.parts().heldAt - first, 16) / 8);
      for (const [column, { base, shown }] of byColumn) {
        const value = symbols.coded(column, valueIn(column));
        doubles[(base - first) / 8] = doubles[(shown - first) / 8] = value;
      }
      return this.image.array(doubles, 16);
    };
    this.members.push({ ...member, valueIn, own });
    return this.struct("Member", {
      hpDice: hpDice ? this.dice(hpDice) : 0,
      isSummon: Number(!squad.members.includes(member)),
      ...{ unit: member.unit, kit: this.kit(member), values, own: items(own), draws: Number(draws) },
      usable: this.list(usable.map((list, slot) => (isOpen(slot) ? items(list) : 0))),
    });
  }

  private summon(squad: Squad, unit: number): Late {
    const member = squad.summon(unit);
    return remembered(this.summons, member, () => this.member(squad, member, false));
  }

  /** The offsets of a fighter's parts. */
  private readonly parts = once(() => {
    const { symbols, model } = this;
    const { first: columnsAt, end } = symbols.offsets();
    const planAt = end + this.limited.length * bytesOf(structs.Spent);
    const heldAt = roundedUp(planAt + (model.order.isPlanned ? 4 + 4 * PARTY_LIMITS.actions : 0), 8);
    // Copies go by whole vectors, so a margin follows what is copied.
    const gearAt = heldAt + this.statuses.size * bytesOf(structs.Held) + 16;
    const entriesAt = gearAt + 4 + 4 * (this.items.size + Math.max(0, ...this.members.map(({ own }) => own.length)));
    const hasEntries = [...this.items.keys()].some((item) => model.items[item].entries.length > 0);
    symbols.countersAt = roundedUp(entriesAt + (hasEntries ? 4 + 4 * MAX_OPTIONS : 0), 8);
    const stride = roundedUp(symbols.countersAt + symbols.countersUsed * COUNTER_BYTES - columnsAt, 64);
    return { columnsAt, planAt, heldAt, gearAt, entriesAt, stride };
  });

  /** Gives a code to every text that a formula can meet. */
  private meetTexts(): void {
    const { symbols, model } = this;
    for (const column of symbols.columns.keys()) {
      if (column.type !== "text") continue;
      const given = [
        ...this.members.map(({ valueIn }) => valueIn(column)),
        ...Array.from(this.items.keys(), (item) => column !== NAME && givenStat(model.config.items[item], column.name)),
        ...Array.from(this.statuses.keys(), (status) => model.statuses[status].gives[column.index]),
      ];
      for (const text of given) if (typeof text === "string") symbols.code(text);
    }
    for (const name of symbols.skillFields.keys()) {
      for (const { fields } of [...model.skills, { fields: model.noSkill }])
        symbols.code(symbols.fieldValue(fields, name));
    }
  }

  /** Compiles what can be given or summoned, until that reaches nothing new. */
  private reachAll(): void {
    const { symbols, squads } = this;
    const { reached, isWorkedOut } = symbols;
    for (let before = -1; before < symbols.nodes + reached.unit.size + reached.status.size; ) {
      before = symbols.nodes + reached.unit.size + reached.status.size;
      for (const status of reached.status) this.status(status);
      for (const unit of reached.unit) for (const squad of squads) this.summon(squad, unit);
      if (isWorkedOut.unit || isWorkedOut.status) this.meetTexts();
      for (const kind of ["unit", "status"] as const) {
        if (isWorkedOut[kind]) for (const text of symbols.texts.keys()) symbols.reach(kind, text);
      }
    }
  }

  private team(index: number): Late {
    const { setup, symbols } = this;
    const [squad, team] = [this.squads[index], setup.entrants[index]];
    const draws = setup.config.equip === "random" && index < playerCount(setup);
    const members = squad.members.map((member) => this.member(squad, member, draws));
    this.teams[index] = members;
    const lineup = (each: readonly number[]): Late => this.list(each.map((member) => members[member]));
    return this.struct("Team", {
      waves: this.list(squad.waves.map((lineups) => this.list(lineups.map(lineup)))),
      summons: () => this.image.list([...symbols.reached.unit].map((unit) => this.summon(squad, unit)())),
      bot: Math.max(0, (BOTS as readonly unknown[]).indexOf(team.bot)),
      playouts: team.playouts ?? DEFAULT_PLAYOUTS,
    });
  }

  /** By the code of each text: the row that it names. These are written last, when every text has its code. */
  private byText(named: ReadonlyMap<string, number>, wordOf: (row: number) => number): Late {
    return () =>
      this.image.list(
        Array.from(this.symbols.texts.keys(), (text) => {
          const row = named.get(text);
          return row === undefined ? UNKNOWN : row === NO_ROW ? 0 : wordOf(row);
        }),
      );
  }

  private places(): Places {
    const { symbols } = this;
    return {
      member: ({ seat, member, unit }) =>
        (member === null ? this.summon(this.squads[seat], unit) : this.teams[seat][member])(),
      item: (index) => this.item(index)(),
      status: (index) => this.status(index)(),
      skill: (index) => this.skill(index)(),
      spent: (skill) => this.spentAt(skill),
      values: ({ values }) =>
        [...symbols.offsets().byColumn].flatMap(([column, { base, shown }]) =>
          column === NAME
            ? []
            : [base, shown].map((offset) => [offset, symbols.coded(column, values[column.index])] as const),
        ),
    };
  }

  link(): Program {
    const { model, symbols, image, setup } = this;
    const { config, order, gear } = model;
    symbols.column(model.columns[model.hp]);
    const compiled = {
      teams: this.list(setup.entrants.map((_, index) => this.team(index))),
      start: this.assembler.code(model.start),
      priority: this.assembler.code(order.priority),
      wait: this.assembler.code(order.wait),
      actions:
        order.actions.body.kind === "literal" && order.actions.body.value === 1
          ? 0
          : this.assembler.code(order.actions),
      on: this.handlers(model.on),
      metrics: this.list(Array.from(model.metrics.values(), (metric) => this.assembler.code(metric))),
    };
    this.reachAll();

    const parts = this.parts();
    for (const status of this.statuses.values()) status();
    const statuses = symbols.statuses().map((status) => model.statuses[status]);
    const items = Array.from(this.items.keys(), (item) => model.items[item]);
    const slots = gear.slots.map(({ site, capacity, listed }) =>
      this.struct("Slot", { site, capacity, listed: this.list(listed.map((item) => this.items.get(item) ?? 0)) }),
    );
    const summoned = [...symbols.reached.unit];
    const address = this.struct("Program", {
      ...compiled,
      ...parts,
      ...{ maxTurns: config.maxTurns, maxUnits: config.maxUnits },
      ...{ columns: model.columns.length, units: config.units.length, skills: config.skills.length },
      ...{ isBySeat: Number(order.isBySeat), isPlanned: Number(order.isPlanned), firstAdded: gear.firstAdded },
      leeway: symbols.constant(config.leeway),
      noSkill: this.fields(model.noSkill),
      events: eventsOf([model, ...statuses]),
      furtherEvents: eventsOf([...items, ...statuses]),
      handledEvents: eventsOf([model, ...statuses, ...items, ...this.members]),
      ticks: bitsOf(statuses.map(({ ticks }) => TICKS.indexOf(ticks))),
      slots: this.list(slots),
      statusByText: this.byText(model.statusNamed, (row) => this.statuses.get(row)?.() ?? 0),
      unitByText: this.byText(model.unitNamed, (row) => summoned.indexOf(row) + 1),
      diceByText: () => image.list(Array.from(symbols.texts.keys(), (text) => this.dice(diceOf(text)))),
      fighters: 0,
    })();
    const fighters = roundedUp(image.end, 64);
    const end = fighters + 2 * SLOTS * parts.stride;
    if (end > MAX_BYTES) throw new TooLarge();
    return { bytes: image.bytes(), address, fighters, end, work: symbols.nodes * NODE_WORK, places: this.places() };
  }
}

/** With `hasSwaps`, it has the items that could take the place of a member's own. Throws `TooLarge` and `InputError`. */
export function programOf(setup: PartyRoster, target: Target, hasSwaps: boolean): Program {
  return new Linker(setup, target, hasSwaps).link();
}
