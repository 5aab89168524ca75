import { readFileSync } from "node:fs";
import { subset } from "semver";
import { expect, test } from "vitest";
import { BROWSERS } from "../../scripts/web/targets.ts";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

test("every version of Node that the package admits is one that all its dependencies and tools take", () => {
  const admitted = readJson("package.json").engines.node;
  const stricter = Object.entries(readJson("package-lock.json").packages).filter(
    ([, { engines, optional }]) => !optional && engines?.node && !subset(admitted, engines.node),
  );
  expect(stricter.map(([name, { engines }]) => `${name} needs ${engines.node}`)).toEqual([]);
});

test("the manual names the browsers that the build targets", () => {
  const named = /Chrome (\S+), Firefox (\S+) or Safari ([\d.]*\d)/.exec(readFileSync("docs/elements.md", "utf8"));
  expect(BROWSERS).toEqual([`chrome${named[1]}`, `firefox${named[2]}`, `safari${named[3]}`]);
});
