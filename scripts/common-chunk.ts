/**
 * What nearly every start needs. The bundler makes a chunk for each set of entry points that share code, and Node pays for
 * every file that it loads. The Node build injects this file everywhere, which keeps all of this code in one chunk.
 */
import "../src/domain/games/index.ts";
import "../src/domain/battle-plan.ts";
