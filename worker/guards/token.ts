import { digest } from "../jobs/id.ts";
import { HttpProblem } from "../problem.ts";

const BEARER = /^bearer\s+(.+)$/i;

/** Compares digests, so that not even the lengths differ. */
async function isSame(given: string, token: string): Promise<boolean> {
  const [left, right] = await Promise.all([digest(given), digest(token)]);
  const encoder = new TextEncoder();
  return crypto.subtle.timingSafeEqual(encoder.encode(left), encoder.encode(right));
}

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
  if (!(await isSame(given, token))) {
    throw unauthorized("The token is not this deployment's EVENMATCH_TOKEN.", 'Bearer error="invalid_token"');
  }
}
