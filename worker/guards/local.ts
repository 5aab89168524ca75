import { quoted } from "../../src/domain/core/text.ts";
import { HttpProblem } from "../problem.ts";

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
