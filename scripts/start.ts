/** `npm start`: builds the pages, then serves them and the API with `wrangler dev`, which gets our arguments. */
import { spawn, spawnSync } from "node:child_process";
import { LOCAL_SERVER, OFFLINE, ROOT } from "./wrangler.ts";

const options = { cwd: ROOT, stdio: "inherit", env: { ...OFFLINE, ...process.env } } as const;

const build = spawnSync(process.execPath, ["--import", "tsx", "scripts/build-web.ts"], options);
if (build.status !== 0) process.exit(build.status ?? 1);

const server = spawn(process.execPath, [...LOCAL_SERVER, ...process.argv.slice(2)], options);
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => server.kill(signal));
server.on("exit", (code) => process.exit(code ?? 0));
