/** Headless Firefox, over WebDriver BiDi. Playwright drives only its own patched build, not the one that people have. */
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import WebSocket from "ws";

/** With no DNS, Firefox's own services reach nothing. The tests' servers are at 127.0.0.1. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.connectivity-service.enabled": false,
  "network.captive-portal-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

async function addressOf(stderr: NodeJS.ReadableStream) {
  for await (const [line] of on(createInterface(stderr), "line", { close: ["close"] })) {
    const address = /listening on (ws:\S+)/.exec(line)?.[1];
    if (address) return `${address}/session`;
  }
  throw new Error("Firefox ended before it could be driven.");
}

export async function launchFirefox(program: string) {
  const profile = mkdtempSync(join(tmpdir(), "evenmatch-firefox-"));
  const preferences = Object.entries(OFFLINE).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, "user.js"), preferences.join("\n"));
  const flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "about:blank"];
  const firefox = spawn(program, flags, { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(firefox, "exit");
  const socket = new WebSocket(await addressOf(firefox.stderr));
  await once(socket, "open");

  const errors: string[] = [];
  const replies = [];
  socket.on("message", (data) => {
    const message = JSON.parse(String(data));
    if (message.type !== "event") replies[message.id](message);
    else if (message.params.level === "error") errors.push(message.params.text);
  });
  async function send(method: string, params: object) {
    const reply = await new Promise((resolve) => {
      socket.send(JSON.stringify({ id: replies.push(resolve) - 1, method, params }));
    });
    if (reply.type === "error") throw new Error(`${method}: ${reply.message}`);
    return reply.result;
  }

  await send("session.new", { capabilities: {} });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    /** Uncaught errors and console errors. */
    errors,
    visit: (url: string) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    /** Runs a function in the page. It must return a string, a number or a boolean. */
    async evaluate(inPage: () => unknown) {
      const call = { functionDeclaration: String(inPage), awaitPromise: true, target: { context } };
      const { result, exceptionDetails } = await send("script.callFunction", call);
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
    async close() {
      await send("browser.close", {});
      await exited;
      rmSync(profile, { recursive: true, force: true });
    },
  };
}
