import { html, render } from "lit";
import "../../elements/index.ts";
import { listGames } from "../../elements/api.ts";
import { hasOwnView } from "../../elements/battle/views.ts";
import { curlCommand, embedSnippet, gamePath } from "../frame/share.ts";
import { showTrial } from "./trial.ts";

showTrial(document.querySelector("#trial") as HTMLElement);

render(
  html`
    <div class="use columns">
      <h3>Call the API</h3>
      <p>Battles, tournaments and long jobs over HTTP. See the <a href="/docs/">reference</a>.</p>
      <pre>${curlCommand("/v1/battles", { seed: "demo" })}</pre>
    </div>
    <div class="use columns">
      <h3>Embed a battle</h3>
      <p>Two lines put any of the games on your own page.</p>
      <pre>${embedSnippet("evenmatch-battle", { seed: "demo" })}</pre>
    </div>
    <div class="use columns">
      <h3>Use every core</h3>
      <p>The command runs large tournaments on your machine, or in CI.</p>
      <pre>npx evenmatch tournament --items examples/items.csv --rounds 1000000</pre>
    </div>`,
  document.querySelector("#uses") as HTMLElement,
);

// A server that was handed a user's games offers those first.
const served = (await listGames().catch(() => [])).filter(({ name }) => !hasOwnView(name));
render(
  served.map(
    ({ name, title }) => html`<p class="served line"><strong>${title}</strong>
      <a class="button" href=${gamePath(name)}>Play it</a>
      <a class="button primary" href="/lab/?game=${encodeURIComponent(name)}">Test it in the lab</a></p>`,
  ),
  document.querySelector("#served") as HTMLElement,
);
