/** The page of any game: the battle, and the tools to vary it, keep it and hand it on. */
import { html, nothing, render, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import { LIMITS } from "../../../src/domain/core/limits.ts";
import { freshSeed } from "../../../src/domain/core/random.ts";
import { readJson } from "../../../src/formats/json.ts";
import { listingOf, savedResult } from "../../elements/battle/source.ts";
import { download } from "../../elements/download.ts";
import { EvenmatchBattle } from "../../elements/index.ts";
import { curlCommand } from "../frame/share.ts";
import {
  type Attributes,
  type Handout,
  handoutOf,
  labLink,
  linkTo,
  readAddress,
  snippetOf,
  withoutBattle,
} from "./address.ts";

/** A saved result holds its transcript and its state as well as its request. */
const LARGEST_FILE = 8 * LIMITS.requestBytes;

const table = document.querySelector("#table") as HTMLElement;
const tools = document.querySelector("#tools") as HTMLElement;
const game = table.dataset.game as string;
const element = new EvenmatchBattle();

let shown: { readonly result: PlayedBattle; readonly handout: Handout } | undefined;
let notice: { readonly message: string; readonly text?: string; readonly bad?: boolean } | undefined;

function tell(news: typeof notice): void {
  notice = news;
  render(toolbox(), tools);
}

function open(request: object, attributes: Attributes = {}): void {
  withoutBattle(element);
  element.request = { game, ...request } as EvenmatchBattle["request"];
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (!element.isConnected) table.append(element);
}

function followAddress(): void {
  try {
    const { attributes, request } = readAddress();
    open(request ?? {}, attributes);
    tell(undefined);
  } catch (error) {
    tell({ message: (error as Error).message, bad: true });
  }
}

async function takeNote(): Promise<void> {
  const result = element.result as PlayedBattle;
  const listing = await listingOf(undefined, result.request.game);
  if (!listing || result !== element.result) return;
  shown = { result, handout: handoutOf(result.request, element.request, listing) };
  const link = linkTo(shown.handout);
  if (listing.name === game) history.replaceState(null, "", link);
  else location.assign(link);
  tell(undefined);
}

function reseed(seed: string): void {
  const handout = shown?.handout;
  if (handout?.bots) open({}, { seed, bots: handout.bots });
  else open({ ...handout?.request, seed, round: 0, moves: [] });
}

async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell({ message: `Copied the ${what}.`, text });
  } catch {
    tell({ message: `The browser would not copy, so here is the ${what}.`, text });
  }
}

function replayOf({ request, moves }: PlayedBattle): object {
  return { ...request, moves };
}

function saveReplay(): void {
  if (!shown) return;
  const { result } = shown;
  download(`${game}-${result.request.seed}.json`, JSON.stringify(replayOf(result)), "application/json");
}

async function openReplay(picker: HTMLInputElement): Promise<void> {
  const file = picker.files?.[0];
  if (!file) return;
  try {
    if (file.size > LARGEST_FILE) throw new Error(`A replay is at most ${LARGEST_FILE / 1_048_576} MB.`);
    const saved = Object(readJson(new Uint8Array(await file.arrayBuffer())));
    open("request" in saved ? replayOf(savedResult(saved)) : saved);
  } catch (error) {
    tell({ message: `${file.name} could not be opened. ${(error as Error).message}`, bad: true });
  }
  picker.value = "";
}

function handOn(handout: Handout): TemplateResult {
  return html`<div>
    <button class="button" @click=${() => copy("link", linkTo(handout))}>Copy link</button>
    <button class="button" @click=${() => copy("embed snippet", snippetOf(handout))}>Copy embed</button>
    <button class="button" @click=${() => copy("command", curlCommand("/v1/battles", handout.request))}>Copy curl</button>
    <a class="button primary" href=${labLink(handout)}>Test it in the lab</a>
  </div>`;
}

function toolbox(): TemplateResult {
  return html`
    <div class="tools"><div>
      <label>Seed
        <input class="field" size="15" maxlength=${LIMITS.seedLength} .value=${live(shown?.result.request.seed ?? "")}
          @change=${({ target }: Event) => reseed((target as HTMLInputElement).value || freshSeed())}>
      </label>
      <button class="button" @click=${() => reseed(freshSeed())}>New seed</button>
      <label class="button">Open replay
        <input class="unseen" type="file" accept=".json,application/json"
          @change=${({ target }: Event) => openReplay(target as HTMLInputElement)}>
      </label>
      <button class="button" ?disabled=${!shown} @click=${saveReplay}>Save replay</button>
    </div>${shown ? handOn(shown.handout) : nothing}</div>
    <p class="news ${notice?.bad ? "bad" : ""}" role="status">${notice?.message}</p>
    ${notice?.text ? html`<pre class="card copied" tabindex="0">${notice.text}</pre>` : nothing}
    <details ?hidden=${!shown}>
      <summary>Transcript</summary>
      <pre class="card" tabindex="0">${shown?.result.transcript.join("\n")}</pre>
    </details>`;
}

element.autoplay = true;
element.addEventListener("evenmatch-load", takeNote);
addEventListener("hashchange", followAddress);
followAddress();
