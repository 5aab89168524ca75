import type { Games } from "../../domain/core/game.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { EXIT, UsageError } from "../failure.ts";
import { checkDestinations, deliver, exportsOf } from "../files/destinations.ts";
import type { Remote } from "../flags.ts";
import { type Input, inputFrom, inputPaths, type RequestFlags } from "../request.ts";
import { playLocally } from "../running/local.ts";
import { print, printJson } from "../terminal/streams.ts";

interface TournamentFlags extends RequestFlags {
  readonly rounds?: number | "exact";
  readonly effects?: boolean;
  readonly threads?: number;
  readonly checkpoint?: string;
  readonly remote?: Remote;
  readonly json?: boolean;
  readonly csv?: string;
  readonly html?: string;
}

async function resultOf(
  games: Games,
  file: string | undefined,
  flags: TournamentFlags,
): Promise<Pick<Input, "sheets"> & { result: PlayedTournament }> {
  const { remote, rounds, json, csv, html, ...others } = flags;
  if (remote?.isJob) {
    if (file !== undefined || rounds !== undefined || Object.keys(others).length > 0) {
      throw new UsageError("--remote: A job has its request already. Give only --json, --csv or --html with it.");
    }
    return { result: await (await import("../remote/job.ts")).followJob(remote.address) };
  }
  const { document, sheets } = await inputFrom(games, file, flags, { rounds, effects: flags.effects });
  const result = await (remote
    ? (await import("../remote/job.ts")).playAsJob(games, remote.address, document)
    : playLocally(games, document, flags));
  return { result, sheets };
}

export async function tournament(games: Games, file: string | undefined, flags: TournamentFlags): Promise<void> {
  const { json, csv, html, checkpoint } = flags;
  await checkDestinations(inputPaths(file, flags), { csv, html, checkpoint });
  const { result } = await resultOf(games, file, flags);
  await deliver([
    async () => (json ? printJson(result) : print((await import("../terminal/views.ts")).tournamentView(result))),
    ...exportsOf(games, result, { csv, html }),
  ]);
  process.exitCode = EXIT[result.bands?.verdict ?? "inside"];
}
