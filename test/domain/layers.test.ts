import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

// The linter holds the order of the layers, and refuses cycles of files. It cannot see a cycle of folders.
test("no two folders of the domain import each other", () => {
  const arrows = new Set<string>();
  for (const name of readdirSync("src/domain", { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".ts")) continue;
    for (const [, path] of readFileSync(join("src/domain", name), "utf8").matchAll(/from "(\.[^"]+)"/g)) {
      const [from, to] = [dirname(name), dirname(join(dirname(name), path))];
      if (from !== to) arrows.add(`${from} > ${to}`);
    }
  }
  expect(arrows).toContain("engine > core");
  expect([...arrows].filter((arrow) => arrows.has(arrow.split(" > ").reverse().join(" > ")))).toEqual([]);
});
