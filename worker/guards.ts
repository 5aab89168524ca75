/** Who may spend the server's time: a deployment checks a token and a rate, and a local server where a request is from. */
import { timingSafeEqual } from "hono/utils/buffer";
import { expandIPv6 } from "hono/utils/ipaddr";
import { quoted } from "../src/domain/core/text.ts";
import { HttpProblem } from "./problem.ts";

const BEARER = /^bearer\s+(.+)$/i;

function unauthorized(detail: string, challenge: string): HttpProblem {
  return new HttpProblem(401, detail, { headers: { "WWW-Authenticate": challenge } });
}

export async function checkToken(request: Request, secret: string | undefined): Promise<void> {
  const token = String(secret ?? "").trim();
  if (token === "") {
    const detail =
      'This deployment has no token, so nobody can start or stop jobs. Its owner sets one with "npx wrangler secret put EVENMATCH_TOKEN".';
    throw new HttpProblem(403, detail);
  }
  const given = BEARER.exec(request.headers.get("Authorization") ?? "")?.[1];
  if (given === undefined) {
    throw unauthorized('Starting or stopping a job needs the header "Authorization: Bearer TOKEN".', "Bearer");
  }
  if (!(await timingSafeEqual(given, token))) {
    throw unauthorized("The token is not this deployment's EVENMATCH_TOKEN.", 'Bearer error="invalid_token"');
  }
}

/** The binding's longest period. It does not tell how much of one is left. */
const PERIOD_SECONDS = 60;

/** One IPv6 subscriber has a whole /64. */
function clientOf(request: Request): string {
  const address = request.headers.get("CF-Connecting-IP") ?? "";
  return address.includes(":") ? expandIPv6(address).split(":", 4).join(":") : address;
}

export async function checkRate(request: Request, limiter: RateLimit | undefined): Promise<void> {
  if (!limiter) return;
  const { success } = await limiter.limit({ key: clientOf(request) });
  if (success) return;
  throw new HttpProblem(429, `Too many requests from this address. Try again in ${PERIOD_SECONDS} seconds.`, {
    headers: { "Retry-After": String(PERIOD_SECONDS) },
  });
}

/** Names that no DNS server decides. Cloudflare routes none of them to a deployed Worker. */
const DIRECT_HOST = /^(localhost|.+\.localhost|[\d.]+|\[[\da-f:.]+\])$/;

/**
 * With no token, only this machine's programs and the server's own pages may spend its time. A page elsewhere shows
 * itself by its `Origin`, or by the host name if its owner has pointed that at this machine (DNS rebinding).
 */
export function checkLocal(request: Request): void {
  const url = new URL(request.url);
  if (!DIRECT_HOST.test(url.hostname)) {
    const detail = `A local server starts and stops jobs only at localhost or an IP address, not at ${quoted(url.hostname)}.`;
    throw new HttpProblem(403, detail);
  }
  const origin = request.headers.get("Origin");
  if (origin !== null && origin !== url.origin) {
    throw new HttpProblem(403, `A page from ${quoted(origin)} cannot start or stop jobs on a local server.`);
  }
}
