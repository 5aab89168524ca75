/** Ways to hand a request to someone else: a link, a snippet or a command. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { LIMITS } from "../../../src/domain/core/limits.ts";
import { hasOwnView } from "../../elements/battle/views.ts";

/** A request as text that fits in a link's fragment: deflated JSON in base64url. */
export function pack(request: object): string {
  const bytes = strFromU8(deflateSync(strToU8(JSON.stringify(request))), true);
  return btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpack(packed: string): object {
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    // A fixed buffer, so that a small link cannot unfold into a huge document.
    return Object(JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(LIMITS.requestBytes) }))));
  } catch {
    throw new Error("This link is damaged. It may have been cut short when it was copied.");
  }
}

/** A game with no page of its own is played at /play/. */
export function gamePath(game: string): string {
  return hasOwnView(game) ? `/${game}/` : `/play/?game=${encodeURIComponent(game)}`;
}

/** The game's page, opened on this battle request. */
export function battleLink(request: { readonly game: string }): string {
  return `${location.origin}${gamePath(request.game)}#request=${pack(request)}`;
}

/** The lab page, opened on this tournament or tuning request. */
export function labPath(request: object): string {
  return `/lab/#request=${pack(request)}`;
}

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function curlCommand(path: string, request: object): string {
  return `curl ${location.origin}${path} -d ${shellWord(JSON.stringify(request))}`;
}

function attribute([name, value]: [string, string]): string {
  const escaped = value.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return value === "" ? ` ${name}` : ` ${name}="${escaped}"`;
}

/** A request goes in `src` as a data address, so that the snippet needs no script of its own. */
export function embedSnippet(tag: string, attributes: Readonly<Record<string, string>>, request?: object): string {
  const src = request ? { src: `data:application/json,${encodeURIComponent(JSON.stringify(request))}` } : {};
  return `<script type="module" src="${location.origin}/embed/evenmatch.js"></script>
<${tag}${Object.entries({ ...attributes, ...src })
    .map(attribute)
    .join("")}></${tag}>`;
}

/** Resolves to whether the browser let it. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
