/** The library as a Worker and as a page's script. It tells whether WebAssembly ran, since equal results cannot. */
import { wasmOf } from "../../src/domain/core/wasm.ts";
import { type TournamentRequest, tournament } from "../../src/index.ts";

export function probe(requests: TournamentRequest[]) {
  const results = requests.map((request) => JSON.stringify(tournament(request)));
  return { results, hasKernels: ["gear", "duel"].map((game) => wasmOf(game) !== null) };
}

export default { fetch: async (request: Request) => Response.json(probe(await request.json())) };
