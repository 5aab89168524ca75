/** `npm start`: builds the pages, then serves them and the API with `wrangler dev`, which gets our arguments. */
import { spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const OFFLINE = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

const cwd = fileURLToPath(new URL("..", import.meta.url));
const options = { cwd, stdio: "inherit", env: { ...OFFLINE, ...process.env } } as const;

const build = spawnSync(process.execPath, ["--import", "tsx", "scripts/build-web.ts"], options);
if (build.status !== 0) process.exit(build.status ?? 1);

const wrangler = createRequire(import.meta.url).resolve("wrangler");
const server = spawn(process.execPath, [wrangler, "dev", "worker/local.ts", ...process.argv.slice(2)], options);
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => server.kill(signal));
server.on("exit", (code) => process.exit(code ?? 0));
