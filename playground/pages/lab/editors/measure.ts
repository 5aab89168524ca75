/** What a run measures beyond who wins, and how much it plays. */
import { html, nothing, type TemplateResult } from "lit";
import { ITEMS, listsOf, OPPONENTS, PLAYERS } from "../../../../src/domain/core/lists.ts";
import { GEAR } from "../../../../src/domain/core/loadouts.ts";
import { formatNumber, pluralize } from "../../../../src/domain/core/text.ts";
import type { Sweep } from "../../../../src/domain/lab/request.ts";
import { inPlay } from "../../../../src/formats/project/draft.ts";
import { merged } from "../../../../src/formats/project/edits.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { Lab } from "../lab.ts";
import { columnsOf, type FormField, formFields, isPercent, measureIn } from "../model/forms.ts";
import { withSeats } from "../model/opening.ts";
import { groupingOf, needsEffects, planOf, variesIn } from "../model/requests.ts";
import { inPageWords } from "../model/wording.ts";
import { at, type Binding, change, optional } from "./binding.ts";
import { control, listBox, percentBox, select, tickBox, tickBoxes } from "./controls.ts";
import { errorLines, formRow, remover } from "./form.ts";

const SCHEDULES = Object.entries({ "round-robin": "Round robin", knockout: "Knockout" });
const WAYS = Object.entries({ higher: "More is better", lower: "Less is better" });

function tickRow(binding: Binding, about: string, action: string): TemplateResult {
  const tick = tickBox(action, binding.value === true, (on) => binding.set(on || undefined));
  return formRow(binding, about, tick);
}

function itemRows({ opened, settings }: Lab): TemplateResult[] {
  const { groupBy, cost } = groupingOf(opened);
  const [effects, group] = [at(settings, "effects"), optional(at(settings, "groupBy", { value: groupBy }))];
  const tick = needsEffects(opened)
    ? "On, since a band, a group or a cost needs them."
    : tickBox("Measure effects", effects.value === true, effects.set);
  const columns = columnsOf(opened);
  const keys = columns.map(({ key }) => key);
  const groups = tickBoxes(group, keys, titleOf);
  const choices = columns.filter(({ type }) => type === "number").map(({ key, label }) => [key, label] as const);
  return [
    formRow(effects, "What each item adds to its holder's score. Takes longer.", tick),
    formRow(group, "Judge each item against its peers, such as those of its slot and tier.", groups),
    formRow(at(settings, "cost", { value: cost, choices, placeholder: "None" }), "Judge each item against its price."),
  ];
}

function measureRow({ opened, settings, metrics }: Lab): TemplateResult {
  const { by, better } = measureIn(opened.settings);
  const measure = at(settings, "measure", { value: by, placeholder: "Automatic" });
  const names = ["score", "margin", "length", ...metrics].map((name) => [name, titleOf(name)] as const);
  const set = (next: unknown): void => measure.set(next ? { by, better: next } : by);
  return formRow(measure, "What items and stats are measured in. Against monsters, the score often cannot move.", [
    select(measure, names),
    by ? select({ label: "Which way is better", value: better, placeholder: "As usual", set }, WAYS) : nothing,
  ]);
}

/** Five values around the present one, or all that there are. */
function valuesToTry(field: FormField, present: number): unknown[] {
  if (field.choices) return [...field.choices];
  if (field.type === "boolean") return [false, true];
  // A whole number, such as a level, stays whole unless its field has a finer step.
  const finest = field.step ?? (Number.isInteger(present) ? 1 : 0);
  const step = Math.max(finest, Number(Math.abs(present / 5).toPrecision(1)));
  const values = [-2, -1, 0, 1, 2].map((by) => Number((present + by * step).toPrecision(10)));
  return values.filter((value) => value >= (field.min ?? Math.min(0, 2 * present)) && value <= (field.max ?? Infinity));
}

function sweepRow({ opened, settings }: Lab): TemplateResult {
  const { game, rows, rules } = opened;
  const sweep = at(settings, "sweep");
  const { list, field: key, index, goal }: Partial<Sweep> = Object(sweep.value);
  const lists = listsOf(game.fields).filter(({ name }) => rows[name].length > 0);
  const fields = [{ name: undefined, fields: { ...game.fields.player, ...game.fields.options } }, ...lists]
    .flatMap(({ name, fields }) => formFields(fields).map((field) => ({ ...field, list: name })))
    .filter(({ type, choices }) => choices || type === "number" || type === "boolean");
  function choose(field?: (typeof fields)[number]): void {
    if (!field) return void sweep.set(undefined);
    const present = rows[field.list ?? PLAYERS][0]?.now[field.key] ?? rules.now[field.key] ?? field.default;
    sweep.set(merged({ list: field.list }, { field: field.key, values: valuesToTry(field, Number(present) || 0) }));
  }
  // A request may sweep a cell that is not offered here, such as one of a table.
  const field = fields.find((each) => each.key === key && each.list === list);
  const choices = fields.map((each) => [each, (each.list ? `${titleOf(each.list)}: ` : "") + each.label] as const);
  const names = inPlay(rows[list ?? ""]).map(({ now, read = now }) => [read.id ?? read.name, `${now.name}`] as const);
  const values = { ...field, label: "Values to sweep", problems: sweep.problems, percent: isPercent(opened, `${key}`) };
  const row = at(sweep, "row", { label: "Row to sweep", placeholder: "Every row" });
  const beaten = at(sweep, "goal", { label: "Score that beats an opponent", placeholder: "90" });
  const hasGoal = key && (goal !== undefined || inPlay(rows[OPPONENTS]).length > 0);
  return formRow(sweep, "Play the same deals for each value of one option or stat.", [
    select({ label: "Field to sweep", value: field ?? key, placeholder: "None", set: choose }, choices),
    list && index === undefined ? select(row, names) : nothing,
    key ? listBox(at(sweep, "values", values)) : nothing,
    hasGoal ? html`<span class="line">Beaten at ${percentBox(beaten)}%</span>` : nothing,
  ]);
}

/** These cost far more than a plain round, so ticking one leaves the rounds to be fitted anew. */
function playRows({ settings }: Lab): TemplateResult[] {
  const question = (key: string): Binding =>
    at(settings, key, { set: (on) => change(settings, { [key]: on, ...(on === true && { rounds: undefined }) }) });
  const ofLadder = "Whether better play wins, and whether the game stays fair. Takes far longer.";
  return [
    tickRow(question("ladder"), ofLadder, "Climb the ladder"),
    tickRow(question("moves"), "Which moves and openings are chosen, and how their choosers do.", "Count moves"),
    tickRow(question("drama"), "How often the lead changes, and how early a battle is settled.", "Follow the lead"),
  ];
}

function buildRows({ opened, settings }: Lab): unknown {
  const open = variesIn(opened);
  if (open.length === 0) return nothing;
  const builds = optional(at(settings, "builds"));
  const value: string[] = Object(builds.value).vary ?? (open.includes(GEAR) ? [GEAR] : open);
  const vary = optional(at(builds, "vary", { label: "Players choose", value }));
  const budgets = optional(at(builds, "budget", { label: "Budgets", placeholder: "any" }));
  const from = optional(at(builds, "from", { label: "Choose from", type: "text", placeholder: "all" }));
  const size = at(builds, "size", { label: "Line-up size", min: 0, integer: true, placeholder: "the team's" });
  const isDue = (key: string): boolean => value.includes("units") || key in Object(builds.value);
  return html`<h3>Builds</h3>
    ${open.length > 1 ? formRow(vary, "What the search for builds varies.", tickBoxes(vary, open, titleOf)) : nothing}
    ${formRow(budgets, "The most that a build may cost. Give several to see what each step buys.", listBox(budgets))}
    ${formRow(from, "The names that may be chosen.", listBox(from))}
    ${isDue("size") ? formRow(size, "How many units.") : nothing}
    ${isDue("repeats") ? tickRow(at(builds, "repeats"), "Whether one may be taken twice.", "Allow repeats") : nothing}`;
}

async function changeSeats(lab: Lab, seats: number): Promise<void> {
  const defaultsFor = async (count: unknown) => (await planOf({ game: lab.game.name, seats: count })).request.config;
  const [old, next] = await Promise.all([lab.opened.settings.seats, seats].map(defaultsFor)).catch(() => []);
  lab.edit(withSeats(lab.opened, seats, Object(old), Object(next)));
}

function amountRows(lab: Lab): unknown[] {
  const { game, battles, settings, review } = lab;
  const exact = lab.opened.settings.rounds === "exact";
  const setExact = (on: boolean): void => change(settings, { rounds: on ? "exact" : undefined, precision: undefined });
  const size = battles ? ` This run: ${pluralize(battles, "battle")}.` : "";
  const placeholder = review.plan ? formatNumber(review.plan.rounds) : "";
  const rounds = at(settings, "rounds", { min: 0, integer: true, placeholder, disabled: exact });
  const precision = at(settings, "precision", { disabled: exact, placeholder: "off" });
  const ofPrecision =
    "Stop early once scores are known to within this many percentage points. Rounds is then the most to play.";
  const schedule = at(settings, "schedule", { choices: SCHEDULES, default: "round-robin" });
  const seats = at(settings, "seats", { choices: game.seats, set: (count) => changeSeats(lab, Number(count)) });
  return [
    formRow(rounds, `${exact ? "Every possible deal." : "Each is played in every seating."}${size}`, [
      control(exact ? { ...rounds, value: undefined } : rounds),
      game.exact ? tickBox("Exact", exact, setExact) : nothing,
    ]),
    formRow(precision, ofPrecision, ["± ", percentBox(precision), "%"]),
    formRow(schedule, "A knockout plays whole brackets, seeded in the players' order."),
    game.seats.length > 1 ? formRow(seats, "Players in each battle.") : nothing,
    formRow(at(settings, "seed", { type: "text", placeholder: "random" }), "The same seed gives the same result."),
  ];
}

/** Those that came with the request. A sheet's own are listed beside it, and last as long as their cause. */
function notesRow({ draft, settings }: Lab): unknown {
  const value = (draft.request.notes ?? []) as string[];
  const notes = at(settings, "notes", { value });
  const line = (note: string, index: number): TemplateResult =>
    html`<li>${inPageWords(note)} ${remover(at(notes, index, { label: `note ${index + 1}` }), "Remove")}</li>`;
  const list = html`<ul class="notes">${value.map(line)}</ul>`;
  return value.length > 0 ? formRow(notes, "They are shown with every report.", list) : nothing;
}

export function measureEditor(lab: Lab): TemplateResult {
  const { game, settings, opened, review } = lab;
  const hasStats = Object.values(game.fields.player).some(({ type }) => type === "number");
  return html`${errorLines({ problems: review.problems.filter(({ pointer }) => pointer === "") })}
    <h3>What to measure</h3>
    ${ITEMS in opened.rows ? itemRows(lab) : nothing}
    ${hasStats ? tickRow(at(settings, "weights"), "What one step of each stat adds to a player's score.", "Measure stats") : nothing}
    ${hasStats || ITEMS in opened.rows ? measureRow(lab) : nothing}
    ${sweepRow(lab)}
    ${game.search ? playRows(lab) : nothing}
    ${buildRows(lab)}
    <h3>How much to play</h3>
    ${amountRows(lab)}
    ${notesRow(lab)}`;
}
