/** A field on which formulas are run: fighters are made, and events are settled. Its methods throw `RoundError`. */
import { type Problem, pointerTo, RoundError } from "../../../core/errors.ts";
import { type Ledger, SKILL, UNIT } from "../../../core/ledger.ts";
import type { Seat } from "../../../core/outcome.ts";
import { firstFew, formatNumber, quoted } from "../../../core/text.ts";
import type { Lots } from "../../../formulas/gear.ts";
import { Mistake, problemOf, whole } from "../../../formulas/mistake.ts";
import type { Roller } from "../../../formulas/rolling.ts";
import type { Span } from "../../../formulas/tree.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import type { EventName, TICKS } from "../model/config.ts";
import { ENDLESS } from "../model/model.ts";
import type { Code, Entry, Steps, Value } from "../model/reader.ts";
import type { Member } from "../model/squad.ts";
import { type Cast, PartyEvaluator, type Run } from "./evaluate.ts";
import { type Cause, Field, portraitOf, type Raised } from "./field.ts";
import { OPERATIONS } from "./operations.ts";
import { placeOf, rollerOf } from "./rolls.ts";
import type { Fighter, HandlerOwner } from "./state.ts";

/** What one choice of a script has rolled and worked out, which is no part of the fight's state. */
export interface Choice {
  readonly counts: Map<number, number>;
  readonly firstCount: number;
  operations: number;
}

interface Handler {
  readonly steps: Steps;
  readonly owner: HandlerOwner;
  readonly giver?: Fighter;
}

const MAX_NAMED_HANDLERS = 4;

const OVER_LIMIT = `The fight takes over ${formatNumber(PARTY_LIMITS.operations)} operations. Lower maxTurns, or use fewer loops, actions or dice.`;

export class Stage extends Field {
  /** How many rolls formulas have made. */
  private rolled = 0;
  /** The places in the ledger that have counted this battle. */
  private readonly fielded = new Set<number>();

  /** `about` says who it happens to. */
  refuse({ pointer, detail }: Problem, about = ""): never {
    const { context, options, state } = this;
    const { round, players, config } = context;
    const { swap, without } = options;
    const wave = players[1].waves ? ` of wave ${state.wave + 1}` : "";
    const teams = `${quoted(players[0].name)} against ${quoted(players[1].name)}`;
    const measured = swap
      ? config.items[swap.item]
      : without && (config.skills[without.skill ?? -1] ?? config.units[without.unit ?? -1]);
    const when = measured ? `, when ${quoted(measured.name)} is taken away to measure its effect` : "";
    const happens = `It happens in round ${round}, in turn ${state.turn + 1}${wave} of ${teams}${about}${when}${"dice" in context ? ", as a bot tries out a move" : ""}.`;
    throw new RoundError([{ pointer, detail: `${detail} ${happens}` }], round);
  }

  refuseIn(code: Code<unknown>, mistake: Mistake, { a, b }: Cast): never {
    const who = `${a ? `, with ${quoted(a.name)} as a` : ""}${b ? ` and ${quoted(b.name)} as b` : ""}`;
    const from = mistake.source && mistake.source.pointer !== code.pointer ? `, in ${code.pointer}` : "";
    return this.refuse(problemOf(code, mistake), who + from);
  }

  /** Counts what the rules themselves do. */
  count(operations: number): void {
    this.state.operations += operations;
    this.exert(operations);
    if (this.state.operations > PARTY_LIMITS.operations)
      this.refuse({ pointer: "/config/maxTurns", detail: OVER_LIMIT });
  }

  private evaluate<Result>(
    code: Code<unknown>,
    cast: Cast,
    use: (evaluator: PartyEvaluator) => Result,
    choice?: Choice,
    working?: string[],
  ): Result {
    const count = (operations: number, at?: Span): void => {
      const counted = choice ?? this.state;
      counted.operations += operations;
      this.exert(operations);
      const limit = choice ? PARTY_LIMITS.choiceOperations : PARTY_LIMITS.operations;
      if (counted.operations <= limit) return;
      const detail = choice
        ? `One choice takes over ${formatNumber(limit)} operations. Use fewer loops or dice.`
        : OVER_LIMIT;
      throw at ? new Mistake(at, detail) : Object.assign(whole(code, detail), { source: code });
    };
    const run: Run = {
      field: this,
      count,
      roll: (site, dice) => {
        count(dice);
        this.rolled++;
        return this.roll(cast.a as Fighter, placeOf(site, code.salt), choice?.counts, choice?.firstCount);
      },
      summon: (unit) => this.summon(cast as Cause, unit),
      working: this.isRecording ? working : undefined,
    };
    try {
      count(OPERATIONS.run + code.size);
      return use(new PartyEvaluator(run, cast, code.text));
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      return this.refuseIn(code, error, cast);
    }
  }

  value(code: Value, cast: Cast, choice?: Choice): number {
    const { body } = code;
    return body.kind === "literal"
      ? Number(body.value)
      : this.evaluate(code, cast, (each) => each.number(body), choice);
  }

  /** `working` takes a line for each step. */
  run(steps: Steps, cast: Cast & Cause, working: string[]): void {
    if (steps.body.length > 0) this.evaluate(steps, cast, (each) => each.perform(steps.body), undefined, working);
  }

  private memberOf({ seat, member, unit }: Fighter): Member {
    return member === null ? this.squads[seat].summon(unit) : this.squads[seat].members[member];
  }

  /** Its own, and then those of its gear. */
  entriesOf(fighter: Fighter): readonly Entry[] {
    const { entries } = this.memberOf(fighter);
    if (fighter.gear.length === 0) return entries;
    this.exert(fighter.gear.length);
    return entries.concat(...fighter.gear.map((item) => this.model.items[item].entries));
  }

  /** Makes a fighter, puts it at index `at` of its side, and runs `start`. `member` is `null` for a summoned one. */
  make(seat: Seat, at: number, made: Pick<Fighter, "name" | "unit" | "member">, working: string[]): Fighter {
    const { model, state, context, options } = this;
    const side = state.sides[seat];
    this.count(OPERATIONS.fighter + model.columns.length);
    const serial = side.made++;
    const squad = this.squads[seat];
    const member = made.member === null ? squad.summon(made.unit) : squad.members[made.member];
    const choices = squad.choicesOf(member);

    const lots: Lots = (site, draw, pick) => this.rolls.fraction(state, rollerOf({ seat, serial }), site, draw, pick);
    const draws = context.config.equip === "random" && made.member !== null && !(context.hasOpponent && seat === 1);
    const drawn = draws ? model.gear.draw(choices, lots) : choices.own;
    const swapped = options.swap?.seat === seat && drawn.includes(options.swap.item) && options.swap;
    const gear = swapped ? model.gear.swap(choices, drawn, swapped.item, lots) : drawn;
    const roll: Roller = (site, dice) => {
      this.count(dice);
      return (die) => lots(site, 0, die);
    };
    const stats = gear.length > 0 || choices.hpDice ? model.gear.dress(choices, gear, roll) : choices.stats;
    const searched = draws || swapped ? context.config.items.length : 0;
    this.exert((3 + gear.length) * model.columns.length + gear.length * searched);
    if (gear.length > 0) side.gear = [...new Set([...side.gear, ...gear])];

    const values = model.columns.map(({ name }) => (Object.hasOwn(stats, name) ? stats[name] : 0));
    const overflow = values.findIndex((value) => typeof value === "number" && !Number.isFinite(value));
    if (overflow >= 0) {
      const pointer = pointerTo("config", "stats", model.columns[overflow].name);
      this.refuse({ pointer, detail: `The gear of ${quoted(made.name)} multiplies this to no finite number.` });
    }
    const fighter: Fighter = {
      id: state.nextId++,
      seat,
      serial,
      name: made.name,
      unit: made.unit,
      member: made.member,
      gear,
      values,
      fullHp: 0,
      statuses: [],
      spent: [],
      isDown: false,
      hasLeft: false,
      due: 0,
      plan: [],
    };
    side.fighters.splice(at, 0, fighter);
    this.byId.set(fighter.id, fighter);
    if (options.ledger) this.countFighter(options.ledger, fighter, member);
    this.run(model.start, { a: fighter, seat, raises: 0, isStart: true }, working);
    fighter.fullHp = this.hp(fighter);
    fighter.isDown = fighter.fullHp <= 0;
    return fighter;
  }

  /** Whether this side must do without the unit. Its fighter then takes only a serial, so that the others keep their rolls. */
  protected leavesOut(seat: Seat, unit: number): boolean {
    const { without } = this.options;
    const isLeftOut = without?.seat === seat && without.unit === unit;
    if (isLeftOut) this.state.sides[seat].made++;
    return isLeftOut;
  }

  private countFighter(ledger: Ledger, { seat, unit, gear }: Fighter, member: Member): void {
    const entries = [member, ...gear.map((item) => this.model.items[item])].flatMap((kit) => kit.entries);
    const skills = entries.map(({ skill }) => ledger.skill(seat, skill) + SKILL.battles);
    ledger.counts[ledger.unit(seat, unit) + UNIT.fighters]++;
    for (const place of [ledger.unit(seat, unit) + UNIT.battles, ...skills]) {
      if (!this.fielded.has(place)) ledger.counts[place]++;
      this.fielded.add(place);
    }
  }

  /** What follows a name that the other side may have too. */
  teamSuffix(seat: Seat, name: string, isSummoned = false): string {
    const { players } = this.context;
    const [own, other] = [this.squads[seat].names, this.squads[1 - seat].names];
    if (!other.has(name) && !(isSummoned && [...own].some((each) => other.has(each)))) return "";
    return ` (${players[0].name === players[1].name ? `seat ${seat}` : players[seat].name})`;
  }

  private summon({ a, raises: depth }: Cause, unit: number): void {
    const { config } = this.context;
    const { seat } = a;
    const side = this.state.sides[seat];
    if (this.standing(seat).length >= config.maxUnits || this.leavesOut(seat, unit)) return;
    if (side.fighters.length === PARTY_LIMITS.fighters) {
      const frontmost = this.fallen(seat).find((fighter) => fighter !== a);
      if (!frontmost) return;
      this.remove(frontmost);
    }
    const { name } = config.units[unit];
    const members = side.made - side.summoned++;
    const number = side.summoned + (this.squads[seat].names.has(name) ? members : 0);
    const at = Math.max(0, side.fighters.indexOf(a));
    const working: string[] = [];
    const fighter = this.make(
      seat,
      at,
      { name: `${name} ${number}${this.teamSuffix(seat, name, true)}`, unit, member: null },
      working,
    );
    if (this.isRecording) {
      this.record({
        kind: "summon",
        fighter: fighter.id,
        by: a.id,
        at,
        made: portraitOf(this.model, fighter),
        working,
      });
    }
    this.raise({ event: "enter", a: fighter, b: a, depth });
    this.raiseForAllies("allySummoned", fighter, depth);
  }

  override raise(raised: Raised): void {
    super.raise(raised);
    if (this.queue.length <= PARTY_LIMITS.queuedEvents) return;
    const detail = `Over ${formatNumber(PARTY_LIMITS.queuedEvents)} events wait at once, the last of them "${raised.event}". Use fewer loops.`;
    this.refuse({ pointer: "/config", detail });
  }

  raiseFor(event: EventName, fighters: readonly Fighter[]): void {
    for (const a of fighters) this.raise({ event, a, b: a, depth: 0 });
  }

  private lookForFallen(): void {
    const { crossings } = this;
    if (crossings.size === 0) return;
    for (const fighter of this.everyone()) {
      const cause = crossings.get(fighter);
      if (cause === undefined || fighter.isDown === (cause !== null)) continue;
      fighter.isDown = cause !== null;
      if (!cause) {
        this.record({ kind: "rise", fighter: fighter.id });
        continue;
      }
      const { a, raises: depth } = cause;
      const { state, options } = this;
      this.record({ kind: "fall", fighter: fighter.id, by: a.id });
      if (options.ledger) options.ledger.counts[options.ledger.unit(fighter.seat, fighter.unit) + UNIT.falls]++;
      if (state.phase === "action" && state.waiting[0] === fighter.id) state.actions = 0;
      this.raise({ event: "fall", a: fighter, b: a, depth });
      if (a.seat !== fighter.seat) this.raise({ event: "kill", a, b: fighter, depth });
      this.raiseForAllies("allyFall", fighter, depth);
    }
    crossings.clear();
  }

  private handlersFor({ event, a, expired }: Raised): Handler[] {
    const { model } = this;
    const handlers: Handler[] = [];
    function add(steps: Steps | undefined, kind: HandlerOwner["kind"], index: number, giver?: Fighter): void {
      if (steps) handlers.push({ steps, owner: { kind, index }, giver });
    }
    if (expired) add(model.statuses[expired.status].on.expire, "status", expired.status, expired.giver);
    else {
      this.exert(a.gear.length + a.statuses.length);
      add(model.on[event], "config", 0);
      add(this.memberOf(a).on[event], "unit", a.unit);
      for (const item of a.gear) add(model.items[item].on[event], "item", item);
      for (const { status, giver } of a.statuses)
        add(model.statuses[status].on[event], "status", status, this.fighter(giver));
    }
    return handlers;
  }

  private handle({ event, a, b, depth, amount, skill }: Raised, { steps, owner, giver }: Handler): void {
    const { state, rolled } = this;
    const { recorded, events } = state;
    const header = { kind: "handler" as const, fighter: a.id, event, owner, working: [] };
    this.record(header);
    this.run(
      steps,
      { a, seat: a.seat, b, giver, skill: skill?.fields, amount, depth, raises: depth + 1 },
      header.working,
    );
    if (events.at(-1) !== header || this.rolled > rolled) return;
    events.pop();
    state.recorded = recorded;
  }

  /** Takes the events one by one, until none is left. */
  settle(): void {
    const { queue } = this;
    const ran: string[] = [];
    this.lookForFallen();
    for (let next = 0, handled = 0; next < queue.length; next++) {
      const raised = queue[next];
      const { event, a } = raised;
      const before = ran.length;
      for (const handler of this.handlersFor(raised)) {
        if (event !== "fall" && event !== "rest" && !this.stands(a)) break;
        if (ran.length === before && ++handled > PARTY_LIMITS.events) this.refuseEndless(ran);
        ran.push(handler.steps.pointer);
        this.handle(raised, handler);
      }
      if (event === "fall" && !this.stands(a)) this.endStatuses(a, "lapse", () => true);
      this.lookForFallen();
    }
    queue.length = 0;
  }

  /** `ran` has the place of each handler that has run. Those of its later half are the ones that keep going. */
  private refuseEndless(ran: readonly string[]): never {
    const handlers = [...new Set(ran.slice(ran.length >> 1))].sort();
    const over = `Over ${formatNumber(PARTY_LIMITS.events)} events follow one another`;
    const detail = `${over}, through ${firstFew(handlers, MAX_NAMED_HANDLERS)}. Give the chain an end, as if (depth == 0) does.`;
    return this.refuse({ pointer: handlers[0], detail });
  }

  /** Takes a turn from the statuses that tick at this moment, and raises "expire" for those that end. */
  tick(moment: (typeof TICKS)[number], fighter: Fighter): void {
    if (fighter.statuses.length === 0) return;
    const { statuses } = this.model;
    const ended = new Set<number>();
    for (const held of fighter.statuses) {
      const { status, giver, turns, isFresh } = held;
      if (statuses[status].ticks !== moment || turns === ENDLESS || (isFresh && moment === "ownTurnEnd")) continue;
      if (--held.turns > 0) continue;
      ended.add(status);
      this.raise({
        event: "expire",
        a: fighter,
        b: fighter,
        depth: 0,
        expired: { status, giver: this.fighter(giver) },
      });
    }
    this.endStatuses(fighter, "expire", (status) => ended.has(status));
  }
}
