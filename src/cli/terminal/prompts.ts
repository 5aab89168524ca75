/** A project's questions, asked at a terminal. They go to standard error, and leave the output to the result. */
import { confirm, isCancel, multiselect, note, select } from "@clack/prompts";
import { formatPercent, printable } from "../../domain/core/text.ts";
import { sampleStrike } from "../../domain/games/duel/editor.ts";
import { roughly } from "../../domain/lab/findings/phrases.ts";
import type { Resolved, Values } from "../../formats/project/types.ts";
import { sourceName } from "../../formats/sheets/lists.ts";
import { placeOf } from "../../formats/sheets/problems.ts";
import type { SheetOptions } from "../../formats/sheets/types.ts";
import { UsageError } from "../failure.ts";

const output = process.stderr;

export const canAsk = (): boolean => process.stdin.isTTY === true && output.isTTY === true;

function given<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (isCancel(answer) || answer === undefined) throw new UsageError("Nothing was written.");
  return answer as Exclude<Answer, symbol>;
}

/** The options that settle a question, or nothing if none would. */
export async function answerTo({
  table,
  ...problem
}: Resolved["questions"][number]): Promise<SheetOptions | undefined> {
  const { choice, detail } = problem;
  if (!table || !choice) return undefined;
  const { column, where } = table.source.options ?? {};
  const message = printable(`${sourceName(table)}: ${placeOf(table.reading, problem)}${detail}`);
  const listed = (values: readonly string[]) =>
    values.map((value) => ({ value, label: printable(value) || "None of these" }));
  const one = async (values: readonly string[]): Promise<string> =>
    given(await select({ message, options: listed(values), maxItems: 12, output }));
  switch (choice.option) {
    case "column":
      return choice.values.length > 0 ? { column: { ...column, [choice.field]: await one(choice.values) } } : undefined;
    case "sheet":
    case "side":
    case "encoding":
    case "decimal":
      return { [choice.option]: await one(choice.values) };
    case "where": {
      const values = given(await multiselect({ message, options: listed(choice.values), maxItems: 12, output }));
      return { where: { ...where, [choice.key]: values } };
    }
    case "skipBadRows": {
      const [rows, stop] = ["Leave out the rows that cannot be read", "Stop, so that I can mend the file"];
      const answer = await one([rows, ...(choice.field ? [`Leave out the column of ${choice.field}`] : []), stop]);
      if (answer === stop) return undefined;
      return answer === rows ? { skipBadRows: true } : { column: { ...column, [String(choice.field)]: "" } };
    }
    default:
      return undefined;
  }
}

/** Shows one blow by the guessed rules, and asks whether the game would deal it too. */
export async function confirmsBlow({ players, opponents = [], config }: Values): Promise<boolean> {
  const [[first, second = first], [foe = second]] = [players, opponents] as Values[][];
  const { items = [], damage, strike, order = {} } = Object(config);
  const formula = [damage ?? strike].flat().join("\n");
  const item = items.find((each: Values) =>
    Object.keys(each).some((stat) => each[stat] && formula.includes(`a.${stat}`)),
  );
  const { playersAt: _, ...target } = foe;
  const attacker = { ...first, ...(item && !first.gear && { gear: [item.id ?? item.name] }) };
  const { mean, least, most, missRate, working } = sampleStrike(
    { ...Object(config), items: first.gear ? items : [item ?? []].flat() },
    attacker,
    { ...target, gear: undefined },
  );
  const lines = [
    ...formula.split("\n"),
    ...Object.entries(order).map(([rule, value]) => `The order's ${rule} is ${value}.`),
    "",
    `${first.name}${item && !first.gear ? ` with ${item.name}` : ""} strikes ${foe.name}:`,
    ...working,
    `That is ${roughly(mean)} damage on average, from ${roughly(least)} to ${roughly(most)}${missRate > 0 ? `, with ${formatPercent(missRate, 0)} misses` : ""}.`,
  ];
  note(lines.map(printable).join("\n"), "The guessed rule", { output });
  return given(await confirm({ message: "Is that your game's rule?", initialValue: false, output }));
}
