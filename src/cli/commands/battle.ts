import { planBattle } from "../../domain/battle/plan.ts";
import { printable, quoted } from "../../domain/words.ts";
import { requestFrom } from "../request.ts";
import { print, printJson } from "../terminal/streams.ts";

interface BattleFlags {
  readonly game?: string;
  readonly seed?: string;
  readonly round?: number;
  readonly json?: boolean;
}

export async function battle(file: string | undefined, { game, seed, round, json }: BattleFlags): Promise<void> {
  const result = planBattle(await requestFrom(file, { game, seed, round })).play();
  if (json) return printJson(result);
  const { request, transcript } = result;
  return print([...transcript.map(printable), "", `Seed ${quoted(request.seed)}, round ${request.round}.`].join("\n"));
}
