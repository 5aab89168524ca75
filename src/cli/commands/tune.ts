import type { Games } from "../../domain/core/game.ts";
import { EXIT } from "../failure.ts";
import type { Input } from "../request.ts";
import { carryOut, type PlanFlags, type Prepared } from "../running/carry-out.ts";
import { planWrites, tunableRequest, type WriteFlags, writeSheets } from "../write-back.ts";

interface TuneFlags extends PlanFlags, WriteFlags {
  readonly writeProject?: string;
}

export async function tune(games: Games, file: string | undefined, flags: TuneFlags): Promise<void> {
  const writes = await planWrites(file, flags);
  const rewritten = writes.rewrites.map(({ path }) => path);
  async function prepare({ document, sheets }: Input): Promise<Prepared<"tune">> {
    const request = await tunableRequest(writes, { document, sheets });
    const folder = flags.writeProject;
    const project = folder && (await (await import("../write-project.ts")).planProject(games, folder, request));
    return {
      request: project ? project.request : request,
      deliveries: (result) => [
        sheets && rewritten.length > 0 && (() => writeSheets(writes, sheets, result)),
        project && (() => project.write(result)),
      ],
    };
  }
  const { found, after } = await carryOut("tune", games, file, flags, prepare, rewritten);
  if (!found) process.exitCode = after.bands.verdict === "undecided" ? EXIT.undecided : EXIT.outside;
}
