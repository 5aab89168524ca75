import { planTournament } from "../../domain/tournament/plan.ts";
import { printable } from "../../domain/words.ts";
import { requestFrom } from "../request.ts";
import { playPlan } from "../running/play-plan.ts";
import { print, printJson } from "../terminal/streams.ts";

interface TournamentFlags {
  readonly game?: string;
  readonly seed?: string;
  readonly rounds?: number;
  readonly threads?: number;
  readonly json?: boolean;
}

export async function tournament(file: string | undefined, flags: TournamentFlags): Promise<void> {
  const { game, seed, rounds, threads, json } = flags;
  const plan = planTournament(await requestFrom(file, { game, seed, rounds }));
  const result = plan.result(await playPlan(plan, { threads }));
  return json ? printJson(result) : print(result.findings.map(printable).join("\n"));
}
