import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, test } from "vitest";
import { causeOf } from "../../src/cli/failure.ts";

test("a host that refuses at each of its addresses has that as its cause", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");

  const addresses = [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ];
  const lookup = (_host, _options, found) => found(null, addresses);
  const [cause] = await once(connect({ host: "localhost", port, autoSelectFamily: true, lookup }), "error");
  expect(cause).toBeInstanceOf(AggregateError);
  expect(causeOf(new TypeError("fetch failed", { cause }))).toBe("connection refused");
});
