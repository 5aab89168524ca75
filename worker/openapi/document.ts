import type { Games } from "../../src/domain/core/game.ts";
import { LIMITS, VERSION } from "../../src/domain/core/limits.ts";
import { formatNumber } from "../../src/domain/core/text.ts";
import { paths } from "./paths.ts";
import { namedSchemas } from "./schemas.ts";
import type { OpenApi } from "./types.ts";

function introduction(workBudget: number): string {
  return [
    "Seeded battles and tournaments over HTTP. The same request and seed give the same JSON here, in the command and in the library.",
    `Any origin may call the API. A body is read as JSON whatever its \`Content-Type\`, up to ${formatNumber(LIMITS.requestBytes)} bytes. Errors are \`application/problem+json\` (RFC 9457).`,
    `One request may do ${formatNumber(workBudget)} units of work on this server, where a unit is about one classic gear battle. A job may play up to ${formatNumber(LIMITS.battles)} battles.`,
  ].join("\n\n");
}

export function openApiDocument(games: Games, workBudget: number): OpenApi {
  const description = "A deployment's `EVENMATCH_TOKEN`. A local server needs none.";
  return {
    openapi: "3.1.0",
    info: { title: "Evenmatch API", version: String(VERSION), description: introduction(workBudget) },
    servers: [{ url: "/" }],
    paths: paths(games),
    components: {
      schemas: namedSchemas(games),
      securitySchemes: { token: { type: "http", scheme: "bearer", description } },
    },
  };
}
