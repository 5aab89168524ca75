import { expandIPv6 } from "hono/utils/ipaddr";
import { HttpProblem } from "../problem.ts";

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
